"""Commands about systems that both games share: adding one, and jacking in and out."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from firefight.rules.commands.params import PROGRAM
from firefight.rules.commands.site import DEVICE, STATE
from firefight.rules.engine import tally
from firefight.rules.engine.action import Action
from firefight.rules.engine.consistency import checked, loose_ends
from firefight.rules.engine.devices import NONE, Switch, switch_meant, tasks_on_offer
from firefight.rules.engine.forecast import NEXT_EVENT
from firefight.rules.engine.resolve import preview
from firefight.rules.engine.rule_set import game_of, rules_of
from firefight.rules.engine.scene import AnyScene
from firefight.rules.engine.verbs import WHO, Draft, Lookup, Param, ToPlayers, Verb
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.roster import find_subject, install
from firefight.rules.fight.site import Device, Zone
from firefight.rules.fight.systems import System
from firefight.rules.loading import read_system
from firefight.rules.schema.documents import Document, plain
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.reader import Reader
from firefight.rules.schema.words import key, matching, pick, quoted, suggestion


def add_system(scene: AnyScene, described: Document) -> None:
    reader = Reader(scene.shelves)
    raw = scene.entries[0] if scene.entries else described
    system = read_system(reader, game_of(scene.encounter), raw, str(raw.get("name", raw.get("template"))))
    reader.finish()
    assert system
    scene.entries, before = [plain(system)], {*loose_ends(scene.encounter)}
    scene.encounter = checked(install(scene.encounter, system))
    scene.headline(
        f"Added {scene.encounter.systems[-1].name}", outcome=f"{system.rating_text()}, {system.stance_text()}"
    )
    for problem in sorted({*loose_ends(scene.encounter)} - before):
        scene.warn(problem)
    scene.say("; ".join(f"{event.at}: {event.summary()}" for event in system.upcoming()) or "No events")


def library_system(scene: AnyScene, name: str, otherwise: str) -> Document:
    known = scene.stocked("system")
    if not scene.entries and not matching(name, known):
        raise Refusal(f"The library has no system {quoted(name)}. {suggestion(name, known)}", [otherwise])
    return {} if scene.entries else {"template": pick(name, known, "system")}


def jack_in(scene: AnyScene, who: Combatant, system: str) -> None:
    systems = {known.name: known for known in scene.encounter.systems}
    if not systems:
        raise Refusal("The fight has no system. Add one with the system command.")
    target = systems[pick(system, systems, "system")]
    if who.jacked_in == target.id:
        raise Refusal(f"{who.name} is in {target.name} already. Use hack for a task.")
    scene.headline(f"{who.name} connects")
    rules_of(scene.encounter).spend_action(scene, who)
    tally.jack_in(scene, scene.now(who), target)


def jack_out(scene: AnyScene, who: Combatant) -> None:
    if not who.jacked_in or who.ice:
        raise Refusal(f"{who.name} is not a decker in a system. Use jack-in or hack first.")
    headline = scene.headline(f"{who.name} jacks out of {scene.system(who.jacked_in).name}")
    if who.down:
        scene.say("Someone pulls the plug for them")
        tally.dump(scene, who)
    elif not rules_of(scene.encounter).jacks_out(scene, who):
        scene.conclude(headline, "FAILS", "bad")
    elif scene.now(who).jacked_in:
        scene.tell(f"{who.name} jacks out", who)
        tally.jack_out(scene, who)


def hack_target(encounter: Encounter, who: Combatant, word: str) -> System | Combatant:
    tally.must_be_decker(who)
    found = find_subject(encounter, word)
    if isinstance(found, System):
        return found
    if isinstance(found, Zone | Device):
        raise Refusal(f"{found.name} is no system. Name the system, and then say in the task what happens to it.")
    if not found or len(found) > 1 or found[0].id == who.id:
        raise Refusal("Name one system, piece of ICE or rival decker to hack.")
    if found[0].dead:
        raise Refusal(f"{found[0].name} is gone. Pick another target.")
    return found[0]


def is_decker(who: Combatant) -> bool:
    return bool(who.jacked_in or getattr(who, "deck", None)) and not who.ice


def _system_names(draft: Draft) -> list[str]:
    return [system.name for system in draft.encounter.systems]


def _own_system(draft: Draft) -> str:
    system = draft.encounter.system(draft.who.jacked_in) or next(iter(draft.encounter.systems), None)
    return system.name if system else ""


def _hackable(draft: Draft) -> list[str]:
    others = [one for one in draft.encounter.combatants if one.jacked_in and one is not draft.who and not one.out]
    return [*_system_names(draft), *(one.name for one in others)]


def _is_at_ice(draft: Draft) -> bool:
    return any(one.ice and one.jacked_in == draft.who.jacked_in for one in draft.combatants("system"))


SYSTEM = Param("system", "word", "which system", "required", "s", _system_names, likely=_own_system)


def _tasks(usual: Sequence[str]) -> Lookup:
    """The system's own tasks come before the usual ones. Each keeps its digit all through a run."""

    def lookup(draft: Draft) -> list[str]:
        encounter = draft.encounter
        system = encounter.system_called(draft.word("system") or (_own_system(draft) if draft.who else ""))
        if system is None:
            return [*usual]
        tasks = (*tasks_on_offer(encounter, system), *usual)
        return list({key(task): task for task in tasks}.values())

    return lookup


