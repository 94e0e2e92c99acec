"""Shadowrun second edition, diceless."""

from firefight.rules.shadowrun.game import Shadowrun

GAME = Shadowrun()
