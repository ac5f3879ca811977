"""Worlds to draw labelled points from."""
