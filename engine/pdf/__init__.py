"""Pages and figures from PDF files."""
