"""The key that opens a chart, and the list of those that work in it."""

OPEN = "Ctrl+G"
KEYS = (
    ("Wheel, + or -", "Zoom; over an axis, the wheel zooms only that"),
    ("Drag, or Ctrl and an arrow", "Move the chart"),
    ("Z or Home", "Show the whole chart"),
    ("Left or Right", "Read the previous or the next value"),
    ("X or Y", "Make that axis logarithmic, or linear"),
    ("1 to 9", "Hide or show that series"),
    ("Ctrl+C or Ctrl+S", "Copy or save the numbers as CSV"),
    (OPEN, "Go to the next chart of this step"),
    ("Esc", "Return to the stage"),
)
