"""Grappling moves, and declaring a dodge or a parry."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from firefight.rules.cyberpunk.checks.modifiers import LUCK
from firefight.rules.cyberpunk.combat import attack_log, guns
from firefight.rules.cyberpunk.combat.damage import Victim, hit_each
from firefight.rules.cyberpunk.combat.declaration import Attack, AttackArguments, Blow, declare
from firefight.rules.cyberpunk.combat.fighting import close_in, combat_of
from firefight.rules.cyberpunk.combat.to_hit import immobile
from firefight.rules.cyberpunk.sheet.character import CyberpunkScene, Sheet
from firefight.rules.cyberpunk.sheet.locations import Spot
from firefight.rules.engine import effects
from firefight.rules.engine.bodies import HOSTAGE
from firefight.rules.engine.checks import those_who_can
from firefight.rules.engine.verbs import ANYONE, MOD, WHO, ToPlayers, Verb
from firefight.rules.fight.battlefield import in_melee_with
from firefight.rules.fight.effects import Effect
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.roster import names
from firefight.rules.schema.dice_codes import parse_dice
from firefight.rules.schema.errors import Refusal, Unable

THROWN_SAVE = -2
PRONE = Effect(name="prone", rolls={"attack": -2}, against={"melee": 2}, shake_off="stands up", ends_on=("move",))
_GRIPS = ("grappled", "held", "choked", HOSTAGE.name)
_TOLD = {
    **{"grapple": "grappled", "hold": "held", "choke": "choked"},
    **{"throw": "thrown", "sweep": "knocked down", "disarm": "disarmed"},
}
_D6 = parse_dice("1d6")


def wrestle(scene: CyberpunkScene, who: Sheet, targets: Sequence[Sheet], options: AttackArguments) -> None:
    """Each move is a melee attack. A hold, a choke and a throw need a grapple first."""
    attack = declare(scene, who, targets, options)
    target, move = attack.targets[0], attack.move
    if not target.is_person:
        raise Unable(f"{target.name} cannot be wrestled with. Pick a person.")
    if move in ("hold", "choke", "throw") and not _grips(target, who):
        raise Unable(f'{who.name} has no grip on {target.name}. Begin with: grapple "{who.name}" "{target.name}"')
    if move == "disarm" and (target.weapon() not in target.weapons or target.weapon().built_in):
        raise Unable(f"{target.name} has no weapon in hand.")
    headline = attack_log.opening(scene, attack)
    if close_in(scene, attack):
        scene.tell(f"{target.name} is {_TOLD[move]}", target)
        scene.conclude(headline, _MOVES[move](scene, attack, scene.now(target)), "wound")
    else:
        scene.conclude(headline, "MISS", "plain")


def _grapple(scene: CyberpunkScene, attack: Attack, target: Sheet) -> str:
    effects.give(scene, target, Effect(name="grappled", rolls={"shot": -3}, forbids=("move",), source=attack.who.id))
    return "GRAPPLED"


def _hold(scene: CyberpunkScene, attack: Attack, target: Sheet) -> str:
    effects.give(scene, target, Effect(name="held", against=immobile(scene), forbids=("act",), source=attack.who.id))
    return "HELD"


def _choke(scene: CyberpunkScene, attack: Attack, target: Sheet) -> str:
    """A choke does 1d6 now and on each of the choker's turns. Only BTM reduces it."""
    effects.give(scene, target, Effect(name="choked", damage=("1d6",), damage_kind="internal", source=attack.who.id))
    return f"CHOKED, {hit_each(scene, attack.who, [(target, Blow(_D6))], Spot('body', 'choked', unarmored=True))}"


