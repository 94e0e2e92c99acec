"""Commands for the site: working doors and other devices by hand, alerting guards, and timers."""

from collections.abc import Callable, Sequence

from attrs import evolve

from firefight.rules.commands.params import TEXT, ZONE
from firefight.rules.engine.alerts import alert
from firefight.rules.engine.devices import set_state, start_timer, usual_change
from firefight.rules.engine.rule_set import rules_of
from firefight.rules.engine.scene import AnyScene
from firefight.rules.engine.verbs import ANYONE, FIELD, TURNS, WHO, Draft, Lookup, Param, Section, ToPlayers, Verb
from firefight.rules.fight.battlefield import distance
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.events import Timer
from firefight.rules.fight.roster import called, names
from firefight.rules.fight.site import STATES, Device
from firefight.rules.schema import limits
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import counted, key, pick


def _within_reach(scene: AnyScene, who: Combatant, name: str) -> Device:
    device = scene.encounter.device(name)
    assert device
    if who.zone and device.zones and who.zone not in device.zones:
        scene.cannot(f"{who.name} is in {who.zone}, and {device.name} is not", "Move there first")
    if device.kind == "file" and device.system and not device.zones:
        scene.cannot(f"{device.name} is inside a system, where no hand can reach it", "Use hack")
    if not who.is_person:
        raise Refusal(f"{who.name} has no hands. Pick a person.")
    return device


def open_door(scene: AnyScene, who: Combatant, door: str) -> None:
    """A locked door takes a check, except from the site's own people, who have keys until the crew locks it."""
    device, rules = _within_reach(scene, who, door), rules_of(scene.encounter)
    if device.now == "open":
        raise Refusal(f"{device.name} is open already. Use move to go through it.")
    headline = scene.headline(f"{who.name} opens {device.name}")
    if device.now != "locked" or not (who.crew or device.held):
        rules.spend_action(scene, who)
    elif not rules.opens_lock(scene, who, device):
        scene.conclude(headline, "it stays locked", "bad")
        return
    set_state(scene, device, "open", by=who)


def close_door(scene: AnyScene, who: Combatant, door: str, lock: bool = False) -> None:
    device = _within_reach(scene, who, door)
    if device.now == "locked" or (device.now == "closed" and not lock):
        raise Refusal(f"{device.name} is {device.now} already. Use open.")
    scene.headline(f"{who.name} {'locks' if lock else 'closes'} {device.name}")
    rules_of(scene.encounter).spend_action(scene, who)
    set_state(scene, device, "locked" if lock else "closed", by=who)


def switch(scene: AnyScene, who: Combatant, device: str, state: str = "") -> None:
    thing = _within_reach(scene, who, device)
    if not (state := thing.checked_state(state) if state else _by_hand(thing)):
        raise Refusal(f"Say what state {thing.name} is to be in.")
    scene.headline(f"{who.name} works {thing.name}")
    rules_of(scene.encounter).spend_action(scene, who)
    set_state(scene, thing, state, by=who)


def _by_hand(device: Device) -> str:
    """A switch goes on and off."""
    if {"on", "off"} <= {*device.known_states}:
        return "off" if device.now == "on" else "on"
    return usual_change(device)


def alert_them(scene: AnyScene, who: Sequence[Combatant]) -> None:
    if all(one.alerted for one in who):
        scene.headline(names(who), "note", "alerted already")
    elif not any(not (one.alerted or one.down or one.reserve) for one in who):
        scene.headline(names(who), "note", "alerted")
    alert(scene, who, "the GM's word")


