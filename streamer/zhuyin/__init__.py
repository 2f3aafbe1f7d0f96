"""Zhuyin for captions."""