def _throw(scene: CyberpunkScene, attack: Attack, target: Sheet) -> str:
    """A throw does 1d6 plus a blow's bonuses to the body, and always forces one stun save at -2."""
    effects.end(scene, target, _grips(target, attack.who), quietly=True)
    effects.give(scene, target, PRONE)
    victim, punch = Victim(scene, target, attack.who), attack.marks[0].harm
    victim.take_hit(Spot("body"), Blow(_D6, punch.bonus if isinstance(punch, Blow) else ()))
    victim.shake(THROWN_SAVE)
    return f"THROWN, {victim.make_saves()}"


def _sweep(scene: CyberpunkScene, attack: Attack, target: Sheet) -> str:
    effects.give(scene, target, PRONE)
    return "PRONE"


def _disarm(scene: CyberpunkScene, attack: Attack, target: Sheet) -> str:
    guns.drop(scene, target, target.weapon())
    return f"DISARMED of the {target.weapon().name}"


_MOVES: Mapping[str, Callable[[CyberpunkScene, Attack, Sheet], str]] = {
    **{"grapple": _grapple, "hold": _hold, "choke": _choke},
    **{"throw": _throw, "sweep": _sweep, "disarm": _disarm},
}


def escape(scene: CyberpunkScene, who: Sheet, **typed: Any) -> None:
    """An escape is rolled as an attack on the grappler."""
    grappler = next(filter(None, (scene.encounter.combatant(one.source) for one in _grips(who))), None)
    if grappler is None:
        raise Refusal(f"Nobody has a grip on {who.name}. Use clear for a condition that you gave by hand.")
    grips = _grips(who, grappler)
    effects.end(scene, who, grips, quietly=True)
    attack = declare(scene, scene.now(who), [scene.now(grappler)], AttackArguments(move="escape", **typed))
    headline = attack_log.opening(scene, attack)
    free = close_in(scene, attack)
    if not free:
        scene.change(who, conditions=who.conditions)
    scene.conclude(headline, "FREE" if free else "still in the grip", "good" if free else "bad")
    scene.tell(f"{who.name} {'breaks free of' if free else 'struggles with'} {grappler.name}", who, grappler)


def _grips(who: Combatant, by: Combatant | None = None) -> list[Effect]:
    return [one for one in who.conditions if one.name in _GRIPS and one.source and (by is None or one.source == by.id)]


def warn_of_grips(scene: CyberpunkScene, who: Sheet) -> None:
    """A grappler who moves has let go or is dragging, and only the GM knows which."""
    for victim in scene.combatants:
        if victim.id != who.carrying and (grips := _grips(victim, who)):
            ends = " and ".join(f'clear "{victim.name}" {grip.name}' for grip in grips)
            scene.warn(f"{who.name} still has a grip on {victim.name}. Drag them along with carry, or use: {ends}")


def guard(name: str, scene: CyberpunkScene, who: Sequence[Sheet]) -> None:
    scene.headline(names(who), outcome=name)
    for one in those_who_can(who):
        effects.must_be_able(scene, one, "defend")
        effects.end(scene, one, [held for held in one.conditions if held.name in ("dodging", "parrying")], quietly=True)
        effects.give(scene, one, combat_of(scene).guard(scene, scene.now(one), name))
        scene.tell(f"{one.name} is {name}", one)


def is_in_melee(encounter: Encounter, who: Sheet) -> bool:
    return any(other.side != who.side for other in in_melee_with(encounter, who))


VERBS = (
    Verb(
        "escape",
        "Get out of a grip",
        escape,
        (WHO, MOD, LUCK),
        offers=(ToPlayers("Break free", ("luck",), rank=1),),
        suits=_grips,
    ),
    Verb(
        "dodge",
        "Dodge for the round",
        partial(guard, "dodging"),
        (ANYONE,),
        "D",
        offers=(ToPlayers("Dodge"),),
        fits=is_in_melee,
    ),
    Verb(
        "parry",
        "Parry for the round",
        partial(guard, "parrying"),
        (ANYONE,),
        offers=(ToPlayers("Parry"),),
        fits=is_in_melee,
    ),
)
