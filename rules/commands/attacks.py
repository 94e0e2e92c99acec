"""The attack as a verb. A game gives its rule and parameters, and the form opens on an attack that can be made."""

from collections.abc import Callable
from itertools import islice
from typing import Any

from firefight.rules.commands.params import TARGETS, WEAPON, attackable, in_the_flesh, last_used
from firefight.rules.engine.action import Action, Words
from firefight.rules.engine.attack_options import readying_action, usable_weapons
from firefight.rules.engine.resolve import refusal_of, verbs_of
from firefight.rules.engine.verbs import ANYONE, WHO, Draft, Param, ToPlayers, Verb
from firefight.rules.fight.battlefield import ARMS_LENGTH, distance

_TARGETS_TRIED = 4
_last_weapon = last_used("weapon", WEAPON.options)


def _usable_weapon(draft: Draft) -> str | None:
    """Return the weapon last used, or else the first that can be used on the target, but never pick a grenade."""
    who = draft.who
    others = (weapon.name for weapon in getattr(who, "arsenal", ()) if not weapon.is_blast)
    has_weapons = verbs_of(draft.encounter.rules)["attack"].takes("weapon") and in_the_flesh(draft)
    for name in dict.fromkeys((_last_weapon(draft), *others)) if has_weapons else [""]:
        args = {"who": who.tag, "targets": draft.args.get("targets", ())} | ({"weapon": name} if name else {})
        if not refusal_of(draft.encounter, Action("attack", args)):
            return name
    return None


def _reachable_target(draft: Draft) -> Words:
    """The likeliest enemy who can be attacked, or else the likeliest of all."""
    enemies = [one for one in attackable(draft) if one.side != draft.who.side]
    enemies = [one for one in enemies if one.crew != draft.who.crew] or enemies
    reachable = (one for one in enemies[:_TARGETS_TRIED] if _usable_weapon(draft.given(targets=(one.tag,))) is not None)
    return tuple(one.tag for one in [*islice(reachable, 1), *enemies][:1])


def _instead(draft: Draft) -> tuple[str, Action] | None:
    """Suggest readying a weapon, hacking or closing in, to someone who could fight but can attack nobody."""
    who, targets = draft.who, draft.combatants()
    if who.down or who.barred_from("attack") or not targets or _usable_weapon(draft) is not None:
        return None
    if who.jacked_in and not who.ice:
        return "has nobody within reach", Action("hack")
    for weapon in (one for one in usable_weapons(draft.encounter, who) if not one.is_blast):
        if readying := readying_action(who, weapon):
            return "has no weapon ready", readying
    is_far = (distance(draft.encounter, who, targets[0]) or 0) > ARMS_LENGTH or who.zone != targets[0].zone
    return ("has nobody within reach", Action("move", {"toward": targets[0].tag})) if is_far else None


ATTACKED = TARGETS._replace(among=attackable, likely=_reachable_target)
WEAPON_USED = WEAPON._replace(
    assumed=lambda draft: "" if draft.who.ice else draft.who.weapon().name,
    likely=lambda draft: _usable_weapon(draft) or _last_weapon(draft),
    applies=in_the_flesh,
)


def attack_verb(text: str, run: Callable[..., None], *params: Param, asks: tuple[str, ...] = (), **more: Any) -> Verb:
    """A player who proposes an attack gives its targets, and fills in the parameters that it `asks`."""
    offer = ToPlayers("Attack", ("targets", *asks), rank=2)
    if WEAPON_USED in params:
        offer = offer._replace(label="Attack: {}", each="weapon", when=lambda draft: not draft.weapon.is_blast)
    verb = Verb("attack", text, run, (ANYONE, ATTACKED, *params), "a", offers=(offer,), **more)
    return verb._replace(hint=1, repeats=True, instead=_instead)


def blast_verb(text: str, run: Callable[..., None], *params: Param, asks: tuple[str, ...], **more: Any) -> Verb:
    offer = ToPlayers("Attack: {}", ("targets", *asks), "weapon", lambda draft: draft.weapon.is_blast, rank=3)
    return Verb("blast", text, run, (WHO, TARGETS._replace(place="optional"), *params), "b", offers=(offer,), **more)
