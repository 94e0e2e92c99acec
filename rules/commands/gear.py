"""Gear that changes hands, and awards."""

from collections.abc import Callable, Sequence

from firefight.rules.engine import effects
from firefight.rules.engine.attacking import already_dead, must_be_beside
from firefight.rules.engine.rule_set import game_of, panel_of, rules_of
from firefight.rules.engine.scene import AnyScene
from firefight.rules.engine.verbs import ANYONE, GEAR, ROSTER, WHO, Draft, Param, ToPlayers, Verb
from firefight.rules.fight.battlefield import distance, is_within_reach
from firefight.rules.fight.belongings import (
    Belonging,
    belongings,
    gun_for,
    with_award,
    with_belonging,
    without_belonging,
)
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.roster import characters, is_over, is_won, names
from firefight.rules.fight.weapons import BaseWeapon, in_hand, swapped
from firefight.rules.schema import limits
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.values import changed
from firefight.rules.schema.words import key, listed, matching, pick

ALL = "all"


def give(scene: AnyScene, who: Combatant, target: Combatant, thing: str, count: int | None = None) -> None:
    _must_be_two(who, target)
    if target.dead and target.is_person:
        raise already_dead(target, "receiver")
    headline = scene.headline(f"{who.name} gives {target.name}")
    must_be_beside(scene, who, target)
    handed = _pass(scene, who, target, [one for one in belongings(who) if not _is_dropped(one)], thing, count)
    _take_the_time(scene, who)
    scene.conclude(headline, handed, "plain")
    scene.tell(f"{who.name} gives {target.name} {handed if who.crew or target.crew else 'something'}", who, target)


def take(scene: AnyScene, who: Combatant, target: Combatant, thing: str, count: int | None = None) -> None:
    """An enemy who is still fighting gives up nothing but what they have dropped."""
    _must_be_two(who, target)
    things = belongings(target)
    wanted = _chosen(target, things, thing)
    headline = scene.headline(f"{who.name} takes from {target.name}")
    for one in wanted:
        _must_reach(scene, who, target, one)
    if not (_lets_go(target, who) or all(map(_is_dropped, wanted))):
        scene.cannot(f"{target.name} is still fighting, and will not let go", "Wait until they are down")
    taken = _pass(scene, target, who, things, thing, count)
    _take_the_time(scene, who)
    scene.conclude(headline, taken, "plain")
    scene.tell(f"{who.name} takes {taken if who.crew or target.crew else 'something'} from {target.name}", who, target)


def pick_up(scene: AnyScene, who: Combatant, weapon: str = "") -> None:
    """Their own comes first, and then anyone's. It ends up in their hand."""
    lying = _on_the_ground(Draft(scene.encounter, who))
    if not lying:
        raise Refusal(f"{who.name} has dropped nothing, and nor has anyone else.")
    owner, thing = lying[weapon or next(iter(lying))]
    scene.headline(f"{who.name} picks up the {thing.name}")
    _must_reach(scene, who, owner, thing)
    if owner is who:
        scene.change(who, weapons=swapped(who.weapons, changed(thing.piece, dropped=False, lies_at=None)))
    else:
        _pass(scene, owner, who, [thing], thing.name, None)
    name = thing.name if owner is who else scene.now(who).weapons[-1].name
    if not thing.piece.is_blast:
        scene.change(who, in_hand="" if name == scene.now(who).weapons[0].name else name)
    _take_the_time(scene, who)
    scene.tell(f"{who.name} picks up a weapon", who)


def loot(scene: AnyScene) -> None:
    if not (bodies := lootable(scene.encounter)):
        raise Refusal("No opponent is down with anything on them.")
    scene.headline("On the fallen", "note", "take WHO TARGET THING takes one, and all takes everything")
    for body in bodies:
        scene.say(body.name, outcome="; ".join(map(str, belongings(body))))


def lootable(encounter: Encounter) -> list[Combatant]:
    """The opponents who are down, and then the crew's own dead."""
    fallen = (who for who in encounter.combatants if (who.dead if who.crew else who.down) and who.present)
    return sorted(filter(belongings, fallen), key=lambda who: who.crew)


def _must_be_two(who: Combatant, other: Combatant) -> None:
    if who.id == other.id or not who.is_person or other.ice:
        raise Refusal("Gear passes between a person and someone else, or a vehicle. Name the person first.")
    if not other.present:
        raise Refusal(f"{other.name} is not here. Bring them in with enter.")


def _is_dropped(thing: Belonging) -> bool:
    return thing.kind == "weapons" and bool(thing.piece.dropped)


