"""Audio in, word lattices out."""
