"""The options of a scene. Each is an object with a `kind`, and builds the engine object it names."""