def _lets_go(owner: Combatant, taker: Combatant) -> bool:
    return owner.down or owner.side == taker.side or not owner.in_the_fray or bool(owner.barred_from("attack"))


def _must_reach(scene: AnyScene, who: Combatant, owner: Combatant, thing: Belonging) -> None:
    if not (_is_dropped(thing) and thing.piece.lies_at):
        must_be_beside(scene, who, owner)
    elif (
        scene.encounter.round
        and not is_over(scene.encounter)
        and not is_within_reach(scene.encounter, who, thing.piece)
    ):
        scene.cannot(f"The {thing.name} lies out of reach, at {thing.piece.lies_at.place}", "Move there first")


def _take_the_time(scene: AnyScene, who: Combatant) -> None:
    effects.must_be_able(scene, who, "act")
    if scene.encounter.round:
        rules_of(scene.encounter).spend_action(scene, who)


def _chosen(owner: Combatant, things: Sequence[Belonging], word: str) -> Sequence[Belonging]:
    """A gun's clips go with the gun, so `all` need not name them."""
    if not things:
        raise Refusal(f"{owner.name} has nothing that could change hands.")
    if key(word) == ALL:
        return [one for one in things if one.kind != "clips"]
    whole = [one.name for one in things if one.kind != "clips"]
    known = whole if matching(word, whole) else [one.name for one in things]
    name = pick(word, dict.fromkeys(known), f"thing of {owner.name}'s called")
    return [next(one for one in things if one.name == name)]


def _pass(
    scene: AnyScene, owner: Combatant, taker: Combatant, things: Sequence[Belonging], word: str, count: int | None
) -> str:
    """Move what the word names, and say what moved. With no count, all of it does."""
    game, moved = game_of(scene.encounter), []
    for thing in _chosen(owner, things, word):
        if (many := count or thing.number) > thing.number:
            raise Refusal(f"{owner.name} has only {thing.number}. Give a count up to that.")
        if thing.kind == "clips":
            _must_fit(scene, taker, thing.piece)
        scene.put(without_belonging(scene.now(owner), thing, many), with_belonging(scene.now(taker), thing, many))
        moved.append(f"{thing.name} x{many}" if thing.number > 1 or thing.kind == "clips" else thing.name)
    for warning in sorted({*game.warnings(scene.now(taker))} - {*game.warnings(taker)}):
        scene.warn(f"{taker.name}: {warning}")
    _warn_of_encumbrance(scene, taker)
    return listed(moved)


def _warn_of_encumbrance(scene: AnyScene, before: Combatant) -> None:
    """Armor goes on over what is worn already, which may lower a stat or a pool."""
    if scene.unread:
        return
    was = {figure.key: figure.value for figure in panel_of(scene.encounter, before).figures}
    for now in panel_of(scene.encounter, scene.now(before)).figures:
        if now.key and now.section in ("Stats", "Pools") and now.value < was.get(now.key, now.value):
            scene.warn(f"{before.name}'s {now.name} drops from {was[now.key]} to {now.value}")


def _must_fit(scene: AnyScene, who: Combatant, gun: BaseWeapon) -> None:
    if not (who.weapons and in_hand(who.in_hand, who.weapons).shots) and not gun_for(who, gun):
        raise Refusal(f"{who.name} has no gun to take clips. Give them the {gun.name}, and its clips go with it.")
    if not gun_for(who, gun):
        scene.cannot(f"{who.name} has no gun that the {gun.name}'s clips fit", "Give them the gun too")
    if not (theirs := gun_for(who, gun) or in_hand(who.in_hand, who.weapons)).clips:
        scene.warn(f"The clips for {who.name}'s {theirs.name} are counted from now on")


def award(scene: AnyScene, who: Sequence[Combatant], amount: int, kind: str) -> None:
    """Each of a group gets the whole amount. A negative one is spent."""
    label, everyone = game_of(scene.encounter).awards[kind], characters(scene.encounter)
    earners = [one for one in who if one in everyone] if len(who) > 1 and who[0].crew else who
    if short := [one for one in earners if one.awards.get(kind, 0) + amount < 0]:
        raise Refusal(
            f"{short[0].name} has only {short[0].awards.get(kind, 0):,} {label}. Take away no more than that."
        )
    scene.put(*(with_award(one, kind, amount) for one in earners))
    scene.headline(names(earners), "good", f"{amount:+,} {label}")
    for one in earners:
        scene.say(one.name, outcome=f"{scene.now(one).awards[kind]:,} {label} in all")
        if one.crew:
            scene.tell(f"{one.name}: {amount:+,} {label}", one)


