"""An attack that hit: how many bullets land, where the chart puts them, and what 6-6 does."""

from collections.abc import Sequence

from firefight.rules.cyberpunk.combat import attack_log
from firefight.rules.cyberpunk.combat.damage import Victim
from firefight.rules.cyberpunk.combat.declaration import Blow, Harm
from firefight.rules.cyberpunk.combat.hit_locations import roll_location
from firefight.rules.cyberpunk.combat.penetration import is_rerolled
from firefight.rules.cyberpunk.house.autofire import grouping_dice
from firefight.rules.cyberpunk.house.settings import HouseRules, house_rules
from firefight.rules.cyberpunk.sheet.armor import stopping_power
from firefight.rules.cyberpunk.sheet.character import CyberpunkScene, Sheet
from firefight.rules.cyberpunk.sheet.locations import Spot
from firefight.rules.fight.report import Term, rolled
from firefight.rules.schema.dice_codes import dice_name
from firefight.rules.schema.words import counted, joined

# The higher die picks the row. The lower one picks the spot, counting from 1.
CHART = {
    6: ("body", ("graze", "shoulder", "groin", "gut", "chest", "throat")),
    5: ("arm", ("graze", "upper", "elbow", "forearm", "hand")),
    4: ("leg", ("graze", "hip", "thigh", "knee")),
    3: ("leg", ("graze", "shin", "foot")),
    2: ("head", ("graze", "face")),
}


def needs_side(dice: Sequence[int]) -> bool:
    return CHART[max(dice)][0] in ("arm", "leg")


def spot_for(dice: Sequence[int], side_die: int = 1) -> Spot:
    part, spots = CHART[max(dice)]
    location = f"{'left' if side_die % 2 else 'right'} {part}" if needs_side(dice) else part
    return Spot(location, spots[min(dice) - 1], unarmored=dice[0] == dice[1])


def is_graze(spot: Spot) -> bool:
    return spot.name == "graze"


Faces = tuple[int, ...]


def land(victim: Victim, harm: Harm, bullets: int, dice: Faces = (), called: Spot | None = None) -> None:
    """The first grouping lands where it was called or the attack's `dice` say, and it alone gains from 6-6."""
    if not isinstance(harm, Blow):
        victim.take_hit_without_dice(harm)
        return
    if victim.now.vehicle or harm.at:
        land_together(victim, harm, sum(_roll_groupings(victim, bullets)))
        return
    effect = boxcars(dice, victim.now, house_rules(victim.scene.encounter))
    if effect == "kill":
        victim.kill("6-6 finishes it")
        return
    first, *others = _roll_groupings(victim, bullets)
    victim.expected = first + sum(others)
    blow = harm._replace(maximum=True) if effect == "max-damage" else harm
    _land_grouping(victim, first, called or _locate_past_cover(victim, harm, dice), blow)
    for hits in others:
        if not victim.now.dead:
            _land_grouping(victim, hits, _locate_past_cover(victim, harm), harm)


def land_together(victim: Victim, blow: Blow, hits: int) -> None:
    """Land the hits as one grouping, which gains nothing from an attack's dice."""
    victim.expected = hits
    spot = blow.at or (Spot("body") if victim.now.vehicle else _locate_past_cover(victim, blow))
    _land_grouping(victim, hits, spot, blow)


def boxcars(dice: Faces, target: Sheet, settings: HouseRules) -> str:
    """What the attack's dice do to this target: `kill`, `max-damage` or `plain`."""
    if len(dice) < 2 or dice != settings.check.sides:
        return "plain"
    if settings.boxcars == "kill-npcs":
        return "max-damage" if target.crew else "kill"
    return settings.boxcars


def _roll_groupings(victim: Victim, bullets: int) -> Faces:
    """Each die gives the number of bullets that hit in one place."""
    sides = grouping_dice(bullets)
    if not sides:
        return (1,)
    groupings = victim.scene.roll(victim.attacker, "hits", sides, f"bullets that hit {victim.now.name}")
    victim.scene.say(f"{bullets} rounds", [rolled(groupings, dice_name(sides))], outcome=counted(sum(groupings), "hit"))
    return groupings


def _locate_past_cover(victim: Victim, blow: Blow, attack_dice: Faces = ()) -> Spot:
    settings = victim.scene.settings
    if settings.locations:
        return roll_location(victim, blow)
    spot = _locate(victim, attack_dice if settings.check_dice == "2d6" else ())
    while is_rerolled(spot, blow, victim.scene.settings):
        victim.scene.say(f"The {spot.location} is behind cover, so the location is rolled again", folded=True)
        spot = _locate(victim)
    return spot


def _locate(victim: Victim, attack_dice: Faces = ()) -> Spot:
    """From the attack's dice, or else 2d6 of its own, where 1-1 is rolled again. A limb takes a d6 for its side."""
    scene, attacker, dice = victim.scene, victim.attacker, attack_dice
    while dice in ((), (1, 1)):
        dice = scene.roll(attacker, "location", (6, 6), victim.asking_where(), aloud=victim.hit_location)
    side = (
        scene.roll(attacker, "side", (6,), f"{victim.asking_where()}, the side: odd left, even right")
        if needs_side(dice)
        else ()
    )
    spot = spot_for(dice, *side)
    if side or not attack_dice:
        terms = [rolled(side, "side")] if side else []
        scene.say(f"Location {max(dice)}-{min(dice)}", terms, outcome=str(spot), folded=True)
    return spot


def _land_grouping(victim: Victim, hits: int, spot: Spot, blow: Blow) -> None:
    """One bullet at a time, until the victim is dead. A graze's cap is for them all, and stops the wear too."""
    scene, before, first_line = victim.scene, victim.now, len(victim.scene.lines)
    graze_cap = house_rules(scene.encounter).graze_cap
    damage = landed = 0
    while landed < hits and not victim.now.dead:
        landed += 1
        cap = Term("graze", graze_cap - damage) if is_graze(spot) else None
        wears = cap is None or cap.value > 0
        damage += victim.take_hit(spot, blow, cap, f"Bullet {landed}" if hits > 1 else "", wears=wears)
    if hits > 1 and not before.vehicle:
        _log_the_grouping(scene, before, spot, landed, damage, above=first_line)


def _log_the_grouping(scene: CyberpunkScene, before: Sheet, spot: Spot, hits: int, damage: int, *, above: int) -> None:
    """Sum up a grouping, above the lines for its bullets."""
    if scene.unread:
        return
    was, now = (stopping_power(who, spot.location) for who in (before, scene.now(before)))
    harm = f"{damage} to the cyberlimb" if damage and spot.location in before.cyberlimbs else attack_log.wounds(damage)
    outcome = joined(harm, now != was and f"SP {was} to {now}")
    scene.say(f"{counted(hits, 'hit')}, {spot}", outcome=outcome, tone="wound" if damage else "stun")
    scene.lines.insert(above, scene.lines.pop())
