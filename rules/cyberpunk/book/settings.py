"""The settings that only the book's rules have."""

from typing import Annotated, ClassVar, Literal, cast

from attrs import frozen

from firefight.rules.cyberpunk.sheet import tables
from firefight.rules.cyberpunk.sheet.settings import (
    CheckDiceCode,
    CyberpunkRow,
    CyberpunkSettings,
    CyberpunkTable,
    OwnTable,
)
from firefight.rules.fight.encounter import Encounter

MOVING_TARGET = "moving_target"
TELESCOPE = "telescopic_sight"


LOCATION_TABLE = CyberpunkTable(
    dice="1d10",
    rows=(
        CyberpunkRow(on="1", at="head", damage=2),
        CyberpunkRow(on="2-4", at="body"),
        CyberpunkRow(on="5", at="right arm"),
        CyberpunkRow(on="6", at="left arm"),
        CyberpunkRow(on="7-8", at="right leg"),
        CyberpunkRow(on="9-10", at="left leg"),
    ),
)
FUMBLE_TABLE = CyberpunkTable(
    dice="1d10",
    rows=(
        CyberpunkRow(on="1-4", name="nothing more"),
        CyberpunkRow(on="5", name="drops the weapon", does="drop"),
        CyberpunkRow(on="6", name="a harmless shot or blow"),
        CyberpunkRow(on="7", name="may jam, or gets stuck", does="reliability"),
        CyberpunkRow(on="8", name="hits themself", does="hit_self"),
        CyberpunkRow(on="9-10", name="hits a friend", does="hit_friend"),
    ),
)


@frozen(kw_only=True)
class BookRules(CyberpunkSettings):
    RULE_MODIFIERS: ClassVar = {**tables.RULE_MODIFIERS, "burst": 3, "dodge": -2}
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
    check_dice: CheckDiceCode = "1d10"
    locations: Annotated[OwnTable, "Where hits land"] = LOCATION_TABLE
    fumbles: Annotated[OwnTable, "What a fumbled attack does. Automatic guns skip the book's own table"] = FUMBLE_TABLE


def book_rules(encounter: Encounter) -> BookRules:
    return cast(BookRules, encounter.settings)
