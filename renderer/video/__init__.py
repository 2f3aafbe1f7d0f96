"""Recorded video: read, calibrated and bridged."""
