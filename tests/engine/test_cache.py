from engine import cache
from engine.progress import no_progress
from engine.topics.erm import experiments as erm_experiments
from engine.topics.erm.result import ErmResult
from tests.gui.views.scenes import study


def test_a_result_is_kept_by_its_arguments_and_not_by_its_progress():
    calls = []

    @cache.cached
    def work(number, *, progress):
        calls.append(number)

    for number, progress in (1, print), (1, no_progress), (2, print):
        work(number, progress=progress)
    assert calls == [1, 2]


def test_large_results_make_room_for_each_other():
    class Large:
        nbytes = 250_000_000

    make = cache.cached(lambda number: Large())
    first = make(1)
    assert make(1) is first
    make(2)
    assert make(1) is not first


def test_trials_survive_a_new_title_and_guess_but_not_a_new_seed():
    def trials(progress=no_progress, **keys):
        return erm_experiments.repeated(ErmResult(study(**keys)), progress)

    first, shares = trials(), []
    again = trials(shares.append, title="New", guess={"x": [0, 9], "y": [0, 9]}, draw=2)
    assert (again.true_risks.tolist(), shares) == (first.true_risks.tolist(), [])
    assert (trials().true_risks != trials(seed=1).true_risks).any()
