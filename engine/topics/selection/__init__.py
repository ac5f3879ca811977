"""Choosing among classes of several sizes."""
