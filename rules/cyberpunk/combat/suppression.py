"""Suppressive fire: a zone that whoever enters must dodge through."""

from collections.abc import Sequence

from attrs import evolve

from firefight.rules.commands.params import GUN, TARGETS
from firefight.rules.cyberpunk.checks import narration
from firefight.rules.cyberpunk.checks.contests import attempt
from firefight.rules.cyberpunk.checks.mechanics import Side
from firefight.rules.cyberpunk.checks.modifiers import spend_action
from firefight.rules.cyberpunk.checks.skill_check import side_for
from firefight.rules.cyberpunk.checks.stances import who_defends
from firefight.rules.cyberpunk.combat import gas, guns
from firefight.rules.cyberpunk.combat.damage import Victim
from firefight.rules.cyberpunk.combat.declaration import BULLETS, Blow, harm_of
from firefight.rules.cyberpunk.combat.fighting import combat_of
from firefight.rules.cyberpunk.sheet.character import CyberpunkScene, FireZone, Sheet
from firefight.rules.cyberpunk.sheet.damage_codes import parse_damage
from firefight.rules.cyberpunk.sheet.gear import Weapon
from firefight.rules.cyberpunk.sheet.ranges import band_on_the_field
from firefight.rules.engine import effects
from firefight.rules.engine.attacking import turn_on
from firefight.rules.engine.verbs import ANYONE, WHO, Param, ToPlayers, Verb
from firefight.rules.fight.battlefield import distance
from firefight.rules.fight.encounter import Encounter
from firefight.rules.fight.report import Term, rolled
from firefight.rules.fight.roster import names
from firefight.rules.schema import limits
from firefight.rules.schema.dice_codes import parse_dice
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import counted, listed

NARROWEST = 2


