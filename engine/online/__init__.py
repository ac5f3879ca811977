"""Online learning: the protocol, the learners, and the sources of their points."""
