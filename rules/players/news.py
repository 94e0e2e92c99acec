"""The players' log, and news of how someone has fared."""

from collections.abc import Iterable

from firefight.rules.engine.telling import HEALTH
from firefight.rules.fight.encounter import Encounter
from firefight.rules.fight.report import News, Report


def players_log(encounter: Encounter, reports: Iterable[Report]) -> list[str]:
    return [news.text for news in known_news(encounter, reports)]


def known_news(encounter: Encounter, reports: Iterable[Report]) -> list[News]:
    secret = {who.id for who in encounter.combatants if who.off_the_record}
    secret |= {*encounter.unseen, *([HEALTH] if encounter.settings.hide_health else [])}
    secret |= {system.mark_of(e) for system in encounter.systems for e in system.events if not e.revealed}
    return [news for report in reports for news in report.news if secret.isdisjoint(news.about)]
