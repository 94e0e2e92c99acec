import pytest

from firefight.app.session.commands import parse
from firefight.app.session.completion import completions
from firefight.rules import Refusal
from firefight.rules.engine.resolve import verbs_of
from support.playtest import Playtest


@pytest.fixture
def table():
    rook = {"template": "Trooper", "name": "Rook", "side": "crew"}
    return Playtest("cyberpunk", rook, {"template": "Ganger", "count": 2}, {"template": "Guard", "name": "O'Neil"})


@pytest.mark.parametrize(
    ("line", "verb", "args"),
    [
        ('ATTACK rook "ganger 1" Bullets=3', "attack", {"who": "rook", "targets": ("ganger 1",), "bullets": "3"}),
        ("att rook ganger 1 ganger 2", "attack", {"who": "rook", "targets": ("ganger 1", "ganger 2")}),
        ("attack O'Neil 'ganger 2'", "attack", {"who": "O'Neil", "targets": ("ganger 2",)}),
        ("attack “ganger 1” rook", "attack", {"who": "ganger 1", "targets": ("rook",)}),
        ("wound ganger 1 5", "wound", {"who": "ganger 1", "boxes": "5"}),
        ("check rook first aid vs 15", "check", {"who": "rook", "skill": "first aid", "tn": "15"}),
        ("set rook sp left arm 3", "set", {"who": "rook", "field": "sp left arm", "value": "3"}),
        ('damage rook 9 at="left arm"', "damage", {"who": "rook", "amount": "9", "at": "left arm"}),
        ('init rook=19 "ganger 1"=3 ganger 2=4', "init", {"totals": ("rook=19", "ganger 1=3", "ganger 2=4")}),
        ("note he said \"don't & x=1 @home", "note", {"text": "he said \"don't & x=1 @home"}),
        ("act rook ducks & runs", "act", {"who": "rook", "text": "ducks & runs"}),
        ("add Big Thug ref=7 count=2", "add", {"template": "Big Thug", "numbers": ("ref=7",), "count": "2"}),
    ],
)
def test_lines_are_read_as_people_type_them(table, line, verb, args):
    action = parse(table.encounter, line)
    assert (action.verb, action.args) == (verb, args)


def test_real_dice_ride_along(table):
    action = parse(table.encounter, "attack rook g1 @attack=6,3,x @dam==11 @damage=2,2")
    assert action.faces == {"attack": (6, 3, "x"), "damage": ("=11", 2, 2)}


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("atack rook g1", "Did you mean attack?"),
        ("attack rok g1", "Did you mean Rook?"),
        ("wound gang 1", "could be Ganger 1 or Ganger 2"),
        ("attack rook g1 bulets=3", "Did you mean bullets="),
        ("attack rook g1 pool=3", "belongs to Diceless Shadowrun"),
        ("cast rook g1", "belongs to Diceless Shadowrun"),
        ("attack rook g1 @attack=7,1", "A d6 cannot show 7"),
        ("attack rook g1 @attack=0,1", "No die can show 0"),
        ("attack rook g1 bullets=1001", "1 to 1000"),
        ("attack rook g1 mod=1 mod=2", "given twice"),
        ('attack rook "g1', "never closed"),
        ("attack rook", "needs TARGETS"),
        ("wound rook 3 4", "one word too many"),
        ("", "empty"),
    ],
)
def test_a_refusal_names_the_cause(table, line, says):
    with pytest.raises(Refusal) as refusal:
        table.do(line)
    assert says in str(refusal.value)


@pytest.mark.parametrize(
    ("line", "finished"),
    [
        ("att", ["attack "]),
        ("attack r", ["attack Rook "]),
        ('attack rook "ganger ', ['attack rook "Ganger 1" ', 'attack rook "Ganger 2" ']),
        ("attack rook g1 we", ["attack rook g1 weapon="]),
        ("attack rook g1 weapon=p", ["attack rook g1 weapon=Pistol ", "attack rook g1 weapon=Punch "]),
        ("attack rook g1 @at", ["attack rook g1 @attack="]),
        ("add sn", ["add Sniper "]),
        ("aim rook & rel", ["aim rook & reload "]),
    ],
)
def test_completion(table, line, finished):
    assert completions(table.encounter, line, verbs_of("cyberpunk"), table.library) == finished


@pytest.mark.parametrize("command", ["remove #A", "hide #A", "set #A notes x"])
def test_a_letter_never_means_a_system_whose_name_starts_with_it(table, command):
    table.do("system Annex int=9")
    assert "Rook" in table.do(command)


def test_again_keeps_the_defense(table):
    assert "unaware" in table.do("attack rook g1 defense=unaware cover=50 @attack=2,1", "again @attack=2,1")


def test_a_reserve_is_no_target(table):
    with pytest.raises(Refusal, match="still in reserve"):
        table.do("add sniper reserve=yes", "attack rook sniper")


def test_a_trace_is_lost_when_only_the_systems_own_decker_stays(table):
    table.do("system Annex int=9", "add sysop", "jack-in sysop annex", "jack-in rook annex", "set annex trace 2")
    assert "The trace is lost" in table.do("jack-out rook")


def test_a_mistyped_skill_of_a_mook_gets_a_suggestion(table):
    with pytest.raises(Refusal, match="Did you mean handgun"):
        table.do("add Thug ref=7 body=6 handgn=3")
