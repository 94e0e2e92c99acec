"""An attack as it is declared: the weapon, the range, the cover and who gets which bullets. Nothing is spent yet."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from firefight.rules.commands.params import in_the_flesh, range_param
from firefight.rules.cyberpunk.sheet import tables
from firefight.rules.cyberpunk.sheet.character import CyberpunkScene, Sheet, skill_term
from firefight.rules.cyberpunk.sheet.damage_codes import Damage, parse_damage
from firefight.rules.cyberpunk.sheet.gear import KICK, PUNCH, Cover, Weapon
from firefight.rules.cyberpunk.sheet.locations import Spot, location_named
from firefight.rules.cyberpunk.sheet.ranges import POINT_BLANK, band_on_the_field, range_band
from firefight.rules.engine.verbs import Draft, Param
from firefight.rules.fight.battlefield import are_driving_by, distance
from firefight.rules.fight.house import NO_FACTS, Facts, house
from firefight.rules.fight.report import Term, nonzero
from firefight.rules.fight.weapons import bullet_shares
from firefight.rules.schema import limits
from firefight.rules.schema.dice_codes import Dice
from firefight.rules.schema.errors import Unable
from firefight.rules.schema.spans import in_span


class Blow(NamedTuple):
    """What each bullet or blow of an attack brings."""

    dice: Dice
    bonus: tuple[Term, ...] = ()
    ammo: str = "standard"
    edged: bool = False
    cover: Cover | None = None
    maximum: bool = False
    stun_dice: int | None = None
    """When the damage is given as a number: how many dice it came from."""
    fire: bool = False
    at: Spot | None = None
    """Where it always lands, if it does."""
    ignites: bool = False
    gas: bool = False
    """BTM is no help, and it gives no stun."""
    facts: Facts = NO_FACTS
    """What a house rule can know of the attack."""


Harm = Blow | Damage
"""A blow; or, where the damage is not dice, its code: a shock, or prose for the GM to rule on."""


def skill_for(who: Sheet, weapon: Weapon, move: str) -> str:
    """Bare hands use Brawling or a martial art, whichever is best."""
    if weapon.skill != PUNCH.skill or weapon not in (PUNCH, KICK):
        return weapon.skill
    skills = [*filter(who.is_martial_art, who.skills), "brawling"]
    return max(skills, key=lambda skill: who.skills.get(skill, 0) + who.art_bonus(skill, move))


def harm_of(who: Sheet, weapon: Weapon, skill: str, band: str, cover: Cover | None, known: Facts = NO_FACTS) -> Harm:
    """Melee adds to damage by BODY, and a martial art its level. Point-blank shots do their maximum."""
    code = parse_damage(weapon.damage)
    if not code.by_range:
        return code
    if slip := code.at(band).slip:
        raise Unable(f"{who.name}'s {weapon.name}: {slip}.")
    bonus = []
    if who.is_melee(weapon):
        bonus.append(Term("BODY bonus", in_span(who.settings.melee_bonus, who.boosted("body"))))
    if who.is_martial_art(skill):
        bonus.append(skill_term(who, skill))
    blow = Blow(code.at(band), nonzero(*bonus), weapon.load, weapon.edged, cover, maximum=band == POINT_BLANK)
    blow = by_the_table(blow, known or facts_of(who, weapon, skill, band))
    return blow._replace(fire=True, ignites=True, at=Spot("body")) if weapon.fire else blow


def facts_of(who: Sheet, weapon: Weapon, skill: str, band: str, **more: Any) -> Facts:
    """Nothing is gathered for a table that has no house rule to read it."""
    if not (who.settings.formulas or who.settings.triggers):
        return NO_FACTS
    melee = who.is_melee(weapon)
    own = {
        "skill": skill,
        "range": "" if melee else band,
        "ammo": weapon.load,
        "is_melee": melee,
        "is_edged": weapon.edged,
    }
    return {"attacker": who, "weapon": weapon, "bullets": 1, **own, **more}


def by_the_table(blow: Blow, facts: Facts) -> Blow:
    """The blow with what is known of it, and with the dice that the table's formulas give it."""
    if not facts:
        return blow
    who, sides = facts["attacker"], blow.dice.sides
    facts = {**facts, "dice": len(sides), "sides": max(sides, default=0)}
    if sides and who.settings.formulas:
        count, size = house(who, "damage_dice", len(sides), facts), house(who, "damage_sides", max(sides), facts)
        if (count, size) != (len(sides), max(sides)):
            sides = (max(2, min(size, limits.RATING)),) * max(0, min(count, limits.DICE))
    return blow._replace(dice=blow.dice._replace(sides=sides), facts=facts, stun_dice=blow.stun_dice or facts["dice"])