def suppress(
    scene: CyberpunkScene,
    who: Sheet,
    targets: Sequence[Sheet] = (),
    bullets: int = 0,
    width: int = NARROWEST,
    weapon: str = "",
    overlap: Sheet | None = None,
) -> None:
    """The number to cross is the bullets divided by the width. The zone lasts until the shooter's next turn."""
    gun, width = who.weapon(weapon), max(width, NARROWEST)
    if who.is_melee(gun) or gun.area or not parse_damage(gun.damage).by_range:
        raise Refusal(f"The {gun.name} cannot lay down fire. Name a gun with weapon=.")
    bullets = bullets or min(gun.rof or 1, gun.shots_left or limits.BULLETS)
    others = [overlap] if overlap else []
    if others and (others[0].fire_zone is None or others[0].id == who.id):
        raise Refusal(f"{others[0].name} has no zone of fire to overlap. Leave overlap= out.")
    every = bullets + sum(other.fire_zone.bullets for other in others if other.fire_zone)
    headline = scene.headline(f"{who.name} suppresses {width} m, {gun.name}, {bullets} rounds")
    effects.must_be_able(scene, who, "attack", targets)
    combat_of(scene).draw(scene, who, gun)
    guns.fire(scene, who, gun, bullets)
    spend_action(scene, who)
    scene.change(
        who, aim=0, fire_zone=FireZone(weapon=gun.name, bullets=min(every, limits.NUMBER), number=every // width)
    )
    for other in others:
        scene.change(other, fire_zone=None)
    scene.say(f"{every} bullets over {width} m", outcome=f"{every // width} to cross")
    scene.tell(f"{who.name} lays down fire", who)
    turn_on(scene, who, targets, f"the {gun.name}", loud=not gun.silenced)
    if targets:
        scene.conclude(headline, brave(scene, who, targets), "wound")


def brave(scene: CyberpunkScene, shooter: Sheet, targets: Sequence[Sheet]) -> str:
    """Each makes a free roll of REF + Athletics, once a round, or takes 1d6 hits while the bullets last."""
    results = {}
    for target in targets:
        if not target.dead and target.present and target.id != shooter.id:
            results[target.name] = _brave(scene, scene.now(shooter), scene.now(target))
            effects.end_on(scene, target, "attacked")
    return narration.summed_up(results)


def _brave(scene: CyberpunkScene, shooter: Sheet, target: Sheet) -> str:
    zone, combat = shooter.fire_zone, combat_of(scene)
    assert zone
    if target.id in zone.braved:
        return "has rolled in this round already"
    zone = evolve(zone, braved=(*zone.braved, target.id))
    scene.change(shooter, fire_zone=zone)
    if dodger := who_defends(scene, target):
        side, number = side_for(scene, dodger, "ref", "athletics"), Side((Term("zone", zone.number),))
        contest = attempt(scene, side, number, "gets through")
        narration.working(scene, contest, *contest.labels, text=target.name)
        if contest.success:
            return "gets through"
    if zone.hits >= zone.bullets:
        return "the bullets are spent"
    faces = scene.roll(shooter, "hits", (6,), f"bullets that hit {target.name}")
    hits = min(faces[0], zone.bullets - zone.hits)
    scene.say("Hits", [rolled(faces)], outcome=counted(hits, "hit"))
    scene.change(shooter, fire_zone=evolve(zone, hits=zone.hits + hits))
    narration.hit_or_miss(scene, shooter, target, hit=True)
    victim = Victim(scene, target, shooter)
    combat.land_hits(victim, stray_blow(scene, shooter, shooter.weapon(zone.weapon), target), hits)
    return f"{counted(hits, 'hit')}, {victim.make_saves()}"


def stray_blow(scene: CyberpunkScene, shooter: Sheet, gun: Weapon, target: Sheet) -> Blow:
    """Suppressive fire is not aimed, so it gains nothing at point-blank range."""
    metres = min(distance(scene.encounter, shooter, target) or 0, 2 * (gun.range or 0))
    band = band_on_the_field(gun, metres) if metres > 1 else "close"
    harm = harm_of(shooter, gun, gun.skill, band, target.cover)
    return harm if isinstance(harm, Blow) else Blow(parse_dice("0"))


def cross(scene: CyberpunkScene, who: Sequence[Sheet], whose: Sheet | None = None) -> None:
    sources = [
        one for one in ([whose] if whose else scene.combatants) if (one.fire_zone and not one.down) or one.clouds
    ]
    sources = [one for one in sources if one.side != who[0].side] or sources
    if len(sources) != 1:
        remedy = (
            f"Say whose: {listed((one.name for one in sources), 'or')}." if sources else "Use suppress to make one."
        )
        raise Refusal(f"There is {'more than one' if sources else 'no such'} zone of fire or cloud. {remedy}")
    (source,) = sources
    is_firing = source.fire_zone and not source.down
    headline = scene.headline(f"{names(who)} into {source.name}'s {'fire' if is_firing else 'gas'}")
    outcome = brave(scene, source, who) if is_firing else gas.enter(scene, source, len(source.clouds) - 1, who)
    scene.conclude(headline, outcome, "wound")


def hazard_is_up(encounter: Encounter, who: Sheet) -> bool:
    return any(
        isinstance(one, Sheet) and (one.fire_zone or one.clouds) and one.id != who.id for one in encounter.combatants
    )


_SUPPRESS = (
    *(WHO, TARGETS._replace(place="optional", help="whoever is in the zone"), BULLETS, GUN),
    Param("width", "number", "of the zone, in metres", key="z", low=1),
    Param("overlap", "who", "whose zone this one joins", key="o"),
)
_OFFER = ToPlayers("Suppress: {}", ("targets", "bullets"), "weapon", lambda draft: draft.weapon.automatic, rank=3)
_WHOSE = Param("whose", "who", "whose it is, if there are several", "optional")
VERBS = (
    Verb("suppress", "Lay down fire over a zone", suppress, _SUPPRESS, "B", offers=(_OFFER,)),
    Verb("cross", "Enter a zone of fire or a cloud of gas", cross, (ANYONE, _WHOSE), opens_at="who", fits=hazard_is_up),
)
