"""Changing a device's state, and finding the device and the state that a decker's task means."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from attrs import evolve

from firefight.rules.engine.scene import AnyScene
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.events import Timer
from firefight.rules.fight.placing import zones_in_view, zones_of_the_crew
from firefight.rules.fight.report import Line
from firefight.rules.fight.site import STATES, Device
from firefight.rules.fight.systems import System
from firefight.rules.schema import limits
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import counted, key, listed, spoken

_KIND_WORDS = {
    "door": "door maglock lock gate hatch shutter",
    "camera": "camera cam cctv",
    "lights": "light lamp floodlight",
    "alarm": "alarm siren",
    "turret": "turret gun sentry",
    "file": "file paydata data",
    "other": "",
}
_FINDING = {"find", "locate", "search", "index", "map", "scan"}
NONE = "none"


class Switch(NamedTuple):
    device: Device
    state: str

    def __str__(self) -> str:
        return f"{self.device.name} {spoken(self.state)}"


def set_state(scene: AnyScene, device: Device, state: str, *, by: Combatant | None = None) -> None:
    """The crew finds a device by changing it, and a door that they lock holds against the site's own keys."""
    by_crew = by is not None and by.crew
    tripped = device.tripped and state == device.now
    held = state == "locked" and (by_crew or (device.held and state == device.now))
    scene.change_device(device, state=state, found=device.found or by_crew, held=held, tripped=tripped)
    was = "stays" if state == device.now else f"{spoken(device.now)} to"
    scene.say(device.name, outcome=f"{was} {spoken(state)}", tone="note")
    if state != device.now and (by_crew or (device.found and {*device.zones} & zones_in_view(scene.encounter))):
        scene.tell(f"{device.name}: {spoken(state)}")
    if state != "downloading":
        _drop_downloads(scene, device)
    scene.cameras_look |= device.kind == "camera"


def _drop_downloads(scene: AnyScene, file: Device) -> None:
    if any(timer.decker and file.name in timer.set for timer in scene.encounter.timers):
        scene.update(timers=tuple(one for one in scene.encounter.timers if not (one.decker and file.name in one.set)))


def start_timer(scene: AnyScene, timer: Timer) -> None:
    if len(scene.encounter.timers) >= limits.TIMERS:
        raise Refusal(f"A fight holds at most {limits.TIMERS} timers. End one with rounds=0 first.")
    scene.update(timers=(*scene.encounter.timers, timer))
    if timer.revealed:
        scene.tell(f"In {counted(timer.rounds, 'round')}: {timer.title}")


def task_succeeds(scene: AnyScene, who: Combatant, system: System, task: str, switch: Switch | None) -> None:
    """A task that names no device stays on the system's list. One that looks for something finds all its devices."""
    if switch and len(_words(task)) == 1 and task and task not in system.plan:
        task = f"{task} {switch.device.name}"
    if who.crew:
        achieved = (*scene.system(system.id).achieved, task or str(switch or "a task"))
        scene.change_system(system, achieved=achieved[-limits.RATING :])
    if switch is None:
        looks = who.crew and _FINDING & {*key(task).split("_")}
        for device in scene.encounter.devices_of(system) if looks else ():
            scene.change_device(device, found=True)
    elif _is_a_download(switch):
        set_state(scene, switch.device, "downloading", by=who)
        download = Timer(text=f"{switch.device.name} is downloaded", rounds=switch.device.rounds, revealed=who.crew)
        start_timer(scene, evolve(download, set={switch.device.name: "copied"}, decker=who.id, system=str(system.id)))
    else:
        set_state(scene, switch.device, switch.state, by=who)


def _is_a_download(switch: Switch) -> bool:
    return switch.device.kind == "file" and switch.state in ("copied", "downloading") and switch.device.rounds > 0


def if_it_works(switch: Switch | None) -> list[Line]:
    """For a preview."""
    if switch is None:
        return []
    delay = f", after {counted(switch.device.rounds, 'round')} in the system" if _is_a_download(switch) else ""
    return [Line("If it works", outcome=f"{switch}{delay}", tone="note")]


def switch_meant(encounter: Encounter, system: System, task: str, name: str = "", word: str = "") -> Switch | None:
    """A task changes a device if its words name one, and a state for it. `name` and `word` overrule them."""
    if name == NONE or not (encounter.devices and (task or name)):
        return None
    named = [device for device in [encounter.device(name)] if device] if name else _best_named(encounter, system, task)
    if not (named or name) and len(_words(task)) == 1:  # a bare verb, such as loop, can only mean a device
        named = encounter.devices_of(system)
    switches = [
        Switch(one, state) for one in named if (state := one.checked_state(word) if word else _state_in(task, one))
    ]
    if name and not switches:
        return _usual_switch(named[0], system)
    switches = [one for one in switches if one.state != one.device.now] or switches
    switches = [one for one in switches if {*one.device.zones} & zones_of_the_crew(encounter)] or switches
    if len(switches) > 1:
        raise Refusal(
            f"That could be {listed((one.device.name for one in switches), 'or')}. Name one, or give device=."
        )
    return _within_reach(switches[0], system) if switches else None