def timer(
    scene: AnyScene,
    text: str,
    rounds: int | None = None,
    reserve: Sequence[Combatant] = (),
    zone: str = "",
    device: str = "",
    state: str = "",
    revealed: bool | None = None,
) -> None:
    """The text of a timer that is running changes that one, and 0 rounds ends it."""
    running = scene.encounter.timers
    if rounds == 0:
        text = pick(text, [one.title for one in running], "timer")
    old = next((one for one in running if key(one.title) == key(text)), None)
    if old is None and rounds is None:
        raise Refusal("timer needs rounds=: in how many rounds it fires, such as rounds=3.")
    scene.update(timers=tuple(one for one in running if one is not old))
    if rounds == 0:
        scene.headline("Timer ended", "note", text)
        return
    if reserve and not any(who.reserve for who in reserve):
        raise Refusal(f'Not in reserve: {names(reserve)}. Put them there with: set "{reserve[0].name}" reserve yes')
    new = old or Timer(text=text, rounds=1)
    new = evolve(
        new, rounds=rounds or new.rounds, zone=zone or new.zone, revealed=new.revealed if revealed is None else revealed
    )
    if reserve:
        new = evolve(new, reserve=called(scene.encounter, reserve))
    if thing := scene.encounter.device(device):
        new = evolve(new, set={**new.set, thing.name: thing.checked_state(state or usual_change(thing))})
    scene.headline("Timer", "note", f"{new.title}, in {counted(new.rounds, 'round')}")
    scene.say(f"As round {scene.encounter.round + new.rounds} begins", outcome=new.summary())
    groups = {who.group for who in reserve if who.group}
    if behind := [who for who in scene.combatants if who.reserve and who.group in groups and who not in reserve]:
        scene.warn(f"This leaves {names(behind)} in reserve. Name the group, or press * after the letter")
    start_timer(scene, new)


def _devices(*kinds: str) -> Lookup:
    """Those in the zone of whoever acts come first."""

    def lookup(draft: Draft) -> list[str]:
        devices = (one for one in draft.encounter.devices if one.kind in kinds)
        return [one.name for one in sorted(devices, key=lambda one: not (draft.who and draft.who.zone in one.zones))]

    return lookup


def _door(*useless: str) -> Param:
    """A form starts with the nearest door that is in none of the `useless` states."""

    def nearest(draft: Draft) -> str:
        ways = [one for one in draft.encounter.plan.exits[draft.who.zone] if one.door.now not in useless]
        ways.sort(key=lambda one: distance(draft.encounter, draft.who, one.near) or 0)
        return ways[0].door.name if ways else ""

    return Param("door", "name", "which door", "required", "d", _devices("door"), likely=nearest)


def _states(draft: Draft) -> Sequence[str]:
    device = draft.encounter.device(draft.word("device"))
    return [state for state in device.known_states if state != "downloading"] if device else ()


def _is_at_a_door(*states: str) -> Callable[[Encounter, Combatant], bool]:
    return lambda encounter, who: any(one.door.now in states for one in encounter.plan.exits[who.zone])


DEVICE = Param(
    "device",
    "name",
    "which device",
    key="v",
    options=_devices(*STATES),
    applies=lambda draft: draft.encounter.devices,
    sheetless=True,
)
STATE = DEVICE._replace(name="state", kind="word", help="its new state", key="", options=_states)
_SWITCH = (
    WHO,
    DEVICE._replace(place="required", options=_devices(*STATES.keys() - {"door"}), applies=None),
    STATE._replace(place="optional"),
)
_LOCK = Param("lock", "flag", "lock it too", key="l")
_TIMER = (
    TEXT._replace(help="what happens", options=lambda draft: [one.title for one in draft.encounter.timers]),
    Param("rounds", "number", "it fires as so many rounds have begun; 0 ends it", key="r", low=0, high=limits.NUMBER),
    Param("reserve", "group", "who enters the fight then", key="e"),
    *(ZONE._replace(help="where they arrive"), DEVICE._replace(help="a device that it changes"), STATE),
    Param("revealed", "flag", "the players see it count down", key="p"),
)
SITE = Section("The site", 45, is_action=True)
VERBS = (
    Verb(
        "open",
        "Open a door by hand. A locked one takes a check",
        open_door,
        (WHO, _door("open")),
        "/",
        SITE,
        offers=(ToPlayers("Open {}", each="door", rank=4),),
        fits=_is_at_a_door("closed", "locked"),
        hint=9,
    ),
    Verb(
        "close",
        "Close a door, or lock it",
        close_door,
        (WHO, _door("closed", "locked"), _LOCK),
        "",
        SITE,
        offers=(ToPlayers("Close {}", ("lock",), "door", or_another="lock"),),
        fits=_is_at_a_door("open"),
    ),
    Verb(
        "switch",
        "Work lights, an alarm, a camera or any other device by hand",
        switch,
        _SWITCH,
        "",
        SITE,
        offers=(ToPlayers("Work {}", ("state",), "device"),),
    ),
    Verb(
        "alert", "Alert a guard, a group or a side", alert_them, (ANYONE,), "", FIELD, suits=lambda who: not who.alerted
    ),
    Verb("timer", "Count rounds down to a wave, a device's change, or anything", timer, _TIMER, "", TURNS),
)
