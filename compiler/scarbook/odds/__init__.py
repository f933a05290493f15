"""Odds, worked out by running the interpreter on every way that the dice can fall."""
