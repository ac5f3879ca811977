"""Online learning: learners, environments and the rounds between them."""
