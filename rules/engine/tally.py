"""The security tally and what its events do, for both games."""

from typing import Any

from attrs import evolve

from firefight.rules.engine.alerts import alert, called_by
from firefight.rules.engine.arrivals import arrive, bring_in
from firefight.rules.engine.devices import set_state, start_timer, without_task_for
from firefight.rules.engine.initiative import join
from firefight.rules.engine.rule_set import game_of, rules_of
from firefight.rules.engine.scene import AnyScene, C, Scene
from firefight.rules.fight.encounter import Combatant
from firefight.rules.fight.events import EVERYONE, NEXT_RESERVE, Consequences
from firefight.rules.fight.roster import names
from firefight.rules.fight.systems import Ice, System
from firefight.rules.schema import limits
from firefight.rules.schema.errors import Refusal, refusals
from firefight.rules.schema.words import counted, key, spoken


def raise_tally(scene: AnyScene, system: System, amount: int, why: str) -> None:
    if amount:
        before, amount = scene.system(system.id).tally, amount + scene.system(system.id).extra_tally
        after = scene.change_system(system, tally=min(before + amount, limits.NUMBER)).tally
        scene.say(f"{system.name} tally {before} to {after}", outcome=why, tone="warning")
        fire_events(scene, system)


def fire_events(scene: AnyScene, system: System) -> None:
    """Every step that the tally has reached fires once, in order."""
    system = scene.system(system.id)
    due = [event for event in system.upcoming() if event.at <= system.tally]
    scene.change_system(system, fired=tuple(sorted({*system.fired, *(event.at for event in due)})))
    for event in due:
        delay = f", in {counted(event.after, 'round')}" if event.after and event.text else ""
        scene.headline(f"{system.name} at {event.at}", "alarm", (event.text or event.summary()) + delay)
        if event.after:
            start_timer(scene, event.as_timer(str(system.id)))
        else:
            scene.tell_event(system, event)
            _take_effect(scene, scene.system(system.id), event)


def what_follows(system: System, amount: int) -> str:
    """For a preview: the rise in the tally, and every event that it would fire."""
    amount += system.extra_tally if amount else 0
    fired = [f"{event.at}: {event.summary()}" for event in system.upcoming() if event.at <= system.tally + amount]
    return f"tally +{amount}" + (f", which fires {'; '.join(fired)}" if fired else "")


def rise_to_next_event(system: System) -> int | None:
    """The least that a roll must add to the tally to fire an event."""
    return next((max(1, event.at - system.tally - system.extra_tally) for event in system.upcoming()), None)


def timers_run_down(scene: AnyScene, rounds: int = 1) -> None:
    if not (timers := scene.encounter.timers):
        return
    scene.update(timers=tuple(evolve(timer, rounds=timer.rounds - rounds) for timer in timers if timer.rounds > rounds))
    for timer in sorted((timer for timer in timers if timer.rounds <= rounds), key=lambda timer: timer.rounds):
        scene.headline("Time is up", "good" if timer.decker else "alarm", timer.title)
        if timer.revealed and timer.text:
            scene.tell(timer.text, gist=timer.text)
        _take_effect(scene, scene.encounter.system_called(timer.system), timer)


def _take_effect(scene: AnyScene, system: System | None, event: Consequences) -> None:
    for name, word in event.set.items():
        device = scene.encounter.device(name)
        if device is None or refusals(device.checked_state, word):
            scene.warn(f"There is no {name} that can be {spoken(word)}, so nothing changes")
        elif device.now == "disabled":
            scene.say(f"{device.name} is disabled, and stays so", tone="good")
        else:
            set_state(scene, device, device.checked_state(word))
    if event.reserve:
        _send_reserve(scene, event)
    if event.alerts:
        alert(scene, called_by(scene.encounter, event.alerts), event.text or "the system")
    if system:
        _act_on_the_system(scene, system, event)


def _sound_the_alarm(scene: AnyScene, system: System) -> None:
    """A system that goes active alerts the site, unless it has alarms and they are all disabled."""
    alarms = [device for device in scene.encounter.devices_of(system) if device.kind == "alarm"]
    for device in alarms:
        if device.now == "off":
            set_state(scene, device, "on")
            scene.change_device(device, tripped=True)  # the system knows already, so its tally does not rise
    if not alarms or any(device.now != "disabled" for device in alarms):
        alert(scene, called_by(scene.encounter, EVERYONE), "the alarm")


def _act_on_the_system(scene: AnyScene, system: System, event: Consequences) -> None:
    if event.stance in system.STANCES:
        scene.say(f"{system.name}: {scene.change_system(system, stance=event.stance).stance_text()}")
    if event.stance == "active":
        _sound_the_alarm(scene, system)
    if event.modifier:
        modifier = limits.clamped(system.modifier + event.modifier, limits.RATING)
        scene.change_system(system, modifier=modifier)
        scene.say(f"Tasks in {system.name} are now at {modifier:+}")
    for ice in [ice for ice in system.ice if key(ice.name) == key(event.ice)][:1]:
        launch(scene, system, ice)
    if event.trace:
        start_trace(scene, system, event.trace)
    if event.dump or event.stance == "shutdown":
        for decker in scene.encounter.deckers(system):
            dump(scene, decker)


