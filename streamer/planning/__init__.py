"""What is worth filming next, given the signs that are installed."""
