"""The help screen's tables that hold for every rule set."""

from collections.abc import Mapping

from firefight.rules.cyberpunk.sheet import tables
from firefight.rules.cyberpunk.sheet.pain import LEVELS, MORTAL, PAIN, level_name
from firefight.rules.cyberpunk.sheet.settings import CyberpunkSettings
from firefight.rules.cyberpunk.vehicles.driving import MANEUVERS, WEIGHTS
from firefight.rules.engine.rule_set import Reference
from firefight.rules.schema.words import spoken


def wound_levels(settings: CyberpunkSettings) -> Reference:
    size = settings.boxes_per_level
    levels = [
        [
            level_name(row),
            f"{row * size + 1}-{(row + 1) * size}",
            f"BODY -{row}",
            f"BODY -{row - MORTAL}" if row >= MORTAL else "",
            PAIN.get(min(row, MORTAL), ""),
        ]
        for row in range(LEVELS)
    ]
    return Reference("Wound levels", [["Level", "Boxes", "Stun save", "Death save", "Pain"], *levels])


def modifiers_to_hit(settings: CyberpunkSettings, named: Mapping[str, int]) -> Reference:
    modifiers = {**named, **{name: settings.modifier(name) for name in settings.RULE_MODIFIERS}}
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


def by_body(settings: CyberpunkSettings) -> Reference:
    spans = {"BTM": settings.btm, "Melee": settings.melee_bonus}
    return Reference(
        "By BODY", [[name, *(f"{body}: {value}" for body, value in table.items())] for name, table in spans.items()]
    )
