"""The words for checks, in the preview and the log. No rule is decided here."""

from collections.abc import Callable

from firefight.rules.cyberpunk.checks.mechanics import Contest, Side
from firefight.rules.cyberpunk.sheet.character import CyberpunkScene, Sheet
from firefight.rules.engine.forecast import Odds
from firefight.rules.fight.report import Line
from firefight.rules.schema.words import joined


def foresee(scene: CyberpunkScene, attacker: Side, defender: Side, odds: Callable[[], Odds], *more: Line) -> None:
    """End a preview by showing both sides' numbers."""
    if scene.unread:
        return
    line = Line(terms=attacker.terms, against=defender.terms, outcome=defender.stance)
    scene.foresee(line, *more[:3], odds=odds, modifiers=attacker.modifiers)


def working(scene: CyberpunkScene, contest: Contest, *remarks: str, text: str = "") -> None:
    if scene.unread:
        return
    outcome = joined(*remarks, contest.answer.fumbled and "their fumble")
    scene.say(text, contest.roll.terms, contest.answer.terms, outcome)


def verdict(scene: CyberpunkScene, headline: int, contest: Contest, who: Sheet, attempt: str) -> None:
    """Conclude a check. The players hear of the crew's attempts."""
    word = "success" if contest.success else "failure"
    scene.conclude(headline, joined(word.upper(), *contest.labels), "good" if contest.success else "bad")
    if who.crew:
        scene.tell(f"{attempt}: {word}", who)


def hit_or_miss(scene: CyberpunkScene, who: Sheet, target: Sheet, *, hit: bool) -> None:
    if scene.unread:
        return
    scene.tell(f"{who.name} {'hits' if hit else 'misses'} {target.name}", who, target)
    if hit:
        scene.score("hits", 1, who, target)


def summed_up(results: dict[str, str]) -> str:
    return "; ".join(f"{name} {result}" if len(results) > 1 else result for name, result in results.items())
