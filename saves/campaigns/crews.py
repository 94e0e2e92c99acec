"""Bringing the crew of an earlier fight into a new one, with their settings."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from attrs import evolve

from firefight.rules.commands.updating import updated
from firefight.rules.engine.bodies import holds_on
from firefight.rules.engine.consistency import checked
from firefight.rules.engine.rule_set import RuleSet, game_of, rules_of
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.placing import with_site_applied
from firefight.rules.fight.references import linked, repointed
from firefight.rules.fight.roster import enlist
from firefight.rules.fight.settings import Settings
from firefight.rules.loading import between_fights
from firefight.rules.schema.annotations import (
    SET_UP,
    fields,
    marked_fields,
)
from firefight.rules.schema.documents import merged, plain
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.reader import read
from firefight.rules.schema.words import key, listed, pick
from firefight.saves.prep.house_rules import OF_GEAR, laid_over
from firefight.saves.prep.prep_files import Prepared
from firefight.saves.store.differences import in_words

_MOST_DIFFERENCES = 4


class Passage(NamedTuple):
    """What the GM chooses for the crew between two fights."""

    recoveries: Iterable[str] = ()
    update: bool = False
    """Where the prep has a sheet for one of them, it is taken, and their wounds stay."""


def with_crew(prepared: Prepared, earlier: Encounter, passage: Passage) -> Prepared:
    """The living come as they left the earlier fight. Each takes the place of a namesake in the prep."""
    encounter = prepared.encounter
    if game_of(earlier) is not game_of(encounter):
        theirs, ours = rules_of(earlier).title, rules_of(encounter).title
        raise Refusal(f"That crew plays {theirs}, and this fight is {ours}. Pick another fight.")
    crew = crew_of(earlier)
    campaign = encounter.campaign or earlier.campaign
    if all(who.dead for who in crew) and not campaign:
        raise Refusal(f'"{earlier.name}" has no living crew. Give the players\' characters side = "crew".')
    said = [f"{who.name} is dead, and stays behind" for who in crew if who.dead]
    said += (f"{who.name} was absent, and is back" for who in crew if who in earlier.absent and not who.dead)
    settings = _settings(prepared, earlier, said, in_a_campaign=bool(campaign))
    encounter = evolve(encounter, campaign=campaign, settings=settings)
    arrivals = [_arriving(encounter, earlier, who, passage, said) for who in crew]
    arrivals = _still_together(earlier, arrivals, said, straight_on=not encounter.combatants)
    return prepared._replace(encounter=checked(_joined(encounter, arrivals)), warnings=prepared.warnings + said)


def crew_of(encounter: Encounter) -> list[Combatant]:
    """All who would go on to the next fight. Someone absent gives way to a new sheet of their name."""
    present = [who for who in encounter.combatants if who.follows_the_crew]
    absent = {key(who.name): who for who in encounter.absent}
    return [*present, *(who for name, who in absent.items() if all(key(one.name) != name for one in present))]


def _settings(prepared: Prepared, earlier: Encounter, said: list[str], *, in_a_campaign: bool) -> Settings:
    """A campaign, or a fight that nobody prepared, takes every setting. Any other takes who rolls, and named gear."""
    rules, own = rules_of(prepared.encounter), prepared.encounter.settings
    if in_a_campaign or not prepared.encounter.combatants:
        brought = plain(earlier.settings, whole=True)
    else:
        differing = plain(earlier.settings)
        brought = {name: differing[name] for name in differing if name in (*Settings.FIRST, *OF_GEAR)}
        if left := [name for name in differing if name not in (*brought, *prepared.stated)]:
            said.append(f"The settings {listed(left)} stay behind. A campaign would carry them on")
    foreign = brought.keys() - fields(rules.settings).keys()
    said += (f"The setting {name} is no part of {rules.title}" for name in plain(earlier.settings) if name in foreign)
    brought = {name: value for name, value in brought.items() if name not in foreign}
    guns = (weapon for who in crew_of(earlier) for weapon in who.weapons)
    missing = {name for gun in guns for name in gun.modifiers} - own.all_modifiers.keys()
    brought = merged(brought, {"modifiers": {name: earlier.settings.all_modifiers[name] for name in missing}})
    usual = plain(own, whole=True)
    stated = {name: usual.get(name) for name in prepared.stated}
    settings: Settings = read(rules.settings, laid_over(merged(usual, brought), stated))
    return settings


def _stand_in(encounter: Encounter, who: Combatant) -> Combatant | None:
    """Whoever holds a character's place in the new fight. Ids are only compared if the crew has been here before."""
    crew = [one for one in (*encounter.combatants, *encounter.absent) if one.crew]
    same = (one for one in crew if encounter.link and one.id == who.id)
    return next(same, None) or next((one for one in crew if key(one.name) == key(who.name)), None)


