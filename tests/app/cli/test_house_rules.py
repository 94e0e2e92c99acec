import json
import tomllib

import pytest

from firefight.rules.engine.rule_set import rule_set_named
from firefight.rules.schema.annotations import fields
from firefight.saves.prep import house_rules, prep_files
from firefight.saves.store.differences import in_words
from support.fights import ALLEY, cli, saved, shown, write

DEADLY = '[settings.formulas]\nwounds = "usual + 6"\nroll = "usual - 4"\n'
EVERYTHING = """\
[settings]
maim_at = 10
layer_bonus = { "0-6" = 3, "7+" = 0 }
numbers = { grit = 1 }

[settings.locations]
dice = "1d6"
rows = [
  { on = "1-2", at = "body" },
  { on = "3-5", at = "body", damage = 2 },  # { a comment
  { on = "6", at = "head" },
]

[settings.formulas]
armor = "usual + grit"
wounds = "usual + 1"

[[settings.triggers]]
on = "round"
text = "The wounds = ache"

[[settings.triggers]]
on = "wound"
when = "wounds >= 9"
effect = "bleeding"
"""


def new(tmp_path, text, rules="cyberpunk"):
    return cli("new", tmp_path / "new.toml", "--rules", rules, "--house-rules", write(tmp_path / "ours.toml", text))


def settings_of(path):
    return prep_files.load(path).encounter.settings


@pytest.mark.parametrize("rules", ["cyberpunk", "cyberpunk-2020", "shadowrun"])
def test_the_printed_rules_name_everything_and_read_back_as_the_rule_sets_own(tmp_path, rules):
    text, record = cli("rules", rules).out, rule_set_named(rules).settings
    assert [name for name in fields(record) if name not in text] == []
    assert tomllib.loads(text)["settings"]["formulas"].keys() == record.STEPS.keys()
    assert new(tmp_path, text, rules).status == 0
    assert settings_of(tmp_path / "new.toml") == record()


def test_a_fights_rules_print_and_read_back_whole_or_short(tmp_path):
    assert new(tmp_path, EVERYTHING).status == 0
    own = prep_files.load(tmp_path / "new.toml").encounter
    for text in (cli("rules", tmp_path / "new.toml").out, house_rules.as_text(own, whole=False)):
        again = house_rules.under(prep_files.blank("cyberpunk", "Again").encounter, write(tmp_path / "a.toml", text))
        assert again.settings == own.settings


def test_a_fight_keeps_its_own_copy_and_a_campaign_carries_it_on(tmp_path):
    ours, prep = write(tmp_path / "ours.toml", EVERYTHING), write(tmp_path / "prep.toml", ALLEY)
    assert cli("new", tmp_path / "one.toml", "--from", prep, "--campaign", "c", "--house-rules", ours).status == 0
    write(ours, "[settings]\nmaim_at = 3")
    assert cli("do", tmp_path / "one.toml", "init").status == 0
    assert cli("new", tmp_path / "two.toml", "--from", prep, "--campaign", "c").status == 0
    assert settings_of(tmp_path / "one.toml").maim_at == 10
    assert settings_of(tmp_path / "two.toml") == settings_of(tmp_path / "one.toml")


@pytest.mark.parametrize("text", ["maim_at = 10", "Maim-At = 10\n[Settings]", "\ufeff[settings]\r\nmaim_at = 10\r\n"])
def test_a_setting_counts_however_it_is_written(tmp_path, text):
    assert new(tmp_path, text).status == 0
    assert settings_of(tmp_path / "new.toml").maim_at == 10


@pytest.mark.parametrize(
    ("old", "wrong", "line", "words"),
    [
        ("maim_at", "maim_et", 2, "Did you mean maim_at?"),
        ('"7+"', '"8+"', 3, "no row is for 7"),
        ("damage = 2", "damage = -2", 10, "not a factor"),
        ('at = "head"', 'at = "haed"', 11, "head"),
        ("usual + 1", "usual + coool", 16, "Did you mean cool?"),
        ("wounds >= 9", "wonds >= 9", 24, "Did you mean wounds?"),
        ('"bleeding"', '"bleding"', 25, "Did you mean bleeding?"),
        ('on = "wound"', 'on = "wund"', 23, "Did you mean wound?"),
    ],
)
def test_a_mistake_is_refused_with_its_line(tmp_path, home, old, wrong, line, words):
    text = EVERYTHING.replace(old, wrong)
    as_a_file = new(tmp_path, text)
    as_prep = cli("show", write(tmp_path / "prep.toml", f'rules = "cyberpunk"\n{text}'))
    write(home / "library/cyberpunk/table.toml", text)
    from_the_library = cli("new", tmp_path / "new.toml", "--rules", "cyberpunk")
    for ran, place in ((as_a_file, line), (as_prep, line + 1), (from_the_library, line)):
        assert (ran.status, f"line {place}: " in ran.err, words in ran.err) == (1, True, True), ran.err
    assert "table.toml in your library" in from_the_library.err
    assert not (tmp_path / "new.toml").exists()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no house rules"),
        ("modifiers = { called_shot = -8 }", "Did you mean called?"),
        ('rules = "shadowrun"', "another game"),
    ],
)
def test_the_wrong_file_is_refused(tmp_path, text, words):
    assert words in new(tmp_path, text).err


