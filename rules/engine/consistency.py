"""What must hold across the fields of a fight, each problem with its place and its remedy."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from firefight.rules.engine.effect_checks import effect_problems
from firefight.rules.engine.game import AnyGame
from firefight.rules.engine.house_checks import house_problems
from firefight.rules.engine.rule_set import game_of, panel_of, rule_sets
from firefight.rules.fight.battlefield import unplaced
from firefight.rules.fight.encounter import CREW, Combatant, Encounter
from firefight.rules.fight.events import EVERYONE, NEXT_RESERVE, Consequences
from firefight.rules.fight.roster import names
from firefight.rules.fight.settings import Settings
from firefight.rules.fight.systems import System
from firefight.rules.schema import limits
from firefight.rules.schema.errors import refusals
from firefight.rules.schema.reader import Reader
from firefight.rules.schema.values import cached_by_identity
from firefight.rules.schema.words import closest, key, quoted, suggestion


def problems(encounter: Encounter, *, sheets: bool = True, links: bool = True, site: bool = True) -> Iterator[str]:
    game = game_of(encounter)
    yield from _unknown_rolls(game, encounter.settings)
    mistakes = _mistakes_in(game, encounter.settings) if sheets else ()
    yield from mistakes
    if site:
        yield from site_problems(encounter)
    seen: set[tuple[str, str]] = set()
    for thing in encounter.everything:
        for what in ("name", "id", "letter") if isinstance(thing, Combatant) else ("name", "id"):
            mark = what, thing.name.casefold() if what == "name" else getattr(thing, what)
            if mark in seen:
                remedy = "Rename one, or use count." if what == "name" else f"Delete the {what} line of the new one."
                yield f"{quoted(thing.name)}: that {what} is used twice. {remedy}"
            seen.add(mark)
    for who in encounter.combatants:
        found: list[str] = []
        if sheets and not who.ice:
            found += _sheet_problems(game, who, encounter.settings)
            if encounter.settings.formulas and not (found or mistakes):
                found += _failing_formulas(encounter, who)
        for effect in (*who.conditions, *who.items):
            found += effect_problems(game, effect)
        if not (who.letter.isascii() and who.letter.isalpha()):
            found.append("a letter is from A to Z. Delete the letter line to get a new one.")
        if not re.fullmatch(r"[\w-]+", who.id):
            found.append("an id has no spaces or stops. Delete the id line to get a new one.")
        if links and (who.jacked_in or who.ice) and not encounter.system(who.jacked_in):
            known = [system.name for system in encounter.systems]
            found.append(f"jacked_in names no system. {suggestion(who.jacked_in or '', known)}")
        yield from (f"combatant {quoted(who.name)}: {problem}" for problem in found)
    for timer in encounter.timers:
        if (timer.stance or timer.ice or timer.trace or timer.dump or timer.modifier) and not timer.system:
            yield f"timer {quoted(timer.title)}: it acts on a system. Say which, with system = ..."
    for system in encounter.systems:
        yield from (f"system {quoted(system.name)}, {problem}" for problem in _system_problems(system))


@cached_by_identity(4)
def _mistakes_in(game: AnyGame, settings: Settings) -> tuple[str, ...]:
    return tuple(house_problems(game, settings))


@cached_by_identity(300)
def _sheet_problems(game: AnyGame, who: Combatant, settings: Settings) -> tuple[str, ...]:
    return (*game.problems(who, settings), *_unknown_numbers(who))


def _failing_formulas(encounter: Encounter, who: Combatant) -> list[str]:
    return refusals(lambda _: panel_of(encounter, who), "")


def _unknown_numbers(who: Combatant) -> Iterator[str]:
    """A table that has numbers of its own may have mistyped one. A table that has none does not read them."""
    known = who.settings.numbers
    things: tuple[Any, ...] = (who, *who.weapons, *getattr(who, "armor", ())) if known else ()
    for thing in things:
        for name in thing.numbers.keys() - known.keys():
            if meant := closest(name, known, 0.8):
                yield f"{thing.name} has a number {quoted(name)}, which no house rule can read. Did you mean {meant}?"


def _unknown_rolls(game: AnyGame, settings: Settings) -> Iterator[str]:
    """Another game's kinds of roll are accepted, so that one list can serve for both games."""
    for kind in settings.real_rolls:
        if kind not in game.rolls and all(kind not in other.game.rolls for other in rule_sets()):
            yield f"settings, real_rolls: There is no roll {quoted(kind)}. {suggestion(kind, game.rolls)}"