def _on_the_ground(draft: Draft) -> dict[str, tuple[Combatant, Belonging]]:
    owners = sorted(
        (one for one in draft.encounter.combatants if not one.reserve), key=lambda one: one is not draft.who
    )
    lying = [(owner, thing) for owner in owners for thing in belongings(owner) if _is_dropped(thing)]
    return {
        thing.name if owner is draft.who else f"{thing.name} of {owner.name}": (owner, thing) for owner, thing in lying
    }


def _nearest_friends(draft: Draft) -> list[Combatant]:
    others = (one for one in draft.encounter.combatants if one.present and not one.dead and one is not draft.who)
    return sorted(
        others, key=lambda one: (one.side != draft.who.side, one.down, not one.is_person, _how_far(draft, one))
    )


def _nearest_fallen(draft: Draft) -> list[Combatant]:
    others = (one for one in draft.encounter.combatants if one.present and one is not draft.who and belongings(one))
    return sorted(others, key=lambda one: (not one.down, not _lets_go(one, draft.who), one.crew, _how_far(draft, one)))


def _is_at_a_body(draft: Draft) -> bool:
    """A friend who is up is asked to give it instead."""
    return any(one.down or not one.is_person for one in draft.combatants("target"))


def _how_many(draft: Draft) -> int:
    return max((one.number for one in belongings(draft.who) if one.name == draft.word("thing")), default=0)


def _how_far(draft: Draft, other: Combatant) -> int:
    return distance(draft.encounter, draft.who, other) or 0


def _thing_of(owner: Callable[[Draft], Sequence[Combatant]]) -> Param:
    def things(draft: Draft) -> list[Belonging]:
        return [thing for one in owner(draft)[:1] for thing in belongings(one)]

    def options(draft: Draft) -> list[str]:
        return [*dict.fromkeys(thing.name for thing in things(draft)), ALL] if things(draft) else []

    text = "a weapon, clips, an item, armor, cash, or all"
    return Param("thing", "text", text, "required", options=options, likely=lambda draft: "".join(options(draft)[:1]))


_COUNT = Param("count", "number", "how many, if not all", key="n", low=1, high=limits.MONEY)
_GIVE = (
    WHO,
    Param("target", "who", "to whom", "required", "t", among=_nearest_friends, title="To", outlasts_who=True),
    _thing_of(lambda draft: [draft.who] if draft.who else []),
    _COUNT._replace(most=lambda draft: min(20, _how_many(draft))),
)
_GIVE_SOME = ToPlayers("Give some: {}", ("target", "count"), "thing", lambda draft: _how_many(draft) > 1, rank=6)
_TAKE = (
    WHO,
    Param("target", "who", "from whom", "required", "t", among=_nearest_fallen, title="From", outlasts_who=True),
    _thing_of(lambda draft: draft.combatants("target"))._replace(outlasts_who=True),
    _COUNT,
)
_LYING = Param("weapon", "choice", "which weapon", key="w", options=lambda draft: [*_on_the_ground(draft)])
_AWARD = (
    ANYONE,
    Param(
        "amount",
        "number",
        "for each of them; with a minus, it is spent",
        "required",
        low=-limits.MONEY,
        high=limits.MONEY,
    ),
    Param("kind", "choice", "what is awarded", "required", options=lambda draft: [*game_of(draft.encounter).awards]),
)
VERBS = (
    Verb(
        "give",
        "Hand over a weapon, clips, an item, armor or cash",
        give,
        _GIVE,
        ">",
        GEAR,
        offers=(ToPlayers("Give", ("target", "thing"), rank=6), _GIVE_SOME),
        unhurried=True,
    ),
    Verb(
        "take",
        "Take something from a friend, or loot it from the fallen",
        take,
        _TAKE,
        "",
        GEAR,
        offers=(ToPlayers("Take from {}", ("thing",), "target", _is_at_a_body, rank=6),),
        unhurried=True,
    ),
    Verb(
        "loot",
        "List what the fallen have",
        loot,
        (),
        "<",
        ROSTER,
        fits=lambda encounter, who: is_won(encounter) and lootable(encounter),
        hint=9,
    ),
    Verb(
        "pick-up",
        "Pick up a dropped weapon",
        pick_up,
        (WHO, _LYING),
        "",
        GEAR,
        offers=(ToPlayers("Pick up the {}", each="weapon"),),
        fits=lambda encounter, who: any(weapon.dropped for weapon in who.weapons),
        unhurried=True,
    ),
    Verb(
        "award",
        "Award cash, IP or Good Karma",
        award,
        _AWARD,
        "$",
        ROSTER,
        fits=lambda encounter, who: is_won(encounter),
    ),
)
