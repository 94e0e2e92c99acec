"""Shadowrun on the field: range, cover, light and smoke, walking and running, and crowds in melee."""

from collections.abc import Sequence

from firefight.rules.engine import effects
from firefight.rules.engine.bodies import hostage_of
from firefight.rules.engine.verbs import Param, fixed
from firefight.rules.fight.battlefield import in_melee_with, is_rough, sight_between
from firefight.rules.fight.effects import Effect, target_terms
from firefight.rules.fight.encounter import Encounter
from firefight.rules.fight.report import Term, nonzero, total
from firefight.rules.fight.roster import names
from firefight.rules.schema.errors import Unable
from firefight.rules.shadowrun.sheet import tables
from firefight.rules.shadowrun.sheet.character import ShadowrunScene, Sheet
from firefight.rules.shadowrun.sheet.gear import Weapon

_EYES = ("plain", "low-light", "natural-low-light", "thermographic", "natural-thermographic")
SIGHT = {
    "dark": (8, 8, 8, 4, 2),
    "dim": (6, 4, 2, 4, 2),
    "partial light": (2, 1, 0, 2, 1),
    "glare": (2, 4, 2, 4, 2),
    "mist": (2, 2, 0, 0, 0),
    "light smoke": (4, 4, 2, 0, 0),
    "heavy smoke": (6, 6, 4, 1, 0),
}
UNSEEN = 8
MOST_FRIENDS = 4
FOE_AT_HAND = 2
ROUGH = {"walking": 1, "running": 2}
"""What rough ground adds to each."""
_SHARES = (1, 3, 6, 10)
"""Of extreme range, in tenths, for a weapon that gives no more than that."""
_THROWS = (3, 5, 10, 20)
"""Times Strength."""


def band_ends(who: Sheet, weapon: Weapon) -> Sequence[float]:
    if len(weapon.range) == 1:
        return [weapon.range[0] * share / 10 for share in _SHARES]
    if not weapon.range and weapon.skill == "throwing_weapons" and "strength" in who.stats:
        return [who.boosted("strength") * times for times in _THROWS]
    return weapon.range


def range_term(scene: ShadowrunScene, who: Sheet, weapon: Weapon, told: str, metres: int | None) -> Term:
    """`range=` overrules the field."""
    if told or metres is None:
        return scene.settings.range_term(told or "short", told or "short")
    if not (ends := band_ends(who, weapon)):
        scene.warn(f"The {weapon.name} has no range in metres, so short is assumed")
        return scene.settings.range_term("short", "short")
    for band, end in zip(tables.RANGES, ends, strict=True):
        if metres <= end:
            return scene.settings.range_term(band, f"{band} ({metres} m)")
    raise Unable(f"{who.name}'s {weapon.name} reaches {ends[-1]:g} m, not {metres}. To try anyway, use range=extreme.")


