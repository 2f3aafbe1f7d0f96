"""Drawn signers, and the training of the tracker's network on them. Never imported at run time."""
