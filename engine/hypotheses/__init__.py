"""Hypothesis classes, and what is left of them after some labels."""
