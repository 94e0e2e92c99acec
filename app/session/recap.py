"""A recap for the players that fits one chat message. It is made only of what they may know."""

import re
import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from firefight.rules.engine.rule_set import game_of, panel_of
from firefight.rules.engine.telling import DOWNTIME, damage_to, state_of
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.report import News
from firefight.rules.fight.roster import characters
from firefight.rules.fight.timeline import round_is_fresh
from firefight.rules.players.news import known_news
from firefight.rules.players.view import public_title
from firefight.rules.schema.values import changed
from firefight.rules.schema.words import counted, joined, listed
from firefight.saves.campaigns import catalog, chain
from firefight.saves.store.fight import Fight
from firefight.saves.store.opening import state_at

MOST_CHARACTERS = 2_000
_ROUND = re.compile(r"Round (\d+)")
_AN_EVENING = 12 * 60 * 60
"""Seconds. Fights that were last played within this long of each other are one evening's."""


def recap(fights: Sequence[Fight]) -> str:
    """The fights come in the order played. If it is too long, each list is shortened until it fits."""
    texts = ("\n".join(_lines(fights, most)) for most in (30, 12, 8, 5, 3, 2, 1))
    text = next((text for text in texts if len(text) <= MOST_CHARACTERS), None)
    return text or "\n".join(_lines(fights, 1))[: MOST_CHARACTERS - 1] + "…"


def evening_of(fight: Fight) -> list[Fight]:
    """The fight, after those that the crew came through on the same evening."""
    earlier = chain.follows(fight)
    latest = catalog.files().get(fight.path.resolve()) or time.time()
    tonight = (
        catalog.listed_at(path, changed)
        for path, changed in catalog.files().items()
        if abs(latest - changed) < _AN_EVENING
    )
    by_id = {one.fight.origin.fight_id: one.fight for one in tonight if one.fight and one.fight.encounter.round}
    return [*(by_id[fight_id] for fight_id in earlier if fight_id in by_id), fight]


def _lines(fights: Sequence[Fight], most: int) -> Iterator[str]:
    for fight in fights:
        encounter = fight.encounter
        news = [*known_news(encounter, (step.report for step in reversed([*fight.story()])))]
        begun = next((place for place, one in enumerate(news) if _ROUND.fullmatch(one.text)), len(news))
        yield from _downtime(news[:begun], most)
        yield f"{public_title(encounter)}, {counted(_rounds_played(encounter), 'round')}"
        yield from _part("Turning points", _turning_points(encounter, news), most)
        yield from _part("Fell", _fallen(encounter), 2 * most)
        yield from _part("The decker", _achievements(encounter), most)
        yield from _downtime(news[begun:], most)
        yield ""
    last = fights[-1].encounter
    crew = [who for who in characters(last) if not who.secret]
    yield from _part("The crew", [f"{who.name} {standing(last, who)}" for who in crew], 3 * most + 5)
    yield from _part("Their vehicles", _damaged_vehicles(last), most)
    yield from _part("Awards", _awards(last, _awards_on_arrival(fights), crew), 3 * most + 5)


def _rounds_played(encounter: Encounter) -> int:
    """A round in which nobody has done anything yet is not counted."""
    has_begun = not any(who.turns for who in encounter.combatants) or not round_is_fresh(encounter)
    return encounter.round if has_begun else max(min(1, encounter.round), encounter.round - 1)


def _part(title: str, items: Sequence[str], most: int) -> Iterator[str]:
    """The first and the last of a long list say the most."""
    if len(items) > most:
        items = [*items[: most // 2], f"{len(items) - most} more", *items[len(items) - (most + 1) // 2 :]]
    if items:
        yield f"{title}: {'; '.join(items)}."


def _downtime(story: Sequence[News], most: int) -> Iterator[str]:
    return _part("Downtime", [news.gist for news in story if news.gist and DOWNTIME in news.about], most)


def _turning_points(encounter: Encounter, story: Sequence[News]) -> list[str]:
    points, number = dict[str, str](), 0
    for news in story:
        if started := _ROUND.fullmatch(news.text):
            number = min(int(started[1]), _rounds_played(encounter))
        elif news.gist and DOWNTIME not in news.about:
            points.setdefault(news.gist, f"{news.gist.rstrip('.')} (round {number})" if number else news.gist)
    return [*points.values()]


def _fallen(encounter: Encounter) -> list[str]:
    """The players are not told which of them are dead. Whoever was left behind or carried off while down still fell."""
    foes = (who for who in encounter.combatants if not (who.crew or who.secret or who.ice))
    fallen = [who for who in foes if (who.dead if who.left == "surrendered" else changed(who, left=None).down)]
    counts = Counter(who.group or who.name for who in fallen)
    names = {who.group or who.name: who.name for who in fallen}
    return [f"{group} x{count}" if count > 1 else names[group] for group, count in counts.items()]


def _damaged_vehicles(encounter: Encounter) -> list[str]:
    damaged = (who for who in encounter.combatants if who.crew and who.is_vehicle and who.hurt and not who.secret)
    return [f"{car.name} {damage_to(encounter, car)}" for car in damaged]


def _achievements(encounter: Encounter) -> list[str]:
    unfinished = {one.name for one in encounter.devices if one.now == "downloading"}
    tasks = dict.fromkeys(task for system in encounter.systems for task in system.achieved)
    crashed = (f"crashed {who.name}" for who in encounter.combatants if who.ice and who.dead and not who.off_the_record)
    return [*tasks, *crashed, *(f"{name} was still downloading" for name in sorted(unfinished))]


def _awards_on_arrival(fights: Sequence[Fight]) -> dict[str, Mapping[str, int]]:
    """By id, what each character had when they first came into these fights, at the start or by a later step."""
    had: dict[str, Mapping[str, int]] = {}
    for fight in reversed(fights):
        for change in (change for step in fight.story() for change in step.changes if "old" not in change):
            if added := re.fullmatch(r"combatant\.([^.]+)", change["at"]):
                had[added[1]] = change["new"].get("awards", {})
        if start := state_at(fight.history, 0):
            had |= {who.id: who.awards for who in start.encounter.combatants}
    return had


def _awards(last: Encounter, on_arrival: Mapping[str, Mapping[str, int]], crew: Sequence[Combatant]) -> list[str]:
    """What was earned in these fights. Those who earned the same are named together."""
    alike: dict[str, list[str]] = {}
    for who in crew:
        had = on_arrival.get(who.id, {})
        gains = ((who.awards.get(kind, 0) - had.get(kind, 0), label) for kind, label in game_of(last).awards.items())
        if text := ", ".join(f"{gain:+,} {label}" for gain, label in gains if gain):
            alike.setdefault(text, []).append(who.name)
    return [f"{listed(earners)} {text}" for text, earners in alike.items()]


def standing(encounter: Encounter, who: Combatant) -> str:
    """Their state in the game's own words, such as `Mortal 1, dying`."""
    panel = panel_of(encounter, who)
    if who.dead:
        return panel.states[0]
    injuries = game_of(encounter).injuries(who)
    return joined(panel.level, panel.dying and "dying", *panel.states[: who.down], *injuries) or state_of(who)
