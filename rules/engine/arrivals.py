"""Joining a fight in progress, and being taken out of it."""

from collections.abc import Sequence

from firefight.rules.engine import effects
from firefight.rules.engine.initiative import join
from firefight.rules.engine.scene import AnyScene
from firefight.rules.fight.battlefield import ARMS_LENGTH
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.place import Place
from firefight.rules.fight.placing import at_place, with_site_applied, zones_in_view
from firefight.rules.fight.references import repointed
from firefight.rules.fight.roster import among, enlist, names
from firefight.rules.schema.values import changed


def arrive(scene: AnyScene, sheet: Combatant, count: int = 1, initiative: int | None = None) -> list[Combatant]:
    sheet = changed(sheet, unmet=True) if sheet.zone and not sheet.crew else sheet
    scene.encounter = with_site_applied(enlist(scene.encounter, sheet, count))
    newcomers = list(scene.combatants[-count:])
    join(scene, newcomers, initiative)
    return newcomers


def leave_unalerted(scene: AnyScene, newcomers: Sequence[Combatant]) -> None:
    """Opponents who are put on a site before the fight, out of sight of where the crew is, do not know of the crew."""
    encounter = scene.encounter
    if encounter.round or not encounter.zones:
        return
    in_sight = zones_in_view(encounter) or encounter.plan.in_sight_of(_entrance(encounter))
    opponents = (who for who in map(scene.now, newcomers) if not (who.crew or who.reserve or who.is_vehicle))
    if unaware := [who for who in opponents if who.alerted and who.zone and who.zone not in in_sight]:
        scene.put(*(changed(who, alerted=False) for who in unaware))
        scene.say(f"Out of the crew's sight, {names(unaware)} will start unalerted")


def bring_in(
    scene: AnyScene,
    reserves: Sequence[Combatant],
    initiative: int | None = None,
    zone: str = "",
    *,
    by_the_doors: bool = False,
) -> None:
    """On a site they arrive in the zone that is given, or else in their own, or else where the crew came in."""
    encounter = scene.encounter
    for who in reserves:
        who = scene.change(who, reserve=False, left=None)
        if encounter.zones and not who.ice and (zone or not who.zone):
            scene.put(at_place(who, _way_in(encounter, who, zone or _entrance(encounter))))
            if by_the_doors and not who.crew and zone != who.zone:
                _shut_out(scene, scene.now(who))
    scene.encounter = with_site_applied(scene.encounter)
    join(scene, reserves, initiative)
    tell_of(scene, reserves)


def _way_in(encounter: Encounter, who: Combatant, zone: str) -> Place:
    """The start of the zone, or else its far end if that would put them right beside an enemy."""
    ends = Place(0, zone), Place(encounter.plan.zone(zone).span, zone)
    enemies = [one for one in encounter.combatants if one.crew != who.crew and one.zone == zone and one.is_standing]
    free = (end for end in ends if all(abs((one.position or 0) - end.metres) > ARMS_LENGTH for one in enemies))
    return next(free, ends[0])


def _shut_out(scene: AnyScene, who: Combatant) -> None:
    """They come the way that the crew came in, and get no farther than a door that the crew has locked."""
    plan, start = scene.encounter.plan, Place(0, _entrance(scene.encounter))
    if not who.place or start.route_to(who.place, plan, lambda door: not door.held):
        return
    route = plan.any_route(start, who.place)
    if route and (doorway := next((one for one in route.doorways if one.door.held), None)):
        scene.put(at_place(who, doorway.near))
        scene.say(f"{who.name} is kept out by {doorway.door.name}", outcome=f"in {doorway.near}", tone="note")


def _entrance(encounter: Encounter) -> str:
    return encounter.crew_zone or encounter.zones[0].name


def tell_of(scene: AnyScene, newcomers: Sequence[Combatant]) -> None:
    for who in newcomers:
        scene.tell(
            f"{who.name} joins the fight",
            who,
            gist=f"{among(who, [*map(scene.now, newcomers)])} joined in" if scene.encounter.round else "",
        )


def _is_only_prep(scene: AnyScene, who: Combatant) -> bool:
    """The players do not hear of an opponent who is cut before the fight begins, and has had no part in it."""
    return not (scene.encounter.round or who.crew or who.hurt or who.down or who.last_attack)


def take_out(scene: AnyScene, leaving: Sequence[Combatant]) -> None:
    """Remove combatants and every reference to them, except that an absent character keeps their spirits."""
    gone = {who.id for who in leaving}
    orphans = [one for one in scene.combatants if one.driver in gone and one.id not in gone]
    scene.update(
        combatants=tuple(who for who in scene.combatants if who.id not in gone),
        unseen=(
            *scene.encounter.unseen,
            *(who.id for who in leaving if who.off_the_record or _is_only_prep(scene, who)),
        ),
        last_attacker="",
    )
    effects.lapse(scene)
    absent = {who.id for who in scene.encounter.absent}
    heirs = ((who, changed(who, id="") if who.id in absent else None) for who in leaving)
    scene.encounter = changed(repointed(changed(scene.encounter, absent=()), heirs), absent=scene.encounter.absent)
    join(scene, orphans)
