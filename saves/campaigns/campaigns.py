"""A campaign is a name that fights share. Each of them starts with the crew and the settings of the one before."""

from collections.abc import Collection, Sequence

from attrs import evolve

from firefight.rules.engine.rule_set import game_of
from firefight.rules.fight.encounter import Encounter, Link
from firefight.rules.fight.references import repointed
from firefight.rules.fight.roster import characters
from firefight.rules.schema.annotations import fields
from firefight.rules.schema.documents import plain
from firefight.rules.schema.reader import read
from firefight.rules.schema.words import key, quoted, suggestion
from firefight.saves.campaigns import catalog, chain
from firefight.saves.campaigns.crews import Passage, crew_of, with_crew
from firefight.saves.migrations import format_1
from firefight.saves.prep.prep_files import Prepared
from firefight.saves.store.differences import resolved_edit
from firefight.saves.store.fight import Fight


def fights_of(campaign: str) -> list[Fight]:
    return (
        [one for one in catalog.campaign_fights() if key(one.encounter.campaign) == key(campaign)] if campaign else []
    )


def checked_name(campaign: str) -> str:
    return str(read(fields(Encounter)["campaign"], campaign))


def none_called(campaign: str) -> str:
    known = dict.fromkeys(one.encounter.campaign for one in catalog.campaign_fights())
    return f"There is no campaign {quoted(campaign)} yet." + (f" {suggestion(campaign, known)}" if known else "")


def newest(campaign: str) -> Fight | None:
    """Raises `Fork` where the GM must choose. A campaign with no crew yet still has its settings."""
    fights = fights_of(campaign)
    return chain.last_of(fights) or max(fights, key=lambda one: one.origin.made, default=None)


def is_prepared_ahead(encounter: Encounter) -> bool:
    """Whether the fight belongs to a campaign whose crew has not been brought in."""
    return bool(encounter.campaign) and not characters(encounter)


def awaits_the_crew(encounter: Encounter) -> bool:
    """Whether the players must see nothing of the fight yet. It may hold an ally of theirs, and still not them."""
    if not encounter.campaign or encounter.link or encounter.round:
        return is_prepared_ahead(encounter)
    ends = chain.ends_of(fights_of(encounter.campaign))
    crews = ([who.name for who in characters(end.encounter)] for end in ends)
    return is_prepared_ahead(encounter) or not all(
        is_their_fight(encounter, encounter.campaign, crew) for crew in crews
    )


def with_its_crew(encounter: Encounter) -> Encounter:
    """Add the campaign's crew to a fight that is prepared ahead, so that it can be played out."""
    prepared = Prepared(encounter, [], plain(encounter.settings).keys())
    return as_it_would_start(prepared).encounter if is_prepared_ahead(encounter) else encounter


def next_name(campaign: str) -> str:
    names = [one.encounter.name for one in fights_of(campaign)]
    number = len(names) + 1
    while f"Fight {number}" in names:
        number += 1
    return f"Fight {number}"


def as_it_would_start(prepared: Prepared) -> Prepared:
    """Prep that names a campaign has that campaign's crew."""
    campaign = prepared.encounter.campaign
    return continued(prepared, newest(campaign), Passage()) if campaign else prepared


def continued(prepared: Prepared, earlier: Fight | None, passage: Passage, later: Encounter | None = None) -> Prepared:
    """Make prep follow the earlier fight, or begin a campaign. `later` is the earlier fight after any downtime."""
    campaign = prepared.encounter.campaign
    if earlier is None:
        return prepared._replace(warnings=[*prepared.warnings, f"This is the first fight of {campaign}."])
    source = later or earlier.encounter
    campaign = source.campaign if key(campaign) in ("", key(source.campaign)) else campaign
    fights, said = fights_of(campaign), [f'The crew comes from "{source.name}".'] if campaign else []
    if earlier.origin.is_from_format_1:
        source = format_1.with_todays_defaults(source)
    said += _changed_since(earlier, fights)
    encounter = _without_the_dead(evolve(prepared.encounter, campaign=campaign), source, fights, said)
    prepared = with_crew(prepared._replace(encounter=encounter, warnings=[*prepared.warnings, *said]), source, passage)
    rested = bool(passage.recoveries) or crew_of(source) != crew_of(earlier.encounter)
    link = chain.link_to(earlier, fights, prepared.encounter, rested=rested) if earlier.origin.fight_id else None
    return prepared._replace(encounter=evolve(prepared.encounter, link=link))


def _changed_since(fight: Fight, fights: Sequence[Fight]) -> list[str]:
    """Warn if the crew was changed in an old fight after they left it, since such changes are not taken."""
    link = fight.encounter.link
    before = [one for one in fights if chain.follows(fight)[-1:] == (one.origin.fight_id,)]
    if not (link and before) or any(chain.crew_checksum(one.encounter) == link.taken for one in before):
        return []
    return [f'The crew was changed in "{before[0].encounter.name}" after they had left it, and that is not taken.']


def _without_the_dead(encounter: Encounter, source: Encounter, fights: Sequence[Fight], said: list[str]) -> Encounter:
    """Prep may still list someone who died several fights ago."""
    dead = {key(who.name) for one in fights for who in crew_of(one.encounter) if who.dead}
    dead -= {key(who.name) for who in crew_of(source)}
    ghosts = [who for who in encounter.combatants if who.crew and key(who.name) in dead]
    said += (f"{who.name} died earlier, and stays behind" for who in ghosts)
    living = tuple(who for who in encounter.combatants if who not in ghosts)
    return repointed(evolve(encounter, combatants=living), ((who, None) for who in ghosts))


def catch_up(fight: Fight, chosen: Fight | None = None) -> None:
    """A fight that was opened and left unplayed gets the crew as they are now. `chosen` is the end of a `Fork`."""
    encounter = fight.encounter
    if fight.read_only or encounter.round or not encounter.campaign:
        return
    fights = fights_of(encounter.campaign)
    if not chain.is_waiting(fight, fights) or not (last := chosen or chain.last_of(fights)):
        return
    link = encounter.link or Link()
    if chain.is_waiting(last, fights):
        is_current = last.origin.made <= fight.origin.made and link.taken == (last.encounter.link or link).taken
    else:
        is_current = link.taken == chain.crew_checksum(last.encounter)
    if is_current:
        return
    prepared = continued(Prepared(evolve(encounter, link=link), [], fields(type(encounter.settings))), last, Passage())
    fight.record(resolved_edit(encounter, prepared.encounter, "The crew has played on since this fight was made"))
    fight.notices += prepared.warnings


def is_sequel(old: Encounter, new: Encounter) -> bool:
    """Whether those who were watching the old fight may be shown the new one."""
    return game_of(old) is game_of(new) and is_their_fight(new, old.campaign, [who.name for who in characters(old)])


def is_their_fight(encounter: Encounter, campaign: str, crew: Collection[str]) -> bool:
    """Whether the GM has begun it with this crew. One name in common may be chance, and half of them is not."""
    ours = {key(who.name) for who in characters(encounter)}
    has_their_names = 2 * len(ours & {*map(key, crew)}) >= max(1, len(ours))
    if not (campaign and encounter.campaign):
        return has_their_names
    has_begun = has_their_names or bool(ours and (encounter.link or encounter.round or not crew))
    return key(campaign) == key(encounter.campaign) and has_begun
