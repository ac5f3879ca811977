"""How the stage shows each kind of learner state. `display_table.py` lists the displays."""
