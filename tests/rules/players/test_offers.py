"""What a phone offers in particular fights, and what it must not give away."""

import pytest
from attrs import evolve

from firefight.app.session.commands import parse
from firefight.rules import Refusal, resolve
from firefight.rules.engine.prefill import draft_of, drafted_action, prefilled
from firefight.rules.engine.questions import Unanswered
from firefight.rules.engine.resolve import verbs_of
from firefight.rules.fight.roster import find_combatant
from firefight.rules.players.known import as_known_to
from firefight.rules.players.offers import offers, proposed
from firefight.rules.players.questions import players_question
from firefight.rules.players.view import own_console, own_sheet, players_view
from firefight.saves.library import Library
from firefight.saves.prep import prep_files


class Player:
    """One character of a demo, who is up after some commands."""

    def __init__(self, demo, name, *commands):
        self.encounter, self.name = evolve(prep_files.load(prep_files.example(demo)).encounter, seed=1), name
        self.gm(*commands, f"init {name}=60")

    def gm(self, *lines):
        library = Library(self.encounter.rules)
        for line in lines:
            self.outcome = resolve(self.encounter, parse(self.encounter, line), shelves=library)
            self.encounter = self.outcome.encounter

    def __getitem__(self, name):
        return find_combatant(self.encounter, name)

    @property
    def who(self):
        return self[self.name]

    @property
    def offers(self):
        return {offer.label: offer for offer in offers(self.encounter, self.who, self.who.name)}

    def blank(self, label, name):
        return next(blank for blank in self.offers[label].blanks if blank.name == name)

    def proposes(self, label, **filled):
        offer = self.offers[label]
        form = {blank.name: blank.usual for blank in offer.blanks} | filled
        return proposed(self.encounter, self.who, offer, {name: [str(word)] for name, word in form.items()})

    def does(self, label, **filled):
        action = self.proposes(label, **filled).action
        verb = verbs_of(self.encounter.rules)[action.verb]
        action = drafted_action(verb, prefilled(verb, draft_of(self.encounter, action.args)))
        self.encounter = resolve(self.encounter, action).encounter

    def is_asked(self, line):
        """Every question of a command that comes to this player, each answered as usual."""
        action, asked = parse(self.encounter, line), []
        while True:
            try:
                resolve(self.encounter, action, ask=True, seated={self.who.id})
                return asked
            except Unanswered as unanswered:
                (question,) = unanswered.questions
            if question.asked == self.who.id:
                asked.append(players_question(self.encounter, self.who, question))
            answer = question.answer() if question.sides else question.usual_answer()
            action = evolve(action, answers=(*action.answers, answer))

    @property
    def sheet(self):
        sections = own_sheet(self.encounter, self.who).sections
        return {title: {one.name: (one.amount, one.note) for one in figures} for title, figures in sections.items()}


@pytest.mark.parametrize(("demo", "name", "opponent"), [("heist", "vex", "brick"), ("warehouse", "null", "keeper")])
def test_a_player_knows_none_of_an_opponents_numbers_and_nothing_of_a_system(demo, name, opponent):
    player = Player(demo, name, f"wound {opponent} 1")
    known = as_known_to(player.encounter, player.who).encounter
    system = player.encounter.systems[0].name
    player.gm(f"wound {opponent} 1", f"set {opponent} body 11", f"set {opponent} notes spy", f"set {system} tally 1")
    assert as_known_to(player.encounter, player.who).encounter == known
    assert (find_combatant(known, opponent).armor, known.systems[0].ice) == ((), ())
    assert system not in repr(known)


def test_a_hack_goes_with_its_program_and_its_system_which_the_player_does_not_hear_named():
    glitch = Player("laboratory", "glitch")
    hack = glitch.proposes("Hack", task="open the shutter", program="spoof")
    assert hack.action.args.items() >= {"system": "Biolab", "program": "spoof"}.items()
    assert "Biolab" not in repr(glitch.offers) + hack.in_words()
    logoff = glitch.proposes("Log off").action
    assert resolve(glitch.encounter, logoff).action.args["program"] == "deception"


