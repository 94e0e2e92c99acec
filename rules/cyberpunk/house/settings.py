"""The settings that only the 2d6 rules have."""

from typing import Annotated, ClassVar, Literal, cast

from attrs import frozen

from firefight.rules.cyberpunk.sheet import tables
from firefight.rules.cyberpunk.sheet.settings import CyberpunkSettings
from firefight.rules.fight.encounter import Encounter
from firefight.rules.fight.timeline import PHASE_STEP, PhaseStep
from firefight.rules.schema.annotations import Count


@frozen(kw_only=True)
class HouseRules(CyberpunkSettings):
    RULE_MODIFIERS: ClassVar = {**tables.RULE_MODIFIERS, "extra_target": -3, "extra_bullet": 1}
    WOUNDS_COVER_THEIR_STUN: ClassVar = True
    RANGES: ClassVar = {"point-blank": 5, "close": 0, "medium": -5, "long": -10, "extreme": -15}

    phase_step: PhaseStep = PHASE_STEP
    extra_actions: Annotated[
        Literal["per-phase", "per-round"], "Whether the -3 for each extra action starts again each phase"
    ] = "per-phase"
    boxcars: Annotated[
        Literal["kill-npcs", "kill", "max-damage", "plain"],
        "A hit on 6-6: under kill-npcs an opponent dies, and the crew takes the most possible",
    ] = "kill-npcs"
    graze_cap: Annotated[Count, "The most real damage that a graze can do"] = 1
    tally: Annotated[Literal["per-roll", "per-die"], "The tally rises once for a roll with a 1, or once for each 1"] = (
        "per-roll"
    )


def house_rules(encounter: Encounter) -> HouseRules:
    return cast(HouseRules, encounter.settings)
