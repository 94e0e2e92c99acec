"""A decker's numbers as IC has left them."""

from typing import Any

from attrs import evolve

from firefight.rules.schema.words import spoken
from firefight.rules.shadowrun.sheet.character import ShadowrunScene, Sheet
from firefight.rules.shadowrun.sheet.gear import Deck


def attribute(who: Sheet, name: str) -> int:
    """Bod, Evasion, Masking or Sensor, as cripplers have left it."""
    lost = sum(points for crippled, points in who.matrix.crippled.items() if crippled == name)
    return lowered(who.deck or Deck(), name, lost)


def lowered(deck: Deck, name: str, lost: int) -> int:
    """IC never takes an attribute below 1."""
    whole: int = deck.mpcp if getattr(deck, name) is None else getattr(deck, name)
    return max(min(whole, 1), whole - lost)


def utility(who: Sheet, name: str) -> int:
    return 0 if name in who.matrix.crashed else (who.deck or Deck()).programs.get(name, 0)


def detection_factor(who: Sheet) -> int:
    """Half of Masking + Sleaze, rounded up, less 1 for each piece of IC that is being suppressed."""
    return (attribute(who, "masking") + utility(who, "sleaze") + 1) // 2 - len(who.matrix.suppressed)


def response(who: Sheet, *, strict: bool) -> int:
    """By the book it is at most 3, and a quarter of the MPCP. A reality filter and pure neural control add 1 each."""
    deck = who.deck or Deck()
    return (min(deck.response, 3, deck.mpcp // 4) if strict else deck.response) + deck.reality_filter + deck.pure_neural


def note(scene: ShadowrunScene, who: Sheet, **changes: Any) -> None:
    scene.change(who, matrix=evolve(scene.now(who).matrix, **changes))


def troubles(who: Sheet) -> tuple[str, ...]:
    run = who.matrix
    return (
        *(f"{name.title()} {attribute(who, name)}" for name in run.crippled),
        *(f"{spoken(name)} {'barred' if name in run.barred else 'crashed'}" for name in run.crashed),
        *([f"suppressing {len(run.suppressed)}"] if run.suppressed else []),
        *(["gripped by black IC"] if run.gripped_by else []),
    )