def visibility(
    encounter: Encounter, who: Sheet, target: Sheet | None = None, *, melee: bool = False
) -> tuple[Term, ...]:
    """The best eyes count. Light and smoke add, to 8 at most, and melee halves all but the dark."""
    names, has = sight_between(encounter, who, target), {"plain", *who.sight()}
    if not names or who.sees_astrally:
        return ()
    views = (
        [Term(name, SIGHT[name][n] // (2 if melee and name != "dark" else 1)) for name in names]
        for n, eyes in enumerate(_EYES)
        if eyes in has
    )
    best = min(views, key=total)
    return nonzero(*best, Term("at most unseen", min(0, UNSEEN - total(best))))


def exposure(
    scene: ShadowrunScene, target: Sheet, kind: str, named: Sequence[str] = (), told: str = ""
) -> tuple[Term, ...]:
    """The target's cover and conditions, against a `shot`, a `spell` or in `melee`."""
    covered = (told or target.cover) == "partial" and kind != "melee" and "partial_cover" not in named
    shielded = kind == "shot" and not covered and "partial_cover" not in named and hostage_of(scene.encounter, target)
    name = "hostage" if shielded else "partial cover"
    cover = Term(name, scene.settings.all_modifiers["partial_cover"] if covered or shielded else 0)
    return (*nonzero(cover), *target_terms(target.effects, "attack", kind, named=named))


def invisibility(scene: ShadowrunScene, who: Sheet, target: Sheet) -> Term:
    """An invisible target is hidden from anyone who has not spotted them and does not see astrally."""
    spells = (spell for caster in scene.combatants for spell in caster.sustaining if spell.kind == "invisibility")
    hidden = any(target.id in spell.targets and who.id not in spell.spotted_by for spell in spells)
    return Term("invisible", UNSEEN if hidden and not who.sees_astrally and who.id != target.id else 0)


def sight_of(scene: ShadowrunScene, who: Sheet, target: Sheet, *, melee: bool = False) -> tuple[Term, ...]:
    """Light and smoke, or else the whole penalty for an unseen target."""
    return nonzero(invisibility(scene, who, target)) or visibility(scene.encounter, who, target, melee=melee)


def speed_of(scene: ShadowrunScene, who: Sheet) -> int:
    ride = scene.now(scene.encounter.ride_of(who))
    return ride.vehicle.going or ride.moved if ride.vehicle else 0


def faster_target(scene: ShadowrunScene, who: Sheet, target: Sheet) -> Term:
    """+2 if faster than the shooter, who counts as 5 if still; +4 at over twice as fast, and +6 at over three times."""
    own, theirs = speed_of(scene, who) or 5, speed_of(scene, target)
    return Term("faster target", 2 * sum(theirs > own * times for times in (1, 2, 3)))


def foes_at_hand(encounter: Encounter, who: Sheet) -> Term:
    return Term("foes in melee", FOE_AT_HAND * sum(other.side != who.side for other in in_melee_with(encounter, who)))


def outnumbering(encounter: Encounter, who: Sheet, foe: Sheet) -> Term:
    """Each friend more in the melee than the foe has gives -1, and each fewer gives +1."""
    near = {other.id: other.side for one in (who, foe) for other in in_melee_with(encounter, one)}
    sides = [side for other, side in near.items() if other not in (who.id, foe.id)]
    more = sides.count(who.side) - sides.count(foe.side)
    return Term("friends" if more > 0 else "outnumbered", -max(-MOST_FRIENDS, min(more, MOST_FRIENDS)))


def take_cover(scene: ShadowrunScene, who: Sequence[Sheet], cover: str) -> None:
    partial = cover == "partial"
    scene.headline(names(who), outcome="partial cover" if partial else "no cover")
    for one in who:
        scene.change(one, cover=cover if partial else None)
        scene.tell(f"{one.name} {'takes' if partial else 'leaves'} cover", one)


def _walk(who: Sheet) -> int:
    """Whoever carries someone has half their Quickness."""
    return who.boosted("quickness") // (2 if who.carrying else 1)


def run_left(who: Sheet) -> int:
    """Whoever has run in this round can only walk."""
    return max(0, _walk(who) * (1 if who.has("running") else who.run) - who.moved)


def go(scene: ShadowrunScene, who: Sheet, metres: int) -> str:
    """Quickness metres in a phase is a walk, and more is the round's one run. Neither is an action."""
    effects.must_be_able(scene, who, "act")
    walk, gone = _walk(who), metres + (who.moved if scene.encounter.round else 0)
    pace = "walking" if gone <= walk else "running"
    working = f"{gone} m this phase, with Quickness {walk}" + (" for carrying" if who.carrying else "")
    if gone > walk * who.run:
        scene.warn(f"Too far: {working}, where {walk * who.run} m is the most")
    elif gone > walk and who.has("running") and who.moved <= walk:
        scene.warn(f"Too far: {who.name} has run once in this round already")
    else:
        scene.say(working)
    if scene.encounter.round and not (pace == "walking" and who.has("running")):
        effects.end(scene, who, [held for held in who.conditions if held.name == "walking"], quietly=True)
        effects.give(scene, who, _pace(scene, who, pace))
    return "walks" if pace == "walking" else "runs"


def _pace(scene: ShadowrunScene, who: Sheet, pace: str) -> Effect:
    table = scene.settings.all_modifiers
    shot = {"shot": table[pace] + (ROUGH[pace] if is_rough(scene.encounter, who.zone) else 0)}
    if pace == "walking":
        return Effect(name=pace, rolls=shot, ends_on=("next-turn",))
    return Effect(name=pace, rolls=shot, against={"shot": table["target_running"]}, rounds=1)


COVER = Param(
    "cover", "choice", "how much of them it hides", "required", options=fixed("partial", "none"), assumed="partial"
)
