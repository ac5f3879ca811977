"""The policies that choose among arms, a family to a file."""
