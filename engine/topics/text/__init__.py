"""A slide of text."""
