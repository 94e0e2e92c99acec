"""Cyberpunk 2d6 as a rule set."""

from collections.abc import Sequence

from firefight.rules.commands.shared import with_shared
from firefight.rules.cyberpunk.house import odds, tally
from firefight.rules.cyberpunk.house.check import contests
from firefight.rules.cyberpunk.house.reference import help_tables
from firefight.rules.cyberpunk.house.settings import HouseRules, house_rules
from firefight.rules.cyberpunk.house.verbs import VERBS
from firefight.rules.cyberpunk.mechanics import Contest, Roll, Side
from firefight.rules.cyberpunk.rule_set import CyberpunkRules
from firefight.rules.cyberpunk.settings import CyberpunkSettings
from firefight.rules.cyberpunk.sheet import CyberpunkScene, Sheet
from firefight.rules.engine.rule_set import Reference
from firefight.rules.fight.encounter import Encounter, Turn
from firefight.rules.fight.report import Term


class TwoDice(CyberpunkRules):
    name = "cyberpunk"
    title = "Cyberpunk 2d6"
    verbs = with_shared(*VERBS)
    settings = HouseRules

    def reference(self, settings: CyberpunkSettings) -> Sequence[Reference]:
        return help_tables(settings)

    def contest(self, scene: CyberpunkScene, attacker: Side, defender: Side) -> Contest:
        return contests(scene, attacker, defender)[0]

    def chance_to_win(self, attacker: Side, defender: Side) -> float:
        return odds.chance_to_win(attacker, [defender])

    def tally_for(self, encounter: Encounter, roll: Roll) -> Term:
        return tally.tally_for(roll, house_rules(encounter))

    def chance_of_tally(self, encounter: Encounter, decker: Side, defender: Side) -> float:
        return tally.chance_of_tally(decker, defender, house_rules(encounter))

    def stun_boxes(self, who: Sheet, dice: int) -> int:
        """One for each die, less BTM, and always at least one."""
        return max(1, dice - who.btm)

    def actions_before(self, encounter: Encounter, who: Sheet, turn: Turn) -> int:
        if house_rules(encounter).extra_actions == "per-round":
            return sum(phase.actions for phase in who.turns)
        return turn.actions


RULES = TwoDice()
