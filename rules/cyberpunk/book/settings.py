"""The settings that only the book's rules have."""

from typing import Annotated, ClassVar, Literal, cast

from attrs import frozen

from firefight.rules.cyberpunk.sheet import tables
from firefight.rules.cyberpunk.sheet.settings import CyberpunkSettings
from firefight.rules.fight.encounter import Encounter

MOVING_TARGET = "moving_target"
TELESCOPE = "telescopic_sight"


@frozen(kw_only=True)
class BookRules(CyberpunkSettings):
    MODIFIERS: ClassVar = {
        **tables.MODIFIERS,
        **{"silhouetted": 2, "smartgoggles": 2, "turret": 2, TELESCOPE: 1, "turning": -2, MOVING_TARGET: -3},
        **{"vehicle_mount": -4, "indirect": -5},
    }

    tens: Annotated[Literal["chain", "once"], "Whether a second 10 is rolled again too"] = "chain"
    saves_per: Annotated[Literal["hit", "attack"], "Saves follow each bullet, or the last one"] = "hit"
    auto_hits: Annotated[
        Literal["at-least-one", "margin", "margin-plus-one"], "How many bullets of full auto hit, by the roll's margin"
    ] = "at-least-one"
    melee_ties: Annotated[Literal["defender", "attacker"], "Who wins a tie in melee"] = "defender"
    parry: Annotated[Literal["first", "all"], "A parry stops the round's first hit, or all of them"] = "first"


def book_rules(encounter: Encounter) -> BookRules:
    return cast(BookRules, encounter.settings)