def switch_in(draft: Draft) -> Switch | None:
    """What a task, as it is filled in so far, would do to a device."""
    with suppress(Refusal):
        system = find_subject(draft.encounter, draft.word("system"))
        if isinstance(system, System):
            name = draft.word("device") and pick(draft.word("device"), _DEVICE.options(draft), "device")
            return switch_meant(draft.encounter, system, draft.word("task"), name, draft.word("state"))
    return None


def program_param(assumed: Callable[[Draft], str]) -> Param:
    """A typed task picks its program as the form does, unless it says `none`."""

    def programs(draft: Draft) -> list[str]:
        return [*known, NONE] if (known := PROGRAM.options(draft)) else [NONE]

    return PROGRAM._replace(options=programs, assumed=assumed, implied=True)


_DEVICE = DEVICE._replace(
    help="if the task does not say, or none", options=lambda draft: [*DEVICE.options(draft), NONE]
)


def hack_verb(text: str, run: Callable[..., None], tasks: Sequence[str], *params: Param, asks: tuple[str, ...]) -> Verb:
    """A decker who is in a system is offered a task first. A first task jacks in for nothing."""
    hacked = SYSTEM._replace(help="a system, ICE or a rival decker", options=_hackable)
    task = Param("task", "text", "whatever the decker tries", "optional", "t", _tasks(tasks))
    offer = ToPlayers("Hack", ("task", "program", *asks), when=lambda draft: draft.who.jacked_in, rank=0)
    offers = (
        offer,
        ToPlayers("Attack {}", asks, "system", _is_at_ice, rank=1),
        offer._replace(when=lambda draft: not draft.who.jacked_in, rank=4),
    )
    verb = Verb("hack", text, run, (WHO, hacked, task, *params, _DEVICE, STATE), "h", opens_at="task", offers=offers)
    return verb._replace(suits=is_decker, fits=lambda encounter, who: encounter.systems, hint=8)


VERBS = (
    Verb(
        "jack-in",
        "Enter a system without a task",
        jack_in,
        (WHO, SYSTEM),
        "j",
        offers=(ToPlayers("Jack in"),),
        suits=lambda who: is_decker(who) and not who.jacked_in,
    ),
    Verb(
        "jack-out",
        "Leave the system",
        jack_out,
        (WHO,),
        "J",
        offers=(ToPlayers("Jack out"),),
        suits=lambda who: who.jacked_in and not who.ice,
    ),
)


def chance_of_the_next_event(encounter: Encounter, system: System, decker: Combatant) -> float | None:
    """The chance that the decker's next task fires the system's next event, or None if they can try none."""
    task = Action("hack", {"who": decker.tag, "system": system.name, "anyway": "yes"})
    with suppress(Refusal):
        if system.upcoming() and (odds := preview(encounter, task).odds):
            return odds().get(NEXT_EVENT)
    return None
