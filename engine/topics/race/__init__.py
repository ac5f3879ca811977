"""Several learners on the same points."""
