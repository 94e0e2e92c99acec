"""What a rule set must supply, and finding one by its name. A rule set is one way to play a game."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from importlib import import_module
from typing import Any, ClassVar, Generic, NamedTuple

from firefight.rules.engine.action import Action
from firefight.rules.engine.attack_options import AttackOption
from firefight.rules.engine.driving import Driving
from firefight.rules.engine.game import AnyGame, Game
from firefight.rules.engine.scene import C, S, Scene, Y
from firefight.rules.engine.verbs import Verb
from firefight.rules.fight.belongings import fallen_from
from firefight.rules.fight.effects import Effect, Item
from firefight.rules.fight.encounter import UNALERTED, Combatant, Encounter, Turn
from firefight.rules.fight.house import Facts, weapon_concerned
from firefight.rules.fight.panel import Figure, Panel
from firefight.rules.fight.report import Term
from firefight.rules.fight.settings import Settings
from firefight.rules.fight.site import Device
from firefight.rules.fight.timeline import PHASE_STEP, phases
from firefight.rules.fight.weapons import BaseWeapon, swapped
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.values import cached_by_identity
from firefight.rules.schema.words import joined, key, quoted, spoken, suggestion


class Initiative(NamedTuple):
    terms: tuple[Term, ...]
    sides: tuple[int, ...]
    tiebreak: int
    acts: bool = True
    personal: tuple[Term, ...] = ()
    """Those of the terms that each mook has for themselves, when a group shares the rest."""
    kind: str = ""
    """Members of a group share a roll only with those of their own kind, and with the same dice."""


class Reference(NamedTuple):
    """A table for the help screen."""

    title: str
    rows: Sequence[Sequence[str]]


class RuleSet(ABC, Generic[C, Y, S]):
    """A rule set must supply the members that have no default here."""

    name: ClassVar[str]
    """What `rules =` says in a file."""
    title: ClassVar[str]
    moment: ClassVar[str] = "phase"
    """What a place in the order is called."""
    strikes_after_closing_in: ClassVar[bool] = False
    """Moving uses up the turn's one free action, and the tactics then strike at the penalty for a second."""
    verbs: ClassVar[tuple[Verb, ...]]
    """Everything that can be done, in the order of the menu. `commands.with_shared` makes the table."""
    game: Game[C, Y, S]
    driving: Driving[C] | None = None
    """How its vehicles are driven, if it has any."""
    settings: type[S]

    @abstractmethod
    def panel(self, who: C, settings: S) -> Panel: ...

    @abstractmethod
    def initiative(self, scene: Scene[C, Y, S], who: C) -> Initiative: ...

    def reference(self, settings: S) -> Sequence[Reference]:
        return ()

    def phases(self, settings: S, initiative: int) -> Sequence[int]:
        return phases(initiative, getattr(settings, "phase_step", PHASE_STEP))

    def round_begins(self, who: C) -> C:
        return who

    def round_opens(self, scene: Scene[C, Y, S]) -> None:
        """Runs before initiative is rolled again, for drifting clouds and approaching help."""

    def order_is_set(self, scene: Scene[C, Y, S]) -> None:
        """Runs once initiative has been rolled, before anyone acts."""

    def carries_delays(self, settings: S) -> bool:
        """Whether a held turn outlasts its round."""
        return False

    def after_action(self, scene: Scene[C, Y, S]) -> None:
        """Apply what follows from any change, such as ending the spells of someone who has dropped."""

    def applies(self, scene: Scene[C, Y, S], item: Item, to: C) -> str:
        """Apply an item that has its own rule and return the outcome, or return "" if it is only an effect."""
        return ""

    def jacks_out(self, scene: Scene[C, Y, S], who: C) -> bool:
        """Pay for leaving a system. False if they cannot get out."""
        self.spend_action(scene, who)
        return True

    def before_time_passes(self, scene: Scene[C, Y, S], minutes: int) -> None:
        """Apply passing time to the fight as a whole, before `time_passes` runs for each combatant."""

    def time_passes(self, scene: Scene[C, Y, S], who: C, minutes: int, care: str) -> None:
        """Let the combatant heal, or get worse."""

    def rounds_in(self, settings: S, minutes: int) -> int:
        return 20 * minutes

    def adopts(self, who: C) -> tuple[C, Sequence[str]]:
        """Convert a crew member from another rule set of the game, and list what they had to leave behind."""
        return who, ()

    def turn_begins(self, scene: Scene[C, Y, S], who: C) -> None:
        """Roll the saves that are owed, and refill pools."""

    def owes_this_round(self, who: C) -> bool:
        """Whether they have a save to make before this round ends."""
        return False

    def as_their_turn_begins(self, who: C) -> C:
        """Predict the sheet after `turn_begins`, for planning a turn that has not come."""
        return who

    def after_a_breather(self, who: C) -> C:
        """The sheet with whatever comes back by itself once the fight is over."""
        return who

    def steps_in(self, scene: Scene[C, Y, S], who: C) -> None:
        """Runs when a held turn is taken up."""

    @abstractmethod
    def spend_action(self, scene: Scene[C, Y, S], who: C) -> object:
        """Count one ordinary action."""

    def dumped(self, scene: Scene[C, Y, S], who: C, system: Y) -> None:
        """Runs when a decker has been thrown out of a system."""

    def holds(self, scene: Scene[C, Y, S], who: C) -> None:
        """Runs when a turn is held, which may be before it has begun."""

    def suffers(self, scene: Scene[C, Y, S], who: C, effect: Effect, damage: str) -> None:
        """Apply this round's damage from an effect, if there is any, and the save that it calls for."""

    def shakes_off(self, scene: Scene[C, Y, S], who: C, effect: Effect) -> bool:
        """Spend an action to end an effect. Return False if that fails."""
        self.spend_action(scene, who)
        return True

    def opens_lock(self, scene: Scene[C, Y, S], who: C, door: Device) -> bool:
        """Spend an action on a check against a locked door. Returns whether it opens."""
        self.spend_action(scene, who)
        return True

    def effort_in_the_net(self, encounter: Encounter, who: C, action: Action) -> Mapping[str, str] | None:
        """What the tactics add to a decker's task or attack, such as pool dice. None if it is not worth trying."""
        return {}

    def run_left(self, who: C) -> int:
        """How many metres they could still go now."""
        return 10

    def moves(self, scene: Scene[C, Y, S], who: C, metres: int) -> str:
        """Apply the costs and effects of moving this far, and return the word for the pace."""
        return "moves"

    def actions_left(self, turn: Turn) -> int:
        """Count the actions that the tactics would still take in a turn."""
        return 1 - turn.actions + turn.defenses

    def attack_options(self, scene: Scene[C, Y, S], who: C, target: C) -> Iterable[AttackOption]:
        """The attacks with which the one could hurt the other now, for the tactics to choose from."""
        return [AttackOption("an attack", 1)]

    def readied(self, who: C) -> C:
        """Give the sheet the standing choices that a player would make, for a fight that is played out."""
        return who

    def after_the_fight(self, scene: Scene[C, Y, S], who: C, friends: Sequence[C]) -> None:
        """In a fight that is played out: someone who is dying is saved by the friends who still stand, or dies."""

    def does(self, scene: Scene[C, Y, S], who: C, deed: str, facts: Facts) -> str:
        """Carry out one of the settings' `DEEDS` for a house rule, and say what came of it. Every game has `drop`."""
        if (weapon := weapon_concerned(who, facts)) not in who.weapons or weapon.dropped or weapon.built_in:
            return "has no weapon to drop"
        scene.change(who, weapons=swapped(who.weapons, fallen_from(who, weapon)))
        scene.tell(f"{who.name}'s weapon falls", who)
        return f"drops the {weapon.name}"

    def calls_for_a_save(self, scene: Scene[C, Y, S], who: C, kind: str, modifier: int) -> str:
        """Roll one of the settings' `SAVES` for a house rule, and say what came of it."""
        return ""

    def next_action(self, encounter: Encounter, who: C) -> str:
        """What is worth knowing about the combatant's next action, such as its penalty."""
        return ""


