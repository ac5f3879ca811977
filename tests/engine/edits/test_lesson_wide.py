"""What a lesson sets once, slides without a plane, and scenes that move between lessons."""

import json
import random

import pytest

from engine import edits
from engine.edits import copying, lesson_wide, scene_list
from engine.lesson import files
from engine.lesson.schema import FIRST_PLANE, OF_THE_PLANE, SHARED, Lesson, Scene
from engine.lesson.sharing import followers
from engine.lesson.views import VIEWS
from engine.model import LessonError

ONLINE, SLIDE = {"view": "online"}, {"view": "text"}
HC, LOSS = r"\newcommand{\Hc}{\mathcal{H}}", r"\newcommand{\loss}{L_{\Hc}}"


def data(*scenes, **keys):
    return {"format": 1, **FIRST_PLANE, **keys, "scenes": list(scenes)}


def lesson_of(*scenes, **keys):
    return Lesson.model_validate(data(*scenes, **keys))


def saved(lesson):
    stored = json.loads(files.serialise(lesson))
    assert stored == lesson.model_dump(mode="json", exclude_unset=True)
    assert Lesson.model_validate(stored) == lesson
    return stored


def edited(lesson, index, change, keys=OF_THE_PLANE):
    """Changes one scene, and makes what it changed of these keys the lesson's."""
    old, refused = lesson.scenes[index], ()
    lesson = lesson_wide.with_edited_scene(lesson, index, new := change(old))
    for key in keys:
        if getattr(old, key) != getattr(new, key):
            lesson, refused = lesson_wide.set_for_lesson(lesson, key, getattr(new, key))
    return lesson_wide.Outcome(lesson, refused)


def test_a_scene_is_saved_without_what_it_shares():
    given = data(ONLINE, SLIDE, ONLINE | {"language": "en", "names": {}}, language="de", macros=HC)
    assert saved(Lesson.model_validate(given)) == given


def test_a_lesson_that_sets_nothing_once_saves_as_it_was():
    old = {"format": 1, "scenes": [ONLINE | FIRST_PLANE, SLIDE | FIRST_PLANE | {"names": {}}]}
    assert saved(Lesson.model_validate(old)) == old


def test_new_axes_reach_the_scenes_that_followed():
    far = {"points": [{"x": 90, "y": 1, "label": 1}], "annotations": [{"at": [95, 3]}]}
    lesson = lesson_of(ONLINE, ONLINE | far, ONLINE, SLIDE)
    lesson = edited(lesson, 2, lambda s: edits.change_axis(s, "x", max=200), keys=()).lesson
    lesson = edited(lesson, 0, lambda s: edits.change_axis(s, "x", max=50)).lesson
    assert [scene.space.x.max for scene in lesson.scenes] == [50, 50, 200, 50]
    assert (lesson.scenes[1].points, lesson.scenes[1].annotations[0].at) == ((), (50, 3))
    assert ["space" in scene for scene in saved(lesson)["scenes"]] == [False, False, True, False]


def test_a_scene_that_cannot_take_the_class_keeps_its_own():
    lines = {"kind": "half-planes"}
    perceptron = ONLINE | {"learner": {"kind": "perceptron"}}
    lesson = lesson_of({"view": "erm"}, ONLINE, perceptron, SLIDE, hypotheses=lines)
    for kind, refused in ("memoriser", (2, 3)), ("rectangles", (3,)):
        outcome = edited(lesson, 0, lambda s, kind=kind: edits.change_class(s, kind))
        assert outcome.refused == refused
        stored = saved(outcome.lesson)["scenes"]
        assert tuple(n for n, scene in enumerate(stored, 1) if "hypotheses" in scene) == refused


def test_scenes_that_agree_count_as_sharing_and_go_on_when_one_leaves():
    old = Lesson(format=1, scenes=[ONLINE | FIRST_PLANE] * 3 + [SLIDE])
    lesson = edited(old, 1, lambda s: edits.change_class(s, "intervals"), keys=()).lesson
    assert followers(lesson, "hypotheses") == [0, 2, 3]
    assert followers(old.revised(scenes=lesson.scenes), "hypotheses") == []


def test_any_edits_survive_saving():
    rng, lesson = random.Random(0), edits.blank_lesson()
    changes = (
        lambda s: edits.change_axis(s, "y", cells=rng.randint(2, 4)),
        lambda s: edits.change_class(s, rng.choice(["rectangles", "intervals"])),
        lambda s: s.revised(names={"point": rng.choice("ab")}),
        lambda s: edits.change_view(s, rng.choice(list(VIEWS))),
    )
    for _ in range(150):
        index, luck, key = rng.randrange(len(lesson.scenes)), rng.random(), rng.choice(SHARED)
        if luck < 0.1:
            lesson = rng.choice([scene_list.add_scene, scene_list.add_slide])(lesson, index)
        elif luck < 0.2:
            lesson = lesson_wide.set_for_lesson(lesson, "language", rng.choice(["en", "de"])).lesson
            assert {scene.language for scene in lesson.scenes} == {lesson.language}
        elif luck < 0.3:
            lesson = lesson_wide.follow(lesson, index, key).lesson
            assert index in followers(lesson, key)
        else:
            keys = rng.choice([(), OF_THE_PLANE])
            lesson = edited(lesson, index, rng.choice(changes), keys).lesson
        saved(lesson)


