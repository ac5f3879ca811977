"""The titles and the animation of slides."""

import re
from zipfile import ZipFile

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


@pytest.mark.parametrize("choices", [{}, {"animated": True}, {"videos": True}])
def test_every_part_is_listed_and_linked_and_every_link_leads_to_one(exported, lesson, choices):
    path = exported(lesson, ".pptx", fps=1, notes=True, **choices)
    with ZipFile(path) as deck:
        names = [name for name in deck.namelist() if not name.endswith((".rels", "].xml"))]
    # The reader finds only the parts that a chain of links leads to.
    parts = list(pptx.Presentation(path).part.package.iter_parts())
    assert sorted(each.partname[1:] for each in parts) == sorted(names)
    for each in parts:
        assert each.content_type != "application/xml"
        if each.partname.endswith(".xml"):
            xml = each.blob.decode()
            assert set(re.findall(r'r:(?:id|embed|link)="(\w+)"', xml)) <= set(each.rels)
            ids = re.findall(r'<p:cNvPr id="(\d+)"', xml)
            assert len(set(ids)) == len(ids)


def test_a_lecturer_can_add_a_slide_with_text_and_notes(exported, lesson):
    deck = pptx.Presentation(exported(lesson, ".pptx", step=1, size=(180, 320)))
    slide = deck.slides.add_slide(deck.slide_layouts.get_by_name("Title and Content"))
    title, text = slide.placeholders
    assert 0 < title.top + title.height < text.top < text.top + text.height < deck.slide_height
    assert slide.notes_slide.notes_text_frame.text == ""
