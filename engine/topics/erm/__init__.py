"""Empirical risk minimization on one sample, and on many."""
