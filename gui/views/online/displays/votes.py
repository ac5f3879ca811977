"""What the displays share in which the hypotheses vote: the bar, the cards, and their room."""

from collections.abc import Iterator
from functools import partial

from engine import words
from engine.language import say
from gui.frames import examples
from gui.frames.column import ROOMY, Block, column_width
from gui.frames.geometry import Rect
from gui.frames.motion import eased
from gui.frames.parts import Figures, Formula, Ink, Part, VoteBar
from gui.frames.titles import TITLE, title, title_and_note, title_and_room
from gui.frames.widths import width_of
from gui.views.online.cards import cards, gathered
from gui.views.online.displays.predictions import Display
from gui.views.online.drawings import MOST_CARDS, VoterDrawing
from gui.views.online.moment import Moment
from gui.views.online.steps import Phase

# What the prediction and the label take beside the vote's title.
_VERDICT_WIDTH = 130


class VoteDisplay(Display):
    formula_height = 46

    def voters(self, moment: Moment) -> tuple[VoterDrawing, VoterDrawing]:
        before, now = self.drawings(moment)
        assert isinstance(before, VoterDrawing)
        assert isinstance(now, VoterDrawing)
        return before, now

    def voter_count(self, t: int) -> int:
        """How many hypotheses vote after t rounds."""
        return self.trace.hypotheses.size

    def blocks(self, moment: Moment) -> list[Block]:
        hidden, has_chart = moment.hidden, self._has_chart(moment)
        middle, beside = [Block("chart", 180, 400, partial(self.chart, moment))] * has_chart, False
        are_few = any(0 < self.voter_count(t) <= MOST_CARDS for t in (moment.t, moment.settled))
        # A mistake tree takes the chart's place, and needs the room of the cards too.
        if are_few and not self.scene.traits.walks_tree and "cards" not in hidden:
            is_roomy = column_width(moment.layout) >= ROOMY
            beside = has_chart and is_roomy and "chart" not in hidden and "figures" not in hidden
            if beside:
                parts = partial(self._chart_beside_figures, moment)
                middle = [Block("chart", 172, 200, parts, "with figures")]
            most, dealt = 260 if beside else 320, partial(self._cards, moment)
            middle.insert(0, Block("cards", 150, most, dealt, is_subject=not is_roomy))
        elif not (has_chart or moment.is_opaque):
            middle = examples.blocks(self.scene)
        first = Block("vote-bar", 80, 80, partial(self._vote_bar, moment))
        if not (moment.has_reached(Phase.VOTE) and self.voter_count(moment.t)):
            first = Block("vote-bar", 80, 80, partial(self._rule, moment), "rule")
        return [first, *middle, *self._last_blocks(moment, not beside, self.formula_height)]

    def _rule(self, moment: Moment, area: Rect) -> Iterator[Part]:
        """Between votes, the rule takes the place of the bar, so that nothing else has to move."""
        # Without a guarantee, the rule's formula already stands at the foot of the column.
        tex = self.learner.rule_tex() if self.learner.guarantee else ""
        if not tex or "bound" in moment.hidden or moment.has_reached(Phase.VOTE):
            yield from self._rule_in_words(area)
            return
        yield title(area, say("The rule"))
        yield Formula(area.inset(0, TITLE, 0, 4), tex)

    def _vote_title(self) -> str:
        return say("The vote")

    def _vote_bar(self, moment: Moment, area: Rect) -> Iterator[Part]:
        head, beside = title_and_room(area, self._vote_title(), _VERDICT_WIDTH)
        yield head
        bar, names = area.inset(0, TITLE + 2, 0, 0), moment.scene.names
        votes, guess = moment.question.votes, moment.question.guess
        sizes: tuple[float, float] = votes
        counts = [words.count(side) for side in votes]
        guess = None if moment.hides_learner else guess
        if guess and guess.shares:
            sizes, counts = guess.shares, [words.percent(share) for share in guess.shares]
        elif guess and guess.dimensions:
            sizes = guess.dimensions[0] + 1, guess.dimensions[1] + 1
            counts = [
                f"Ldim {depth}:" if depth >= 0 else say("none:") for depth in guess.dimensions
            ]
        faded = None if moment.label is None else 1 - moment.label
        share = sizes[1] / sum(sizes)
        grown = eased(moment.arrival(Phase.VOTE))
        yield VoteBar(bar, names, share, (counts[0], counts[1]), grown, faded)
        if moment.has_reached(Phase.PREDICT) and not moment.hides_learner:
            tex = rf"\hat{{y}}_t = {moment.question.prediction.label}"
            if moment.label is not None:
                tex += rf", \quad y_t = {moment.label}"
            yield Formula(beside, tex, 21, Ink.MUTED, "right")

    def _cards(self, moment: Moment, area: Rect) -> Iterator[Part]:
        voters, now = self.voters(moment)
        size, left = voters.voters.size, now.voters.size
        count = f"{words.count(size)} → {left}" if left != size else str(size)
        yield from title_and_note(area, say("Hypotheses"), count)
        room = area.inset(0, TITLE + 6, 0, 0)
        if not voters.few:
            yield gathered(room, now)
            return
        piled = None if moment.just_finished is None else self.drawing(moment.just_finished)
        earlier = piled if isinstance(piled, VoterDrawing) and piled.few else None
        yield cards(moment, room, voters, now, earlier)

    def _chart_beside_figures(self, moment: Moment, area: Rect) -> Iterator[Part]:
        figures = self.figures(moment)
        width = max(156, *(width_of(figure.meaning, 17) for figure in figures))
        yield from self.chart(moment, area.inset(0, 0, width + 24, 0))
        yield Figures(area.column(area.width - width, width), figures, stacked=True)
