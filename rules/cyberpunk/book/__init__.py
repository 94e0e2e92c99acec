"""Cyberpunk 2020 by the book: the d10, one turn a round, and a number for each range."""
