"""A perceptron scene as a show."""

from collections.abc import Collection
from typing import Any

from engine import words
from engine.arrays import Floats
from engine.language import message, say, say_in
from engine.progress import Progress, stretch
from engine.results.perceptron import PerceptronResult, Played
from gui.frames.geometry import Plane
from gui.frames.motion import early, eased
from gui.frames.points import ShownSample
from gui.show.slide import Moment as At
from gui.show.slide import Slide
from gui.show.slides import Slides
from gui.views.common.plane import label_keys
from gui.views.perceptron import captions, plane
from gui.views.perceptron.blocks import blocks_of
from gui.views.perceptron.captions import rounded
from gui.views.perceptron.moment import Moment

_SECONDS = {"run": 4, "along": 4, "length": 4, "squeeze": 2.5, "narrow": 6, "orders": 5}
# These replay the run, update by update.
_REPLAYS = "run", "along", "length"


class PerceptronSlides(Slides[Any]):
    title = message("The Perceptron’s margin")
    motions = _SECONDS
    reveals = {
        "run": ("mistakes", "passes", "radius", "length", "fewest", "most"),
        "margin": ("margin", "along"),
        "squeeze": ("bound",),
    }

    def work_out(self, progress: Progress) -> Any:
        scene, chosen = self.scene, self.scene.chosen_steps
        self._result = result = PerceptronResult(scene, stretch(progress, 0, 3))
        self._has_both_labels = len({*result.sample(result.played.points).labels.tolist()}) == 2
        self._runs: dict[str, list[Played]] = {}
        if {"wide", "narrow"} & {*chosen}:
            narrowing = result.narrowing(stretch(progress, 1, 3))
            self._runs |= {"wide": narrowing[:1], "narrow": narrowing}
        if "orders" in chosen:
            self._runs["orders"] = result.orders(stretch(progress, 2, 3))

    def known(self, at: At) -> Any:
        return self

    @staticmethod
    def slide(known: Any, at: At) -> Slide:
        return known._slide(at)

    def _moment(self, at: At) -> Moment:
        name, progress = at.name, at.progress
        runs = self._runs.get(name, [self._result.played])
        reached = min(int(progress * len(runs)) + 1, len(runs))
        made = float(runs[reached - 1].run.mistakes)
        if name == "points":
            made = 0
        elif name in _REPLAYS:
            whole, rest = divmod(made * progress, 1)
            made = whole + eased(rest)
        return Moment(name, progress, runs, reached, made, self._has_both_labels)

    def _slide(self, at: At) -> Slide:
        scene, moment, hidden = self.scene, self._moment(at), at.hidden
        played, arrived = moment.played, early(at.progress, at.step.motion) if at.before else 1
        before = self._moment(at.before or at)
        has_band, had_band = (float(_shows_margin(each, hidden)) for each in (moment, before))
        band = had_band + eased(arrived) * (has_band - had_band)
        earlier = moment.runs[: moment.reached - 1] if moment.step == "orders" else []
        area, w = Plane(at.layout.square_plane, scene.space), plane.weights_at(played, moment.made)
        keys = *label_keys(scene.names), *plane.keys(area, w, bool(has_band), bool(earlier))
        facts = [scene.names.counted(len(played.points))]
        if left_out := len(self.places) - len(played.points):
            facts.append(say("{count} left out, as grey dots", count=words.count(left_out)))
        return Slide(
            captions.caption(moment, scene.names),
            plane.layers(area, self._result, played, w, band, earlier),
            keys,
            blocks_of(at.has_text, moment, hidden),
            facts,
            samples=[ShownSample(scene, self._result.sample(played.points))],
        )

    def placeholders(self, at: At) -> dict[str, str]:
        moment = self._moment(at)
        run, none = moment.played.run, say_in("margin", "none")
        counts = [each.run.mistakes for each in moment.runs]
        return {
            "m": words.count(len(moment.played.points)),
            "mistakes": words.count(run.mistakes),
            "passes": words.count(run.passes),
            "radius": rounded(run.radius),
            "length": rounded(run.lengths[-1]),
            "along": rounded(run.along[-1]) if run.margin else none,
            "margin": rounded(run.margin.gamma) if run.margin else none,
            "bound": words.at_most(run.margin.bound) if run.margin else "∞",
            "fewest": words.count(min(counts)),
            "most": words.count(max(counts)),
        }

    @property
    def places(self) -> Floats:
        return self._result.places


def _shows_margin(moment: Moment, hidden: Collection[str]) -> bool:
    is_wanted = moment.step not in ("points", "run", "orders") and "bound" not in hidden
    return is_wanted and moment.played.run.margin is not None


SLIDES = PerceptronSlides
