"""Text or a word lattice in, an utterance in sign order out."""
