"""The options of a command, sorted by whose test they are for."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from firefight.rules.fight.report import Term, nonzero
from firefight.rules.schema.words import listed
from firefight.rules.shadowrun.checks.success_test import Test
from firefight.rules.shadowrun.sheet.character import ShadowrunScene, Sheet
from firefight.rules.shadowrun.sheet.pools import NO_STAKE, Stake


class Effort(NamedTuple):
    """What one side puts into a test. What is not given is left to the sheet's standing choices."""

    pool: int | None = None
    karma: int = 0
    fallback: str = ""
    rerolls: int = 0
    tn: int | None = None
    """In place of the target number that the rules would work out."""
    mod: int = 0

    def test(
        self,
        who: Sheet,
        kind: str,
        label: str,
        base: Term,
        against: Sequence[Term],
        stake: Stake = NO_STAKE,
        named: Sequence[Term] = (),
    ) -> Test:
        worked_out = against if self.tn is None else [Term("TN", self.tn)]
        terms = (*worked_out, *named, *nonzero(Term("GM", self.mod)))
        unsaid = self.pool is None and kind in ("resist", "defense")
        return Test(who, kind, label, base, terms, stake, self.karma, self.fallback, self.rerolls, open_pool=unsaid)


class Options(NamedTuple):
    own: Effort = Effort()
    resist: Effort = Effort()
    defense: Effort = Effort()
    drain: Effort = Effort()
    weapon: str = ""
    bullets: int | None = None
    mode: str = ""
    range: str = ""
    called: bool = False
    named: tuple[str, ...] = ()
    distance: str = ""
    at: str = ""
    only: bool = False
    cover: str = ""
    shares: str = ""
    stun: bool = False
    suppress: bool = False
    split: bool = False
    program: str = ""
    subsystem: str = ""


def options_from(given: dict[str, Any]) -> Options:
    """`pool` is the actor's own, `resist_pool` the target's resistance, and so on."""
    rest = dict(given)

    def effort(prefix: str) -> Effort:
        return Effort(**{name: rest.pop(prefix + name) for name in Effort._fields if prefix + name in rest})

    own, resist, defense, drain = map(effort, ("", "resist_", "defense_", "drain_"))
    return Options(own, resist, defense, drain, **rest)


def warn_of_unused(scene: ShadowrunScene, options: Options, what: str, *names: str) -> None:
    """Name those of these options that were given. A form fills some in by itself, so this is no refusal."""
    plain = Options(), Options(bullets=1, mode="single", range="short", distance="0")
    given = [name for name in names if all(getattr(options, name) != getattr(usual, name) for usual in plain)]
    words = [f"{name}=" for name in given if name != "defense"]
    if "defense" in given:
        words += [f"defense-{name}=" for name, value in options.defense._asdict().items() if value]
    if words:
        scene.warn(f"Ignored, as no part of {what}: {listed(words)}")
