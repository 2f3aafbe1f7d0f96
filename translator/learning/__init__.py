"""What training finds in sentence pairs."""
