"""Marking the steps that a handout prints."""

from tests.gui.driving import lesson_of, online, press, until


def test_the_tick_marks_the_step_on_stage_and_follows_the_playhead(lecturer):
    she = lecturer(lesson_of(online("One", (50, 10, 0), (90, 30, 1))).scenes[0])
    session = she.window.session
    she.press("F3")
    press("Esc")
    tick, vote = she.field("Print this step"), session.show.slides.step_named("vote", 2)
    session.playback.seek(vote)
    she.push(tick)
    assert [(mark.step, mark.round) for mark in she.scene.handout] == [("vote", 2)]
    assert session.playback.index == vote
    session.playback.seek(1)
    until(lambda: not tick.isChecked())
    session.playback.seek(vote)
    until(tick.isChecked)
    she.push(tick)
    assert she.scene.handout == ()
    press("Ctrl+Z")
    until(tick.isChecked)
    she.push(she.field("Clear the steps to print"))
    assert she.scene.handout == ()