def launch(scene: AnyScene, system: System, ice: Ice) -> None:
    if len(scene.combatants) >= limits.COMBATANTS:
        scene.warn(f"The fight is full, so {ice.name} is not launched")
        return
    scene.say(f"{ice.name} (rating {ice.rating}) is launched")
    idle = not scene.encounter.deckers(system)
    sheet = game_of(scene.encounter).sheet(name=ice.name, stats={}, side="ice", ice=ice, jacked_in=system.id)
    arrive(scene, evolve(sheet, hidden=True, reserve=idle))


def start_trace(scene: AnyScene, system: System, rounds: int) -> None:
    running = scene.system(system.id).trace
    if running is None or rounds < running:
        scene.change_system(system, trace=rounds)
        scene.say(f"A trace starts: {counted(rounds, 'round')}", tone="warning")


def traces_run_down(scene: AnyScene) -> None:
    for system in scene.encounter.systems:
        if system.trace and system.stalled:
            scene.change_system(system, stalled=system.stalled - 1)
        elif system.trace:
            left = scene.change_system(system, trace=system.trace - 1).trace
            if left:
                scene.say(f"{system.name} trace: {counted(left, 'round')} left", tone="warning")
            else:
                scene.headline(f"{system.name} trace", "alarm", "complete: they know where the decker is")


def ice_strikes(scene: AnyScene, ice: Ice, system: System, decker: Combatant) -> None:
    if ice.trace:
        start_trace(scene, system, ice.trace)
    raise_tally(scene, system, ice.tally, f"{ice.name} reports the intruder")
    if ice.dump and scene.now(decker).jacked_in:
        dump(scene, decker)


def _send_reserve(scene: AnyScene, event: Consequences) -> None:
    waiting = [who for who in scene.combatants if who.reserve and not (who.ice or who.dead)]
    if key(event.reserve) == NEXT_RESERVE:
        event = evolve(event, reserve=next((who.group or who.name for who in waiting if not who.crew), event.reserve))
    if called := [who for who in waiting if event.sends(who.name, who.group, who.side)]:
        scene.say(f"Into the firefight: {names(called)}")
        bring_in(scene, called, zone=event.zone, by_the_doors=True)
    else:
        scene.warn("Nobody is waiting in reserve for this. Use add to send someone")


def must_be_decker(who: Combatant) -> None:
    if who.ice:
        raise Refusal(f"{who.name} is ICE, and only attacks. Use attack.")


def jack_in(scene: AnyScene, who: Combatant, system: System) -> None:
    must_be_decker(who)
    if who.jacked_in == system.id:
        return
    if who.jacked_in:
        scene.say(f"{who.name} leaves {scene.system(who.jacked_in).name}")
        jack_out(scene, who)
    scene.change(who, jacked_in=system.id)
    scene.say(f"{who.name} jacks in to {system.name}")
    if who.crew:
        scene.tell(f"{who.name} jacks in" + (f" to {system.name}" if system.revealed else ""), who)
    idle = [ice for ice in guards(scene, system) if ice.reserve]
    join(scene, [scene.change(ice, reserve=False) for ice in idle])


def jack_out(scene: AnyScene, who: Combatant) -> None:
    """With the last intruder gone, the trace is lost and the ICE goes idle. The tally stays."""
    system = scene.system(scene.now(who).jacked_in)
    scene.change(who, jacked_in=None)
    for file in [
        scene.encounter.device(name) for one in scene.encounter.timers if one.decker == who.id for name in one.set
    ]:
        if file:
            scene.warn(f"The download of {file.name} is broken off")
            set_state(scene, file, "stored")
            scene.change_system(system, achieved=without_task_for(scene.encounter, scene.system(system.id), file))
    if any(decker.crew or not who.crew for decker in scene.encounter.deckers(system)):
        return  # the system's own deckers, who stay behind, are no intruders
    if system.trace:
        scene.change_system(system, trace=None, stalled=0)
        scene.say("The trace is lost", tone="good")
    for ice in guards(scene, system):
        scene.change(ice, reserve=True, turns=(), initiative=None)


def dump(scene: AnyScene, who: Combatant) -> None:
    system = scene.system(scene.now(who).jacked_in)
    scene.say(f"{who.name} is dumped from {system.name}", tone="bad")
    scene.tell(f"{who.name} is thrown out of the system", who, gist=f"{who.name} was thrown out of the system")
    jack_out(scene, who)
    scene.change_system(system, dumps=min(scene.system(system.id).dumps + 1, limits.NUMBER))
    rules_of(scene.encounter).dumped(scene, scene.now(who), system)


def guards(scene: Scene[C, Any, Any], system: System) -> list[C]:
    return [who for who in scene.combatants if who.ice and who.jacked_in == system.id and not who.dead]
