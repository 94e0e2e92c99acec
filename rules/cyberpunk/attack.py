"""An attack, from the roll to hit to the saves."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from attrs import evolve

from firefight.rules.attacking import each_attacker
from firefight.rules.cyberpunk import netrun, tables
from firefight.rules.cyberpunk.autofire import burst_terms, grouping_dice
from firefight.rules.cyberpunk.check import Side, beats, contest, labels
from firefight.rules.cyberpunk.codes import parse_damage
from firefight.rules.cyberpunk.damage import Beating, Blow, hurt, through_armor
from firefight.rules.cyberpunk.defense import dodge, stance_of
from firefight.rules.cyberpunk.effort import effort, situation, skill_term, spend_action
from firefight.rules.cyberpunk.locations import Spot, location_named, needs_side, spot_for
from firefight.rules.cyberpunk.odds import chance
from firefight.rules.cyberpunk.sheet import KICK, PUNCH, Firefight, HouseRules, Sheet, Weapon
from firefight.rules.cyberpunk.wounds import marked, stat_terms
from firefight.rules.dice import Dice, chances, dice_name
from firefight.rules.errors import Refusal, Unable
from firefight.rules.report import Line, Term, nonzero, rolled, total
from firefight.rules.roster import names
from firefight.rules.scene import Odds
from firefight.rules.weapons import after_firing, bullet_shares, swapped
from firefight.rules.words import counted, pick


class Order(NamedTuple):
    """The options of an attack command."""

    weapon: str = ""
    bullets: int = 1
    range: str = ""
    defense: str = ""
    cover: int = 0
    called: str = ""
    named: tuple[str, ...] = ()
    mod: int = 0
    luck: int = 0
    defense_mod: int = 0
    defense_luck: int = 0


def attack(scene: Firefight, who: Sequence[Sheet], targets: Sequence[Sheet], **options: Any) -> None:
    order = Order(**options)

    def by(attacker: Sheet, at: list[Sheet]) -> None:
        if attacker.ice or any(target.ice for target in at):
            netrun.cybercombat(scene, attacker, at, order.defense, order.mod, order.luck)
        elif attacker.weapon(order.weapon).area:
            blast(scene, attacker, at, order.weapon, cover=order.cover)
        else:
            _attack(scene, attacker, at, order)

    each_attacker(scene, who, targets, by)


def _attack(scene: Firefight, who: Sheet, targets: list[Sheet], order: Order) -> None:
    weapon = who.weapon(order.weapon)
    melee = who.is_melee(weapon)
    if melee and (order.bullets > 1 or len(targets) > 1):
        raise Unable(f"{who.name}'s {weapon.name} strikes one target once. Attack again for another blow.")
    band = "" if melee else range_band(weapon, order.range)
    shares = bullet_shares(order.bullets, len(targets))
    called = Spot(location_named(order.called), "called") if order.called else None
    burst = f", {order.bullets} rounds" * (order.bullets > 1)
    headline = scene.headline(f"{who.name} > {names(targets)}, {weapon.name}{burst}")
    _fire(scene, who, weapon, order.bullets)

    skill = _skill_for(who, weapon)
    own = (
        *nonzero(
            Term("art", who.martial_arts.get(skill, 0)),
            Term("accuracy", weapon.accuracy),
            Term("aim", who.aim),
        ),
        *nonzero(Term(band, tables.RANGES.get(band, 0)), Term("called", tables.CALLED_SHOT if called else 0)),
        *burst_terms(weapon, order.bullets, len(targets), who.btm, point_blank=band == "point-blank"),
        *nonzero(Term("fast draw", -tables.FAST_DRAW if who.fast_draw == "this-round" else 0)),
        *situation(scene, (*weapon.modifiers, *order.named), order.mod),
    )
    terms = (*stat_terms(who, "ref"), skill_term(who, skill), *effort(scene, who, own, order.luck))
    attacker = Side(terms, who, "attack")
    stances = [stance_of(scene, target, order.defense) for target in targets]
    defenders = [
        dodge(scene, target, stance, melee=melee, mod=order.defense_mod, luck=order.defense_luck)
        for target, stance in zip(targets, stances, strict=True)
    ]
    blow = _blow(who, weapon, skill, band, order.cover)
    single = blow if order.bullets == 1 else None
    scene.foresee(
        Line(terms=terms, against=defenders[0].terms, outcome=stances[0]),
        odds=lambda: _odds(attacker, defenders, targets[0], single, called, scene.settings),
        modifiers=own,
    )

    shot, *answers = contest(scene, attacker, *defenders)
    scene.change(who, aim=0)
    results = []
    for target, stance, answer, bullets in zip(targets, stances, answers, shares, strict=True):
        hit, first = beats(shot.score, answer.score), target is targets[0]
        said = [stance, *labels(shot, success=hit) * first, *["their fumble"] * answer.score.fumbled]
        name = target.name if len(targets) > 1 else ""
        scene.say(name, shot.terms, answer.terms, ", ".join(said))
        scene.tell(f"{who.name} {'hits' if hit else 'misses'} {target.name}", who, target)
        result = "MISS"
        if hit:
            scene.score("hits", 1, who, target)
            beating = Beating(scene, target, who)
            _land(beating, weapon, blow, bullets, shot.dice if first else (), called if first else None)
            result = f"HIT, {beating.finish()}"
        results.append(f"{name} {result}".strip())
    if shot.score.fumbled and not melee:
        scene.change(who, weapons=swapped(who.weapons, evolve(scene.now(who).weapon(weapon.name), jammed=True)))
        scene.tell(f"{who.name}'s gun jams", who)
        results = ["FUMBLE, the gun jams"]
    scene.conclude(headline, "; ".join(results), "wound" if any("HIT" in result for result in results) else "plain")


def range_band(weapon: Weapon, word: str) -> str:
    """A band by name, or from metres."""
    metres = re.fullmatch(r"(\d{1,6}(?:\.\d{1,3})?) ?m?", word)
    if not metres:
        return "point-blank" if word.casefold() == "pb" else pick(word or "close", tables.RANGES, "range")
    if float(metres[1]) <= 1:
        return "point-blank"
    if not weapon.range:
        raise Refusal(f"The {weapon.name} has no range in metres. Name a band, such as range=medium.")
    for band, fraction in tables.RANGE_FRACTIONS.items():
        if float(metres[1]) <= weapon.range * fraction:
            return band
    raise Refusal(f"The {weapon.name} reaches {weapon.range * 2} m. To try anyway, use range=extreme.")


def _fire(scene: Firefight, who: Sheet, weapon: Weapon, bullets: int) -> None:
    """Shots are spent hit or miss."""
    if weapon.jammed:
        raise Unable(f"{who.name}'s {weapon.name} is jammed. Clear it with unjam, or use another weapon.")
    if weapon in who.weapons:
        held = "" if weapon is who.weapons[0] else weapon.name
        scene.change(who, weapons=swapped(who.weapons, after_firing(who, weapon, bullets)), in_hand=held)
    if weapon.rof and bullets > weapon.rof:
        scene.warn(f"The {weapon.name}'s rate of fire is {weapon.rof}")
    if not who.is_melee(weapon):
        scene.score("shots", bullets, who)


def _skill_for(who: Sheet, weapon: Weapon) -> str:
    """Bare hands use Brawling or a martial art, whichever is best."""
    if weapon not in (PUNCH, KICK):
        return weapon.skill
    skills = [*filter(who.is_martial_art, who.skills), "brawling"]
    return max(skills, key=lambda skill: who.skills.get(skill, 0) + who.martial_arts.get(skill, 0))


def _blow(who: Sheet, weapon: Weapon, skill: str, band: str, cover: int) -> Blow | None:
    """None for a weapon whose damage is not dice."""
    code = parse_damage(weapon.damage)
    if not code.by_range:
        return None
    strength = Term("BODY", tables.look_up(tables.MELEE_BONUS, who.stat("body")))
    bonus = nonzero(strength, *[skill_term(who, skill)] * who.is_martial_art(skill)) if who.is_melee(weapon) else ()
    return Blow(code.at(band), bonus, weapon.load, weapon.edged, cover, maximum=band == "point-blank")


def boxcars(target: Sheet, settings: HouseRules) -> str:
    if settings.boxcars == "kill-npcs":
        return "max-damage" if target.crew else "kill"
    return settings.boxcars


def _land(
    beating: Beating,
    weapon: Weapon,
    blow: Blow | None,
    bullets: int,
    dice: tuple[int, ...],
    called: Spot | None,
) -> None:
    """The first grouping lands where the attack's `dice` say, and it alone gains from 6-6."""
    scene, target = beating.scene, beating.target
    if blow is None:
        beating.shock = parse_damage(weapon.damage).stun_save
        scene.put(marked(target, 0, 1))
        if beating.shock is None:
            scene.warn(f'The {weapon.name} does "{weapon.damage}": rule on it with damage, wound or condition')
        return
    vital = boxcars(target, scene.settings) if dice == (6, 6) else "plain"
    if vital == "kill":
        beating.kill("6-6 finishes it")
        return
    sides = grouping_dice(bullets)
    groupings = scene.roll(beating.attacker, "hits", sides, f"bullets that hit {target.name}") or (1,)
    if sides:
        scene.say(f"{bullets} rounds", [rolled(groupings, dice_name(sides))], outcome=counted(sum(groupings), "hit"))
    for index, hits in enumerate(groupings):
        if beating.target.dead:
            break
        spot = called if called and not index else _locate(beating, () if index else dice)
        beating.grouping(hits, spot, blow._replace(maximum=True) if vital == "max-damage" and not index else blow)


