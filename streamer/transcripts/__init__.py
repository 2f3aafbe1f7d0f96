"""Lessons' transcripts: written as they go, and exported."""
