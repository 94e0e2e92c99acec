"""Damage with no roll to hit: a blast, or a hit that was settled at the table."""

from collections.abc import Sequence
from typing import Any

from firefight.rules.commands.attacks import blast_verb
from firefight.rules.commands.params import AMMO, AT, NAMED, WEAPON
from firefight.rules.cyberpunk.checks.modifiers import LUCK, spend_action
from firefight.rules.cyberpunk.combat import gas, guns, throwing
from firefight.rules.cyberpunk.combat.damage import hit_each
from firefight.rules.cyberpunk.combat.declaration import (
    COVER,
    RANGE,
    AttackArguments,
    Blow,
    Harm,
    by_the_table,
    cover_of,
    facts_of,
)
from firefight.rules.cyberpunk.combat.stun_and_death import call_for_save
from firefight.rules.cyberpunk.sheet.character import CyberpunkScene, Sheet
from firefight.rules.cyberpunk.sheet.damage_codes import parse_damage
from firefight.rules.cyberpunk.sheet.gear import BLAST_RADIUS, Cover, Weapon
from firefight.rules.cyberpunk.sheet.locations import LOCATIONS, Spot, location_named
from firefight.rules.engine.attacking import already_dead
from firefight.rules.engine.blasts import caught, centre_of, warn_of_radius
from firefight.rules.engine.effects import end_on, must_be_able
from firefight.rules.engine.verbs import ANYONE, BOXES_AND_SAVES, MOD, ONLY, Draft, Param, Verb, fixed, of_actor
from firefight.rules.fight.effects import Effect
from firefight.rules.fight.roster import names
from firefight.rules.schema import limits
from firefight.rules.schema.dice_codes import parse_dice
from firefight.rules.schema.errors import Refusal


def blast(
    scene: CyberpunkScene,
    who: Sheet,
    targets: Sequence[Sheet] = (),
    weapon: str = "",
    damage: str = "",
    cover: int | None = None,
    at: str = "",
    only: bool = False,
    **aiming: Any,
) -> None:
    """The throw is rolled if the settings or `range=` say so. Everyone caught takes separate damage on the body."""
    thrown = Weapon(name="Blast", damage=_readable(damage), skill="athletics") if damage else _area_weapon(who, weapon)
    centre, size, options = centre_of(scene.encounter, who, targets, at), _radius_of(thrown), AttackArguments(**aiming)
    victims = _living(caught(scene, targets, centre, size, only=only))
    headline = scene.headline(f"{who.name} > {names(victims)}, {thrown.name}")
    must_be_able(scene, who, "attack", victims)
    warn_of_radius(scene, who, victims, centre, size, "a blast")
    if not damage:
        guns.fire(scene, who, thrown, 1)
    missed, aimed_at = None, victims
    if options.range or (scene.settings.roll_throws and not damage):
        missed = throwing.throw(scene, who, thrown, centre, options, None if at else victims[0])
    else:
        if options.luck:
            scene.warn("No Luck is spent, since the throw is not rolled")
        spend_action(scene, who)
    if missed:
        victims, centre = throwing.caught_by(scene, missed, victims, size), missed.place
        scene.tell(f"{who.name}'s throw goes wide", who)
    _tell_caught(scene, who, victims)
    if thrown.gas:
        outcome = gas.release(scene, who, thrown, centre, victims)
    else:
        harms = [(one, _harm(thrown.damage, thrown.load, cover_of(one, cover), fire=thrown.fire)) for one in victims]
        facts = facts_of(who, thrown, thrown.skill, "")
        harms = [(one, by_the_table(harm, facts) if isinstance(harm, Blow) else harm) for one, harm in harms]
        outcome = hit_each(scene, who, harms, Spot("body"))
    if missed:
        outcome = (
            f"SCATTERS, {names(victims) + ' ' if len(victims) == 1 else ''}{outcome if victims else 'catching nobody'}"
        )
    scene.conclude(headline, outcome, "wound" if victims else "plain")
    for victim in (*aimed_at, *victims):
        end_on(scene, victim, "attacked")


def _radius_of(weapon: Weapon) -> int:
    return gas.RADIUS if weapon.gas else weapon.radius


def _radius(draft: Draft) -> float:
    return BLAST_RADIUS if draft.word("damage") else _radius_of(_area_weapon(draft.who, draft.word("weapon")))


