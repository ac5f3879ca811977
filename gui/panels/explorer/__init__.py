"""The explorer, in which a chart of the stage can be zoomed, read and saved."""
