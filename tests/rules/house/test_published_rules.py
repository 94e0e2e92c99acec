"""House rules that referees have published, each played with the same dice without it and with it."""

import tomllib
from typing import NamedTuple

import pytest

from support.playtest import Playtest

BOOK, ON_2D6, SHADOWRUN = "cyberpunk-2020", "cyberpunk", "shadowrun"
ROOK = {
    "name": "Rook",
    "side": "crew",
    "stats": {"ref": 8, "body": 6, "cool": 6, "luck": 4, "ma": 6},
    "skills": {"handgun": 5, "rifle": 4, "smg": 2, "brawling": 5, "melee": 5},
    "weapons": [
        {"name": "Pistol", "damage": "2d6+1", "skill": "handgun", "shots": 12},
        {"name": "Rifle", "damage": "5d6", "skill": "rifle", "shots": 30, "rof": 30},
        {"name": "Magnum", "damage": "3d6", "skill": "handgun", "shots": 6, "ammo": "ap"},
        {"name": "Club", "damage": "2d6", "skill": "melee"},
        {"name": "Fist", "damage": "1d6", "skill": "brawling"},
    ],
}
MOOK = {"name": "Mook", "stats": {"ref": 6, "body": 6, "cool": 5}, "armor": [{"name": "Vest", "sp": 4}]}
ATTRIBUTES = {"body": 5, "quickness": 4, "strength": 4, "intelligence": 4, "willpower": 4}
SAM = {
    "name": "Rook",
    "side": "crew",
    "stats": ATTRIBUTES,
    "skills": {"firearms": 6, "throwing_weapons": 5, "computer": 6},
    "weapons": [
        {"name": "Pistol", "damage": "9M", "shots": 15, "clips": {"standard": 1}, "numbers": {"staging": 3}},
        {"name": "Grenade", "damage": "10M (-1/m)", "skill": "throwing_weapons", "shots": 2},
    ],
    "deck": {"mpcp": 6},
}
KID = {"name": "Mook", "stats": ATTRIBUTES, "armor": [{"name": "Jacket", "ballistic": 5, "impact": 3}]}
VAULT = {"name": "Vault", "color": "orange", "security": 4, "access": 9}


class Case(NamedTuple):
    rules: str
    settings: str
    commands: str
    reading: object
    usual: object
    changed: object
    rook: object = ()
    mook: object = ()
    base: object = ()


def wounds(table):
    return table["Mook"].wounds


def boxes(table):
    return table["Mook"].wounds, table["Mook"].stun


def is_hit(table):
    return table["Mook"].wounds > 0


def lost(table):
    return [*table["Mook"].lost_limbs]


def conditions(table):
    return [effect.name for effect in table["Mook"].conditions]


def sp(table):
    return table.shown("Mook")["sp"]["body"]


def pool(table):
    return table.shown("Mook")["pool"]


def says(text):
    return lambda table: text in table.log


def shot(location, damage, more=""):
    return f"attack rook mook range=close {more} @attack=5 @location={location} @damage={damage} @stun=1 @death=1"


def blow(weapon, attack, defense, damage):
    dice = f"@attack={attack} @defense={defense} @location=2 @damage={damage} @stun=1"
    return f"attack rook mook weapon={weapon} {dice}"


def staged(attack, resist):
    return f"attack rook mook @attack=={attack} @resist=={resist}"


def formulas(**steps):
    return "[formulas]\n" + "".join(f'{step} = "{text}"\n' for step, text in steps.items())


def armor(*pieces):
    return {"armor": [{"name": f"Layer {number}", **piece} for number, piece in enumerate(pieces)]}


