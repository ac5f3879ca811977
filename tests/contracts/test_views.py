"""Every view works with every class and learner, or refuses the combination by name."""

import csv
import html
import json
from itertools import product

import pytest

from engine import edits
from engine.edits.remedies import nearest_working
from engine.lesson import files, reports
from engine.lesson.schema import Lesson
from engine.lesson.views import VIEWS
from engine.model import LessonError
from gui.export.formats import FORMATS, export
from gui.export.options import Options
from gui.frames.parts import Formula
from gui.presenter.keys import WHAT_IF_KEYS
from gui.show.message import MessageShow
from gui.show.steps import Anchor
from gui.stage import typeset
from gui.state.tools.table import TOOLS
from gui.views.differences import differences
from gui.views.shows import controls_of, show_of, what_ifs_of
from tests.contracts.registered import DEFAULT_CLASSES, DEFAULT_LEARNERS, name_of, space_for
from tests.gui.export.readers import difference, last_picture, on_stage
from tests.gui.views.legibility import faults
from tests.gui.views.scenes import figures, points, scene

# Readers smooth edges each in their own way.
ALIKE = 24
SOME_DAYS = points((20, 30, 0), (80, 8, 1), (60, 33, 0))


def staged(view, spec, learner):
    """A scene with every step of the view, whose truth is in the class."""
    keys = {"steps": VIEWS[view].steps, "trials": 5, "learner": learner}
    keys["feedback"] = learner.feedbacks[0]
    if learner.is_played_live:
        keys["learner"] = learner.revised(predictions=[0, 1, 0, 0])
    elif VIEWS[view].runs:
        keys["race"] = {"learners": [learner, {"kind": "halving"}]}
    chosen = type(spec).default(spec.kind, scene().space.grid)
    plain = scene("erm", (4, 4), hypotheses=chosen, points=SOME_DAYS)
    plain = edits.change_space(plain, space_for(spec, (4, 4), plain.space))
    world = edits.default_world(plain)
    drawn = {"environment": {"kind": "world", "rounds": 4}, "sample": {"kind": "iid", "size": 6}}
    return plain.revised(view=view, world=world, **drawn, **keys)


def combinations():
    for view, spec in product(VIEWS, DEFAULT_CLASSES):
        for learner in DEFAULT_LEARNERS if VIEWS[view].runs else DEFAULT_LEARNERS[:1]:
            if not (learner.is_played_live and VIEWS[view].runs == "several"):
                yield pytest.param(view, spec, learner, id=f"{view}-{spec.kind}-{learner.kind}")


@pytest.mark.parametrize(("view", "spec", "learner"), list(combinations()))
def test_a_combination_plays_and_reports_or_is_refused_by_name(qapp, view, spec, learner):
    if spec.is_direct_fit and view != "erm" and VIEWS[view].has_plane:
        with pytest.raises(LessonError, match=f"“{spec.kind}” is a fit for ERM"):
            staged(view, spec, learner)
        return
    if spec.is_unrestricted and VIEWS[view].has_plane and not VIEWS[view].fits_sample:
        with pytest.raises(LessonError, match=f"{spec.title()} is a class for ERM"):
            staged(view, spec, learner)
        return
    chosen = staged(view, spec, learner)
    if view == "bandit" and chosen.hypotheses.size(chosen.space.grid) > 64:
        with pytest.raises(LessonError, match="from 2 to 64 arms") as refusal:
            show_of(chosen)
        chosen = MessageShow(chosen, "", refusal.value.remedy).slide(0).offer.change(chosen)
    if learner.needs_class not in (None, spec.kind):
        with pytest.raises(LessonError, match=f"{learner.name} .* {spec.title()}") as refusal:
            show_of(chosen)
        offer = MessageShow(chosen, "", refusal.value.remedy).slide(0).offer
        assert offer.change(chosen).hypotheses.kind == learner.needs_class
        return
    if view == "tree" and chosen.is_one_sided:
        with pytest.raises(LessonError, match="and not an adversary"):
            show_of(chosen)
        return
    saved = files.parse(files.serialise(Lesson(format=1, scenes=(chosen,)))).scenes[0]
    assert json.loads(json.dumps(reports.of_scene(saved).data))["view"] == view
    show = show_of(saved)
    for index in range(len(show.steps)):
        assert show.frame(index, 0.5).layers
        assert show.results_so_far(index).keys() == show.results(index).keys()
        if chosen.plays_rounds and learner.guarantee is None:
            assert "bound withdrawn" not in figures(show.frame(index))
    for frame in map(show.frame, {2 % len(show.steps), show.poster}):
        assert [fault for fault in faults(frame) if not fault.startswith("overlap")] == []
        assert not any(typeset.fault(formula.tex) for formula in frame.parts(Formula))