def _usual_switch(device: Device, system: System) -> Switch:
    if not (state := usual_change(device)):
        raise Refusal(f"The task does not say what happens to {device.name}. Give state=.")
    return _within_reach(Switch(device, state), system)


def _within_reach(switch: Switch, system: System) -> Switch:
    device = switch.device
    if not (device.system and system.is_called(device.system)):
        remedy = f"Hack {device.system}" if device.system else "Only hands can"
        raise Refusal(f"{system.name} cannot work {device.name}. {remedy}, or roll the task anyway with device=none.")
    if device.now == "erased" and switch.state == "copied":
        raise Refusal(f"{device.name} has been erased. Pick another file.")
    return switch


def usual_change(device: Device) -> str:
    """The state that a decker most likely wants it in next."""
    states = [state for state in device.known_states if state != "downloading"]
    if device.kind in ("door", "alarm"):
        return {"open": "locked", "on": "off", "off": "disabled", "disabled": "off"}.get(device.now, "open")
    return next((state for state in (*states[1:], *states) if state != device.now), "")


def task_for(device: Device) -> str:
    """The task that makes its usual change, such as `open Lab door`."""
    state = usual_change(device)
    verb = STATES[device.kind].get(state, "").partition(" ")[0]
    return f"{verb} {device.name}" if verb else f"{device.name} {spoken(state)}".strip()


def _words(text: str) -> list[str]:
    return [word.removesuffix("s") if len(word) > 3 else word for word in key(text).split("_")]


def _best_named(encounter: Encounter, system: System, task: str) -> Sequence[Device]:
    """A whole name comes first. Failing that, the system's own devices that share most words with the task."""
    words = {*_words(task)}
    if whole := [device for device in encounter.devices if words.issuperset(_words(device.name))]:
        longest = max(len(_words(device.name)) for device in whole)
        return [device for device in whole if len(_words(device.name)) == longest]
    places = {word for zone in encounter.zones for word in _words(zone.name)} - {"the"}

    def score(device: Device) -> int:
        own, where = {*_words(device.name)} - {"the"}, {word for zone in device.zones for word in _words(zone)}
        is_named = words & {*_KIND_WORDS[device.kind].split()} or words & own - places
        is_elsewhere = words & places and not words & (own | where)
        return 1 + 2 * len(words & own) + len(words & where) if is_named and not is_elsewhere else 0

    scores = {device.name: score(device) for device in encounter.devices_of(system)}
    best = max(scores.values(), default=0)
    return [device for device in encounter.devices if best and scores.get(device.name) == best]


def _state_in(task: str, device: Device) -> str | None:
    """The task's first word that asks for one of the device's states, and is no part of its name."""
    words = key(task).replace(device.id, "", 1).replace("set_off", "sound").split("_")
    phrases = (phrase for n, word in enumerate(words) for phrase in ("_".join(words[n : n + 2]), word))
    return next(filter(None, map(device.state_for, filter(None, phrases))), None)


def tasks_left(encounter: Encounter, system: System) -> list[str]:
    """The steps of its plan that have not succeeded, and whose device is not yet as they would leave it."""
    achieved, left = Counter(map(key, system.achieved)), list[str]()
    for task in system.plan:
        if achieved[key(task)]:
            achieved[key(task)] -= 1
        elif left or not _is_so_already(encounter, system, task):
            left.append(task)
    return left


def tasks_on_offer(encounter: Encounter, system: System) -> list[str]:
    """The plan's steps, and then the other devices. A device keeps its place in the list, whatever its state."""
    left = [task for task in tasks_left(encounter, system) if not _is_so_already(encounter, system, task)]
    offered: dict[str, str] = {}
    steps = {task: _device_in(encounter, system, task) for task in system.plan}
    for task, device in steps.items():
        to_come = (one for one in left if steps[one] is device)
        offered.setdefault(device.name if device else task, next(to_come, task_for(device)) if device else task)
    for device in encounter.devices_of(system):
        offered.setdefault(device.name, task_for(device))
    return [*offered.values()]


def _device_in(encounter: Encounter, system: System, task: str) -> Device | None:
    named = [device for device in _best_named(encounter, system, task) if _state_in(task, device)]
    return named[0] if len(named) == 1 else None


def _is_so_already(encounter: Encounter, system: System, task: str) -> bool:
    try:
        switch = switch_meant(encounter, system, task)
    except Refusal:
        return False
    return switch is not None and switch.device.now in (switch.state, "downloading")


def without_task_for(encounter: Encounter, system: System, file: Device) -> tuple[str, ...]:
    """What has been achieved in a system, less a download that was broken off."""
    return tuple(
        task for task in system.achieved if file.name not in (one.name for one in _best_named(encounter, system, task))
    )


def other_achievements(encounter: Encounter, system: System) -> list[str]:
    """The tasks that have succeeded and changed no device, such as finding the payroll."""

    def changed_a_device(task: str) -> bool:
        return any(_state_in(task, device) for device in _best_named(encounter, system, task))

    return [task for task in system.achieved if not changed_a_device(task)]
