"""The options of a scene. Each has a `kind`, and builds the engine object that it names."""