def test_a_crashed_program_and_a_hack_with_no_system_are_not_offered():
    glitch = Player("laboratory", "glitch", "set glitch matrix.crashed spoof")
    assert "spoof" not in glitch.blank("Hack", "program").options
    assert {"Hack", "Jack in"}.isdisjoint(Player("getaway", "patch", "remove clinic").offers)


def test_a_proposal_is_the_action_that_was_tried():
    rook = Player("heist", "rook")
    assert rook.proposes("Attack: SMG").action.args["weapon"] == "SMG"
    wren = Player("extraction", "wren")
    with pytest.raises(Refusal, match=r"Pool left besides the 6 for the other test\.$"):
        wren.proposes("Cast: Mind spike", **{"pool": 6, "drain-pool": 6})


def test_no_attack_starts_on_a_friend_and_no_healing_on_an_enemy():
    heron = Player("warehouse", "heron", "wound flint 3", "cast heron flint spell=knit", "wound keeper 1")
    assert heron.blank("Cast: Mind spike", "targets").usual == "Watchman 1"
    assert heron.blank("Cast: Knit", "targets").usual != "Keeper"
    alone = Player("tower", "rook")
    assert alone.blank("Attack: SMG", "targets").usual == ""
    assert next(iter(alone.offers)) == "Open Front door"


def test_an_item_is_used_on_oneself_and_first_aid_on_the_dying():
    sloe = Player("getaway", "sloe")
    assert sloe.blank("Use: Reflex booster", "target")[3::3] == (False, "Sloe")
    sloe.does("Use: Reflex booster", target="")
    assert sloe.who.conditions
    stitch = Player("tower", "stitch", "wound stitch 3", "set mako wounds 14")
    assert stitch.blank("First aid", "targets").options == ("Mako", "Stitch")
    assert stitch.blank("Stabilize", "targets").usual == "Mako"


def test_no_move_of_0_m_is_offered():
    rook = Player("tower", "rook", "place mako street 9")
    assert rook.blank("Move toward", "toward").options == ("Mako",)
    assert rook.blank("Move toward", "metres").numbers[0] == 1


def test_a_player_works_doors_and_devices_and_takes_stairs_to_a_zone_that_they_cannot_name():
    rook = Player("tower", "rook", "remove doorman", 'set "front door" state closed')
    rook.does("Open Front door")
    rook.does("Go to Lobby")
    rook.does("Close Front door")
    rook.does("Close Front door")
    rook.does("Work Lobby camera", state="off")
    assert [rook.encounter.device(name).now for name in ("Front door", "Lobby camera")] == ["locked", "off"]
    assert "Upstairs" not in repr(rook.offers)
    rook.does("Go to the far side of Stairs")
    assert rook.who.zone == "Upstairs"


def test_a_player_loots_gives_drops_picks_up_and_carries():
    rook = Player("tower", "rook", "place doorman street 1", "place crew street 0")
    assert "Take from Doorman" not in rook.offers
    rook.gm("set doorman dead yes")
    rook.does("Take from Doorman", thing="Taser")
    rook.does("Give", target="Vex", thing="Taser")
    rook.does("Give some: Grenade", target="Vex", count=1)
    assert [(one.name, one.shots_left) for one in rook["Vex"].weapons[1:]] == [("Taser", 10), ("Grenade", 1)]
    rook.does("Drop a weapon", weapon="SMG")
    assert "Attack: SMG" not in rook.offers
    rook.does("Pick up the SMG")
    rook.does("Carry, or take hostage", target="Mako")
    assert (rook.who.weapons[0].dropped, rook.who.carrying) == (False, rook["Mako"].id)
    rook.does("Put down")
    assert not rook.who.carrying


def test_a_reload_offers_the_clips_that_are_carried():
    mako = Player("tower", "mako", "set mako weapons.1.clips.ap 1", "set mako shots 2")
    assert mako.blank("Reload: Assault rifle", "ammo").options == ("ap",)
    mako.does("Reload: Assault rifle", ammo="ap")
    assert mako.who.weapons[0].ammo == "ap"
    assert mako.sheet["Weapons"]["Assault rifle 5d6"][1] == "ap, 1 part-used"