def _arriving(encounter: Encounter, earlier: Encounter, who: Combatant, passage: Passage, said: list[str]) -> Combatant:
    rules: RuleSet[Combatant, Any, Any] = rules_of(encounter)
    game = rules.game
    who = game.fight_begins(between_fights(who))
    for word in passage.recoveries:
        who = game.recover(who, pick(word, game.recoveries, "recovery"))
    if earlier.rules != encounter.rules:
        who, dropped = rules.adopts(who)
        said += dropped
    if who.dead or encounter.link or not (sheet := _stand_in(encounter, who)):
        return who
    taken = updated(who, sheet)
    taken = evolve(taken, wounds=sheet.wounds or who.wounds, stun=sheet.stun or who.stun)
    if passage.update:
        return updated(who, sheet)
    if differences := in_words(*(evolve(encounter, combatants=(one,)) for one in (who, taken))):
        more = len(differences) - _MOST_DIFFERENCES
        differences[_MOST_DIFFERENCES:] = [f"and {more} more"] if more > 0 else []
        why = f"Not taken from the prep, since {who.name} comes as last played"
        said.append(f"{why}. It would have changed {'; '.join(differences)}")
    return who


def _still_together(
    earlier: Encounter, arrivals: Sequence[Combatant], said: list[str], *, straight_on: bool
) -> list[Combatant]:
    """A rigger keeps their drones. Going `straight_on`, with no prep, the crew also keeps its seats and captives."""
    game, living = game_of(earlier), {who.id for who in arrivals if not who.dead}
    held = {who.carrying for who in earlier.combatants if who.id in living}
    others = (who for who in earlier.combatants if not (who.follows_the_crew or who.dead))
    captives = [who for who in others if who.id in held or who.aboard in living]
    if straight_on:
        arrivals = [*arrivals, *(evolve(between_fights(who), left=who.left) for who in captives)]
        living |= {who.id for who in captives}
    else:
        said += (f"{who.name}, the crew's captive, stays behind" for who in captives)

    def together(who: Combatant) -> Combatant:
        was = earlier.combatant(who.id) or who
        if (driver := was.driver or was.lost_driver) in living and (straight_on or who.is_remote):
            who = evolve(who, driver=driver)
        if not straight_on:
            return who
        if was.aboard in living:
            who = evolve(game.seated(who, earlier.ride_of(was)), aboard=was.aboard)
        holds = (hold for hold in holds_on(was) if hold.source in living)
        load = was.carrying if was.carrying in living else ""
        return evolve(who, carrying=load, conditions=(*who.conditions, *holds))

    return [together(who) for who in arrivals]


def _joined(encounter: Encounter, arrivals: Sequence[Combatant]) -> Encounter:
    """The crew goes first in the roster. Whatever pointed at a stand-in points at the one who takes their place."""
    stand_ins = {who.id: one for who in arrivals if (one := _stand_in(encounter, who))}
    dead = [(stand_ins[who.id], None) for who in arrivals if who.dead and who.id in stand_ins]
    living = [who for who in arrivals if not who.dead]
    away = tuple(who for who in living if stand_ins.get(who.id) in encounter.absent)
    others = [one for one in encounter.combatants if one not in stand_ins.values()]
    cast = [(stand_ins.get(who.id), who) for who in living if who not in away] + [(one, one) for one in others]

    # A fight with no past hands out its letters again, so that the crew has the first ones.
    fresh = not (encounter.round or encounter.link)
    new = evolve(encounter, combatants=(), absent=away, letters=0 if fresh else encounter.letters)
    for was, who in cast:
        new = enlist(new, evolve(who, letter=was.letter if was and not fresh else "", last_attack={}))
    heirs = [(was, now) for (was, _), now in zip(cast, new.combatants, strict=True) if was]
    old = repointed(encounter, [*heirs, *dead])
    roster = (
        _in_the_place_of(old.combatant(was.id) if was else None, now, is_the_same=was is who)
        for (was, who), now in zip(cast, new.combatants, strict=True)
    )
    return with_site_applied(linked(evolve(new, combatants=tuple(roster), acting=old.acting))[0])


def _in_the_place_of(was: Combatant | None, who: Combatant, *, is_the_same: bool) -> Combatant:
    if was is None:
        return who
    if is_the_same:
        return evolve(was, name=who.name, group=who.group, id=who.id, letter=who.letter, last_attack={})
    set_up = {
        name: getattr(was, name)
        for name in (*marked_fields(type(was), SET_UP), "hidden", "reserve", "initiative", "turns")
    }
    return evolve(who, **set_up, conditions=(*who.conditions, *(one for one in was.conditions if one.momentary)))
