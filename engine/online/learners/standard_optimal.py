"""The Standard Optimal Algorithm: predict the side of V with the larger Littlestone dimension."""

from dataclasses import dataclass
from typing import Literal, Self

from engine.axes import Names, Space
from engine.hypotheses.version_space import VersionSpace
from engine.language import message, say
from engine.online.learners.contract import Guarantee
from engine.online.learners.survivors import SurvivorLearner, Survivors
from engine.online.littlestone import Littlestone, littlestone_of
from engine.online.record import Question, Record
from engine.online.state import LearnerState, Prediction
from engine.progress import Progress
from engine.randomness import RandomStream
from engine.space import Cell

_TIED = message(
    "Both sides have dimension {dimension}. By its rule for ties, SOA predicts {label}."
)
_DEEPER = message(
    "SOA follows the deeper side, dimension {ours} against {theirs}, and predicts {label}."
)


@dataclass
class _BitSetState(LearnerState):
    """The survivors as a bit set. To find the deeper side, one side's dimension is enough."""

    search: Littlestone
    survivors: int

    def predict(self, x: Cell, random: RandomStream) -> Prediction:
        depths, for_1 = self.search.depths, self.survivors & self.search.game.ones(x)
        for_0 = self.survivors ^ for_1
        if for_0.bit_count() <= for_1.bit_count():
            return Prediction(int(depths.is_deeper(for_1, for_0, by=0)))
        return Prediction(int(not depths.is_deeper(for_0, for_1, by=1)))

    def update(self, x: Cell, y: int) -> Self:
        ones = self.search.game.ones(x)
        return type(self)(self.search, self.survivors & (ones if y else ~ones))


class StandardOptimal(SurvivorLearner):
    kind: Literal["soa"]

    name = message("SOA")
    menu_name = message("Standard Optimal (SOA)")
    idea = message("SOA predicts the side with the larger Littlestone dimension.")
    guarantee = Guarantee(r"M \le \mathrm{Ldim}(\mathcal{H})", realizable=True)
    tree_strategy = "exact"

    @property
    def vote_title(self) -> str:
        return say("The sides")

    def start(self, H: VersionSpace, progress: Progress) -> LearnerState:
        littlestone_of(H, progress=progress)
        return super().start(H, progress)

    def start_for_counting(self, H: VersionSpace, progress: Progress) -> LearnerState:
        search = littlestone_of(H, progress=progress)
        return _BitSetState(search, search.game.everyone)

    def choose(self, state: Survivors, x: Cell, random: RandomStream) -> Prediction:
        search = littlestone_of(state.H)
        game, Ldim = search.game, search.depths.dimension
        survivors, ones = game.bits(state.V), game.ones(x)
        for_0, for_1 = Ldim(survivors & ~ones), Ldim(survivors & ones)
        return Prediction(1 if for_1 >= for_0 else 0, dimensions=(for_0, for_1))

    def mistake_bound(self, run: Record, t: int) -> int:
        return littlestone_of(run.hypotheses).known_depth

    def rule_tex(self) -> str:
        return r"\hat{y}_t = \mathrm{arg\,max}_r \, \mathrm{Ldim}(\{h \in V_t : h(x_t) = r\})"

    def explain(self, question: Question, names: Names, space: Space) -> str:
        label, dimensions = question.prediction.label, question.prediction.dimensions
        assert dimensions
        ours, theirs, name = dimensions[label], dimensions[1 - label], names.of(label)
        if theirs < 0:
            return say("Nobody disagrees, so SOA predicts {label}.", label=name)
        if ours == theirs:
            return say(_TIED, dimension=ours, label=name)
        return say(_DEEPER, ours=ours, theirs=theirs, label=name)