def _locate(beating: Beating, dice: tuple[int, ...]) -> Spot:
    scene, attacker, own_roll = beating.scene, beating.attacker, not dice
    while dice in ((), (1, 1)):
        dice = scene.roll(attacker, "location", (6, 6), f"location on {beating.target.name}")
    side = scene.roll(attacker, "side", (6,), "which side: odd left, even right") if needs_side(dice) else ()
    spot = spot_for(dice, *side)
    if own_roll or side:
        scene.say(
            f"Location {max(dice)}-{min(dice)}",
            [rolled(side, "side")] if side else (),
            outcome=str(spot),
            folded=True,
        )
    return spot


def _odds(
    attacker: Side,
    defenders: Sequence[Side],
    target: Sheet,
    blow: Blow | None,
    called: Spot | None,
    settings: HouseRules,
) -> Odds:
    odds = {"success": chance(attacker, defenders, lambda ending: ending.wins)}
    if blow is None:
        return odds
    known: dict[tuple[str, bool, bool, bool], float] = {}

    def wounds_at(spot: Spot, maximum: bool) -> float:
        if spot.location in target.cyberlimbs or (spot.graze and not settings.graze_cap):
            return 0
        case = (spot.location, spot.unarmored, spot.graze, maximum)
        if case not in known:
            rolls = {blow.dice.total(sum(blow.dice.sides)): 1.0} if maximum else chances(blow.dice)
            damages = ((roll + total(blow.bonus), share) for roll, share in rolls.items())
            known[case] = sum(
                share
                for damage, share in damages
                if damage + total(through_armor(target, spot, blow, damage, settings)) > 0
            )
        return known[case]

    def wounds(dice: tuple[int, ...]) -> float:
        vital = boxcars(target, settings) if dice == (6, 6) else "plain"
        spots = [called] if called else [spot_for(dice, side) for side in (1, 2)]
        maximum = blow.maximum or vital == "max-damage"
        return 1 if vital == "kill" else sum(wounds_at(spot, maximum) for spot in spots) / len(spots)

    return odds | {"wound": chance(attacker, defenders, lambda ending: ending.wins and wounds(ending.dice))}