def suffer(scene: CyberpunkScene, who: Sheet, effect: Effect, code: str) -> None:
    """An effect's damage lands on the body."""
    if code and not who.ice:
        headline = scene.headline(f"{who.name}, {effect.name}: {code}")
        blow = Blow(parse_dice(code), fire=effect.damage_kind == "fire")
        spot = Spot("body", effect.name, unarmored=True) if effect.damage_kind == "internal" else Spot("body")
        scene.conclude(headline, hit_each(scene, None, [(who, blow)], spot), "wound")
    if effect.save and who.is_person and not scene.now(who).dead:
        call_for_save(scene, [scene.now(who)], effect.save)


def damage(
    scene: CyberpunkScene,
    who: Sequence[Sheet],
    amount: str,
    at: str = "body",
    dice: int | None = None,
    ammo: str = "",
    cover: int = 0,
) -> None:
    """A hit whose damage and location the GM gives. Armor, BTM and the saves apply as to any other."""
    targets, code = _living(who), parse_damage(_readable(amount))
    headline = scene.headline(f"{names(targets)} {'take' if len(targets) > 1 else 'takes'} {code}")
    harm = _harm(amount, ammo or ("ap" if code.armor_piercing else "standard"), Cover(sp=cover), dice)
    scene.conclude(headline, hit_each(scene, None, [(one, harm) for one in targets], Spot(location_named(at))), "wound")


def _area_weapon(who: Sheet, name: str) -> Weapon:
    name = name or next((one.name for one in who.weapons if one.area), "")
    if not name:
        raise Refusal(f"{who.name} has no area weapon. Name one with weapon=, or give dice such as damage=7d6.")
    return who.weapon(name)


def _tell_caught(scene: CyberpunkScene, who: Sheet, victims: Sequence[Sheet]) -> None:
    for target in victims:
        scene.tell(f"{who.name}'s blast catches {target.name}", who, target)
        scene.score("hits", 1, who, target)


def _harm(text: str, ammo: str, cover: Cover | None, stun_dice: int | None = None, *, fire: bool = False) -> Harm:
    code = parse_damage(text)
    if not code.by_range:
        return code
    return Blow(code.at("close"), ammo=ammo, cover=cover, stun_dice=stun_dice, fire=fire, ignites=fire)


def _readable(text: str) -> str:
    """Refuse typed damage that the rules cannot apply."""
    code = parse_damage(text)
    if not code.by_range and code.stun_save is None:
        raise Refusal(f'"{text}" is not an amount of damage. Give a number, or dice such as 3d6.')
    if slip := next(filter(None, (dice.slip for dice in code.by_range)), ""):
        raise Refusal(f"{slip}.")
    if any(dice.total(sum(dice.sides)) < 0 for dice in code.by_range):
        raise Refusal("Damage cannot be negative. Use heal to empty boxes.")
    return text


def _living(targets: Sequence[Sheet]) -> list[Sheet]:
    for target in targets:
        if target.ice:
            raise Refusal(f"{target.name} is ICE and has no body. Use hack on it, or wound to lower its rating.")
    if all(target.dead for target in targets):
        raise already_dead(targets[0])
    return [target for target in targets if not target.dead]


_DAMAGE = (
    ANYONE,
    Param("amount", "word", "a number, or dice", "required"),
    Param("at", "word", "the location", key="h", options=fixed(*LOCATIONS), assumed="body"),
    Param("dice", "number", "how many dice it came from, for stun", key="n", low=1, high=limits.DICE),
    AMMO,
    COVER,
)
_DICE = Param("damage", "word", "dice, in place of a weapon", key="d")
_THROWN = WEAPON._replace(
    useless=of_actor(lambda who: [one.name for one in who.arsenal if not one.area]),
    assumed=lambda draft: next((one.name for one in draft.who.weapons if one.area), ""),
)
_BLAST = (_THROWN, _DICE, COVER, AT, RANGE._replace(assumed="", likely=None, applies=None), MOD, LUCK, NAMED, ONLY)
VERBS = (
    Verb("damage", "A hit settled at the table, through armor", damage, _DAMAGE, "d", BOXES_AND_SAVES, hint=12),
    blast_verb("An area attack: one damage roll for each target", blast, *_BLAST, asks=("luck",), radius=_radius),
)
