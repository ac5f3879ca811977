"""Items that paint a frame, and a view that reports gestures on it."""
