"""Cyberpunk 2d6 as a rule set."""

from collections.abc import Sequence

from firefight.rules.commands.shared import with_shared
from firefight.rules.cyberpunk import reference
from firefight.rules.cyberpunk.attack import attack_with
from firefight.rules.cyberpunk.checks.mechanics import Contest, Roll, Side
from firefight.rules.cyberpunk.checks.stances import STANCES
from firefight.rules.cyberpunk.combat.damage import Victim
from firefight.rules.cyberpunk.combat.declaration import Attack, AttackArguments, Blow, declare
from firefight.rules.cyberpunk.house import odds
from firefight.rules.cyberpunk.house.attack import STANDING_VEHICLE, defenses, shoot_or_strike, to_hit
from firefight.rules.cyberpunk.house.autofire import recoil
from firefight.rules.cyberpunk.house.check import contests, tally_for
from firefight.rules.cyberpunk.house.landing import CHART, land_together
from firefight.rules.cyberpunk.house.settings import HouseRules, house_rules
from firefight.rules.cyberpunk.rule_set import GAME_VERBS, CyberpunkRules
from firefight.rules.cyberpunk.sheet import tables
from firefight.rules.cyberpunk.sheet.character import CyberpunkScene, Sheet
from firefight.rules.cyberpunk.sheet.gear import Weapon
from firefight.rules.cyberpunk.sheet.settings import CyberpunkSettings
from firefight.rules.engine.rule_set import Reference
from firefight.rules.engine.verbs import Param, fixed
from firefight.rules.fight.effects import Effect
from firefight.rules.fight.encounter import Encounter, Turn
from firefight.rules.fight.report import Term
from firefight.rules.schema.words import listed


def help_tables(settings: CyberpunkSettings) -> list[Reference]:
    chart = [[f"{high} {part}", *[""] * (6 - high), *reversed(spots)] for high, (part, spots) in CHART.items()]
    modifiers = {**{band: settings.range_term(band, "").value for band in settings.RANGES}, **settings.all_modifiers}
    title = "Hit location: the higher die down, the lower across; doubles are unarmored"
    return [
        *([] if settings.locations else [Reference(title, [["", *"654321"], *chart])]),
        reference.wound_levels(settings),
        reference.modifiers_to_hit(settings, modifiers),
        reference.ammunition(settings),
        reference.difficulties(),
        reference.by_body(settings),
        *reference.driving(),
    ]


DEFENSE = Param("defense", "choice", "how the target defends", key="d", options=fixed(*STANCES))


class TwoDice(CyberpunkRules):
    name = "cyberpunk"
    title = "Cyberpunk 2d6"
    verbs = with_shared(attack_with(DEFENSE), *GAME_VERBS)
    settings = HouseRules

    def reference(self, settings: CyberpunkSettings) -> Sequence[Reference]:
        return help_tables(settings)

    def contest(self, scene: CyberpunkScene, attacker: Side, defender: Side) -> Contest:
        return contests(scene, attacker, defender)[0]

    def chance_to_win(self, encounter: Encounter, attacker: Side, defender: Side) -> float:
        return odds.chance_to_win(attacker, [defender], house_rules(encounter).check)

    def tally_for(self, encounter: Encounter, roll: Roll) -> Term:
        return tally_for(roll, house_rules(encounter))

    def chance_of_tally(self, encounter: Encounter, decker: Side, defender: Side, points: int) -> float:
        return odds.chance_of_tally(decker, defender, house_rules(encounter), points)

    def shoot_or_strike(
        self, scene: CyberpunkScene, who: Sheet, targets: Sequence[Sheet], options: AttackArguments
    ) -> None:
        shoot_or_strike(scene, declare(scene, who, targets, options))

    def sides_in_melee(self, scene: CyberpunkScene, attack: Attack) -> tuple[Side, Side]:
        return to_hit(scene, attack), defenses(scene, attack)[0]

    def number_to_hit(self, target: Sheet, band: str) -> int:
        defense = target.present_stat("ref") + target.skills.get("dodge", 0) if target.is_person else STANDING_VEHICLE
        return defense - target.settings.range_term(band, "").value

    def land_hits(self, victim: Victim, blow: Blow, hits: int) -> None:
        land_together(victim, blow, hits)

    def guard(self, scene: CyberpunkScene, who: Sheet, name: str) -> Effect:
        """A dodge or a parry is an active defense, and is paid for each time that it is rolled."""
        return Effect(name=name, rounds=1)

    def adopts(self, who: Sheet) -> tuple[Sheet, Sequence[str]]:
        unread = [weapon.name for weapon in who.weapons if weapon.reliability != "standard"]
        return who, [f"The reliability of {who.name}'s {listed(unread)} does not count on 2d6"] if unread else []

    def stun_boxes(self, who: Sheet, dice: int) -> int:
        """A hit gives one stun box for each damage die, less BTM, and always at least one."""
        return max(1, dice - who.btm)

    def number_to_throw(self, settings: CyberpunkSettings, band: str, label: str) -> Term:
        """The book's number for close range, less this table's modifier for the band."""
        term = settings.range_term(band, label)
        return Term(term.name, tables.RANGE_NUMBERS["close"] - term.value)

    def sensible_burst(self, who: Sheet, weapon: Weapon) -> int:
        """The tactics fire as many rounds as the shooter can hold with no recoil."""
        held = (rounds for rounds in range(min(weapon.rof or 3, 30), 3, -1) if not recoil(weapon, rounds, who.btm))
        return next(held, 3)

    def actions_before(self, encounter: Encounter, who: Sheet, turn: Turn) -> int:
        if house_rules(encounter).extra_actions == "per-round":
            return sum(phase.actions for phase in who.turns)
        return turn.actions


RULES = TwoDice()
