"""The titles and the animation of slides."""

import pptx
import pytest
from PySide6.QtGui import QImage

from engine.model import LessonError
from gui.export.options import Options
from gui.export.sequence import FrameSequence
from tests.gui.export.readers import difference, last_picture, part, pixels, probe, slides


def effects(xml):
    """Of the main sequence: each one's kind, its trigger, and the shape that it acts on."""
    nodes = xml.findall(".//{*}cTn[@nodeType='mainSeq']//{*}cTn[@presetClass]")
    return [
        (node.get("presetClass"), node.get("nodeType"), node.find(".//{*}spTgt").get("spid"))
        for node in nodes
    ]


def picture_ids(xml):
    return [shape.get("id") for shape in xml.findall(".//{*}pic//{*}cNvPr")]


def test_each_step_plays_on_the_click_that_brings_its_slide(exported, lesson, tmp_path):
    size, sequence = (640, 360), FrameSequence.of(lesson, Options(scene=1))
    deck = list(slides(exported(lesson, ".pptx", scene=1, animated=True, fps=5, size=size)))
    moving = [sequence.ticks(shot, 5)[0] for shot in sequence.shots]
    assert [bool(effects(xml)) for xml, _ in deck] == [ticks > 0 for ticks in moving]
    xml, parts = deck[-1]
    _, clip, still = picture_ids(xml)
    assert effects(xml) == [("mediacall", "afterEffect", clip), ("entr", "afterEffect", still)]
    assert xml.find(".//{*}cond[@evt='onBegin']/{*}tn").get("val") == "2"
    ids = [node.get("id") for node in xml.findall(".//{*}cTn")]
    assert len(set(ids)) == len(ids)

    (film := tmp_path / "clip.mp4").write_bytes(part(parts, ".mp4"))
    stream = probe(film, "-show_streams")["streams"][0]
    assert int(stream["nb_frames"]) == moving[-1] + 1
    assert int(xml.find(".//{*}cmd//{*}cTn").get("dur")) == round(1000 * float(stream["duration"]))
    images = [QImage.fromData(content) for name, content in parts.items() if ".png" in name]
    (at_rest,) = (pixels(image) for image in images if image.height() == size[1])
    assert difference(last_picture(film, size), at_rest[-stream["height"] :]) < 12


def test_a_clicker_starts_the_video_of_a_scene(exported, lesson):
    ((xml, _),) = slides(exported(lesson, ".pptx", scene=1, videos=True, fps=1))
    assert effects(xml) == [("mediacall", "clickEffect", *picture_ids(xml))]
    with pytest.raises(LessonError, match="either --animated or --videos"):
        exported(lesson, ".pptx", videos=True, animated=True)


@pytest.mark.parametrize(("title", "is_set"), [("<a> & b", True), ("Why $M$?", False)])
def test_a_title_is_text_over_the_picture_unless_it_has_a_formula(exported, lesson, title, is_set):
    def slide(title):
        own = lesson.with_scene(0, lesson.scenes[0].revised(title=title))
        (made,) = pptx.Presentation(exported(own, ".pptx", step=1)).slides
        return made.shapes

    shapes = slide(title)
    assert shapes.title.text == title
    assert (shapes[1] == shapes.title) == is_set
    blob = shapes[0 if is_set else 1].image.blob
    assert (blob == slide("Other")[0].image.blob) == is_set
