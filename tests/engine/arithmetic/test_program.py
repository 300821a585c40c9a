"""We and the caller can both use HiGHS, each with its own number of threads."""

import highspy

import cluesmith


def run_with_two_threads():
    highs = highspy.Highs()
    highs.setOptionValue("output_flag", False)
    highs.setOptionValue("threads", 2)
    highs.addVar(0, 1)
    return highs.run()


def test_neither_binds_the_other():
    board, *_ = cluesmith.bank("stitches", "tally")
    try:
        for _ in range(2):
            assert run_with_two_threads() == highspy.HighsStatus.kOk
            assert cluesmith.grade(board).grade == "tally"
    finally:
        highspy.Highs.resetGlobalScheduler(True)
