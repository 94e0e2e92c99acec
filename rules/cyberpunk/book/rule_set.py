"""Cyberpunk 2020 by the book, as a rule set."""

from collections.abc import Sequence

from attrs import evolve

from firefight.rules.commands.params import with_a_gun
from firefight.rules.commands.shared import with_shared
from firefight.rules.cyberpunk import reference
from firefight.rules.cyberpunk.attack import attack_with
from firefight.rules.cyberpunk.book import check, melee
from firefight.rules.cyberpunk.book.landing import land
from firefight.rules.cyberpunk.book.settings import BookRules, book_rules
from firefight.rules.cyberpunk.book.shooting import shoot
from firefight.rules.cyberpunk.checks.mechanics import Contest, Roll, Side
from firefight.rules.cyberpunk.checks.modifiers import spend_action
from firefight.rules.cyberpunk.combat import guns
from firefight.rules.cyberpunk.combat.damage import Victim
from firefight.rules.cyberpunk.combat.declaration import Attack, AttackArguments, Blow, weapon_for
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
from firefight.rules.schema import limits
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import spoken


def help_tables(settings: CyberpunkSettings) -> list[Reference]:
    shares = {"point-blank": "1 m", **{band: f"x {share:g}" for band, share in tables.RANGE_FRACTIONS.items()}}
    ranges = ([band, shares[band], str(settings.range_term(band, "").value)] for band in settings.RANGES)
    modifiers = {
        **settings.all_modifiers,
        **{"each 10 on auto, close": 1, "each 10 on auto, farther": -1},
    }
    return [
        Reference("To hit", [["Range", "Of the weapon's", "Number"], *ranges]),
        Reference(
            "Reliability", [["Gun", "Jams on"], *([spoken(kind), f"1-{most}"] for kind, most in tables.JAMS_ON.items())]
        ),
        reference.wound_levels(settings),
        reference.modifiers_to_hit(settings, modifiers),
        reference.ammunition(settings),
        reference.difficulties(),
        reference.by_body(settings),
        *reference.driving(),
    ]


TALLY_ON = 3
"""A decker's first die raises the tally at or under this."""
MODE = Param(
    "mode", "choice", "if not as the bullets say", key="o", options=fixed("single", "burst", "auto"), applies=with_a_gun
)


def take_aim(scene: CyberpunkScene, who: Sheet) -> None:
    """Aiming counts the rounds in a row that are spent on it, standing still."""
    now = min(scene.encounter.round, limits.NUMBER)
    if who.aim and who.aimed_in == now > 0:
        raise Refusal(f"{who.name} has aimed in this round already. It gains +1 a round.")
    guns.aim(scene, scene.change(who, aim=who.aim if who.aimed_in >= now - 1 else 0, aimed_in=now))


class ByTheBook(CyberpunkRules):
    name = "cyberpunk-2020"
    title = "Cyberpunk 2020"
    moment = "initiative"
    verbs = with_shared(
        attack_with(MODE), *(verb._replace(run=take_aim) if verb.name == "aim" else verb for verb in GAME_VERBS)
    )
    settings = BookRules

    def reference(self, settings: CyberpunkSettings) -> Sequence[Reference]:
        return help_tables(settings)

    def phases(self, settings: CyberpunkSettings, initiative: int) -> Sequence[int]:
        return [max(initiative, 1)]

    def actions_before(self, encounter: Encounter, who: Sheet, turn: Turn) -> int:
        return turn.actions

    def contest(self, scene: CyberpunkScene, attacker: Side, defender: Side) -> Contest:
        return check.contest(scene, attacker, defender)

    def chance_to_win(self, encounter: Encounter, attacker: Side, defender: Side) -> float:
        return check.chance_to_win(attacker, defender, book_rules(encounter))

    def tally_for(self, encounter: Encounter, roll: Roll) -> Term:
        return Term(f"a {roll.dice[0]} was rolled", int(roll.dice[0] <= TALLY_ON))

    def chance_of_tally(self, encounter: Encounter, decker: Side, defender: Side, points: int) -> float:
        return TALLY_ON / book_rules(encounter).check.sides[0] if points == 1 else 0

    def stun_boxes(self, who: Sheet, dice: int) -> int:
        return 0

    def shoot_or_strike(
        self, scene: CyberpunkScene, who: Sheet, targets: Sequence[Sheet], options: AttackArguments
    ) -> None:
        (melee.strike if who.is_melee(weapon_for(who, options)) else shoot)(scene, who, targets, options)

    def draw(self, scene: CyberpunkScene, who: Sheet, weapon: Weapon) -> None:
        """Changing weapons is an action, except in a fast draw, with one in each hand, or for claws and the like."""
        held = who.weapon()
        changes = weapon in who.weapons and weapon != held and "brawling" not in (weapon.skill, held.skill)
        if changes and scene.encounter.round and who.fast_draw != "this-round" and scene.alongside is None:
            scene.warn(f"{who.name} spends an action to change to the {weapon.name}")
            spend_action(scene, who)
        guns.take_in_hand(scene, who, weapon)

    def sides_in_melee(self, scene: CyberpunkScene, attack: Attack) -> tuple[Side, Side]:
        return melee.sides(scene, attack)

    def number_to_hit(self, target: Sheet, band: str) -> int:
        return target.settings.range_term(band, "").value

    def land_hits(self, victim: Victim, blow: Blow, hits: int) -> None:
        land(victim, blow, hits)

    def guard(self, scene: CyberpunkScene, who: Sheet, name: str) -> Effect:
        return melee.guard(scene, who, name)

    def round_opens(self, scene: CyberpunkScene) -> None:
        """An aim that was not kept up in the round that has just ended is lost."""
        super().round_opens(scene)
        for who in scene.combatants:
            if who.aim and who.aimed_in < scene.encounter.round:
                scene.change(who, aim=0)

    def moves(self, scene: CyberpunkScene, who: Sheet, metres: int) -> str:
        return super().moves(scene, scene.change(who, aim=0), metres)

    def adopts(self, who: Sheet) -> tuple[Sheet, Sequence[str]]:
        left = {
            f"{who.name}'s {who.stun} stun boxes are gone, since the book has none": who.stun,
            f"{who.name}'s {who.defense} defense does not count by the book": who.defense not in (None, "aware"),
        }
        return evolve(who, stun=0), [note for note, applies in left.items() if applies]


RULES = ByTheBook()
