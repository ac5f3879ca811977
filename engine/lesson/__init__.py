"""The lesson file, and the table of views that a scene may have."""
