"""One learner, round by round, against given points or an adversary."""
