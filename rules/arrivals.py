"""Commands that change who and what is in the fight."""

from collections.abc import Mapping, Sequence

from attrs import evolve

from firefight.rules import limits, security
from firefight.rules.documents import checked, missing_reserves, read_sheet, read_system
from firefight.rules.encounter import Combatant, Encounter
from firefight.rules.errors import Refusal
from firefight.rules.overruling import SUBJECT, Subject
from firefight.rules.roster import announce, arrive, bring_in, install, names
from firefight.rules.rounds import pass_on
from firefight.rules.scene import AnyScene
from firefight.rules.schema import Reader, Table, field_named, plain
from firefight.rules.systems import System
from firefight.rules.verbs import ANYONE, WHO, Param, Verb, find_subject
from firefight.rules.words import key, listed, matching, pick, quoted, suggestion


def add(
    scene: AnyScene,
    template: str,
    numbers: Mapping[str, str] | None = None,
    count: int = 1,
    init: int | None = None,
) -> None:
    if (
        not scene.entries
        and key(template) in _shelf(scene, "system")
        and key(template) not in _shelf(scene, "combatant")
    ):
        add_system(scene, {"template": template})
        return
    reader = Reader(scene.shelves)
    wanted = scene.entries or [_described(scene, template, numbers or {})]
    sheets = [read_sheet(reader, scene.game, raw, str(raw.get("name", template))) for raw in wanted]
    reader.finish()
    scene.entries = [plain(sheet) | {"count": copies} for sheet, copies in sheets]
    for sheet, copies in sheets:
        assert sheet
        for problem in scene.game.problems(sheet, scene.settings):
            raise Refusal(f"{sheet.name}: {problem}")
        headline = scene.headline("Added")
        newcomers = arrive(scene, sheet, copies * count, init)
        scene.conclude(headline, names(newcomers), "plain")
        announce(scene, newcomers)
        for warning in scene.game.warnings(sheet):
            scene.warn(warning)
    if init is not None and not scene.encounter.round:
        scene.warn("No round has started, so init= is not used")
    checked(scene.encounter)


def _shelf(scene: AnyScene, name: str) -> Mapping[str, Table]:
    return scene.shelves(name) if scene.shelves else {}


def _described(scene: AnyScene, name: str, numbers: Mapping[str, str]) -> Table:
    """A library entry with the numbers laid over it, or else a mook made from the numbers."""
    game = scene.game
    stats = {stat: value for word, value in numbers.items() if (stat := game.stat_name(word))}
    skills = {skill: value for word, value in numbers.items() if (skill := game.skill_name(word))}
    rest = {key(w): value for w, value in numbers.items() if not (game.stat_name(w) or game.skill_name(w))}
    own = {word: value for word, value in rest.items() if field_named(game.sheet, word)}
    known = [str(entry["name"]) for entry in _shelf(scene, "combatant").values()]
    if key(name) in map(key, known) or (not stats and matching(name, known)):
        sheet = {"template": pick(name, known, "template")}
        return {**sheet, "stats": stats, "skills": skills, **rest}
    if not stats:
        raise Refusal(
            f"The library has no {quoted(name)}. {suggestion(name, known)}",
            [f"Or make a mook from a few numbers: {game.mook_example}"],
        )
    gear = {word: value for word, value in rest.items() if word not in own or value[:1].isdigit()}
    mook = game.mook(name, skills, gear)
    return {
        **mook,
        "stats": stats,
        "skills": skills,
        **{w: v for w, v in rest.items() if w not in game.mook_gear or w not in gear},
    }


def add_system(scene: AnyScene, described: Table) -> None:
    reader = Reader(scene.shelves)
    raw = scene.entries[0] if scene.entries else described
    system = read_system(reader, scene.game, raw, str(raw.get("name", raw.get("template"))))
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


def library_system(scene: AnyScene, name: str, otherwise: str) -> Table:
    known = [str(entry["name"]) for entry in _shelf(scene, "system").values()]
    if not scene.entries and not matching(name, known):
        raise Refusal(f"The library has no system {quoted(name)}. {suggestion(name, known)}", [otherwise])
    return {} if scene.entries else {"template": pick(name, known, "system")}


