"""The players' log, and news of how someone has fared."""

from collections.abc import Iterable
from typing import Literal

from firefight.rules.engine.scene import AnyScene
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.report import Report

State = Literal["unhurt", "hurt", "down", "fled", "surrendered"]


def state_of(who: Combatant) -> State:
    return who.left if who.left and not who.dead else "down" if who.down else "hurt" if who.hurt else "unhurt"


def players_log(encounter: Encounter, reports: Iterable[Report]) -> list[str]:
    secret = {who.id for who in encounter.combatants if who.off_the_record}
    secret |= set(encounter.unseen)
    secret |= {system.mark_of(e) for system in encounter.systems for e in system.events if not e.revealed}
    return [news.text for report in reports for news in report.news if secret.isdisjoint(news.about)]


def tell_state(scene: AnyScene, before: Combatant) -> None:
    """Tell the players how someone has fared: the crew in boxes, anyone else in a word."""
    if scene.unread:
        return
    who = scene.now(before)
    if who.crew and who.is_vehicle and who.wounds != before.wounds:
        scene.tell(f"{who.name}: damage {who.wounds}{', destroyed' * who.dead}", who)
    elif who.crew and _health(who) != _health(before):
        state = ", dead" if who.dead else ", down" if who.down else ""
        scene.tell(f"{who.name}: wounds {who.wounds}, stun {who.stun}{state}", who)
    elif state_of(who) != state_of(before):
        scene.tell(f"{who.name} is {'up again' if before.down else state_of(who)}", who)


def _health(who: Combatant) -> tuple[int, int, bool, bool]:
    return who.wounds, who.stun, who.dead, who.down
