"""How the number of labellings grows with the points."""
