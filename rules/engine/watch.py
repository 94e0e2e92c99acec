"""What the site notices after each action: noises, the crew in front of a camera, and an alarm that has gone off."""

from firefight.rules.engine.alerts import alert, called_by, hear
from firefight.rules.engine.scene import AnyScene
from firefight.rules.engine.tally import raise_tally
from firefight.rules.fight.battlefield import conditions_of_sight
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.events import EVERYONE
from firefight.rules.fight.placing import with_site_applied
from firefight.rules.fight.roster import names
from firefight.rules.fight.site import Device


def keep_watch(scene: AnyScene) -> None:
    if scene.noises and not all(who.alerted for who in scene.combatants):
        for noise in scene.noises:
            hear(scene, noise)
    scene.noises.clear()
    scene.encounter = with_site_applied(scene.encounter)
    # Each device goes off at most once, so events that switch one another on must come to an end.
    gone_off: set[str] = set()
    while device := _next_to_go_off(scene, gone_off):
        gone_off.add(device.id)
        _go_off(scene, device)
        scene.encounter = with_site_applied(scene.encounter)
    scene.cameras_look = False


def _next_to_go_off(scene: AnyScene, gone_off: set[str]) -> Device | None:
    if not scene.encounter.devices:
        return None
    plan = scene.encounter.plan
    for device in (*plan.of_kind["alarm"], *(plan.of_kind["camera"] if scene.cameras_look else ())):
        is_set_off = device.now == "on" and (device.kind == "alarm" or bool(_in_the_picture(scene.encounter, device)))
        if is_set_off and not (device.tripped or device.id in gone_off):
            return device
        if device.tripped and not is_set_off:
            scene.change_device(device, tripped=False)
    return None


def _in_the_picture(encounter: Encounter, camera: Device) -> list[Combatant]:
    """A camera sees the crew in its own zone, unless that is dark or they are hidden."""
    there = [who for who in encounter.combatants if who.crew and who.zone == camera.zone and who.present]
    seen = [
        who for who in there if who.is_person and not (who.hidden or who.fixture) and (who.zone or not encounter.zones)
    ]
    return [] if not seen or "dark" in conditions_of_sight(encounter, camera.zone) else seen


def _go_off(scene: AnyScene, device: Device) -> None:
    scene.change_device(device, tripped=True, found=device.found or device.kind == "alarm")
    if device.kind == "alarm":
        scene.headline(device.name, "alarm", "sounds")
        scene.tell(f"{device.name} sounds", gist=f"{device.name} sounded")
    else:
        scene.headline(device.name, "alarm", f"sees {names(_in_the_picture(scene.encounter, device))}")
    alert(scene, called_by(scene.encounter, EVERYONE), device.name)
    if system := scene.encounter.system_called(device.system):
        raise_tally(scene, system, device.tally, device.name)
