"""Commands that change who and what is in the fight."""

from collections.abc import Mapping, Sequence

from attrs import evolve

from firefight.rules.commands.decking import add_system
from firefight.rules.commands.params import ZONE
from firefight.rules.commands.updating import update_sheet
from firefight.rules.commands.vehicles import put_out
from firefight.rules.engine import tally
from firefight.rules.engine.arrivals import arrive, bring_in, leave_unalerted, take_out, tell_of
from firefight.rules.engine.consistency import checked
from firefight.rules.engine.rule_set import game_of, rules_of
from firefight.rules.engine.scene import AnyScene
from firefight.rules.engine.turns import pass_on
from firefight.rules.engine.verbs import ANYONE, ROSTER, SUBJECT, Param, Verb, fixed
from firefight.rules.fight.encounter import CREW, Combatant, Encounter
from firefight.rules.fight.references import linked, renamed, swapped_in
from firefight.rules.fight.roster import NOT_THE_FIGHT, Subject, characters, enlist, names, namesake
from firefight.rules.fight.site import Device, Zone
from firefight.rules.fight.systems import System
from firefight.rules.loading import between_fights, read_sheet
from firefight.rules.schema import limits
from firefight.rules.schema.annotations import field_named
from firefight.rules.schema.documents import Document, plain
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.paths import assigned
from firefight.rules.schema.reader import Reader
from firefight.rules.schema.words import closest, key, listed, matching, pick, quoted, suggestion


def add(
    scene: AnyScene,
    template: str,
    numbers: Mapping[str, str] | None = None,
    count: int = 1,
    init: int | None = None,
    update: bool = False,
    **placing: str | bool,
) -> None:
    if not scene.entries and key(template) in map(key, scene.stocked("system")):
        add_system(scene, {"template": template})
        return
    absent = (who for who in scene.encounter.absent if key(who.name) == key(template))
    if not (scene.entries or numbers or "name" in placing) and (returning := next(absent, None)):
        _come_back(scene, returning, init)
        return
    reader = Reader(scene.shelves)
    wanted = scene.entries or [_described(scene, template, numbers or {})]
    sheets = [read_sheet(reader, rules_of(scene.encounter), raw, str(raw.get("name", template))) for raw in wanted]
    reader.finish()
    scene.entries = [plain(sheet) | {"count": copies} for sheet, copies in sheets]
    for sheet, copies in sheets:
        assert sheet
        sheet = _linked_to(scene.encounter, sheet)
        for field, value in placing.items():
            sheet = assigned(sheet, [field], value)
        if problem := next(game_of(scene.encounter).problems(sheet, scene.settings), None):
            raise Refusal(f"{sheet.name}: {problem}")
        if update and (who := namesake(scene.encounter, plain(sheet) | {"count": copies * count})):
            update_sheet(scene, who, sheet)
            checked(scene.encounter)
            continue
        newcomer = enlist(scene.encounter, sheet).combatants[-1:]
        checked(evolve(scene.encounter, combatants=newcomer), site=False)  # the others have been checked already
        headline = scene.headline("Added")
        newcomers = arrive(scene, sheet, copies * count, init)
        scene.conclude(headline, names(newcomers), "plain")
        if "alerted" not in placing:
            leave_unalerted(scene, newcomers)
        tell_of(scene, newcomers)
        for warning in game_of(scene.encounter).warnings(sheet):
            scene.warn(warning)
    if init is not None and not scene.encounter.round:
        scene.warn("No round has started, so init= is not used")


def _linked_to(encounter: Encounter, sheet: Combatant) -> Combatant:
    """A new sheet may name a summoner or a driver. One who is not here is dropped."""
    if swapped_in(sheet, lambda _by, _word: "") == sheet:
        return sheet
    return linked(evolve(encounter, combatants=(*encounter.combatants, sheet)))[0].combatants[-1]


def _described(scene: AnyScene, name: str, numbers: Mapping[str, str]) -> Document:
    """A library entry with the numbers laid over it, or else a mook made from the numbers."""
    game, known = game_of(scene.encounter), scene.stocked("combatant")
    stats = {stat: value for word, value in numbers.items() if (stat := game.stat_name(word))}
    skills = {skill: value for word, value in numbers.items() if (skill := game.skill_name(word))}
    rest = {key(word): value for word, value in numbers.items() if not (game.stat_name(word) or game.skill_name(word))}
    for word in sorted(rest.keys() - set(game.mook_gear)):
        if not field_named(game.sheet, word) and (meant := closest(word, game.vocabulary, 0.75)):
            raise Refusal(f"{quoted(word)} is no stat or skill. Did you mean {meant}?")
    if key(name) in map(key, known) or (not stats and matching(name, known)):
        return {"template": pick(name, known, "template"), "stats": stats, "skills": skills, **rest}
    if not stats:
        raise Refusal(
            f"The library has no opponent {quoted(name)}. {suggestion(name, known)}",
            [f"Or make a mook from a few numbers: {game.mook_example}"],
        )
    # `armor=10` is a number for the mook, and `armor=jacket` names a piece in the library.
    named_armor = {"armor"} if not rest.get("armor", "0")[:1].isdigit() else set()
    gear = {word: rest.pop(word) for word in game.mook_gear if word in rest.keys() - named_armor}
    return {**game.mook(name, skills, gear), "stats": stats, "skills": skills, **rest}


