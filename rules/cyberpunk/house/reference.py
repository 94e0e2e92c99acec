"""The help screen's tables, for 2d6."""

from firefight.rules.cyberpunk import reference, tables
from firefight.rules.cyberpunk.house.autofire import EXTRA_TARGET
from firefight.rules.cyberpunk.house.chart import CHART
from firefight.rules.cyberpunk.house.to_hit import RANGE_MODIFIERS
from firefight.rules.cyberpunk.settings import CyberpunkSettings
from firefight.rules.engine.rule_set import Reference


def help_tables(settings: CyberpunkSettings) -> list[Reference]:
    chart = [[f"{high} {part}", *[""] * (6 - high), *reversed(spots)] for high, (part, spots) in CHART.items()]
    modifiers = {
        **RANGE_MODIFIERS,
        **settings.all_modifiers,
        "called": tables.CALLED_SHOT,
        "each extra action": tables.EXTRA_ACTION,
        "each extra target": EXTRA_TARGET,
        "two at once": tables.TOGETHER,
    }
    return [
        Reference(
            "Hit location: the higher die down, the lower across; doubles are unarmored",
            [["", *"654321"], *chart],
        ),
        reference.wound_levels(),
        reference.modifiers_to_hit(modifiers),
        reference.ammunition(settings),
        reference.difficulties(),
        reference.by_body(),
        *reference.driving(),
    ]
