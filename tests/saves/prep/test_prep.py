import codecs

import pytest
from attrs import evolve

from firefight.rules import Refusal
from firefight.rules.fight.site import Device
from firefight.rules.loading import fitted_to_the_site
from firefight.saves.library import SHELVES, Library
from firefight.saves.prep import prep_files
from firefight.saves.prep.exporting import export
from support.fights import ALLEY, GUT_SHOT, INIT, OFFICE, cli, named, play, saved, shown, start, write
from support.playtest import Playtest
from support.site import a_site

CLEAN = ALLEY.replace("Alley", "Allée")

MAGIC = {"spell": "spells", "focus": "foci", "power": "powers", "spirit": ""}


def load(tmp_path, text):
    return evolve(prep_files.load(write(tmp_path / "prep.toml", text)).encounter, seed=0)


def refusal(tmp_path, text):
    with pytest.raises(Refusal) as caught:
        load(tmp_path, text)
    return str(caught.value)


AS_TYPED = {
    "BOM": codecs.BOM_UTF8 + CLEAN.encode(),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-be"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "keys in any case": CLEAN.replace("stats", "Stats").replace("ref =", "REF =").replace("[[combatant", "[[Combatant"),
    "values in any case": CLEAN.replace('"crew"', '"Crew"').replace('"cyberpunk"', '"CYBERPUNK"').replace("2d6", "2D6"),
    "spelled-out skills": CLEAN.replace("combat_sense", '"Combat Sense"').replace("dodge", '"Dodge & Escape"'),
    "torso": CLEAN.replace('["body"', '["Torso"'),
    "numbers in quotes": CLEAN.replace("ref = 9", 'ref = "9"').replace("count = 3", 'count = "3"'),
    "Python's False": CLEAN.replace("count = 3", "count = 3\nhidden = False"),
    "a Markdown fence": f"```toml\n{CLEAN}```\n",
    "full-width letters": CLEAN.replace('"cyberpunk"', '"ｃｙｂｅｒｐｕｎｋ"'),
    "no-break spaces": CLEAN.replace("int = 9", "int\u00a0=\u00a09"),
}


@pytest.mark.parametrize("text", AS_TYPED.values(), ids=AS_TYPED)
def test_files_as_typed_read_as_the_clean_one(tmp_path, text):
    assert load(tmp_path, text) == load(tmp_path, CLEAN)


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ('name = "Rook"', "name = “Rook”", ["line 5", "Curly quotes"]),
        ("count = 3", "count = = 3", ["line 18"]),
        ("count = 3", "count = 3\ncount = 4", ["line 19", "twice"]),
        ("skills = { smg", "skils = { smg", ['"Rook"', "Did you mean skills?"]),
        ('"arms"', '"armz"', ['"Rook"', '"Jacket"', "Did you mean arms?"]),
        ("ref = 7, ", "", ["Ganger", "REF is missing"]),
        ("ref = 9", "ref = 9, REF = 8", ["ref is given twice"]),
        ("ref = 9", "ref = 9.5", ["not a whole number"]),
        ('"1d6"', '"9M"', ['"Holdout"', "Shadowrun"]),
        ('"Ganger"\ncount = 3', '"rook"', ["used twice"]),
        ('"Watchdog"', '"Kraken"', ['"Annex"', "at 2", '"Kraken"']),
        ("trace = 3", 'reserve = "Cops"', ['"Annex"', "at 2", '"Cops"']),
        ("trace = 3", "explode = true", ['"Annex"', "at 2", '"explode"']),
        ('"cyberpunk"', '"cyberpnk"', ["Did you mean cyberpunk?"]),
        ('"cyberpunk"', '"shadowrun"', ["this is a Cyberpunk 2d6 sheet"]),
        ('rules = "cyberpunk"', "", ["which game"]),
        ('rules = "cyberpunk"', 'rules = "cyberpunk"\n[settings]\ntests = "dice"', ["settings", '"tests"']),
        ("count = 3", "count = 501", ["1 to 500"]),
        ("count = 3", "count = 500", ["at most 500"]),
        ('"1d6"', '"101d6"', ["at most 100"]),
        ("ref = 9", f"ref = {'9' * 5000}", ["too large"]),
        ("ref = 9", f"ref = 0x{'f' * 5000}", ["too large"]),
        ("count = 3", f"notes = {'[' * 5000}", ["nested"]),
        ("count = 3", f"{'a.' * 5000}a = 1", ["nested"]),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_mistake_is_named_with_its_place_and_remedy(tmp_path, old, new, says):
    assert old in ALLEY
    message = refusal(tmp_path, ALLEY.replace(old, new, 1))
    assert all(part in message for part in says), message


def test_all_problems_are_given_at_once(tmp_path):
    text = ALLEY.replace("sp = 14", 'sp = "lots"').replace("rof", "rofl").replace("count = 3", "cuont = 3")
    assert "3 problems" in refusal(tmp_path, text)


def test_a_file_past_the_size_limit_is_refused(tmp_path):
    assert "10 MB" in refusal(tmp_path, ALLEY + "#" * 10_000_000)


def test_control_characters_never_reach_the_model_or_a_message(tmp_path):
    hostile = r"\u001b[2J\u202e\u0007\u009b"
    assert named(load(tmp_path, ALLEY.replace("Rook", f"R{hostile}")), "R\ufffd[2J\ufffd\ufffd\ufffd")
    assert refusal(tmp_path, ALLEY.replace("count", f'"{hostile}"')).isprintable()


def test_a_template_is_overridden_part_by_part(tmp_path):
    text = """rules = "cyberpunk"
    [[combatant]]
    template = "ganger"
    name = "Tiny"
    stats = { BOD = 12 }
    weapons = ["Knife", { name = "SMG", ammo = "AP" }]
    """
    tiny = named(load(tmp_path, text), "Tiny")
    assert (tiny.stats["body"], tiny.stats["ref"]) == (12, 6)
    assert [(weapon.damage, weapon.ammo) for weapon in tiny.weapons] == [("1d6", "standard"), ("2d6+3", "ap")]


@pytest.mark.parametrize("rules", ["cyberpunk", "shadowrun"])
def test_everything_in_the_library_can_be_played(rules):
    library = Library(rules)
    assert len(library("combatant")) >= 12
    assert all(library(shelf) for shelf in SHELVES if rules == "shadowrun" or shelf not in MAGIC)
    for name in library("combatant"):
        table = Playtest(rules, {"template": name, "name": "One"}, {"template": name, "name": "Two"})
        assert "> Two" in table.do("add ganger", "init", f"attack {'#A' if table['one'].is_person else '#C'} two")
    for name in library("system"):
        assert "Added" in table.do(f"system {name}")
    for shelf, field in {
        "weapon": "weapons",
        "armor": "armor",
        "item": "items",
        "effect": "conditions",
        **MAGIC,
    }.items():
        if not (field and library(shelf)):
            continue
        geared = Playtest(rules, {"template": "ganger", field: [*library(shelf)]})["Ganger"]
        assert len(getattr(geared, field)) == len(library(shelf))
    assert not library.problems


@pytest.mark.parametrize("name", prep_files.examples())
def test_examples_load_without_a_warning(name):
    assert prep_files.load(prep_files.example(name)).warnings == []


def test_the_gms_library_adds_to_and_overrides_the_shipped_one(tmp_path, home):
    own = """[settings.ammunition]
    needle = { soft = 0.25 }
    [[weapon]]
    name = "Pistol"
    damage = "9d6"
    ammo = "needle"
    [[combatant]]
    template = "Guard"
    name = "Night guard"
    stats = { ref = 3 }
    """
    write(home / "library/cyberpunk/mine.toml", own)
    write(home / "library/cyberpunk/broken.toml", "[[oops")
    assert "broken.toml" in cli("new", tmp_path / "f.toml", "--rules", "cyberpunk").err
    assert cli("do", tmp_path / "f.toml", "add night guard").status == 0
    guard = shown(tmp_path / "f.toml")["combatants"][0]
    assert (guard["stats"]["ref"], guard["stats"]["body"], guard["weapons"][0]["damage"]) == (3, 7, "9d6")
    (home / "library/cyberpunk/mine.toml").unlink()
    assert shown(tmp_path / "f.toml")["combatants"][0] == guard


def test_a_kept_combatant_comes_back_fresh(tmp_path):
    path = saved(tmp_path / "a", INIT, "wound rook 6", 'attack rook "ganger 1"', "keep rook")
    cli("do", path, "add rook")
    twin = shown(path)["combatants"][-1]
    assert (twin["name"], twin["wounds"], twin["skills"]["smg"], twin["weapons"][0]["loaded"]) == ("Rook 2", 0, 5, 30)


def test_an_exported_fight_is_prep_for_the_same_roster(tmp_path):
    with start(tmp_path, INIT, GUT_SHOT, "set fight graze_cap 2", "hack rook annex @hack=1,2") as fight:
        play(fight, f"export {tmp_path / 'out.toml'}")
        with pytest.raises(Refusal, match="never overwritten"):
            play(fight, f"export {tmp_path / 'out.toml'}")
    again = prep_files.load(tmp_path / "out.toml").encounter
    assert (again.round, again.settings.graze_cap, again.systems[0].tally) == (0, 2, 0)
    assert [(who.name, who.group, who.wounds) for who in again.combatants[:2]] == [
        ("Rook", "", 0),
        ("Ganger 1", "Ganger", 5),
    ]
    assert "is a prep file" in cli("do", tmp_path / "out.toml", "next").err


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ((), (3, 2, 13, 29, 3)),
        (("--recover", "all"), (0, 0, 14, 30, 5)),
        (("--recover", "rest,reload"), (3, 0, 13, 30, 3)),
    ],
)
def test_the_crew_carries_on(tmp_path, flags, expected):
    first = saved(tmp_path, INIT, 'attack rook "ganger 1" luck=2', "damage rook 20 @stun=1", "stun rook 2")
    before = first.read_bytes()
    assert cli("new", tmp_path / "next.toml", "--from", tmp_path / "prep.toml", "--crew", first, *flags).status == 0
    state = shown(tmp_path / "next.toml")
    rook = state["combatants"][0]
    assert (rook["wounds"], rook["stun"], rook["sp"]["body"], rook["weapons"][0]["loaded"], rook["luck"]) == expected
    assert [who["name"] for who in state["combatants"]] == ["Rook", "Ganger 1", "Ganger 2", "Ganger 3"]
    assert (state["round"], rook["initiative"], first.read_bytes()) == (0, None, before)


def test_karma_that_was_bought_with_stays_spent_and_karma_for_rerolls_returns(tmp_path):
    commands = (
        "attack sam kid karma=1",
        "set fight tests dice",
        "check sam firearms vs 6 rerolls=1 @check=2,2,2,2,2,2,2,2",
    )
    first = saved(tmp_path, *commands, text=OFFICE)
    assert shown(first)["combatants"][0]["karma"] == 1
    cli("new", tmp_path / "next.toml", "--crew", first)
    assert shown(tmp_path / "next.toml")["combatants"][0]["karma"] == 2


def test_a_crew_cannot_change_games(tmp_path):
    ran = cli("new", tmp_path / "next.toml", "--rules", "shadowrun", "--crew", saved(tmp_path))
    assert "That crew plays Cyberpunk" in ran.err
    assert not (tmp_path / "next.toml").exists()


def test_an_unknown_key_does_not_hide_other_problems(tmp_path):
    text = ALLEY.replace('text = "The lights flicker"', "explode = true").replace("Watchdog", "Kraken")
    assert all(word in refusal(tmp_path, text) for word in ("explode", "Kraken"))


def test_megabytes_of_values_are_refused_unparsed(tmp_path):
    assert "far more than a fight can" in refusal(tmp_path, f"rules = [{'1,' * 300_000}oops]")


@pytest.mark.parametrize("command", ["enter guard", "remove guard"])
def test_an_export_loads_whatever_became_of_the_reserves(tmp_path, command):
    with start(tmp_path, command, f"export {tmp_path / 'out.toml'}", text=prep_files.example("heist").read_text()):
        again = prep_files.load(tmp_path / "out.toml").encounter
    assert [who.name for who in again.combatants if who.reserve] == ["Guard 1", "Guard 2"] * command.startswith("enter")
    assert named(again, "Vex").jacked_in == "annex"


def test_an_unprepared_fight_takes_the_crews_house_rules_and_a_prepared_one_keeps_its_own(tmp_path):
    first = saved(tmp_path, "set fight boxcars plain")
    cli("new", tmp_path / "a.toml", "--crew", first)
    cli("new", tmp_path / "b.toml", "--crew", first, "--from", tmp_path / "prep.toml")
    kept = [prep_files.load(tmp_path / name).encounter.settings.boxcars for name in ("a.toml", "b.toml")]
    assert kept == ["plain", "kill-npcs"]


def test_a_side_that_is_nearly_crew_is_pointed_out(tmp_path):
    [warning] = prep_files.load(write(tmp_path / "prep.toml", ALLEY.replace('"crew"', '"crwe"'))).warnings
    assert "Did you mean crew?" in warning


def test_prep_that_could_not_be_opened_is_not_written(tmp_path):
    encounter = evolve(a_site("cyberpunk").encounter, devices=(Device(name="Hatch", system="depot"),))
    with pytest.raises(Refusal, match='no system "depot"'):
        export(encounter, tmp_path / "job.toml")
    assert not (tmp_path / "job.toml").exists()


def test_in_the_editor_the_start_of_a_systems_name_will_do():
    play = a_site("cyberpunk")
    edited = evolve(play.encounter, devices=(Device(name="Hatch", system="ann"),))
    assert fitted_to_the_site(play.encounter, edited, play.library).devices[0].system == "Annex"
