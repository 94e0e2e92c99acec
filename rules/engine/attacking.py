"""What an attack command does in any game, around the game's own rules."""

from collections.abc import Callable, Mapping, Sequence

from firefight.rules.engine.scene import AnyScene, C
from firefight.rules.engine.turns import follow_on
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.report import Term, nonzero
from firefight.rules.schema.errors import Refusal, Unable
from firefight.rules.schema.words import spoken


def each_attacker(
    scene: AnyScene, group: Sequence[C], targets: Sequence[C], attack: Callable[[C, list[C]], None]
) -> None:
    """One combatant attacks as told. In a group, those who cannot are passed over."""
    for target in targets:
        if target.id in (who.id for who in group):
            raise Refusal(f"{target.name} cannot be their own target. Use damage or wound for that.")
        if target.reserve and not target.ice:
            raise Refusal(f"{target.name} is still in reserve. Bring them in with enter, or pick another target.")
        if target.dead:
            raise already_dead(target)
    if len(group) == 1:
        attack(group[0], list(targets))
        return
    attacked, excuses = False, []
    for member in group:
        standing = [scene.now(target) for target in targets if not scene.now(target).dead]
        if not standing or scene.now(member).out or member.reserve:
            continue
        follow_on(scene, member)
        if scene.now(member).down:
            excuses.append(f"{member.name} is down.")
            continue
        try:
            with scene.all_or_nothing():
                attack(scene.now(member), standing)
            attacked = True
        except Unable as unable:
            excuses.append(unable.cause)
    if not attacked:
        raise Refusal(f"Nobody in {group[0].group} can attack. Pick someone else.", excuses)
    for excuse in excuses:
        scene.warn(excuse)


def already_dead(who: Combatant, role: str = "target") -> Refusal:
    return Refusal(f'{who.name} is dead. Pick another {role}, or use: set "{who.name}" dead no')


def named_terms(table: Mapping[str, int], *names: str) -> tuple[Term, ...]:
    return nonzero(*(Term(spoken(name), table[name]) for name in dict.fromkeys(names)))


def condition_terms(who: Combatant) -> tuple[Term, ...]:
    return nonzero(*(Term(condition.name, condition.mod) for condition in who.conditions))


def likely_target(encounter: Encounter, who: Combatant) -> Combatant | None:
    """The first enemy still standing, in the net for ICE and for a decker that it hunts, and else in the street."""
    if who.ice:
        system = encounter.system(who.jacked_in)
        return next(iter(encounter.deckers(system) if system else ()), None)
    hunting = [one for one in encounter.combatants if one.ice and not (one.out or one.secret or one.ice.probe)]
    if ice := next((one for one in hunting if one.jacked_in == who.jacked_in and who.crew), None):
        return ice
    enemies = [one for one in encounter.combatants if one.crew != who.crew and not (one.sidelined or one.ice)]
    return min(enemies, key=lambda one: one.down, default=None)
