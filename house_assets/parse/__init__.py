"""Archived documents into records."""
