"""Approved translations, which override the model."""
