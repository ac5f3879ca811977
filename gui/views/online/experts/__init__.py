"""The displays of Follow the Leader and Hedge in the online view."""
