"""What the players are told when someone's state changes."""

from typing import Literal

from firefight.rules.engine.rule_set import panel_of
from firefight.rules.engine.scene import AnyScene
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.schema.words import joined

State = Literal["unhurt", "hurt", "standing", "down", "fled", "surrendered", "outrun"]


HEALTH = "health"
"""The tag on news that an opponent is hurt or healed."""
DOWNTIME = "downtime"
"""The tag on news that time has passed."""


def state_of(who: Combatant, *, hide_health: bool = False) -> State:
    if who.down:
        return who.left if who.left and not who.dead else "down"
    return "standing" if hide_health else "hurt" if who.hurt else "unhurt"


def damage_to(encounter: Encounter, vehicle: Combatant) -> str:
    track = panel_of(encounter, vehicle).tracks[0]
    return joined(f"{track.title or 'damage'} {track.amount()}", vehicle.dead and "destroyed")


def tell_state(scene: AnyScene, before: Combatant) -> None:
    """Tell the players how someone has fared: the crew in boxes, anyone else in a word."""
    if scene.unread:
        return
    who = scene.now(before)
    if who.crew and who.is_vehicle and who.wounds != before.wounds:
        gist = f"{who.name} was destroyed" if who.dead else ""
        scene.tell(f"{who.name}: {damage_to(scene.encounter, who)}", who, gist=gist)
    elif who.crew and _health(who) != _health(before):
        state = ", dead" if who.dead else ", down" if who.down else ""
        has_fallen = who.down and (who.dead, who.down) != (before.dead, before.down)
        fate = "was killed" if who.dead else "was revived" if before.dead else "went down"
        gist = f"{who.name} {fate}" if has_fallen or before.dead > who.dead else ""
        scene.tell(f"{who.name}: wounds {who.wounds}, stun {who.stun}{state}", who, gist=gist)
    elif state_of(who) != state_of(before):
        text = f"{who.name} is {'up again' if before.down and not who.down else state_of(who)}"
        scene.tell(text, who, tag="" if who.down or before.down else HEALTH)


def tell_of_first_aid(scene: AnyScene, who: Combatant, patient: Combatant, *, has_worked: bool) -> None:
    scene.tell(f"{who.name} tends {patient.name}, and it {'works' if has_worked else 'fails'}", who, patient)


def tell_of_a_ram(scene: AnyScene, car: Combatant, target: Combatant) -> None:
    scene.tell(f"{car.name} rams {target.name}", car, target, gist=f"{car.name} rammed {target.name}")


def _health(who: Combatant) -> tuple[int, int, bool, bool]:
    return who.wounds, who.stun, who.dead, who.down
