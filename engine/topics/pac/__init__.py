"""The arguments for why PAC learning works, and where it cannot."""
