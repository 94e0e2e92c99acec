"""Two evenings from the start screen, by keys alone and with no command bar."""

from firefight.app.screen.gm import start_view
from support.screen import showing

CREW = """\
Rook (INT 6, REF 9, TECH 4, BODY 8)
Skills: SMG 6, Dodge 4, Combat Sense 4
Gear: Armored jacket(SP18), Stutter(SMG 0 J E 3d6 30 20 ST 150m)
Mako (INT 5, REF 8, BODY 10)
Skills: Rifle 6
Gear: Armored jacket(SP18), Long gun(RIF 0 N E 5d6 30 2 VR 400m)
Stitch (INT 8, REF 7, TECH 9, BODY 6)
Skills: Handgun 5, First Aid 6
Gear: Sidearm(P 0 J E 3d6 12 2 VR 50m)
"""


def opponents(screen):
    return [who for who in screen.fight.encounter.combatants if not (who.crew or who.ice or who.reserve)]


async def fight_to_the_last_body(screen):
    """The crew attacks whoever the form offers, and reloads when it must. The opponents keep their heads down."""
    for _ in range(300):
        standing = [who for who in opponents(screen) if not who.down]
        if not standing:
            return
        acting = screen.fight.encounter.combatant(screen.fight.encounter.acting)
        if acting.crew and not acting.down and acting.weapons:
            gun = acting.weapon()
            keys = (
                "U"
                if getattr(gun, "jammed", False)
                else "R"
                if gun.shots_left == 0
                else f"a{standing[0].letter.lower()}"
            )
            await screen.type(f"{keys}<enter>")
            await answer_prompts(screen)
        await screen.type("n")
        await answer_prompts(screen)
    raise AssertionError(screen)


async def answer_prompts(screen):
    while "Esc cancel" in screen:
        await screen.type("r" if "app rolls the rest" in screen else "<enter>")


async def test_a_cyberpunk_evening():
    async with showing(start_view) as screen:
        await screen.type("<enter>")
        await screen.paste(CREW)
        await screen.type("cenew crew<enter>Vex<enter>ref 6, body 5, int 9<enter>interface 4<enter><ctrl+s>")
        await screen.type("+ganger<enter>6<enter>+boss<enter><enter>+guard<enter>2r<enter>Yoffice<enter>")
        await screen.type(",<enter><ctrl+s>")
        await screen.type("n0<enter>5<enter>3<enter>9<enter>")
        assert "▶ Rook" in screen

        await screen.type("ae<enter>64<enter>=10<enter>")
        assert screen["Ganger 1"].wounds == 4
        for faces in ("15", "16", "14"):  # the decker slips three times
            await screen.type(f"<escape><down><down><down>h1<enter>{faces}<enter>")
            await answer_prompts(screen)
        assert "Security is sent up" in screen
        assert not screen["Guard 1"].reserve
        assert screen["Watchdog"].turns

        await screen.type("M<up><up><up><enter>c15<enter>")  # the ganger was behind a car all along
        assert "Ganger 1 wounds: 4 to 0" in screen
        await screen.type("<enter>wa6<enter>q")
        before = screen.fight.encounter

    async with showing(start_view) as screen:
        await screen.type("<enter>")
        assert screen.fight.encounter == before
        await fight_to_the_last_body(screen)
        assert "Every opponent is down" not in screen  # the Watchdog still hunts the decker
        spent = screen["Rook"].weapons[0].shots_left
        await screen.type("Qc<enter>booster<enter>3<enter>n")
        assert "initiative: 1d10" in screen
        assert (screen["Rook"].wounds, screen["Rook"].weapons[0].shots_left) == (6, spent)
        assert len(screen.fight.encounter.combatants) == 7


async def test_a_diceless_shadowrun_evening():
    async with showing(start_view, (120, 40)) as screen:
        await screen.type("eeeee<enter>")
        assert "Night extraction" in screen
        await screen.type("i#A=30 #B=25 #C=22<enter>ad4")
        assert "Deadly" in screen
        await screen.type("<enter>n")
        assert screen["Guard 1"].out

        await screen.type("Se3<enter>")
        await answer_prompts(screen)
        assert screen["Guard 2"].wounds
        await screen.type("n")
        while not any(who.ice for who in screen.fight.encounter.combatants):
            await screen.type("h1<enter>")
            await answer_prompts(screen)
        assert "!! Freight host at 4" in screen

        await screen.type("J<enter>")
        await answer_prompts(screen)
        await fight_to_the_last_body(screen)
        assert "still in reserve" in screen
        await screen.type("Qca<enter>")
        assert [(who.name, who.wounds) for who in screen.fight.encounter.combatants] == [
            ("Sable", 0),
            ("Wren", 0),
            ("Glitch", 0),
        ]
