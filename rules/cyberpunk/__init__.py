"""Cyberpunk 2020, on two six-sided dice."""

from firefight.rules.cyberpunk.game import Cyberpunk

GAME = Cyberpunk()
