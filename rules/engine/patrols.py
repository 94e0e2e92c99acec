"""Guards who have not been alerted: their patrols, and when they might see the crew."""

from firefight.rules.engine.moving import put_at
from firefight.rules.engine.scene import AnyScene
from firefight.rules.fight.battlefield import can_see
from firefight.rules.fight.encounter import Combatant
from firefight.rules.fight.roster import names


def point_out_onlookers(scene: AnyScene, who: Combatant) -> None:
    """Whether the unalerted notice someone who is in plain sight is the GM's call."""
    near = [one for one in scene.combatants if one.present and not one.down and can_see(scene.encounter, who, one)]
    guards, crew = [one for one in near if not one.alerted], [one for one in near if one.crew and one.zone]
    if guards and crew and (who.crew or not who.alerted):
        scene.warn(f"{names(guards)} could see {names(crew)}. Call for a Stealth check, or use alert")


def walk_patrols(scene: AnyScene) -> None:
    """As a round begins. A patrol has keys, and leaves each door as it was."""
    plan = scene.encounter.plan
    for who in [one for one in scene.combatants if one.patrol and not (one.alerted or one.down or one.reserve)]:
        here = (
            who.patrolled if who.patrol[who.patrolled :][:1] == (who.zone,) else (*who.patrol, who.zone).index(who.zone)
        )
        stop = (here + 1) % len(who.patrol) if who.zone in who.patrol else 0
        there = plan.middle_of(who.patrol[stop])
        if who.place and who.place.route_to(there, plan, lambda door: not door.held) and not who.barred_from("move"):
            put_at(scene, scene.change(who, patrolled=stop), there)
            scene.say(f"{who.name} patrols", outcome=f"to {there.zone}")
            point_out_onlookers(scene, scene.now(who))
