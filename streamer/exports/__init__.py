"""The videos, tables and pictures that commands write."""
