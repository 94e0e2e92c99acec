"""The story of a fight: the plain log, and a Markdown write-up with a closing summary."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from firefight.app.session.recap import standing
from firefight.rules.engine.rule_set import rules_of
from firefight.rules.engine.telling import state_of
from firefight.rules.fight.encounter import Encounter
from firefight.rules.fight.report import FOLDED, HEADLINE, line_text
from firefight.rules.players.news import players_log
from firefight.rules.players.view import public_title
from firefight.saves.store.history import Step

_ROUND = re.compile(r"Round \d+")


def plain_log(encounter: Encounter, story: Sequence[Step], *, players: bool) -> Iterator[str]:
    if players:
        yield from players_log(encounter, (step.report for step in story))
        return
    for step in story:
        for index, line in enumerate(step.report.lines):
            yield f"{'' if index else step.number:>4} {'  ' * line.depth}{line_text(line)}"


def escaped(text: str) -> str:
    """Users' text stays text: no emphasis, links, HTML or table cells."""
    text = re.sub(r"([\\`*_\[\]|~#$!])", r"\\\1", text).replace("&", "&amp;").replace("<", "&lt;")
    return re.sub(r"^(\d*)([-+=.)>])(?=\s|$|[-=>])|^()(>)", lambda m: f"{m[1] or ''}\\{m[2] or m[4]}", text)


def markdown(encounter: Encounter, story: Sequence[Step], *, players: bool) -> Iterator[str]:
    yield from (
        f"# {escaped(public_title(encounter) if players else encounter.name)}",
        "",
        f"{rules_of(encounter).title}.",
        "",
    )
    for step in story:
        if players:
            entries = [(text, HEADLINE, text) for text in players_log(encounter, [step.report])]
        else:
            entries = [
                (line_text(line), line.depth, line.text if line.tone == "round" else "") for line in step.report.lines
            ]
        for text, depth, title in entries:
            if _ROUND.fullmatch(title):
                yield from ("", f"## {title}", "")
            elif depth != FOLDED:
                yield f"{'  ' * depth}- {escaped(text)}"
    yield from _summary(encounter, story, players=players)


def _summary(encounter: Encounter, story: Sequence[Step], *, players: bool) -> Iterator[str]:
    present = [who for who in encounter.combatants if not (players and who.secret)]
    removed = (change["old"] for step in story for change in step.changes if _is_removal(change))
    names = {old["id"]: old["name"] for old in removed if not (players and (old.get("hidden") or old.get("reserve")))}
    names |= {who.id: who.name for who in present}
    tallies: Counter[tuple[str, str, str]] = Counter()
    for score in (score for step in story for score in step.report.scores if not (players and score.secret)):
        tallies[score.kind, score.by, score.to] += score.amount

    def figure(number: int, *, of_crew: bool) -> str:
        """Players get numbers for the crew only."""
        return str(number) if of_crew or not players else ""

    crew = {who.id for who in present if who.crew}
    yield from ("", "## Summary", "", "| Combatant | State | Wounds | Stun | Shots spent |", "|---|---|---|---|---|")
    for who in present:
        state = (
            standing(encounter, who)
            if who.crew or not players
            else state_of(who, hide_health=encounter.settings.hide_health)
        )
        numbers = (figure(n, of_crew=who.crew) for n in (who.wounds, who.stun, tallies["shots", who.id, ""]))
        yield f"| {escaped(who.name)} | {state} | {' | '.join(numbers)} |"
    hits = [(by, to, count) for (kind, by, to), count in tallies.items() if kind == "hits" and {by, to} <= names.keys()]
    if hits:
        yield from ("", "| Attacker | Target | Hits | Boxes dealt |", "|---|---|---|---|")
    for by, to, count in hits:
        dealt = figure(tallies["wounds", by, to], of_crew=to in crew)
        yield f"| {escaped(names[by])} | {escaped(names[to])} | {count} | {dealt} |"


def _is_removal(change: dict[str, object]) -> bool:
    return "new" not in change and bool(re.fullmatch(r"combatant\.[\w-]+", str(change["at"])))
