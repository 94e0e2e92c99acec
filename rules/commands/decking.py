"""Commands about systems that both games share: adding one, and jacking in and out."""

from collections.abc import Callable

from firefight.rules.engine import tally
from firefight.rules.engine.consistency import checked, missing_reserves
from firefight.rules.engine.rule_set import game_of, rules_of
from firefight.rules.engine.scene import AnyScene
from firefight.rules.engine.verbs import WHO, Draft, Param, ToPlayers, Verb
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.roster import find_subject, install
from firefight.rules.fight.systems import System
from firefight.rules.loading import read_system
from firefight.rules.schema.documents import Document, plain
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.reader import Reader
from firefight.rules.schema.words import matching, pick, quoted, suggestion


def add_system(scene: AnyScene, described: Document) -> None:
    reader = Reader(scene.shelves)
    raw = scene.entries[0] if scene.entries else described
    system = read_system(reader, game_of(scene.encounter), raw, str(raw.get("name", raw.get("template"))))
    if system:
        reader.problems += missing_reserves(scene.encounter, system)
    reader.finish()
    assert system
    scene.entries = [plain(system)]
    scene.encounter = checked(install(scene.encounter, system))
    scene.headline(
        f"Added {scene.encounter.systems[-1].name}", outcome=f"{system.rating_text()}, {system.stance_text()}"
    )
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


def hack_verb(text: str, run: Callable[..., None], *params: Param, asks: tuple[str, ...]) -> Verb:
    """A decker who is in a system is offered a task first. A first task jacks in for nothing."""
    hacked = SYSTEM._replace(help="a system, ICE or a rival decker", options=_hackable)
    task = ToPlayers("Hack", ("task", "program", *asks), when=lambda draft: draft.who.jacked_in, rank=0)
    offers = (
        task,
        ToPlayers("Attack {}", asks, "system", _is_at_ice, rank=1),
        task._replace(when=lambda draft: not draft.who.jacked_in, rank=4),
    )
    verb = Verb("hack", text, run, (WHO, hacked, *params), "h", opens_at="task", offers=offers, suits=is_decker)
    return verb._replace(fits=lambda encounter, who: encounter.systems, hint=8)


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