def remove(scene: AnyScene, who: Subject) -> None:
    if who is None:
        raise Refusal("Name a combatant, a group or a system.")
    if isinstance(who, System):
        scene.headline("Removed", outcome=who.name)
        leaving = {one.id for one in scene.combatants if one.ice and one.jacked_in == who.id}
        scene.put(*(evolve(one, jacked_in=None) for one in scene.combatants if one.jacked_in == who.id))
        scene.update(systems=tuple(system for system in scene.encounter.systems if system.id != who.id))
    else:
        scene.headline("Removed", outcome=names(who))
        leaving = {one.id for one in who}
        for one in who:
            scene.tell(f"{one.name} leaves the fight", one)
            if one.jacked_in and not one.ice:
                security.jack_out(scene, one)
    scene.update(combatants=tuple(one for one in scene.combatants if one.id not in leaving), last_attacker="")
    if scene.encounter.acting in leaving:
        pass_on(scene)


def enter(scene: AnyScene, who: Sequence[Combatant], init: int | None = None) -> None:
    reserves = [one for one in who if one.reserve]
    if not reserves:
        waiting = [one.name for one in scene.combatants if one.reserve]
        hint = f"In reserve: {listed(waiting)}." if waiting else "Use add to bring in someone new."
        raise Refusal(f"{names(who)} is in the fight already. {hint}")
    scene.headline("Into the fight", outcome=names(reserves))
    bring_in(scene, reserves, init)


def jack_in(scene: AnyScene, who: Combatant, system: str) -> None:
    systems = {known.name: known for known in scene.encounter.systems}
    if not systems:
        raise Refusal("The fight has no system. Add one with the system command.")
    target = systems[pick(system, systems, "system")]
    if who.jacked_in == target.id:
        raise Refusal(f"{who.name} is in {target.name} already. Use hack for a task.")
    scene.headline(f"{who.name} connects")
    scene.game.spend_action(scene, who)
    security.jack_in(scene, scene.now(who), target)


def jack_out(scene: AnyScene, who: Combatant) -> None:
    if not who.jacked_in or who.ice:
        raise Refusal(f"{who.name} is not a decker in a system. Use jack-in or hack first.")
    scene.headline(f"{who.name} jacks out of {scene.system(who.jacked_in).name}")
    scene.game.spend_action(scene, who)
    scene.tell(f"{who.name} jacks out", who)
    security.jack_out(scene, who)


def hack_target(encounter: Encounter, who: Combatant, word: str) -> System | Combatant:
    """A system, a piece of ICE or a rival decker."""
    if who.ice:
        raise Refusal(f"{who.name} is ICE, and only attacks. Use attack.")
    found = find_subject(encounter, word)
    if isinstance(found, System):
        return found
    if not found or len(found) > 1 or found[0].id == who.id:
        raise Refusal("Name one system, piece of ICE or rival decker to hack.")
    if found[0].dead:
        raise Refusal(f"{found[0].name} is gone. Pick another target.")
    return found[0]


def _system_names(encounter: Encounter, who: Combatant | None) -> list[str]:
    return [system.name for system in encounter.systems]


def _own_system(encounter: Encounter, who: Combatant | None) -> str:
    system = encounter.system(who.jacked_in if who else None) or next(iter(encounter.systems), None)
    return system.name if system else ""


def _opponents_in_the_net(encounter: Encounter, who: Combatant | None) -> list[str]:
    others = [one for one in encounter.combatants if one.jacked_in and one is not who and not one.out]
    return [*_system_names(encounter, who), *(one.name for one in others)]


SYSTEM = Param("system", "word", "which system", "required", "s", _system_names, _own_system)
HACKED = SYSTEM._replace(help="a system, ICE or a rival decker", options=_opponents_in_the_net)
_INIT = Param("init", "number", "their initiative, if not rolled", key="i", high=10 * limits.RATING)
_ADD = (
    Param("template", "text", "an opponent from the library, or a new mook's name", "required"),
    Param("count", "number", "how many", key="c", low=1, high=limits.COMBATANTS),
    _INIT,
    Param("numbers", "pairs", "stats, skills or fields, such as side=crew", "optional"),
)

VERBS = (
    Verb("jack-in", "Enter a system without a task", jack_in, (WHO, SYSTEM), opens_at="system"),
    Verb("jack-out", "Leave the system", jack_out, (WHO,), "J"),
    Verb("add", "Bring in opponents from the library, or a mook from a few numbers", add, _ADD, "+", "Roster"),
    Verb("enter", "Bring in a reserve", enter, (ANYONE, _INIT), "E", "Roster"),
    Verb("remove", "Take a combatant, a group or a system out", remove, (SUBJECT,), "X", "Roster"),
)
