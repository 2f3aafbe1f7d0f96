"""Aligns two texts with no dictionary and no model, after Gerdes (2008)."""
