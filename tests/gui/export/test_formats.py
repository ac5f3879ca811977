"""What each format holds beside its pictures."""

import csv
import html
import re
import shutil
import subprocess
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from PIL import Image

from engine.lesson import files
from engine.model import LessonError
from engine.setups.plane import Point
from gui.export import vector
from gui.export.formats import export
from gui.export.options import Options
from gui.export.png import beamer_line
from gui.export.sequence import FrameSequence
from gui.views.shows import show_of
from main import main
from tests.gui.export.readers import output_of, part, probe, slides

TYPED = '<b>R&D</b> "naïve" l\'été Ωμέγα'


def captions(scene):
    show = show_of(scene)
    return [show.frame(index).caption for index in range(len(show.steps))]


def pdf_text(path, *flags):
    return " ".join(output_of("pdftotext", *flags, path, "-").decode().split())


def bookmarks(path):
    xml = ElementTree.fromstring(output_of("pdftohtml", "-xml", "-stdout", "-i", "-q", path))
    return [(item.text, int(item.get("page"))) for item in xml.iter("item")]


def words(xml):
    return [node.text for node in xml.findall(".//{*}t")]


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_a_video_is_one_that_slide_programs_take(exported, lesson):
    path = exported(lesson, ".mp4", size=(321, 181), fps=5, subtitles=True)
    found = probe(path, "-select_streams", "v", "-show_streams", "-show_chapters")
    (stream,), chapters = found["streams"], found["chapters"]
    keys = "codec_name pix_fmt width height avg_frame_rate color_range"
    assert [stream[key] for key in keys.split()] == ["h264", "yuv420p", 322, 182, "5/1", "tv"]
    assert {stream[f"color_{tag}"] for tag in ("space", "transfer", "primaries")} == {"bt709"}
    assert "322x182" in exported.said
    assert path.read_bytes().index(b"moov") < path.read_bytes().index(b"mdat")
    assert [chapter["tags"]["title"] for chapter in chapters] == ["First", "Second"]
    assert float(chapters[1]["end_time"]) == float(stream["duration"])

    cues = output_of("ffmpeg", "-v", "error", "-i", path.with_suffix(".vtt"), "-f", "srt", "-")
    cues = [cue.splitlines() for cue in cues.decode().strip().split("\n\n")]
    first, second = map(captions, lesson.scenes)
    assert [cue[2] for cue in cues] == first + second
    start = float(cues[len(first)][1][6:12].replace(",", "."))
    assert start == float(chapters[1]["start_time"])


def test_twice_the_speed_halves_the_length(exported, lesson):
    def seconds(speed):
        path = exported(lesson, ".mp4", scene=1, size=(128, 72), speed=speed)
        return float(probe(path, "-show_format")["format"]["duration"])

    assert seconds(2) == pytest.approx(seconds(1) / 2, rel=0.03)


def test_a_gif_loops_with_one_palette_and_holds_by_delays(exported, lesson):
    path = exported(lesson, ".gif", scene=1, fps=120, speed=4)
    with Image.open(path) as image:
        assert image.info["loop"] == 0
        delays = []
        for index in range(image.n_frames):
            image.seek(index)
            delays.append(image.info["duration"])
    assert min(delays) >= 20
    assert max(delays) >= 500
    assert sum(delays) == 20 * FrameSequence.of(lesson, Options(scene=1, speed=4)).length(50)
    # After each frame's delay comes its place, and a flag for a palette of its own.
    flags = re.findall(rb"\x21\xf9\x04.{4}\x00\x2c.{8}(.)", path.read_bytes(), re.DOTALL)
    assert [flag[0] & 0x80 for flag in flags] == [0] * len(delays)


def test_the_first_example_makes_a_small_gif(exported):
    path = exported(files.load(files.find("twenty-thresholds")), ".gif", size=(960, 540))
    assert path.stat().st_size < 3_000_000


def test_a_sequence_is_numbered_as_its_beamer_line_says(exported, lesson, tmp_path):
    exported(lesson, ".png", scene=1, sequence=True, fps=2)
    line = re.search(r"\{2\}\{out-\}\{(0+)\}\{(\d+)\}", exported.said)
    names = [f"out-{number:0{len(line[1])}}.png" for number in range(int(line[2]) + 1)]
    assert sorted(path.name for path in tmp_path.iterdir()) == names
    assert len(names) == FrameSequence.of(lesson, Options(scene=1)).length(2)


