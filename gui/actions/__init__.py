"""Every command of the window, with its menu and its shortcut."""
