"""The mathematics, in numpy and without Qt."""