def blast(
    scene: Firefight, who: Sheet, targets: Sequence[Sheet], weapon: str = "", damage: str = "", cover: int = 0
) -> None:
    """An area attack is one damage roll for each target, against body armor."""
    thrown = who.weapon(weapon or next((one.name for one in who.weapons if one.area), ""))
    _must_have_bodies(targets)
    if damage:
        thrown = Weapon(name="Blast", damage=damage)
    headline = scene.headline(f"{who.name} > {names(targets)}, {thrown.name}")
    _fire(scene, who, thrown, 1)
    scene.change(who, in_hand=who.in_hand)
    spend_action(scene, who)
    for target in targets:
        scene.tell(f"{who.name}'s blast catches {target.name}", who, target)
        scene.score("hits", 1, who, target)
    blow = Blow(_dice_of(thrown.damage), ammo=thrown.load, cover=cover)
    scene.conclude(headline, hurt(scene, who, targets, Spot("body"), blow), "wound")


def damage(
    scene: Firefight,
    who: Sequence[Sheet],
    amount: str,
    at: str = "body",
    dice: int | None = None,
    ammo: str = "",
    cover: int = 0,
) -> None:
    """A hit that was settled at the table, through armor."""
    _must_have_bodies(who)
    code, spot = _dice_of(amount), Spot(location_named(at))
    if code.total(sum(code.sides)) < 0:
        raise Refusal("Damage cannot be negative. Use heal to empty boxes.")
    headline = scene.headline(f"{names(who)} takes {code}")
    load = ammo or ("ap" if parse_damage(amount).armor_piercing else "standard")
    blow = Blow(code, ammo=load, cover=cover, stun_dice=dice)
    scene.conclude(headline, hurt(scene, None, who, spot, blow), "wound")


def _dice_of(text: str) -> Dice:
    code = parse_damage(text)
    if not code.by_range:
        raise Refusal(f'"{text}" is not an amount of damage. Give a number, or dice such as 3d6.')
    return code.by_range[0]


def _must_have_bodies(targets: Sequence[Sheet]) -> None:
    for target in targets:
        if target.ice:
            raise Refusal(f"{target.name} is ICE and has no body. Use hack on it, or wound to lower its rating.")
        if target.dead and len(targets) == 1:
            raise Refusal(f"{target.name} is dead. Pick another target, or undo it with set dead no.")
