"""What a form or a phone's offer starts with, so that the usual case takes the fewest keys."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial

from firefight.rules.engine.action import Action, Words
from firefight.rules.engine.verbs import VEHICLES, Draft, Param, Verb
from firefight.rules.fight.battlefield import within
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.schema.errors import Refusal


def likely_actor(encounter: Encounter, verb: Verb, selected: Combatant | None) -> Combatant | None:
    """The selected combatant, unless the command plainly means someone else."""
    if selected and verb.by_drone:
        drones = (one for one in encounter.driven_by(selected) if one.is_remote and not one.dead)
        selected = next(drones, selected)
    suits = partial(verb.fits, encounter) if verb.fits and verb.section == VEHICLES else verb.suits
    if not suits or (selected and suits(selected)):
        return selected
    suited = (who for who in encounter.combatants if suits(who) and not who.dead)
    return min(suited, key=lambda who: who.is_vehicle, default=selected)


def draft_of(encounter: Encounter, args: Mapping[str, Words]) -> Draft:
    draft = Draft(encounter, None, args)
    return draft._replace(who=next(iter(draft.combatants("who")), None))


def prefilled(verb: Verb, draft: Draft) -> Draft:
    """Fill each missing parameter with its likely value. Numbers come last, since they depend on the rest."""
    if draft.who is None and verb.takes("who"):
        return draft
    for param in sorted(verb.params, key=lambda param: param.kind == "number"):
        if param.name not in draft.args and (words := param.likeliest(draft)):
            draft = draft.given(**{param.name: words})
    return draft


def applying(verb: Verb, draft: Draft) -> list[Param]:
    """Return the parameters that apply to this draft. A blade, for example, takes no number of bullets."""
    return [
        param for param in verb.params if not (param.applies and (draft.who or param.sheetless)) or param.applies(draft)
    ]


def drafted_action(verb: Verb, draft: Draft) -> Action:
    """What the rule assumes anyway is left out, so that the log reads as the command would have been typed."""
    args = {
        param.name: words
        for param in applying(verb, draft)
        if (words := draft.args.get(param.name))
        and (param.place != "named" or not draft.who or words != param.assumption(draft))
    }
    return Action(verb.name, args)


def in_the_blast(verb: Verb, draft: Draft) -> list[Combatant]:
    aimed_at = draft.combatants()[:1]
    if verb.radius and draft.who and aimed_at and (centre := aimed_at[0].place):
        with suppress(Refusal):
            return aimed_at + [
                one for one in within(draft.encounter, centre, verb.radius(draft)) if one not in aimed_at
            ]
    return aimed_at
