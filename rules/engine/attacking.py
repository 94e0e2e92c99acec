"""What an attack command does in any game, around the game's own rules."""

from collections.abc import Callable, Mapping, Sequence

from firefight.rules.engine import effects
from firefight.rules.engine.scene import UNSEEN, AnyScene, C, Noise
from firefight.rules.engine.turns import follow_on
from firefight.rules.fight.battlefield import ARMS_LENGTH, are_driving_by, can_see, distance, place_of, why_unseen
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.place import Place
from firefight.rules.fight.report import Term, nonzero
from firefight.rules.fight.roster import called, is_over
from firefight.rules.schema.errors import Refusal, Unable
from firefight.rules.schema.words import listed, spoken


def each_attacker(
    scene: AnyScene,
    group: Sequence[C],
    targets: Sequence[C],
    attack: Callable[[C, list[C]], None],
    *,
    split: bool = False,
) -> None:
    """One combatant attacks as told. In a group, those who cannot are passed over. `split` gives each one target."""

    def carry_out(who: C, at: list[C]) -> None:
        effects.must_be_able(scene, who, "attack", at)
        for target in at:
            must_see(scene, who, target)
        attack(who, at)
        for target in at:
            effects.end_on(scene, target, "attacked")

    for target in targets:
        if target.id in (who.id for who in group):
            raise Refusal(f"{target.name} cannot be their own target. Use damage or wound for that.")
        if target.reserve and not target.ice:
            raise Refusal(f"{target.name} is still in reserve. Bring them in with enter, or pick another target.")
        if target.dead:
            raise already_dead(target)
        if target.is_gone:
            how = "has fled" if target.left == "fled" else "was left behind"
            raise Refusal(f"{target.name} {how}. Bring them back with enter, or pick another target.")
    if len(group) == 1:
        carry_out(group[0], list(targets))
        return
    attacks, excuses = 0, []
    for member in group:
        standing = [scene.now(target) for target in targets if not scene.now(target).dead]
        if not standing or scene.now(member).sidelined:
            continue
        follow_on(scene, member)
        if scene.now(member).down:
            excuses.append(f"{member.name} is down.")
            continue
        try:
            with scene.all_or_nothing():
                carry_out(scene.now(member), [standing[attacks % len(standing)]] if split else standing)
            attacks += 1
        except Unable as unable:
            excuses.append(unable.cause)
    if not attacks:
        raise Refusal(f"Nobody in {called(scene.encounter, group)} can attack. Pick someone else.", excuses)
    for excuse in excuses:
        scene.warn(excuse)


def turn_on(
    scene: AnyScene,
    who: Combatant,
    targets: Sequence[Combatant],
    means: str = "",
    *,
    melee: bool = False,
    loud: bool = False,
    aimed: bool = True,
) -> None:
    """Any attack gives the attacker away. A blow must reach, and a friend in the line of fire is pointed out."""
    describe_attack(scene, who, targets, means)
    scene.give_away(who)
    din = "gunfire" if aimed else "a blast"
    scene.noises.append(Noise(who, din if loud else f"{who.name}'s attack", loud, targets))
    for target in targets:
        if aimed:
            must_see(scene, who, target)
        if melee:
            must_reach(scene, who, target)
        if scene.unread:
            continue
        if target.side == who.side and any(other.side != who.side for other in scene.combatants):
            scene.warn(
                f"{who.name} is caught too" if target.id == who.id else f"{target.name} is on {who.name}'s own side"
            )
        elif target.left:
            scene.warn(f"{target.name} has {target.left}")


def describe_attack(scene: AnyScene, who: Combatant, targets: Sequence[Combatant], means: str = "") -> None:
    """Say who attacks whom with what, for the questions that the players are asked."""
    if scene.unread:
        return
    attacker, known = scene.name_aloud(who), [name for name in map(scene.name_aloud, targets) if name != UNSEEN]
    whom = listed(known) if known else UNSEEN
    if attacker == UNSEEN:
        scene.happening = f"{UNSEEN.capitalize()} attacks {whom}"
    else:
        scene.happening = f"{attacker} attacks {whom} with {means}" if means else f"{attacker} attacks {whom}"
    scene.befell = {}


def must_see(scene: AnyScene, who: Combatant, target: Combatant | Place | None) -> None:
    if scene.range_given or can_see(scene.encounter, who, target) or not (target and who.place):
        return
    name, there = (target.name, place_of(target)) if isinstance(target, Combatant) else ("That", target)
    why = why_unseen(scene.encounter, who.place, there)
    scene.cannot(f"{name} is in {there.zone}, and cannot be seen from {who.zone}: {why}", "Move, or give range=")


def must_reach(scene: AnyScene, who: Combatant, target: Combatant) -> None:
    must_see(scene, who, target)
    if (metres := distance(scene.encounter, who, target) or 0) > ARMS_LENGTH:
        scene.cannot(f"{target.name} is {metres} m away, out of reach", "Close in with move")


def must_be_beside(scene: AnyScene, who: Combatant, other: Combatant) -> None:
    """First aid and the like need arm's length, except before and after the fight, when there is time to walk."""
    if are_driving_by(scene.encounter, who, other) or (scene.encounter.round and not is_over(scene.encounter)):
        must_reach(scene, who, other)


def already_dead(who: Combatant, role: str = "target") -> Refusal:
    return Refusal(f'{who.name} is dead. Pick another {role}, or use: set "{who.name}" dead no')


def named_terms(table: Mapping[str, int], *names: str) -> tuple[Term, ...]:
    return nonzero(*(Term(spoken(name), table[name]) for name in dict.fromkeys(names)))


def likely_target(encounter: Encounter, who: Combatant) -> Combatant | None:
    """The nearest enemy still standing, in the net for ICE and for a decker that it hunts, and else in the street."""
    if who.ice:
        system = encounter.system(who.jacked_in)
        return next(iter(encounter.deckers(system) if system else ()), None)
    hunting = [one for one in encounter.combatants if one.ice and not (one.out or one.secret or one.ice.passive)]
    if ice := next((one for one in hunting if one.jacked_in == who.jacked_in and who.crew), None):
        return ice
    enemies = [one for one in encounter.combatants if one.crew != who.crew and one.is_person and not one.sidelined]
    return min(
        enemies,
        key=lambda one: (one.down, not can_see(encounter, who, one), distance(encounter, who, one) or 0),
        default=None,
    )