def remove(scene: AnyScene, who: Subject, retire: bool = False) -> None:
    """A player's character is only absent, and is back for the next fight, unless they `retire`."""
    if who is None:
        raise Refusal(NOT_THE_FIGHT)
    if isinstance(who, Zone | Device):
        _remove_from_the_site(scene, who)
        return
    acting = scene.encounter.acting
    if isinstance(who, System):
        scene.headline("Removed", outcome=who.name)
        leaving = [one for one in scene.combatants if one.ice and one.jacked_in == who.id]
        scene.put(*(evolve(one, jacked_in=None) for one in scene.combatants if one.jacked_in == who.id))
        scene.update(systems=tuple(system for system in scene.encounter.systems if system.id != who.id))
        _unplug(scene)
    else:
        scene.headline("Removed", outcome=names(who))
        leaving = list(who)
        for turret in (device for device in scene.encounter.devices if device.gun in {one.name for one in who}):
            _remove_from_the_site(scene, turret)
        if not retire:
            _keep_absent(scene, [one for one in who if one in characters(scene.encounter)])
        for one in who:
            scene.tell(f"{one.name} leaves the fight", one)
            for rider in (one, *scene.encounter.occupants(one)):
                put_out(scene, rider)
            if one.jacked_in and not one.ice:
                tally.jack_out(scene, one)
    take_out(scene, [scene.now(one) for one in leaving])
    if scene.encounter.acting != acting:
        pass_on(scene)


def _unplug(scene: AnyScene) -> None:
    """The devices of a system that has gone stay, to be worked by hand, and its timers stop."""
    encounter = scene.encounter
    devices = (one if encounter.system(one.system) else evolve(one, system="") for one in encounter.devices)
    timers = (one for one in encounter.timers if not one.system or encounter.system(one.system))
    scene.update(devices=tuple(devices), timers=tuple(timers))


def _remove_from_the_site(scene: AnyScene, thing: Zone | Device) -> None:
    """A zone takes its doors and devices with it, and leaves whoever was in it with no place."""
    scene.headline("Removed", outcome=thing.name)
    gone = [thing] if isinstance(thing, Device) else scene.encounter.plan.devices_in[thing.name]
    scene.put(
        *(
            evolve(who, position=None, unmet=False)
            for who in scene.combatants
            if isinstance(thing, Zone) and who.zone == thing.name
        )
    )
    zones, devices = scene.encounter.zones, scene.encounter.devices
    scene.update(
        zones=tuple(one for one in zones if one is not thing), devices=tuple(one for one in devices if one not in gone)
    )
    for one in (thing, *gone):
        scene.encounter = renamed(scene.encounter, one, "")


def _keep_absent(scene: AnyScene, leaving: Sequence[Combatant]) -> None:
    scene.update(absent=(*scene.encounter.absent, *map(between_fights, leaving)))
    if living := [one for one in leaving if not one.dead]:
        scene.say(f"Back for the next fight, or with add: {names(living)}", outcome="retire=yes removes for good")


def _come_back(scene: AnyScene, who: Combatant, init: int | None) -> None:
    scene.update(absent=tuple(other for other in scene.encounter.absent if other.id != who.id))
    scene.headline("Back in the fight", outcome=who.name)
    tell_of(scene, arrive(scene, who, 1, init))


def enter(scene: AnyScene, who: Sequence[Combatant], init: int | None = None, zone: str = "") -> None:
    reserves = [one for one in who if one.reserve or one.left]
    if not reserves:
        waiting = [one.name for one in scene.combatants if one.reserve]
        hint = f"In reserve: {listed(waiting)}." if waiting else "Use add to bring in someone new."
        raise Refusal(f"Not in reserve: {names(who)}. {hint}")
    scene.headline("Into the fight", outcome=names(reserves))
    bring_in(scene, reserves, init, zone)


_INIT = Param("init", "number", "their initiative, if not rolled", key="i", high=10 * limits.RATING)
_RETIRE = Param("retire", "flag", "a character leaves the crew for good", key="r")
_ADD = (
    Param("template", "text", "an opponent from the library, or a new mook's name", "required", shelf="combatant"),
    Param("count", "number", "how many", key="c", low=1, high=limits.COMBATANTS),
    Param("name", "text", "what to call them; several are numbered, and make a group of this name", key="n"),
    _INIT,
    Param("side", "word", "crew, or any other word for one of your sides", key="s", options=fixed(CREW, "opposition")),
    Param("reserve", "flag", "out of the fight until they enter", key="r"),
    Param("hidden", "flag", "unknown to the players until they attack", key="h"),
    Param("update", "flag", "whoever has this name gets the sheet, and keeps their wounds", key="u"),
    ZONE._replace(help="where they are"),
    Param("alerted", "flag", "no, if they have not noticed the crew", key="a"),
    Param("numbers", "pairs", "stats and skills, such as body=9", "optional", "b"),
)

VERBS = (
    Verb("add", "Bring in opponents from the library, or a mook from a few numbers", add, _ADD, "+", ROSTER, hint=16),
    Verb(
        "enter",
        "Bring in a reserve, or someone who has left",
        enter,
        (ANYONE, _INIT, ZONE._replace(help="where they arrive")),
        "E",
        ROSTER,
        suits=lambda who: who.reserve or who.left,
    ),
    Verb(
        "remove", "Take a combatant, a group, a system, a zone or a device out", remove, (SUBJECT, _RETIRE), "X", ROSTER
    ),
)
