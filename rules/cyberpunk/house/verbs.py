"""The commands of Cyberpunk 2d6."""

from firefight.rules.cyberpunk.stances import STANCES
from firefight.rules.cyberpunk.verbs import GAME_VERBS, attack_verb
from firefight.rules.engine.verbs import Param, fixed

VERBS = (
    attack_verb(Param("defense", "choice", "how the target defends", key="d", options=fixed(*STANCES))),
    *GAME_VERBS,
)