def test_a_player_drives_in_a_chase():
    axle = Player("getaway", "axle")
    axle.does("Drive")
    axle.does("Speed up")
    fast = axle["Sedan"].speed
    axle.gm("drive collector van anyway=yes", f"place van {axle['Sedan'].position - 5}", "set van speed 30")
    assert {"Pull a stunt", "Ram", "Maneuver", "Get out"} <= axle.offers.keys()
    assert axle.proposes("Ram", targets="Van").action.args["targets"] == ("Van",)
    axle.does("Brake")
    assert axle["Sedan"].speed < fast


def test_a_mage_sets_spell_defense_and_a_rigger_takes_a_drone():
    heron = Player("warehouse", "heron")
    heron.does("Spell defense", dice=2)
    assert heron.who.spell_defense == 2
    assert "Wasp" in Player("warehouse", "gimbal", "drive gimbal van anyway=yes").blank("Drive", "vehicle").options


def test_a_defender_hears_who_attacks_with_what_and_where_it_hit():
    rook = Player("tower", "rook", "place doorman street 5", "set fight dice players", "alert doorman")
    defend, *_, save = rook.is_asked("attack doorman rook mod=20 called=left-leg @damage=6,6 @attack=5,4")
    assert defend.happening == ("Doorman attacks Rook with the Pistol",)
    assert save.happening[1].startswith("Rook is hit in the left leg, for ")
    rook.gm("hide doorman")
    assert rook.is_asked("attack doorman rook")[0].happening == ("Someone unseen attacks Rook",)


def test_a_question_names_its_victim_its_scatter_die_and_its_attribute():
    rook = Player("heist", "rook", "set fight dice players")
    assert "Damage to Brick, without the +3" in [
        one.text for one in rook.is_asked("attack rook brick mod=20 @attack=5,4")
    ]
    sloe = Player("getaway", "sloe", "set fight dice players", "set fight roll_throws yes")
    scatter = [one.text for one in sloe.is_asked("blast sloe collector mod=-30") if "Scatter" in one.text]
    assert scatter == ["Scatter: which way", "Scatter: how many metres"]
    sable = Player("extraction", "sable", "set fight dice players", "set fight tests dice")
    resist = sable.is_asked('cast wren sable spell="mind spike" tn=2')[-1]
    assert resist.happening == ("Wren attacks Sable with Mind spike",)
    assert "(Willpower)" in resist.text


def test_letting_a_test_fail_is_not_the_answer_that_is_put_forward():
    (question,) = Player("laboratory", "glitch").is_asked("hack glitch biolab")
    assert (question.options[question.advised].split()[0], next(iter(question.options))) == ("roll", "none")


@pytest.mark.parametrize(("demo", "medic", "patient"), [("tower", "Stitch", "Rook"), ("laboratory", "Sable", "Wren")])
@pytest.mark.parametrize("works", [True, False])
def test_everyone_learns_whether_first_aid_worked(demo, medic, patient, works):
    player = Player(demo, medic, f"wound {patient} 2")
    easier = 20 if demo == "tower" else -20
    player.gm(f"first-aid {medic} {patient} mod={easier if works else -easier}" + " @check=3,4" * (demo == "tower"))
    told = [news.text for news in player.outcome.report.news]
    assert f"{medic} tends {patient}, and it {'works' if works else 'fails'}" in told


def test_a_sheet_has_causes_cover_distances_and_what_is_sustained():
    rook = Player("tower", "rook", "wound rook 5", "cover rook 10", "place mako street 9")
    assert rook.sheet["Stats"]["REF"] == ("7", "of 9, pain")
    assert rook.sheet["Distances"] == {"Stitch": ("0 m", ""), "Vex": ("0 m", ""), "Mako": ("9 m", "")}
    assert "cover" in " ".join(own_sheet(rook.encounter, rook.who).notes)
    heron = Player("warehouse", "heron", "wound flint 3", "cast heron flint spell=knit tn=2")
    cost, lasts = heron.sheet["Sustaining"]["Knit"]
    assert (cost, lasts.startswith("permanent in")) == ("TN +2", True)


