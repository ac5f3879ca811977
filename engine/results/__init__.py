"""What several topics compute from a setup: its world, its sample and its run."""
