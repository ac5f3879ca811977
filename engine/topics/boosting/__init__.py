"""Boosting: AdaBoost over the scene's class."""