def test_a_console_names_its_system_and_its_tally_only_once_they_are_revealed():
    glitch = Player(
        "laboratory", "glitch", "set glitch icon 2", "set glitch matrix.crashed spoof", "set biolab tally 1"
    )
    console = own_console(glitch.encounter, glitch.who, players_view(glitch.encounter))
    assert (console.system, console.tally, console.icon.wounds) == ("", None, 2)
    assert (console.troubles, [one.name for one in console.devices]) == (("spoof crashed",), ["Shutter"])
    glitch.gm("reveal biolab")
    assert own_console(glitch.encounter, glitch.who, players_view(glitch.encounter))[:2] == ("Biolab", 1)


def test_a_roll_that_is_left_to_the_app_is_finished_by_it():
    sable = Player("extraction", "sable", "set fight dice players", "set fight tests dice")
    action = parse(sable.encounter, "check sable firearms 12")
    with pytest.raises(Unanswered) as first:
        resolve(sable.encounter, action, ask=True)
    action = evolve(action, answers=(first.value.questions[0].answer(),), args={**action.args, "fallback": "none"})
    rolls = [resolve(evolve(sable.encounter, seed=seed), action, ask=True).action.answers for seed in range(10)]
    assert max(map(len, rolls)) > 1


def test_the_players_hear_of_a_healing_and_may_hasten_it():
    wren = Player("laboratory", "wren", "wound sable 10")
    heal = next(label for label, offer in wren.offers.items() if "hasten" in [blank.name for blank in offer.blanks])
    wren.gm(f'cast wren sable spell="{heal.removeprefix("Cast: ")}" tn=2')
    news = wren.outcome.report.news
    assert "Wren's spell heals Sable" in [one.text for one in news]
    assert "Wren brought Sable round" in [one.gist for one in news]


def test_once_it_is_over_a_mage_may_heal_out_of_turn_and_nothing_is_offered_twice():
    wren = Player("laboratory", "wren", "wound sable 3", "add ganger")
    beaten = (f"set {who.tag} dead yes" for who in wren.encounter.combatants if not who.crew)
    wren.gm(*beaten)
    found = offers(wren.encounter, wren.who, "Sable")
    spells = {spell.name: spell.kind for spell in wren.who.spells}
    kinds = {spells[offer.given["spell"]] for offer in found if offer.verb == "cast"}
    assert ("healing" in kinds, "combat" in kinds) == (True, False)
    assert len({offer.label for offer in found}) == len(found)


@pytest.mark.parametrize(("standing", "said"), [(0, "none"), (2, "usual")])
def test_an_empty_pool_says_whether_it_adds_any_dice(standing, said):
    wren = Player("extraction", "wren", f"set wren attack_pool {standing}", "set wren resist_pool 0")
    assert wren.blank("Cast: Mind spike", "pool").if_empty == said


def test_a_drones_attack_is_offered_its_riggers_karma():
    gimbal = Player("warehouse", "gimbal", "set gimbal karma 3", "drive gimbal wasp anyway=yes")
    (label,) = (label for label, offer in gimbal.offers.items() if (offer.who, offer.verb) == ("Wasp", "attack"))
    assert gimbal.blank(label, "karma").numbers == (0, 1, 2, 3)


def test_once_the_fight_is_over_a_healing_is_offered_the_whole_pool_out_of_turn():
    heron = Player("warehouse", "heron", "wound flint 4")
    heron.gm("check heron sorcery vs 4 pool=4", "set security dead yes", "set cinder dead yes", "set hound dead yes")
    (healing,) = (one for one in offers(heron.encounter, heron.who, None) if one.label == "Cast: Knit")
    assert max(next(blank for blank in healing.blanks if blank.name == "pool").numbers) == 4


def test_a_question_tells_what_has_just_happened_to_a_friend():
    rook = Player("tower", "rook", "place doorman street 5", "alert doorman", "set fight dice players")
    friend = next(who for who in rook.encounter.combatants if who.crew and who.name != "Rook")
    rook.gm(f"set '{friend.name}' body 1", f"place '{friend.name}' street 0", "place rook street 0")
    asked = rook.is_asked(f"blast doorman '{friend.name}' rook damage=30 only=yes")
    assert any(line.startswith(f"Just now, {friend.name}: ") for one in asked for line in one.happening)
