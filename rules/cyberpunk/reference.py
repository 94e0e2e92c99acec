"""The help screen's tables that hold for every rule set."""

from collections.abc import Mapping

from firefight.rules.cyberpunk.sheet import tables
from firefight.rules.cyberpunk.sheet.settings import CyberpunkSettings
from firefight.rules.cyberpunk.sheet.wounds import BOXES, MORTAL, PAIN, ROW, level, row
from firefight.rules.cyberpunk.vehicles.driving import MANEUVERS, WEIGHTS
from firefight.rules.engine.rule_set import Reference
from firefight.rules.schema.words import spoken


def wound_levels() -> Reference:
    levels = [
        [
            level(last),
            f"{last - ROW + 1}-{last}",
            f"BODY -{row(last)}",
            f"BODY -{row(last) - MORTAL}" if row(last) >= MORTAL else "",
            PAIN.get(min(row(last), MORTAL), ""),
        ]
        for last in range(ROW, BOXES + 1, ROW)
    ]
    return Reference("Wound levels", [["Level", "Boxes", "Stun save", "Death save", "Pain"], *levels])


def modifiers_to_hit(modifiers: Mapping[str, int]) -> Reference:
    rows = ([spoken(name), f"{value:+}"] for name, value in modifiers.items())
    return Reference("Modifiers to hit", [["Modifier", "Value"], *rows])


def ammunition(settings: CyberpunkSettings) -> Reference:
    rows = (
        [spoken(name), *(f"x {factor:g}" for factor in (kind.soft, kind.hard, kind.damage))]
        for name, kind in settings.all_ammunition.items()
    )
    return Reference("Ammunition", [["Kind", "Soft SP", "Hard SP", "Damage"], *rows])


def difficulties() -> Reference:
    return Reference("Difficulties", [["Name", "TN"], *([name, str(tn)] for name, tn in tables.DIFFICULTIES.items())])


def driving() -> list[Reference]:
    return [
        Reference("Control rolls", [["Maneuver", "TN"], *([spoken(name), str(tn)] for name, tn in MANEUVERS.items())]),
        Reference(
            "Crashes: 1d6 for each 20 mph", [["Into", "Times"], *([spoken(n), f"{w:g}"] for n, w in WEIGHTS.items())]
        ),
    ]


def by_body() -> Reference:
    return Reference("By BODY", [["BTM", *_spans(tables.BTM)], ["Melee", *_spans(tables.MELEE_BONUS)]])


def _spans(table: tuple[tuple[int, int], ...]) -> list[str]:
    lows = [2, *(most + 1 for most, _ in table)]
    spans = (
        f"{low}+" if most > 99 else f"{low}-{most}" if most > low else f"{low}"
        for low, (most, _) in zip(lows, table, strict=False)
    )
    return [f"{span}: {value}" for span, (_, value) in zip(spans, table, strict=True)]