@pytest.mark.parametrize("stem", ["out", "100% #1", "a_b  {c} ~^^41 $&, été v1.2"])
@pytest.mark.parametrize("shape", ["169", "43"])
def test_the_beamer_line_compiles_and_fits_its_frame(qapp, lesson, tmp_path, stem, shape):
    if not shutil.which("kpsewhich") or subprocess.call(["kpsewhich", "animate.sty"]):
        pytest.skip("LaTeX's animate package is not installed")
    options = Options(step=2, size=(320, 180 if shape == "169" else 320), fps=1, sequence=True)
    line = export(lesson, tmp_path / f"{stem}.png", options).split("In Beamer: ")[1]
    (tmp_path / "talk.tex").write_text(
        rf"\documentclass[aspectratio={shape}]{{beamer}}\usepackage{{animate}}\begin{{document}}"
        f"\\begin{{frame}}{{Title}}\n{line}\n\\end{{frame}}\\end{{document}}",
        encoding="utf-8",
    )
    command = ["pdflatex", "-interaction=nonstopmode", "talk.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, errors="replace")
    assert (done.returncode, "Overfull" in done.stdout) == (0, False), done.stdout


def test_the_beamer_line_spells_out_what_tex_would_misread():
    assert beamer_line("5% #a-", 10, "00", "42") == (
        r"\animategraphics[controls,width=\linewidth,height=0.7\textheight,keepaspectratio]{10}"
        r"{5\csname c_percent_str\endcsname \space \csname c_hash_str\endcsname a-}{00}{42}"
    )


@pytest.mark.parametrize(
    ("size", "fps"),
    [((3840, 2160), 30), ((3840, 2160), 31), ((1920, 1080), 120), ((4096, 2320), 1)],
)
def test_a_video_above_level_5_1_says_so(exported, lesson, size, fps):
    path = exported(lesson, ".mp4", step=1, speed=100, size=size, fps=fps)
    level = probe(path, "-select_streams", "v", "-show_streams")["streams"][0]["level"]
    assert ("level 5.2 or above" in exported.said) == (level > 51)


def test_a_deck_lists_its_notes_master_and_claims_no_other_shape(exported, lesson):
    with ZipFile(exported(lesson, ".pptx", step=1, notes=True)) as deck:
        root = ElementTree.fromstring(deck.read("ppt/presentation.xml"))
        links = ElementTree.fromstring(deck.read("ppt/_rels/presentation.xml.rels"))
    tags = [child.tag.split("}")[1] for child in root]
    assert tags[:4] == ["sldMasterIdLst", "notesMasterIdLst", "sldIdLst", "sldSz"]
    masters = [link.get("Id") for link in links if link.get("Type").endswith("/notesMaster")]
    assert list(root.find(".//{*}notesMasterId").attrib.values()) == masters
    assert root.find("{*}sldSz").attrib == {"cx": "12192000", "cy": "6858000"}


def test_a_faulty_formula_is_named(exported, lesson):
    exported(lesson.with_scene(1, lesson.scenes[1].revised(text=r"So $\alfa$.")), ".png")
    assert f"It shows step {len(captions(lesson.scenes[1]))} of scene 2." in exported.said
    assert exported.said.endswith(
        r"Scene 2: $\alfa$ cannot be typeset: \alfa is not a known command."
    )


def test_progress_moves_while_scenes_are_worked_out(qapp, tmp_path, monkeypatch):
    drought, shares, at_first_page = files.load(files.find("drought")), [], []
    # Seeds of its own, so that no result is cached.
    scenes = [drought.scenes[0].revised(steps=("repeats",), seed=seed) for seed in (7001, 7002)]
    drought = drought.revised(scenes=scenes)
    monkeypatch.setattr(vector, "write_pdf", lambda job: at_first_page.extend(shares))
    export(drought, tmp_path / "out.pdf", Options(), shares.append)
    assert shares == sorted(shares)
    assert any(0 < share < 0.1 for share in at_first_page)
    assert any(0.1 < share < 0.2 for share in at_first_page)


def test_a_pdf_has_a_page_of_text_and_vectors_for_each_step(exported, lesson):
    path = exported(lesson, ".pdf")
    first, second = map(captions, lesson.scenes)
    pages = output_of("pdftotext", path, "-").decode().split("\f")[:-1]
    for page, caption in zip(pages, first + second, strict=True):
        assert "".join(caption.split()) in "".join(page.split())
    assert bookmarks(path) == [("First", 1), ("Second", len(first) + 1)]
    assert output_of("pdfimages", "-list", path).splitlines()[2:] == []


def test_an_svg_holds_no_bitmap(exported, lesson):
    svg = ElementTree.parse(exported(lesson, ".svg", step=3))
    assert svg.findall(".//{*}path")
    assert not svg.findall(".//{*}image")


def test_the_caption_and_the_evidence_can_be_left_out(exported, lesson):
    wanted = "Humidity", "The vote", captions(lesson.scenes[0])[2]

    def shown(**choices):
        text = pdf_text(exported(lesson, ".pdf", step=3, **choices))
        return [word in text for word in wanted]

    assert shown() == [True, True, True]
    assert shown(captions=False) == [True, True, False]
    assert shown(plane_only=True) == [True, False, False]


def test_slides_carry_notes_and_alternative_text(exported, lesson):
    deck = list(slides(exported(lesson, ".pptx", scene=1, notes=True)))
    for (xml, parts), caption in zip(deck, captions(lesson.scenes[0]), strict=True):
        assert words(xml) == ["First"]
        assert xml.find(".//{*}pic//{*}cNvPr").get("descr") == caption
        notes = words(ElementTree.fromstring(part(parts, "notesSlide")))
        assert notes == [caption, "Ask the audience.", "Then wait."]
    assert len({part(parts, ".png") for _, parts in deck}) == len(deck)


def test_a_language_reaches_the_captions_and_the_words_that_an_export_adds(exported, lesson):
    asked = [{"before": "point", "ask": "Wer?", "answer": "Niemand"}]
    scene = lesson.scenes[0].revised(title="", language="fr", questions=asked)
    lesson = lesson.revised(scenes=(scene, scene.revised(view="text", questions=())))
    deck = list(slides(exported(lesson, ".pptx", language="de", notes=True)))
    assert words(deck.pop()[0]) == ["Szene 2"]
    notes = [words(ElementTree.fromstring(part(parts, "notesSlide"))) for _, parts in deck]
    assert "20 Schwellenwerte" in notes[0][0]
    assert any("Antwort: Niemand" in lines for lines in notes)


def test_a_language_changes_only_the_label_names_of_a_table(exported, lesson):
    english, german = (rows(exported(lesson, ".csv", language=code)) for code in ("en", "de"))
    names = {"rain": "Regen", "dry": "trocken"}
    assert german == [[names.get(cell, cell) for cell in row] for row in english] != english


def test_an_unknown_language_is_refused_with_the_known_ones():
    with pytest.raises(LessonError, match=r"one of en, .*de, "):
        Options(language="german")


def test_slides_can_hold_a_video_for_each_scene(exported, lesson, tmp_path):
    deck = list(slides(exported(lesson, ".pptx", videos=True, fps=2)))
    assert len(deck) == 2
    for number, (_, parts) in enumerate(deck, 1):
        (film := tmp_path / "film.mp4").write_bytes(part(parts, ".mp4"))
        (poster := tmp_path / "poster.png").write_bytes(part(parts, ".png"))
        frames = FrameSequence.of(lesson, Options(scene=number)).length(2)
        assert int(probe(film, "-show_streams")["streams"][0]["nb_frames"]) == frames
        assert probe(poster, "-show_streams")["streams"][0]["width"] == 320


def test_the_answer_key_and_the_points(exported, lesson):
    header, first, _ = rows(exported(lesson, ".csv", scene=2))
    assert dict(zip(header, first, strict=True)) == {
        **{"scene": "2", "round": "1", "Humidity (%)": "72.0", "Temperature (°C)": "12.0"},
        **{"votes for 0": "5", "votes for 1": "15", "prediction": "1", "label": "0"},
        **{"label name": "dry", "mistake": "1", "survivors": "5"},
    }
    points = rows(exported(lesson, ".csv", table="points"))
    assert [row[:2] for row in points[1:]] == [["1", "1"], ["2", "1"], ["2", "2"]]
    assert [row[1] for row in rows(exported(lesson, ".csv", scene=2, rounds=(2, 2)))[1:]] == ["2"]


@pytest.mark.parametrize("text", ["=1+1", "+1+1", "-1+1", "@SUM(1)", "\t=1+1", "\r=1+1"])
def test_typed_text_cannot_become_a_formula(exported, lesson, text):
    scene = lesson.scenes[0]
    scene = scene.revised(
        space=scene.space.revised(x=scene.space.x.revised(name=text, unit="", min=-5)),
        names=scene.names.revised(negative=text),
        points=(Point(x=-2, y=1, label=0, group=text),),
    )
    header, row = rows(exported(lesson.revised(scenes=(scene,)), ".csv", table="points"))
    assert [cell[0] for cell in (header[2], row[5], row[6])] == ["'"] * 3
    assert row[2] == "-2.0"


def test_typed_text_comes_out_as_typed(exported, lesson):
    scene = lesson.scenes[0]
    axis = scene.space.x.revised(name="a<b & c", unit="")
    scene = scene.revised(title=TYPED, notes=TYPED, space=scene.space.revised(x=axis))
    lesson = lesson.revised(title=TYPED, scenes=(scene,))

    svg = ElementTree.parse(exported(lesson, ".svg"))
    assert svg.find(".//{*}title").text == TYPED
    shown = "".join(node.text for node in svg.findall(".//{*}text"))
    assert TYPED in shown
    assert "a<b & c" in shown
    pdf = exported(lesson, ".pdf", step=1)
    assert TYPED in pdf_text(pdf)
    assert "a<b & c" in pdf_text(pdf)
    assert bookmarks(pdf) == [(TYPED, 1)]
    ((xml, parts),) = slides(exported(lesson, ".pptx", step=1, notes=True))
    assert words(xml) == words(ElementTree.fromstring(part(parts, "notesSlide")))[-1:] == [TYPED]
    film = exported(lesson, ".mp4", fps=1, subtitles=True)
    found = probe(film, "-show_format", "-show_chapters")
    assert found["format"]["tags"]["title"] == found["chapters"][0]["tags"]["title"] == TYPED
    cues = film.with_suffix(".vtt").read_text(encoding="utf-8")
    assert "<" not in cues
    assert "a<b & c" in html.unescape(cues)


@pytest.mark.parametrize("suffix", [".mp4", ".svg", ".pdf", ".pptx"])
def test_control_characters_and_other_scripts_spoil_no_file(exported, lesson, suffix):
    title = "雨\x00\x07\ufffe مطر\n" + "w" * 300
    lesson = lesson.revised(title=title, scenes=(lesson.scenes[0].revised(title=title),))
    path = exported(lesson, suffix, step=1, fps=1)
    read = {
        ".mp4": lambda: probe(path, "-show_format")["format"]["tags"]["title"],
        ".svg": lambda: ElementTree.parse(path).find(".//{*}title").text,
        ".pdf": lambda: bookmarks(path)[0][0],
        ".pptx": lambda: words(next(slides(path))[0])[0],
    }
    assert read[suffix]().split() == ["雨", "مطر", "w" * 300]


def test_a_long_run_exports_its_eventful_rounds():
    penguins = files.load(files.find("penguins"))
    skimmed, whole = (
        FrameSequence.of(penguins, Options(scene=1, all_rounds=a)) for a in (False, True)
    )
    assert len(whole.shots) > 5 * 342
    assert len(skimmed.shots) < 250


@pytest.mark.parametrize(
    ("suffix", "choices", "message"),
    [
        (".avi", {}, "must end in one of"),
        (".png", {"scene": 3}, "there is no scene 3"),
        (".png", {"step": 99}, "there is no step 99"),
        (".pdf", {"rounds": (7, 9)}, "does not play round 7"),
        (".pdf", {"subtitles": True}, "--subtitles goes only with a .mp4"),
        (".pdf", {"notes": True}, "--notes goes only with a .pptx file or a .html file"),
        (".png", {"theme": "sepia"}, "unknown theme"),
        (".png", {"size": (10, 10)}, "from 64 to 7680"),
        (".csv", {"step": 1}, "a table has no steps"),
    ],
)
def test_a_bad_choice_is_named(exported, lesson, tmp_path, suffix, choices, message):
    with pytest.raises(LessonError, match=message):
        exported(lesson, suffix, **choices)
    assert not list(tmp_path.iterdir())


def test_the_flags_reach_the_file(qapp, tmp_path):
    path = tmp_path / "100% été.MP4"
    flags = "--rounds", "2", "--size", "200x100", "--fps", "3", "--speed", "2"
    assert main(["export", "twenty-thresholds", "-o", str(path), *flags]) == 0
    (stream,) = probe(path, "-select_streams", "v", "-show_streams")["streams"]
    sequence = FrameSequence.of(
        files.load(files.find("twenty-thresholds")), Options(rounds=(2, 2), speed=2)
    )
    assert len(sequence.shots) == 5
    assert (stream["width"], stream["height"], int(stream["nb_frames"])) == (
        200,
        100,
        sequence.length(3),
    )


def test_a_reader_finds_no_error_in_a_whole_lecture(exported):
    lecture = files.load(files.find("lecture-erm"))
    lecture = lecture.revised(scenes=tuple(scene.revised(trials=20) for scene in lecture.scenes))
    path = exported(lecture, ".pdf")
    titles = [title for title, _ in bookmarks(path)]
    assert titles == [scene.title for scene in lecture.scenes]
    assert titles[-1] in pdf_text(path)


def test_the_answer_key_has_the_weights_of_the_perceptron(exported, lesson):
    halving = lesson.scenes[1]
    points = (Point(x=72, y=12, label=0),) * 2
    perceptron = halving.revised(
        hypotheses={"kind": "half-planes"},
        learner={"kind": "perceptron"},
        space=halving.space.revised(
            x=halving.space.x.revised(cells=4), y=halving.space.y.revised(cells=4)
        ),
        points=points,
    )
    header, *body = rows(exported(lesson.revised(scenes=(halving, perceptron)), ".csv"))
    assert header[-4:] == ["score", "w1", "w2", "w3"]
    assert [row[-4:] for row in body[:2]] == [[""] * 4] * 2
    (first, *weights), (second, *unchanged) = ([float(n) for n in row[-4:]] for row in body[2:])
    # From w = 0 the first update subtracts the point, so its next score is −|w|².
    assert (first, unchanged) == (0, weights)
    assert second == pytest.approx(-sum(w * w for w in weights))
    assert second < 0


def test_an_untitled_scene_has_the_stages_title_in_every_format(exported, lesson):
    lesson = lesson.revised(scenes=(lesson.scenes[0].revised(title=""),))
    title = show_of(lesson.scenes[0]).frame(0).title
    assert "Halving" in title
    assert words(next(slides(exported(lesson, ".pptx", step=1)))[0]) == [title]
    assert ElementTree.parse(exported(lesson, ".svg")).find(".//{*}title").text == title
    assert bookmarks(exported(lesson, ".pdf", step=1)) == [(title, 1)]
    assert f"1 {title}" in pdf_text(exported(lesson, ".pdf", handout=True), "-layout")
    assert f">{title}</span>" in exported(lesson, ".html", step=1).read_text("utf-8")
    (chapter,) = probe(exported(lesson, ".mp4", step=1, fps=1), "-show_chapters")["chapters"]
    assert chapter["tags"]["title"] == title


def test_a_table_names_the_scenes_whose_rounds_it_leaves_out(exported, lesson):
    boosting = lesson.scenes[1].revised(view="boosting", hypotheses={"kind": "stumps"})
    exported(lesson.revised(scenes=(*lesson.scenes, boosting)), ".csv")
    assert exported.said.endswith("It leaves out the rounds of scene 3.")
