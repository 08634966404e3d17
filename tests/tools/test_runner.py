"""One Node runs many jobs, and none of them may be able to tell."""

import pytest

from bytecade_sim.user_files import UserError
from bytecade_tools.wasm import runner
from bytecade_tools.wasm.worker import JobError, Worker

NOTHING = {"files": {}, "stackBytes": runner.STACK_BYTES, "steps": []}


def run(*steps):
    return runner.run({}, "pybadge", list(steps))


def test_a_job_finds_nothing_of_the_one_before():
    look = [
        *runner.COLLECT,
        "import sys; print(gc.mem_alloc(), sorted(globals()), sys.modules['os'].listdir('/'))",
    ]
    before = runner.run_for_text({}, "pybadge", look)
    with pytest.raises(UserError, match="MemoryError"):
        run("open('/left', 'w'); held = [1] * 100; raise MemoryError")
    assert runner.run_for_text({}, "pybadge", look) == before


def test_exceptions_are_caught_through_calls_and_leave_the_stack_as_it_was():
    catch = "for n in range(5000):\n try: sorted([1, 0], key=lambda x: 1 // x)\n except: count += 1"
    assert run("count = 0", catch, "print(count)") == [5000]


def test_a_job_cannot_read_the_next_or_pass_for_an_answer():
    steps = ["import sys; print(repr(sys.stdin.read()))", "print('@answer {} \u00e9')"]
    assert runner.run_for_text({}, "pybadge", steps) == "''\n@answer {} \u00e9\n"


def test_each_step_is_told_and_a_job_that_is_given_up_does_not_hold_up_the_next():
    told = []

    def stepped(done, count):
        told.append((done, count))
        if done == 2:
            raise KeyboardInterrupt

    worker = Worker(*runner.set_up())
    with pytest.raises(KeyboardInterrupt):
        worker.run(NOTHING | {"steps": ["pass", "pass", "while True: pass"]}, stepped)
    assert told == [(1, 3), (2, 3)]
    assert worker.run(NOTHING | {"steps": ["print(1)"]}, None) == "1\n"


def test_if_node_stops_its_own_words_are_given(tmp_path):
    with pytest.raises(JobError, match=r"micropython\.wasm"):
        Worker(runner.set_up()[0], tmp_path).run(NOTHING, None)
