"""A filmed sentence, split into its signs."""
