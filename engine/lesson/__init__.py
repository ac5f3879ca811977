"""The lesson file, its edits, and its translation into engine objects."""
