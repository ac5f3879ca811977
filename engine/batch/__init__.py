"""Batch learning: worlds, samples, empirical risk minimization and repeated trials."""
