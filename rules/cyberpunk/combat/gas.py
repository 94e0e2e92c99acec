"""Clouds of gas: 3 m, drifting once, and gone in the third round. Armor and BTM are no help."""

from collections.abc import Sequence

from attrs import evolve

from firefight.rules.cyberpunk.checks import narration
from firefight.rules.cyberpunk.combat.damage import hit_each
from firefight.rules.cyberpunk.combat.declaration import Blow
from firefight.rules.cyberpunk.combat.throwing import landing_place, near_landing
from firefight.rules.cyberpunk.combat.to_hit import immobile
from firefight.rules.cyberpunk.sheet import tables
from firefight.rules.cyberpunk.sheet.character import Cloud, CyberpunkScene, Sheet
from firefight.rules.cyberpunk.sheet.damage_codes import parse_damage
from firefight.rules.cyberpunk.sheet.gear import Weapon
from firefight.rules.cyberpunk.sheet.locations import Spot
from firefight.rules.engine import effects
from firefight.rules.engine.dice import dice_terms
from firefight.rules.fight.battlefield import within
from firefight.rules.fight.effects import Effect
from firefight.rules.fight.place import Place
from firefight.rules.fight.report import rolled, total
from firefight.rules.fight.roster import names
from firefight.rules.schema.dice_codes import Dice
from firefight.rules.schema.words import joined

RADIUS = 3
LASTS = 20
REF_LOST = {"tear": 2, "nausea": 4}


def release(scene: CyberpunkScene, who: Sheet, weapon: Weapon, place: Place | None, caught: Sequence[Sheet]) -> str:
    assert weapon.gas
    clouds = (
        *scene.now(who).clouds,
        Cloud(gas=weapon.gas, damage=weapon.damage, position=place and place.metres, zone=place.zone if place else ""),
    )
    scene.change(who, clouds=clouds)
    return enter(scene, who, len(clouds) - 1, caught)


def enter(scene: CyberpunkScene, thrower: Sheet, index: int, victims: Sequence[Sheet]) -> str:
    """Each victim saves once against a cloud, however long they stay in it."""
    clouds = list(scene.now(thrower).clouds)
    cloud = clouds[index]
    new = [who for who in victims if who.is_person and not who.dead and who.id not in cloud.breathed]
    clouds[index] = evolve(cloud, breathed=(*cloud.breathed, *(who.id for who in new)))
    scene.change(thrower, clouds=tuple(clouds))
    return (
        narration.summed_up({who.name: _breathe(scene, thrower, cloud, scene.now(who)) for who in new}) or "nobody new"
    )


def _breathe(scene: CyberpunkScene, thrower: Sheet, cloud: Cloud, who: Sheet) -> str:
    """A roll of 1d10 at or under BODY halves the effect of the gas."""
    if any("gas" in effect.immune for effect in who.effects):
        return "masked"
    faces = scene.roll(
        who, "resist", (10,), f"save against gas, {who.boosted('body')} or under", aloud="save against gas"
    )
    body = who.stat_terms("body")
    saved = faces[0] <= total(body)
    scene.say(f"{who.name}'s save against gas", [rolled(faces)], body, "halved" if saved else "fails")
    if cloud.gas == "poison":
        return _poison(scene, thrower, who, cloud.damage, halved=saved)
    if cloud.gas in REF_LOST:
        effect = Effect(name="gassed", stats={"ref": -(REF_LOST[cloud.gas] // (1 + saved))}, rounds=LASTS)
    elif saved:
        effect = Effect(name="drowsy", stats={stat: -2 for stat in who.stats if stat != "luck"}, rounds=LASTS)
    else:
        effect = Effect(name="asleep", against=immobile(scene), forbids=("act",), rounds=LASTS)
    effects.give(scene, who, effect)
    scene.tell(f"{who.name} is {effect.name}", who)
    return joined(effect.name, cloud.gas in REF_LOST and effect.numbers())


def _poison(scene: CyberpunkScene, thrower: Sheet, who: Sheet, code: str, *, halved: bool) -> str:
    by_range = parse_damage(code).by_range
    if not by_range:
        return f'"{code}", for you to rule on'
    terms = dice_terms(
        by_range[0], scene.roll(thrower, "damage", by_range[0].sides, f"gas, on {who.name}", total_will_do=True)
    )
    damage = max(0, total(terms)) // (1 + halved)
    scene.say("Poison", terms, outcome=f"halved to {damage}" if halved else "")
    blow = Blow(Dice((), damage), gas=True)
    return hit_each(scene, thrower, [(who, blow)], Spot("body", "gas", unarmored=True))


def drift(scene: CyberpunkScene) -> None:
    """At the start of a round each cloud drifts by its own radius. It is gone after two rounds."""
    for thrower in scene.combatants:
        if any(cloud.rounds <= 1 for cloud in thrower.clouds):
            scene.say(f"{thrower.name}'s gas is gone")
        scene.change(
            thrower, clouds=tuple(evolve(one, rounds=one.rounds - 1) for one in thrower.clouds if one.rounds > 1)
        )
        for index, cloud in enumerate(scene.now(thrower).clouds):
            faces = scene.roll(None, "scatter", (10,), "which way the gas drifts")
            way, along, aside = tables.SCATTER[faces[0]]
            scene.say(f"{thrower.name}'s gas drifts {RADIUS} m", [rolled(faces)], outcome=way)
            if cloud.place:
                there, off = landing_place(scene, thrower, cloud.place, RADIUS, along, aside)
                clouds = list(scene.now(thrower).clouds)
                clouds[index] = evolve(cloud, position=there.metres)
                scene.change(thrower, clouds=tuple(clouds))
                _engulf(scene, thrower, index, near_landing(scene, there, off, RADIUS))


def walk_into(scene: CyberpunkScene, who: Sheet) -> None:
    """Expose a combatant to any cloud in which their move ends."""
    for thrower in scene.combatants:
        for index, cloud in enumerate(thrower.clouds):
            if cloud.place and scene.now(who) in within(scene.encounter, cloud.place, RADIUS):
                _engulf(scene, thrower, index, [who])


def _engulf(scene: CyberpunkScene, thrower: Sheet, index: int, victims: Sequence[Sheet]) -> None:
    if new := [who for who in victims if who.id not in scene.now(thrower).clouds[index].breathed]:
        scene.say(f"{names(new)} in the gas", outcome=enter(scene, thrower, index, new), tone="warning")
