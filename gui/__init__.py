"""Everything that is seen: frames, the stage, the window and the exporters."""
