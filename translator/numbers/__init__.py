"""Numbers in figures and in words, and the values that a translation must keep."""
