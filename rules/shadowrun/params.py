"""The options that any test has."""

from firefight.rules.engine.verbs import Param, fixed

POOL = Param("pool", "number", "pool dice to add", key="p", low=0)
KARMA = Param("karma", "number", "Karma for extra successes", key="k", low=0, once=True)
FALLBACK = Param(
    "fallback", "choice", "what follows a failure", key="o", options=fixed("roll", "karma", "none"), once=True
)
REROLLS = Param("rerolls", "number", "with dice: Karma rerolls, for 1, 2, 3", low=0, high=10, once=True)


def for_test(side: str, key: str, *params: Param) -> tuple[Param, ...]:
    """The same options for another test of the action, such as `resist-pool`."""
    return tuple(
        param._replace(name=f"{side}-{param.name}", help=f"{side}: {param.help}", key=key * (param is POOL), once=True)
        for param in params
    )