def _system_problems(system: System) -> Iterator[str]:
    stances = {"stance": system.stance} | {f"event at {e.at}": e.stance for e in system.events if e.stance}
    for place, stance in stances.items():
        if stance not in system.STANCES:
            yield f"{place}: there is no stance {quoted(stance)}. {suggestion(str(stance), system.STANCES)}"
    stocked = [ice.name for ice in system.ice]
    for event in system.events:
        if event.ice and key(event.ice) not in map(key, stocked):
            hint = suggestion(event.ice, stocked) if stocked else "Name one from the library."
            yield f"event at {event.at}: there is no ICE {quoted(event.ice)}. {hint} Or define it under ice."


def loose_ends(encounter: Encounter) -> Iterator[str]:
    """Names that lead nowhere. They are mistakes in a prep file, and in the app may be things still to be made."""
    for system in encounter.systems:
        for event in system.upcoming():
            yield from (f"system {quoted(system.name)}, event at {event.at}: {one}" for one in _loose(encounter, event))
    for timer in encounter.timers:
        yield from (f"timer {quoted(timer.title)}: {one}" for one in _loose(encounter, timer))
    systems = [system.name for system in encounter.systems]
    for name in (*(device.system for device in encounter.devices), *(timer.system for timer in encounter.timers)):
        if name and not encounter.system_called(name):
            yield f"There is no system {quoted(name)}. {suggestion(name, systems)}"
    for who in encounter.combatants:
        if who.place and encounter.plan.inside(who.place) != who.place:
            length = encounter.plan.zone(who.zone).span
            yield f"{who.name} is at {who.position} m, outside {who.zone}. Give 0 to {length}."


def _loose(encounter: Encounter, event: Consequences) -> Iterator[str]:
    waiting = [who for who in encounter.combatants if who.reserve]
    reserves = dict.fromkeys(name for who in waiting for name in (who.group, who.name) if name)
    if event.reserve and not event.sends(NEXT_RESERVE, *reserves, *(who.side for who in waiting)):
        hint = suggestion(event.reserve, reserves) if reserves else "Give a combatant reserve = true."
        yield f"nobody in reserve is called {quoted(event.reserve)}. {hint}"
    for name, state in event.set.items():
        if device := encounter.device(name):
            yield from refusals(device.checked_state, state)
    known = [EVERYONE, *(word for who in encounter.combatants for word in (who.name, who.group, who.side) if word)]
    known += (zone.name for zone in encounter.zones)
    if event.alerts and key(event.alerts) not in map(key, known):
        yield f"there is nobody called {quoted(event.alerts)} to alert. {suggestion(event.alerts, known)}"


def site_problems(encounter: Encounter) -> Iterator[str]:
    limited = (("zones", limits.ZONES), ("devices", limits.DEVICES), ("timers", limits.TIMERS))
    yield from (
        f"A fight holds at most {most} {name}. Remove some."
        for name, most in limited
        if len(getattr(encounter, name)) > most
    )
    for things in (encounter.zones, encounter.devices):
        counts = Counter(one.id for one in things)
        yield from {f"{quoted(one.name)}: that name is used twice. Rename one." for one in things if counts[one.id] > 1}
    for device in encounter.devices:
        found = refusals(device.checked_state, device.now)
        if device.kind == "door" and encounter.zones and len({*map(key, device.between)}) != 2:
            found.append('a door joins two zones. Name them, such as between = ["Lobby", "Lab"].')
        if device.between and device.kind != "door":
            found.append('only a door is between zones. Give it a zone, or kind = "door".')
        if device.at and len(device.at) != 2:
            found.append("at is a door's metres in each of its two zones. Give two numbers.")
        yield from (f"device {quoted(device.name)}: {problem}" for problem in found)


def checked(encounter: Encounter, *, site: bool = True) -> Encounter:
    reader = Reader()
    reader.problems += problems(encounter, site=site)
    reader.finish()
    return encounter


def warnings(encounter: Encounter) -> list[str]:
    game = game_of(encounter)
    found = (f"{w.group or w.name}: {text}" for w in encounter.combatants if not w.ice for text in game.warnings(w))
    slips = (
        f'{who.name}: is on the side "{who.side}". Did you mean crew?'
        for who in encounter.combatants
        if _nearly_crew(who)
    )
    astray = [f"{names(who)}: not placed, in a fight where others are"] if (who := unplaced(encounter)) else []
    return list(dict.fromkeys((*found, *slips, *astray, *encounter.settings.doubts())))


def _nearly_crew(who: Combatant) -> bool:
    return not who.crew and closest(who.side, (CREW, "players", "party", "pc", "pcs"), 0.75) is not None
