"""Amendments that wait, and what may happen meanwhile."""

import pytest

from firefight.app.session import commands
from firefight.app.session.amending import Amendment, read_amendment
from firefight.app.session.session import Session
from firefight.rules import Refusal
from firefight.saves.store.progress import finished
from support.fights import INIT, OFFICE, named, play, start


def worked_out(fight, text):
    return finished(Session(fight).attempt_amendment(read_amendment(fight, text)))


def test_an_amendment_is_refused_if_the_fight_went_on_before_it_was_confirmed(tmp_path):
    with start(tmp_path, "wound rook 3") as fight:
        amendment = worked_out(fight, "1 wound rook 1")
        play(fight, "stun rook 2")
        with pytest.raises(Refusal, match="changed meanwhile"):
            finished(amendment.commit(fight))
        assert named(fight.encounter, "Rook").stun == 2


def test_an_amendment_is_refused_if_the_file_is_edited_while_it_is_written_down(tmp_path):
    with start(tmp_path, "wound rook 3") as fight:
        work = worked_out(fight, "1 wound rook 1").commit(fight)
        next(work)
        fight.path.write_text(fight.path.read_text().replace("ref = 9", "ref = 4"))
        with pytest.raises(Refusal, match="changed meanwhile"):
            finished(work)
        rook = named(fight.encounter, "Rook")
        assert (rook.wounds, rook.stats["ref"]) == (3, 4)


def test_an_amendment_keeps_every_answer_across_questions_and_steps(tmp_path):
    misses = [f"attack rook g{n} mod=-20 @attack=6,4" for n in (1, 2)]
    with start(tmp_path, INIT, "set fight dice table", *misses) as fight:
        session, asked = Session(fight), []
        amendment = Amendment(3, {3: "mod=0", 4: "mod=0"})
        while not (worked_out := finished(session.attempt_amendment(amendment))):
            pending = session.pending
            assert (pending.step, pending.questions) not in asked
            asked.append((pending.step, pending.questions))
            amendment = pending.answered([q.answer((4,) * len(q.sides)) for q in pending.questions])
        assert [step for step, _ in asked] == [3, 3, 4, 4]
        assert [named(worked_out.summary.encounter, f"Ganger {n}").wounds for n in (1, 2)] == [5, 5]


def test_a_reroll_keeps_the_choices_that_were_made(tmp_path):
    with start(tmp_path, "init sam=12 kid=8", text=OFFICE) as fight:
        session = Session(fight)
        session.attempt(commands.parse(fight.encounter, "check sam firearms vs 9"))
        [offer] = session.pending.questions
        session.attempt(session.pending.answered([offer.answer(choice="roll")]), ask=False)
        play(fight, "reroll")
        rerolled = next(step for step in fight.story() if step.follows is None)
        assert any(answer.dice == "8d6" for answer in rerolled.answers)


def test_undo_with_a_number_is_refused_and_takes_nothing_back(tmp_path):
    with start(tmp_path, "wound rook 1", "wound rook 2") as fight:
        with pytest.raises(Refusal, match="no more words"):
            play(fight, "undo 2")
        assert fight.place.step == 2
