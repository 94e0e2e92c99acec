"""Alerting those who have not yet noticed the crew."""

from collections.abc import Iterable

from firefight.rules.engine.scene import AnyScene, Noise
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.events import EVERYONE
from firefight.rules.fight.roster import names
from firefight.rules.schema.values import changed
from firefight.rules.schema.words import key


def alert(scene: AnyScene, guards: Iterable[Combatant], why: str) -> None:
    roused = [who for who in map(scene.now, guards) if not (who.alerted or who.dead)]
    scene.put(*(changed(who, alerted=True) for who in roused))
    if awake := [who for who in roused if not (who.down or who.reserve)]:
        scene.headline("Alerted", "alarm", f"{names(awake)}, by {why}")
        for who in awake:
            scene.tell(f"{who.name} is alerted", who)


def called_by(encounter: Encounter, word: str) -> list[Combatant]:
    """Those with this name, group, side or zone."""
    others = [who for who in encounter.combatants if not who.crew]
    return [who for who in others if key(word) in (EVERYONE, *map(key, (who.name, who.group, who.side, who.zone)))]


def hear(scene: AnyScene, noise: Noise) -> None:
    """Whoever made the noise is alerted too, and so is anyone whom it was aimed at."""
    encounter, source = scene.encounter, scene.now(noise.who) or noise.who
    zones = {who.zone for who in (source, *noise.victims)}
    zones |= {
        near for zone in zones for near in (encounter.plan.next_to if noise.loud else encounter.plan.in_sight_of)(zone)
    }
    near = (who for who in encounter.combatants if who.zone in zones or not (who.zone and source.zone))
    alert(scene, (who for who in near if not who.reserve), noise.why)
