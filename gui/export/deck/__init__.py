"""A PowerPoint file, written part by part as ECMA-376 describes it."""