class AttackArguments(NamedTuple):
    """What the GM typed after `attack WHO TARGETS`."""

    weapon: str = ""
    bullets: int = 1
    range: str = ""
    defense: str = ""
    cover: int | None = None
    called: str = ""
    named: tuple[str, ...] = ()
    mod: int = 0
    luck: int = 0
    defense_mod: int = 0
    defense_luck: int = 0
    split: bool = False
    mode: str = ""
    move: str = ""


class Mark(NamedTuple):
    """One target, as the attacker finds them."""

    who: Sheet
    bullets: int
    band: str
    """The range band, empty in melee."""
    metres: int | None
    """If the range comes from the field."""
    harm: Harm
    facts: Facts = NO_FACTS


class Attack(NamedTuple):
    who: Sheet
    targets: Sequence[Sheet]
    options: AttackArguments
    weapon: Weapon
    skill: str
    melee: bool
    marks: Sequence[Mark]
    called: Spot | None
    move: str
    """In melee: a strike, a kick, or one of the grappling moves."""


def cover_of(target: Sheet, told: int | None) -> Cover | None:
    """An SP that the GM gives hides everything, this once."""
    return target.cover if told is None else Cover(sp=told) if told else None


def weapon_for(who: Sheet, options: AttackArguments) -> Weapon:
    """A move is made with bare hands or feet, unless a weapon is named for a strike."""
    if not options.move or (options.move == "strike" and who.is_melee(who.weapon(options.weapon)) and options.weapon):
        return who.weapon(options.weapon)
    return KICK if options.move == "kick" else PUNCH


def declare(
    scene: CyberpunkScene, who: Sheet, targets: Sequence[Sheet], options: AttackArguments, shares: Sequence[int] = ()
) -> Attack:
    """`range=` and `cover=` overrule the field. Cover that the field remembers is no help in melee."""
    weapon = weapon_for(who, options)
    move = options.move or ("kick" if weapon == KICK else "strike")
    skill, melee = skill_for(who, weapon, move), who.is_melee(weapon)
    if melee and (options.bullets > 1 or len(targets) > 1):
        raise Unable(f"{who.name}'s {weapon.name} strikes one target once. Attack again for another blow.")
    marks = []
    for target, bullets in zip(targets, shares or bullet_shares(options.bullets, len(targets)), strict=True):
        metres = None if melee or options.range else distance(scene.encounter, who, target)
        band = (
            "" if melee else range_band(weapon, options.range) if metres is None else band_on_the_field(weapon, metres)
        )
        if band == POINT_BLANK and metres is not None and are_driving_by(scene.encounter, who, target):
            band = "close"
        cover = None if melee and options.cover is None else cover_of(target, options.cover)
        facts = facts_of(
            who, weapon, skill, band, target=target, bullets=bullets, metres=metres, is_called=bool(options.called)
        )
        marks.append(Mark(target, bullets, band, metres, harm_of(who, weapon, skill, band, cover, facts), facts))
    called = Spot(location_named(options.called), "called") if options.called else None
    return Attack(who, targets, options, weapon, skill, melee, marks, called, move)


def most_bullets(draft: Draft) -> int:
    return min(draft.weapon.rof or 1, draft.weapon.shots_left or limits.BULLETS)


BULLETS = Param("bullets", "number", "how many are fired", key="n", low=1, high=limits.BULLETS, most=most_bullets)
RANGE = range_param("word", "a band, or metres", (*tables.RANGE_FRACTIONS, POINT_BLANK))
COVER = Param(
    "cover", "number", "the SP of cover, in place of the field's", key="c", low=0, high=999, applies=in_the_flesh
)
