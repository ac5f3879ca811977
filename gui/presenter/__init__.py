"""Presenter mode: the lesson on the projector, and notes for the speaker."""