def test_only_a_slide_can_do_without_a_plane():
    bare = {"format": 1, "scenes": [SLIDE]}
    lesson = Lesson.model_validate(bare)
    assert saved(lesson) == bare
    for view in VIEWS.keys() - {"text"}:
        saved(lesson.with_scene(0, edits.change_view(lesson.scenes[0], view)))
        missing = r"scenes\[0\].space: this is missing; scenes\[0\].hypotheses: this is missing"
        with pytest.raises(LessonError, match=missing):
            files.parse(json.dumps(bare | {"scenes": [{"view": view}]}).encode())


def test_captions_outlast_a_view_that_lacks_their_steps():
    told = {"captions": [{"step": "vote", "text": "Hm"}], "annotations": [{"at": [1, 1]}]}
    scene = Scene(**ONLINE, **FIRST_PLANE, **told)
    for view in VIEWS:
        world = edits.default_world(scene) if VIEWS[view].needs_world else None
        back = edits.change_view(edits.change_view(scene, view), "online")
        assert back == scene.revised(world=world)
    with pytest.raises(LessonError, match="unknown step “voet”"):
        scene.revised(captions=[{"step": "voet", "text": ""}])


def test_passes_outlast_another_source_of_points():
    scene = Scene(**ONLINE, **FIRST_PLANE, environment={"kind": "points", "passes": 4})
    for kind, passes in ("world", 1), ("adversary", 1), ("points", 4):
        scene = edits.change_environment(scene, kind=kind)
        assert scene.passes == passes


def test_an_added_scene_takes_the_language_and_macros_unless_it_has_its_own():
    plain = Scene(**ONLINE, **FIRST_PLANE)
    lesson = lesson_of(ONLINE, language="de", macros=HC, names={"point": "Antrag"})
    lesson = scene_list.insert_scenes(lesson, 1, plain, plain.revised(language="en"))
    assert [(s.language, s.macros) for s in lesson.scenes] == [("de", HC), ("de", HC), ("en", HC)]
    assert lesson.scenes[1].names == plain.names
    saved(lesson)


def pasted(source, target):
    return copying.paste(target, 1, copying.read(copying.copied(source, source.scenes)))


def test_pasted_scenes_keep_their_plane_and_bring_the_macros_that_they_use():
    source = lesson_of(
        ONLINE | {"text": r"$\loss$"},
        ONLINE | {"language": "fr"},
        macros="\n".join([HC, r"\def\unused{1}", LOSS]),
        hypotheses={"kind": "half-planes"},
    )
    lesson = pasted(source, lesson_of(ONLINE, language="de", names={"point": "Antrag"}))
    assert [scene.language for scene in lesson.scenes] == ["de", "de", "fr"]
    assert {lesson.macros, *(scene.macros for scene in lesson.scenes)} == {f"{HC}\n{LOSS}"}
    assert lesson.scenes[1].setup == source.scenes[0].setup
    saved(lesson)


@pytest.mark.parametrize(
    ("macros", "title"),
    [
        (r"\DeclarePairedDelimiter\abs\lvert\rvert", r"$\abs{x}$"),
        (r"\let\eps\varepsilon", r"$\eps$"),
        (r"\definecolor{rain}{rgb}{0,0,1}", r"$\color{rain} x$"),
        (r"\newenvironment{col}{\begin{matrix}}{\end{matrix}}", r"$\begin{col} x \end{col}$"),
        (r"\def\cal#1{\expandafter\def\csname c#1\endcsname{\mathcal #1}} \cal{H}", r"$\cH$"),
    ],
)
def test_a_pasted_scene_brings_each_kind_of_definition(macros, title):
    lesson = pasted(lesson_of(SLIDE | {"title": title}, macros=macros), lesson_of(ONLINE))
    assert lesson.scenes[1].macros == macros


@pytest.mark.parametrize(
    "other",
    [r"\newcommand{\Hc}{H}", r"\def\cal#1{\expandafter\def\csname #1c\endcsname{#1}} \cal{H}"],
)
def test_a_macro_with_two_meanings_keeps_both(other):
    source = lesson_of(SLIDE | {"title": r"$\Hc$"}, macros=HC)
    lesson = pasted(source, lesson_of(ONLINE, macros=other))
    assert [scene.macros for scene in lesson.scenes] == [other, HC]


def test_a_definition_in_a_comment_is_not_pasted():
    source = lesson_of(SLIDE | {"title": r"$\Hc$"}, macros=HC + "\n% \\newcommand{\\Hc}{old}")
    assert pasted(source, lesson_of(ONLINE)).macros == HC


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "holds no scene"), ("1,2\n3,4", "holds no scene"), ('{"format": 1, "sc', "valid JSON")],
)
def test_junk_is_refused_with_its_cause(text, cause):
    with pytest.raises(LessonError, match=cause):
        copying.read(text)


@pytest.mark.parametrize("comes_by", ["insertion", "edit"])
def test_one_scene_that_differs_leaves_the_others_in_agreement(comes_by):
    lesson = Lesson.model_validate({"format": 1, "scenes": [ONLINE | FIRST_PLANE] * 3})
    odd = lesson.scenes[0].revised(hypotheses={"kind": "half-planes"})
    if comes_by == "insertion":
        after = scene_list.insert_scenes(scene_list.delete_scenes(lesson, [1]), 1, odd)
    else:
        after = edited(lesson, 1, lambda _: odd, keys=()).lesson
    assert followers(after, "hypotheses") == [0, 2]
    assert after.scenes[1] == odd
    assert "space" not in saved(after)
    assert lesson_wide.follow(after, 1, "hypotheses").lesson.scenes == lesson.scenes
