import pytest

from firefight.app.screen.players import Watch
from firefight.app.session import starting
from firefight.saves.store.fight import Fight
from support.fights import GUT_SHOT, INIT, play, start
from support.screen import showing


def watching(fight, size=(80, 24)):
    return showing(lambda stack: Watch(stack, Fight.open(fight.path, read_only=True)), size)


async def test_it_follows_the_fight_undo_included_and_never_writes(tmp_path):
    with start(tmp_path, INIT) as fight:
        async with watching(fight) as screen:
            assert "Rook is up next: Ganger 1" in screen
            play(fight, GUT_SHOT, "wound rook 2")
            await screen.poll()
            for part in ("Ganger 1 hurt", "Rook hits Ganger 1", "██··"):
                assert part in screen
            play(fight, "undo", "undo")
            written = {path: path.read_bytes() for path in tmp_path.iterdir()}
            await screen.poll()
            await screen.type("nua")
            assert "Ganger 1 unhurt" in screen
            assert "hits" not in screen
        assert {path: path.read_bytes() for path in tmp_path.iterdir()} == written


async def test_the_gm_reveals_and_hides(tmp_path):
    with start(tmp_path, INIT, "hide g2", "set annex tally 1") as fight:
        async with watching(fight, (120, 40)) as screen:
            secrets = ("Ganger 2", "tally 1", "The lights flicker")
            assert not [secret for secret in secrets if secret in screen]
            play(fight, "reveal g2", "reveal annex", "reveal annex 1")
            await screen.poll()
            assert all(secret in screen for secret in secrets)
            play(fight, "set annex events.2.text Sirens", "reveal annex 2", "set annex tally 2", "hide annex 2")
            await screen.poll()
            assert "Sirens" not in screen


@pytest.mark.parametrize("game", ["cyberpunk", "shadowrun"])
async def test_changing_secrets_changes_nothing_on_the_screen(game):
    with starting.demo(game) as fight:
        foe = next(who for who in fight.encounter.combatants if not who.crew and not who.secret)
        async with watching(fight, (160, 50)) as screen:
            before = screen.text
            play(
                fight,
                f"set #{foe.id} body 17",
                "note a trap",
                f"set {fight.encounter.systems[0].id} stance active",
                "roll 3d6",
            )
            play(fight, f"hide #{foe.id}", "undo")
            await screen.poll()
            assert screen.fight.place == fight.place
            assert screen.text == before