INIT = "init rook=20 mook=10"
ROLLED = {"tests": "dice"}
EXTREMITIES = """
locations = { dice = "1d10", rows = [{ on = "1-8", at = "body" }, { on = "9-10", table = "extremity" }] }
[tables.extremity]
dice = "1d6"
rows = [
  { on = "1-2", at = "right arm", name = "hand", effect = { name = "useless hand", rolls = { attack = -3 } } },
  { on = "3-4", at = "right leg", name = "foot", effect = { name = "lame", forbids = ["move"] } },
  { on = "5", at = "head", name = "skull graze", stun_only = true, save = "stun" },
  { on = "6", at = "body", name = "groin", stun_only = true, save = "stun", save_modifier = -5 },
]"""
TWO_D6_LOCATIONS = """
[locations]
dice = "2d6"
rows = [
  { on = "2-3", at = "body", name = "abdomen" }, { on = "4", at = "left leg" }, { on = "5", at = "left arm" },
  { on = "6-8", at = "body", name = "chest" }, { on = "9", at = "right leg" }, { on = "10", at = "right arm" },
  { on = "11-12", at = "head", damage = 2 },
]"""
LIMB_SAVE = """
maim_at = 16
triggers = [
  { on = "wound", when = "is_limb and (wounds >= 8 or 'shattered' in conditions)", unless = "body", does = "maim" },
  { on = "wound", when = "is_limb and wounds >= 8", effect = { name = "shattered" } },
]"""
DISABLED = """
maim_at = 13
triggers = [{ on = "wound", when = "is_limb and 8 < wounds <= 12", effect = { name = "disabled" }, save = "death" }]"""
FROZEN = """
[[triggers]]
on = "fight"
when = "not is_crew"
unless = "cool"
effect = { name = "frozen", forbids = ["act"], turns = 1 }"""
MALFUNCTION = """
formulas = { jam = "1 if 'flawless' in weapon_tags else usual" }
fumbles = { dice = "1d10", rows = [{ on = "1-5", does = "reliability" }, { on = "6-10" }] }"""
BLUNT = "is_melee and not is_edged"
FISTS = "skill == 'brawling' and not is_stunned"
READY = "'dodging' in conditions or 'parrying' in conditions"
HEAVY = "(3 if 'full' in armor_tags else 1 if 'partial' in armor_tags else 0)"