AnyRuleSet = RuleSet[Any, Any, Any]
_HOMES: dict[str, str] = {}


def offer(name: str, module: str) -> None:
    """List a rule set. Its module exports `RULES`, and is imported when a fight first needs it."""
    _HOMES[name] = module


def rule_set_names() -> tuple[str, ...]:
    return tuple(_HOMES)


@cache
def rule_set_named(name: str) -> AnyRuleSet:
    module = next((module for known, module in _HOMES.items() if key(known) == key(name)), None)
    if module is None:
        raise Refusal(f"There is no game {quoted(name)}. {suggestion(name, _HOMES)}")
    rules: AnyRuleSet = import_module(module).RULES
    return rules


def rule_sets() -> list[AnyRuleSet]:
    return [*map(rule_set_named, _HOMES)]


def rules_of(encounter: Encounter) -> AnyRuleSet:
    return rule_set_named(encounter.rules)


def game_of(encounter: Encounter) -> AnyGame:
    return rules_of(encounter).game


def panel_of(encounter: Encounter, who: Combatant) -> Panel:
    """The game's own panel, with what any game's combatants may have besides."""
    panel = _own_panel(rules_of(encounter), who, encounter.settings)
    if who.left and not who.dead:
        panel = panel._replace(states=(who.left, *panel.states))
    if (driver := who.driver and encounter.combatant(who.driver)) or who.aboard:
        seat = f"driver {driver.letter}" if driver else f"aboard {encounter.ride_of(who).letter}"
        panel = panel._replace(clocks=(seat, *panel.clocks))
    if who.speed and not who.dead and (driving := rules_of(encounter).driving):
        panel = panel._replace(clocks=(f"{who.speed} {driving.unit}", *panel.clocks))
    if load := who.carrying and encounter.combatant(who.carrying):
        panel = panel._replace(clocks=(f"holds {load.letter}", *panel.clocks))
    if not who.alerted and not who.down:
        panel = panel._replace(clocks=(UNALERTED.name, *panel.clocks))
    return panel


@cached_by_identity(64)
def _own_panel(rules: AnyRuleSet, who: Combatant, settings: Settings) -> Panel:
    """The part of a panel that the sheet alone decides. One paint may ask for it several times."""
    panel, game = rules.panel(who, settings), rules.game
    gear = [Figure("Gear", item.name, item.doses_left, item.doses) for item in who.items]
    grenades = [Figure("", one.name, one.shots_left, one.shots) for one in who.weapons if one.is_blast]
    skills = (Figure("Skills", game.skill_label(skill), level) for skill, level in who.skills.items())
    kit = tuple(str(figure) for figure in (*grenades, *gear) if figure.full)
    awards = (Figure("Awards", label, who.awards[kind]) for kind, label in game.awards.items() if kind in who.awards)
    return panel._replace(kit=kit, figures=(*map(_weapon_figure, who.weapons), *panel.figures, *gear, *skills, *awards))


def _weapon_figure(weapon: BaseWeapon) -> Figure:
    note = joined(weapon.ammo != "standard" and spoken(weapon.ammo), weapon.spares_text(), weapon.trouble)
    return Figure("Weapons", f"{weapon.name} {weapon.damage}", weapon.shots_left, weapon.shots, note)
