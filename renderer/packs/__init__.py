"""Sign packs: their format, and how they are made and shared."""