def test_odds_are_compared(tmp_path):
    path, ours = saved(tmp_path), write(tmp_path / "deadly.toml", DEADLY)
    asked, before = ("odds", path, "attack rook g1 range=long"), shown(path)
    plain, both = json.loads(cli(*asked, "--json").out), json.loads(cli(*asked, "--json", "--compare", ours).out)
    under = both.pop("compared")
    assert (both, under.keys()) == (plain, plain.keys())
    assert under["success"] < plain["success"]
    assert f"success {plain['success']:.2%} → {under['success']:.2%}" in cli(*asked, "--compare", ours).out
    assert shown(path) == before


def test_a_simulation_is_compared_from_the_same_dice(tmp_path):
    asked = ("simulate", saved(tmp_path), "--fights", 30, "--jobs", 1, "--compare")
    same = json.loads(cli(*asked, write(tmp_path / "same.toml", "maim_at = 9"), "--json").out)
    assert same.pop("compared") == same
    deadly = json.loads(cli(*asked, write(tmp_path / "deadly.toml", DEADLY), "--json").out)
    assert deadly["compared"]["rounds"] < deadly["rounds"]
    row = next(line for line in cli(*asked, tmp_path / "deadly.toml").out.splitlines() if line.startswith("crew wins"))
    assert row.count("±") == 2


def trigger(name, text):
    return f'[[settings.triggers]]\nname = "{name}"\non = "round"\ntext = "{text}"\n'


@pytest.mark.parametrize(
    ("second", "texts"),
    [
        (trigger("Nerve", "shakes"), ["drips", "shakes"]),
        (trigger("BLEEDING", "gushes"), ["gushes"]),
        ("[settings]\ntriggers = []\n", []),
    ],
)
def test_a_second_file_adds_to_the_triggers(tmp_path, second, texts):
    first = prep_files.load(write(tmp_path / "prep.toml", ALLEY + trigger("Bleeding", "drips"))).encounter
    both = house_rules.under(first, write(tmp_path / "second.toml", second))
    assert [one.text for one in both.settings.triggers] == texts


def test_prep_adds_to_a_campaigns_triggers(tmp_path):
    for number, name in enumerate(("Bleeding", "Nerve")):
        prep = write(tmp_path / f"prep{number}.toml", ALLEY + trigger(name, "hurts"))
        assert cli("new", tmp_path / f"{number}.toml", "--from", prep, "--campaign", "Docks").status == 0
    assert [one.name for one in settings_of(tmp_path / "1.toml").triggers] == ["Bleeding", "Nerve"]


def test_the_rule_sets_name_stands_for_no_house_rules(tmp_path):
    plain, own = (saved(tmp_path / name, text=text) for name, text in (("a", ALLEY), ("b", ALLEY + DEADLY)))
    figures = json.loads(cli("odds", own, "attack rook g1 mod=-8", "--compare", "cyberpunk", "--json").out)
    assert figures.pop("compared") == json.loads(cli("odds", plain, "attack rook g1 mod=-8", "--json").out) != figures


def test_the_log_spells_out_a_table_that_is_loaded(tmp_path):
    plain = prep_files.load(write(tmp_path / "prep.toml", ALLEY)).encounter
    table = '[settings.tables.shock]\ndice = "1d6"\nrows = [{ on = "1-6", text = "Reels" }]\n'
    own = house_rules.under(plain, write(tmp_path / "own.toml", table))
    assert in_words(plain, own) == ["settings tables shock: none to 1d6: 1-6 Reels"]


def test_several_files_are_laid_over_one_another(tmp_path):
    files = [write(tmp_path / f"{n}.toml", text) for n, text in enumerate(("maim_at = 11", trigger("Nerve", "shakes")))]
    flags = [word for path in files for word in ("--house-rules", path)]
    assert cli("new", tmp_path / "new.toml", "--rules", "cyberpunk", *flags).status == 0
    settings = settings_of(tmp_path / "new.toml")
    assert (settings.maim_at, len(settings.triggers)) == (11, 1)
