"""Which of a campaign's fights comes last. Each fight records those that it follows, so no file's date decides it."""

import json
from collections.abc import Sequence
from itertools import takewhile

from attrs import evolve

from firefight.rules.engine.rule_set import game_of
from firefight.rules.fight.encounter import Combatant, Encounter, Link
from firefight.rules.fight.roster import characters
from firefight.rules.loading import between_fights
from firefight.rules.schema import limits
from firefight.rules.schema.documents import plain
from firefight.rules.schema.errors import Refusal
from firefight.saves.campaigns.crews import crew_of
from firefight.saves.store.fight import Fight
from firefight.saves.store.opening import state_at
from firefight.saves.store.snapshot import checksum

_WHOSE_TURN = ("fight.acting", "fight.round")


class Fork(Refusal):
    """The campaign has been played on in more than one direction, and only the GM knows which counts."""

    def __init__(self, ends: Sequence[Fight]) -> None:
        super().__init__(
            f"{ends[0].encounter.campaign} has been played on in {len(ends)} ways. "
            "Start its next fight from the one that counts, with firefight new FILE --crew FIGHT.",
            (f'"{end.encounter.name}", at step {end.place.step}: {end.path}' for end in ends),
        )
        self.ends = ends


def last_of(fights: Sequence[Fight]) -> Fight | None:
    """The fight that has the campaign's crew as it now stands. Raises `Fork` if that could be several."""
    ends = ends_of(fights)
    if len(ends) > 1:
        raise Fork(ends)
    return ends[0] if ends else None


def ends_of(fights: Sequence[Fight]) -> list[Fight]:
    """The fights that no other follows, the one made last first."""
    crewed = [one for one in fights if characters(one.encounter) or one.encounter.absent or one.encounter.link]
    crewed.sort(key=lambda one: -one.origin.made)
    waiting = [one for one in crewed if is_waiting(one, crewed)]
    played = _with_one_of_format_1([one for one in crewed if one not in waiting]) or waiting[:1]
    passed = {earlier for one in waiting for earlier in follows(one)[:-1]}
    followed = passed | {earlier for one in played if one.origin.fight_id not in passed for earlier in follows(one)}
    ends = [one for one in played if one.origin.fight_id not in followed and not _was_carried_on(one, played)]
    ends += [
        one for one in played if one.origin.fight_id not in passed and any(_went_on_beside(one, end) for end in ends)
    ]
    # A crew that came from nowhere and has not fought is an ally in prep, unless the campaign has nothing else.
    begun = [one for one in ends if one.encounter.round or one.encounter.link or one.origin.is_from_format_1]
    ends = begun or sorted(ends, key=lambda one: (-len(characters(one.encounter)), one.origin.made))[:1]
    distinct = {crew_checksum(one.encounter): one for one in reversed(ends)}
    return [_after_any_rest(end, waiting) for end in reversed(distinct.values())]


def follows(fight: Fight) -> tuple[str, ...]:
    return fight.encounter.link.follows if fight.encounter.link else ()


def is_waiting(fight: Fight, others: Sequence[Fight]) -> bool:
    """Whether the fight took its crew from one of the others, and nothing has happened to them in it."""
    encounter = fight.encounter
    if encounter.link is None:
        return fight.origin.is_from_format_1 and bool(fight.origin.prep) and not fight.place.step
    is_untouched = not encounter.round and encounter.link.arrived == characters_checksum(encounter)
    return is_untouched and any(follows(fight)[-1:] == (other.origin.fight_id,) for other in others)


def _after_any_rest(end: Fight, waiting: Sequence[Fight]) -> Fight:
    """What the crew got back on the way to a fight counts before it is played, and so do settings changed in it."""
    crew = crew_checksum(end.encounter)
    for one in waiting:
        link = one.encounter.link
        if link and end.origin.fight_id in link.follows and link.taken == crew:
            changes = (change["at"] for step in one.story() for change in step.changes)
            if link.rested or any(place.startswith("fight.settings") for place in changes):
                return one
    return end


def _went_on_beside(fight: Fight, sequel: Fight) -> bool:
    """Whether turns were played in the fight after the sequel took its crew. A mere edit there does not count."""
    link = sequel.encounter.link
    if not link or link.step is None or link.follows[-1:] != (fight.origin.fight_id,):
        return False
    since = takewhile(lambda step: step.number > (link.step or 0), fight.story())
    was_played = any(change["at"] in _WHOSE_TURN for step in since for change in step.changes)
    return was_played and link.taken != crew_checksum(fight.encounter)


def _was_carried_on(fight: Fight, others: Sequence[Fight]) -> bool:
    """Whether another copy of the fight, such as `save-as` makes, has all of its steps and more."""
    copies = (one for one in others if one.origin.fight_id == fight.origin.fight_id and one.mark != fight.mark)
    steps = (one.history.step(fight.place.last_step) for one in copies if one.history.newest > fight.history.newest)
    return any(step and step.mark == fight.mark for step in steps)


def _with_one_of_format_1(fights: Sequence[Fight]) -> list[Fight]:
    """Fights of format 1 record no order. One that began as another ended follows it, and otherwise dates decide."""
    old = [one for one in fights if one.origin.is_from_format_1]
    if len(old) < 2:
        return list(fights)
    starts = {one: characters_checksum(state.encounter) for one in old if (state := state_at(one.history, 0))}
    ends = {one: characters_checksum(one.encounter) for one in old}
    handed_on = [one for one in old if starts.get(one) != ends[one] and ends[one] in starts.values()]
    last = next((one for one in old if one not in handed_on), old[0])
    return [one for one in fights if one is last or one not in old]


def link_to(earlier: Fight, fights: Sequence[Fight], arrived: Encounter, *, rested: bool) -> Link:
    """Going on from one end of a fork settles it. Going on from an older fight starts one."""
    link, ends = earlier.encounter.link, ends_of(fights)
    if link and is_waiting(earlier, fights):
        past, taken, step, rested = list(link.follows), link.taken, link.step, True
    else:
        past, taken = [*follows(earlier), earlier.origin.fight_id], crew_checksum(earlier.encounter)
        step = earlier.place.step
    is_an_end = any(end.path == earlier.path for end in ends)
    if is_an_end:
        unordered = (one for one in fights if one.origin.is_from_format_1)
        past[:0] = (one for end in (*ends, *unordered) for one in (*follows(end), end.origin.fight_id))
    past = list(dict.fromkeys(reversed(past)))[: limits.ITEMS][::-1]
    goes_back = bool(ends) and not (is_an_end or is_waiting(earlier, fights))
    # With no checksum it never counts as waiting, so the crew that the GM went back to is not replaced.
    as_they_arrived = "" if goes_back else characters_checksum(arrived)
    return Link(follows=tuple(past), taken=taken, step=step, arrived=as_they_arrived, rested=rested)


def crew_checksum(encounter: Encounter) -> str:
    return _checksum(encounter, crew_of(encounter))


def characters_checksum(encounter: Encounter) -> str:
    return _checksum(encounter, [*characters(encounter), *encounter.absent])


def _checksum(encounter: Encounter, crew: Sequence[Combatant]) -> str:
    """The checksum covers all that would follow the crew into another fight."""
    game = game_of(encounter)
    sheets = (evolve(game.fight_begins(between_fights(who)), id="", hidden=False, reserve=False) for who in crew)
    return checksum("".join(sorted(json.dumps(plain(sheet), sort_keys=True) for sheet in sheets)).encode())
