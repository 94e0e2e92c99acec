"""The fast draw: sooner, and less surely."""

from firefight.rules.commands.turns import set_initiative
from firefight.rules.cyberpunk import tables
from firefight.rules.cyberpunk.sheet import CyberpunkScene, Sheet
from firefight.rules.fight.timeline import round_is_fresh
from firefight.rules.schema.errors import Refusal


def fast_draw(scene: CyberpunkScene, who: Sheet) -> None:
    """For this round if nobody has acted yet, and otherwise for the next."""
    now = who.initiative is not None and round_is_fresh(scene.encounter)
    if who.fast_draw:
        raise Refusal(f"{who.name} is fast drawing already. Declare it again once that round is over.")
    terms = f"+{tables.FAST_DRAW} initiative, -{tables.FAST_DRAW} to hit"
    scene.headline(f"{who.name} fast draws", outcome=f"{terms}, {'this' if now else 'next'} round")
    scene.change(who, fast_draw="this-round" if now else "declared")
    if now:
        set_initiative(scene, who, (who.initiative or 0) + tables.FAST_DRAW)
