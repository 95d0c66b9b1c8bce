"""Saved pages and tables into the archive."""
