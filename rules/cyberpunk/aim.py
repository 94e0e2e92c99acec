"""Taking aim."""

from firefight.rules.cyberpunk import tables
from firefight.rules.cyberpunk.modifiers import spend_action
from firefight.rules.cyberpunk.sheet import CyberpunkScene, Sheet


def aim(scene: CyberpunkScene, who: Sheet) -> None:
    bonus = min(who.aim + 1, tables.MOST_AIM)
    scene.headline(f"{who.name} aims", outcome=f"+{bonus} on the next attack")
    if bonus == who.aim:
        scene.warn(f"Aiming gives +{tables.MOST_AIM} at most")
    spend_action(scene, who)
    scene.change(who, aim=bonus)
    scene.tell(f"{who.name} takes aim", who)