def one_scene_for_each():
    """Each class with the first learner, and each learner with a class that it can use."""
    by_kind = {spec.kind: spec for spec in DEFAULT_CLASSES}
    for spec in DEFAULT_CLASSES:
        view = "erm" if spec.is_unrestricted else "online"
        yield pytest.param(staged(view, spec, DEFAULT_LEARNERS[0]), id=spec.kind)
    for learner in DEFAULT_LEARNERS:
        spec = by_kind[learner.needs_class or "rectangles"]
        yield pytest.param(staged("online", spec, learner), id=learner.kind)


@pytest.mark.parametrize("chosen", list(one_scene_for_each()))
def test_every_export_holds_what_the_stage_shows(qapp, tmp_path, chosen):
    # In a smaller picture, the PDF's reader would widen the thinnest lines.
    size, show = (1280, 720), show_of(chosen)
    frame, lesson = show.frame(3), Lesson(format=1, scenes=(chosen,))
    expected = on_stage(frame, size)
    assert difference(on_stage(show.frame(1), size), expected) > ALIKE
    for suffix in FORMATS:
        path = tmp_path / f"out{suffix}"
        export(lesson, path, Options(size=size, fps=1, step=None if suffix == ".csv" else 4))
        if suffix == ".csv":
            rows = csv.DictReader(path.read_text("utf-8-sig").splitlines())
            labels = show.slide(len(show.steps) - 1).samples[0].sample.labels
            assert [int(row["label"]) for row in rows][: len(labels)] == labels.tolist() != []
        elif suffix == ".html":
            assert frame.caption in html.unescape(path.read_text("utf-8"))
        else:
            # A slide's title is text of its own, and not in its picture.
            rows = slice(60 if suffix == ".pptx" else 0, None)
            assert difference(last_picture(path, size)[rows], expected[rows]) < ALIKE, suffix


@pytest.mark.parametrize("option", [*DEFAULT_CLASSES, *DEFAULT_LEARNERS], ids=name_of)
def test_the_inspector_offers_it_and_each_of_its_settings(lecturer, option):
    is_class = option in DEFAULT_CLASSES
    she = lecturer(scene("erm" if is_class else "online", (4, 4)))
    key, menu = ("hypotheses", "Hypothesis class") if is_class else ("learner", "Learner")
    she.choose(menu, getattr(option, "menu_name", "") or option.name)
    assert getattr(she.scene, key).kind == option.kind
    for name, setting in option.settings().items():
        assert she.field(setting.name).value() == getattr(getattr(she.scene, key), name)
    plain = {name for name, value in option if isinstance(value, str | int | float)}
    assert plain == {"kind", *option.settings()}, "each plain key needs a Setting"


@pytest.mark.parametrize("view", VIEWS)
def test_a_view_lists_only_tools_that_exist(view):
    suiting = [tool for tool in TOOLS if tool.suits(scene(view)) and not tool.on_any_plane]
    assert len(suiting) == len(controls_of(VIEWS[view]).tools)


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("source", ["points", "world", "adversary"])
def test_each_what_if_works_or_is_refused_with_an_offer_that_works(view, source):
    before = staged(view, DEFAULT_CLASSES[0], DEFAULT_LEARNERS[0])
    before = before.revised(environment={"kind": source}, steps=None)
    keys = [what_if.key for what_if in what_ifs_of(before) if what_if.key]
    assert len(keys) == len(set(keys) & WHAT_IF_KEYS.keys())
    for what_if in what_ifs_of(before):
        for value in (value for value in what_if.options if value not in what_if.chosen):
            changed = what_if.write(before, value)
            assert differences(before, changed), (what_if.name, value)
            try:
                show_of(changed, brief=True)
            except LessonError as error:
                show_of(nearest_working(changed, before, error.remedy), brief=True)


@pytest.mark.parametrize("learner", DEFAULT_LEARNERS, ids=name_of)
def test_every_learner_plays_where_the_table_of_advice_would_take_the_stage(qapp, learner):
    spec = next(s for s in DEFAULT_CLASSES if s.kind == (learner.needs_class or "thresholds"))
    show = show_of(staged("online", spec, learner).revised(hide=["version-space"]))
    assert all(show.frame(index).layers for index in range(len(show.steps)))


def test_no_what_if_fails_to_place_the_playhead_in_a_scene_that_is_refused():
    refused = scene("online", learner={"kind": "perceptron"}, environment={"kind": "adversary"})
    with pytest.raises(LessonError):
        show_of(refused)
    placing = [what_if.after for what_if in what_ifs_of(refused) if what_if.after]
    assert placing
    assert all(isinstance(after(Anchor(0, 4)), Anchor) for after in placing)
