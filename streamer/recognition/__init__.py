"""Choosing, loading and running a recogniser, and the sound files that it is given."""
