"""Two studies side by side that differ in one thing."""

from collections.abc import Iterator

from engine.lesson.fits import Study
from gui.frames import words
from gui.frames.erm import captions, evidence, plane, wording
from gui.frames.erm.moment import Moment
from gui.frames.frame import Layer
from gui.frames.geometry import CAPTION, Plane, Rect
from gui.frames.parts import Caption, Figures, Legend, Part, Text

STEPS = ("world", "sample", "guess", "fit", "sample-error", "truth", "true-error")
_AREAS = Rect(100, 132, 500, 352), Rect(736, 132, 500, 352)


def _name(study: Study, difference: str) -> str:
    scene = study.scene
    if difference == "class":
        kind = scene.hypotheses.kind
        return {"memoriser": "the memoriser", "listed": "the drawn class"}.get(kind, kind)
    if difference == "pick":
        return f"the {scene.erm.pick} fit"
    if difference == "size":
        return wording.points(study, study.sample.size)
    return "a fair sample" if study.fair else "a biased sample" if study.sampler else "your sample"


def parts(moments: tuple[Moment, Moment], own: Moment) -> Iterator[Part | Layer]:
    assert own.scene.beside
    difference, hidden = own.scene.beside.kind, own.hidden
    names = _name(moments[0].study, difference), _name(moments[1].study, difference)
    for moment, name, area in zip(moments, names, _AREAS, strict=True):
        title = words.opening(name)
        if difference == "class":
            title += f": {words.count(moment.study.erm.size)} hypotheses"
        yield Text(area.row(-38, 32), title, 24, bold=True)
        yield from plane.layers(moment, Plane(area, own.scene.space))
        if "figures" not in hidden:
            yield Figures(area.row(area.height + 66, 66), evidence.figures(moment))
    keys = dict.fromkeys(key for moment in moments for key in plane.keys(moment))
    yield Legend(Rect(100, 622, 1136, 26), tuple(keys))
    yield Caption(CAPTION, captions.compared(*moments, names) or captions.PLAIN[own.name](own))
