"""The open document, the playhead, and the jobs that derive results."""