CASES = {
    "every gun rolls one d10 and a bonus": Case(
        BOOK,
        formulas(
            damage_dice="usual if is_melee else 1",
            damage_sides="usual if is_melee else 10",
            damage="usual if is_melee else usual + (dice - 1) * (7 if sides == 10 else 3)",
        ),
        shot(2, "4,4,4,4,4", "weapon=rifle bullets=1"), wounds, 20 - 4 - 2, 4 + 12 - 4 - 2,
    ),
    "limbs halve damage": Case(
        BOOK, formulas(wounds="max(1, through // 2 - btm) if is_limb and through > 0 else usual"),
        shot(5, "4,4"), wounds, 9 - 2, 4 - 2,
    ),
    "a limb is lost at 10": Case(BOOK, "maim_at = 10", shot(5, "5,5"), lost, ["right arm"], []),
    "BTM leaves at least 2": Case(
        BOOK, formulas(wounds="max(2, usual) if through > 0 else usual"), shot(2, "2,2"), wounds, 1, 2
    ),
    "a called shot is at -8": Case(
        BOOK, "modifiers = { called = -8 }", "attack rook mook range=close called=head @attack=7 @damage=1,1 @stun=1",
        is_hit, True, False,
    ),
    "a limb gets a save": Case(BOOK, LIMB_SAVE, shot(5, "5,4", "@roll=9"), lost, [], ["right arm"]),
    "any hit wears armor": Case(BOOK, formulas(armor_wear="damage >= 1"), shot(2, "1,1"), sp, 4, 3),
    "only levels are tracked": Case(BOOK, formulas(wounds="4 * ceil(usual / 4)"), shot(2, "5,5"), wounds, 5, 8),
    "automatic fire uses one skill": Case(
        BOOK,
        formulas(roll="usual - skill_level + (smg if bullets > 1 else handgun if skill == 'smg' else skill_level)"),
        "attack rook mook weapon=rifle bullets=3 range=medium @attack=5 @hits=1 @location=2 @damage=2,2,2,2,2",
        is_hit, True, False,
    ),
    "aiming and running take two actions": Case(
        BOOK, formulas(actions="2 if action == 'aim' or (action == 'move' and metres > ma) else usual"),
        f"{INIT}; aim rook; {shot(2, '4,4')}", is_hit, True, False,
    ),
    "armor has two thirds of its SP": Case(
        BOOK, formulas(armor="round(usual * 2 / 3)"), shot(2, "6,6"), wounds, 0, 13 - 9 - 2, mook=armor({"sp": 14})
    ),
    "layers add less": Case(
        BOOK, 'layer_bonus = { "0-6" = 3, "7-14" = 2, "15-26" = 1, "27+" = 0 }', "", sp, 19, 17,
        mook=armor({"sp": 10}, {"sp": 14}),
    ),
    "half damage at extreme range": Case(
        BOOK, formulas(damage="usual // 2 if range == 'extreme' else usual"),
        "attack rook mook range=extreme @attack=10,9 @location=5 @damage=4,5 @stun=1", wounds, 10 - 2, 5 - 2,
    ),
    "the startled freeze": Case(BOOK, FROZEN, f"{INIT} @roll=6", conditions, [], ["frozen"]),
    "Luck refills in every scene": Case(
        BOOK, 'triggers = [{ on = "fight", recover = "luck" }]', f"check rook ref vs 10 luck=3; {INIT}",
        lambda table: table.shown("Rook")["luck"], 1, 4,
    ),
    "every layer costs EV": Case(
        BOOK, formulas(encumbrance="usual + (layers > 1)"), "", lambda table: table["Mook"].present_stat("ref"), 5, 4,
        mook=armor({"sp": 10}, {"sp": 14}),
    ),
    "location on 2d6": Case(BOOK, TWO_D6_LOCATIONS, shot("6,5", "2,2"), wounds, 5 - 2, 2 * (5 - 2)),
    "the torso bleeds": Case(
        BOOK, """triggers = [{ on = "wound", when = "location == 'body' and wounds >= 9", effect = "bleeding" }]""",
        f"{shot(2, '3,3,3,3,3', 'weapon=rifle bullets=1')}; {INIT}; init mook=20 rook=10", wounds, 9, 10,
    ),
    "extremities have a table": Case(BOOK, EXTREMITIES, shot("9,5", "2,2"), boxes, (3, 0), (0, 3)),
    "melee needs only 10": Case(
        BOOK, formulas(defends=READY, roll=f"10 if kind == 'defense' and not ({READY}) else usual"),
        blow("club", 2, 9, "5,5"), is_hit, False, True,
    ),
    "fists only stun": Case(
        BOOK,
        "stun_box_minutes = 60\n"
        + formulas(wounds=f"0 if {FISTS} else usual", stun=f"usual_wounds if {FISTS} else usual"),
        f"{blow('fist', 9, 2, 6)}; downtime 2h", boxes, (4, 0), (0, 2), mook={"armor": [], "side": "crew"},
    ),
    "the quick dodge better": Case(
        BOOK,
        formulas(
            roll="usual - min(3, (target_ref - 9) // 2) "
            "if kind == 'attack' and is_melee and 'dodging' in target_conditions and target_ref > 10 else usual"
        ),
        f"init mook=20 rook=10; dodge mook; next; {blow('club', 9, 2, '5,5')}", is_hit, True, False,
        mook={"stats": {"ref": 13, "body": 6}},
    ),
    "a fumble is confirmed, and then tests the gun": Case(
        BOOK, MALFUNCTION, "attack rook mook range=close @attack=1 @fumble=3,2",
        lambda table: table["Rook"].weapons[0].jammed, False, True,
    ),
    "an action for every 15": Case(
        ON_2D6, "phase_step = 15", "init rook=31 mook=5",
        lambda table: [turn["phase"] for turn in table.json["timeline"]], [31, 21, 11, 5, 1], [31, 16, 5, 1],
    ),
    "sprinting is at -8": Case(
        BOOK, formulas(roll="usual - 5 if moved > 2 * ma and skill != 'athletics' else usual"),
        f"place rook 0; place mook 20; {INIT}; move rook 15; "
        "attack rook mook range=close @attack=9 @location=2 @damage=4,4 @stun=1",
        is_hit, True, False,
    ),
    "Luck stops a fumble": Case(
        BOOK, formulas(fumble="usual and not luck_spent"),
        "attack rook mook range=close luck=1 @attack=1 @fumble=1 @location=2 @damage=4,4 @stun=1", is_hit, False, True,
    ),
    "armor does not wear": Case(BOOK, "ablation = false", shot(2, "4,4"), sp, 3, 4),
    "a weak AP hit does 1": Case(
        BOOK, formulas(wounds="1 if ammo == 'ap' and 0 < damage - armor <= 7 else usual"),
        shot(1, "2,2,3", "weapon=magnum"), wounds, 2, 1,
    ),
    "a blunt blow is half stun": Case(
        BOOK,
        formulas(
            armor=f"usual // 2 if {BLUNT} else usual",
            wounds=f"max(0, damage // 2 - armor) if {BLUNT} else usual",
            stun=f"max(0, min(through, ceil(damage / 2))) if {BLUNT} else usual",
        ),
        blow("club", 9, 2, "5,5"), boxes, (10 - 4 - 2, 0), (5 - 2, 5),
    ),
    "head hits are not doubled": Case(
        BOOK, formulas(wounds="usual // 2 if location == 'head' else usual"), shot(1, "2,2"), wounds, 6, 3
    ),
    "a limb is disabled before it is lost": Case(
        BOOK, DISABLED, shot(5, "5,5"), lambda table: (lost(table), conditions(table)),
        (["right arm"], []), ([], ["disabled"]),
    ),
    "a high die scores more": Case(
        SHADOWRUN, formulas(die="1 + (value - tn) // 6 if value >= tn else 0"),
        "attack rook mook @attack=6,6,1,1,1,1,5,5 @resist=1,1,1,1,2", wounds, 6, 10, base=ROLLED,
    ),
    "pools fill on each action": Case(
        SHADOWRUN, 'pools_refill = "phase"', "init mook=21 rook=15; next; attack rook mook resist_pool=4; next",
        pool, 2, 6, base={"pools_refill": "round"},
    ),
    "the surprised have no pool": Case(
        SHADOWRUN, formulas(pool="0 if 'surprised' in conditions else usual"), "surprise mook", pool, 6, 0
    ),
    "weapons have a staging number": Case(
        SHADOWRUN,
        "numbers = { staging = 2 }\n"
        + formulas(level="base + successes // (1 if weapon == 'unarmed' else 2) - resisted // weapon_staging"),
        staged(1, 5), wounds, 0, 1, base=ROLLED,
    ),
    "armor adds dice and a success": Case(
        SHADOWRUN,
        formulas(
            roll="usual + armor if kind == 'resist' else usual",
            successes="usual + 1 + ('heavy' in armor_tags) if kind == 'resist' and armor else usual",
        ),
        "attack rook mook resist_pool=0 @attack==2 @resist=1,1,1,1,2,5,5,5,2,2", wounds, 6, 1, base=ROLLED,
    ),
    "Stun clears in 10 minutes": Case(
        SHADOWRUN, "stun_box_minutes = 10", "stun mook 3; downtime 30m", boxes, (0, 2), (0, 0), mook={"side": "crew"}
    ),
    "a grenade has rings": Case(
        SHADOWRUN,
        formulas(
            power="full_power - 2 * max(0, (metres - 1) // 2) if attack == 'blast' else usual",
            level="usual + (metres == 0) - max(0, (metres - 1) // 2) if attack == 'blast' else usual",
        ),
        "blast rook mook @attack==1 @resist==1", wounds, 3, 6, base=ROLLED | {"scatter": False},
    ),
    "staging past Deadly overflows": Case(
        SHADOWRUN, formulas(wounds="usual + max(0, base + net // 2 - 4) if usual else 0"), staged(6, 0), wounds, 10, 11,
        base=ROLLED,
    ),
    "heavy armor trades Quickness for Body": Case(
        SHADOWRUN,
        formulas(
            stat=f"usual - {HEAVY} if stat == 'quickness' else usual",
            roll=f"usual + {HEAVY} if kind == 'resist' else usual",
        ),
        "attack rook mook resist_pool=0 @attack==2 @resist=1,1,1,1,2,5,5,5",
        lambda table: (wounds(table), table["Mook"].boosted("quickness")), (6, 4), (3, 1),
        mook=armor({"ballistic": 4, "tags": ["full"]}), base=ROLLED,
    ),
    "plain ammunition is unlimited": Case(
        SHADOWRUN, 'unlimited_ammunition = ["standard", "gel"]', "set rook weapons pistol loaded 0; reload rook",
        lambda table: table.shown("Rook")["weapons"][0]["clips"]["standard"], 0, 1,
    ),
    "armor costs pool dice": Case(
        SHADOWRUN, formulas(pool="usual - max(0, ballistic + impact - 2 * quickness) // 2"), "", pool, 6, 4,
        mook=armor({"ballistic": 7, "impact": 5}),
    ),
    "a host's color is the target number": Case(
        SHADOWRUN,
        formulas(target_number="usual if kind != 'hack' else 5 if color == 'red' else 4 if color == 'orange' else 3"),
        "hack rook vault @hack=4,4,4,5,5,5 @system=1,1,1,2", says("SUCCESS"), False, True, base=ROLLED,
    ),
    "layered armor adds half": Case(
        SHADOWRUN, formulas(layers="better + ceil(lesser / 2)"), "",
        lambda table: (table["Mook"].ballistic, table["Mook"].impact), (5, 3), (7, 5),
        mook=armor({"ballistic": 5, "impact": 3}, {"ballistic": 4, "impact": 3}),
    ),
    "wound modifiers are 1 lower": Case(
        SHADOWRUN, "wound_modifiers = [0, 1, 2]", "wound rook 1; attack rook mook @attack=4,4,1,1,1,1 @resist==0",
        is_hit, False, True, base=ROLLED,
    ),
    "a reaction enhancer counts double": Case(
        SHADOWRUN, "numbers = { enhancer = 0 }\n" + formulas(initiative="usual + enhancer"), "init mook=1 @init=3",
        lambda table: table.json["timeline"][0]["phase"], 7, 9, rook={"numbers": {"enhancer": 2}},
    ),
    "pools fill once a round": Case(
        SHADOWRUN, 'pools_refill = "round"', "init mook=21 rook=15; next; attack rook mook resist_pool=4; next",
        pool, 6, 2,
    ),
}  # fmt: skip


def played(case, settings):
    rook, mook, systems = (SAM, KID, [VAULT]) if case.rules == SHADOWRUN else (ROOK, MOOK, [])
    own = dict(case.base) | settings
    table = Playtest(case.rules, rook | dict(case.rook), mook | dict(case.mook), systems=systems, **own)
    table.log = "\n".join(table.do(command) for command in case.commands.split(";") if command)
    return table


@pytest.mark.parametrize("name", CASES)
def test_a_published_house_rule_changes_the_result(name):
    case = CASES[name]
    without, under = played(case, {}), played(case, tomllib.loads(case.settings))
    assert case.usual != case.changed
    assert (case.reading(without), case.reading(under)) == (case.usual, case.changed), f"{without.log}\n{under.log}"
