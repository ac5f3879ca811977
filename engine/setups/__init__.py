"""The parts of a scene that several views share. Each is frozen, and can be a cache key."""
