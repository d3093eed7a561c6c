import multiprocessing
import pickle

import numpy as np
import pandas
import pytest
from reference import LAYOUTS, random_games, score

import connectk
from connectk import Error, Game, Solver

SMALL = dict(width=4, height=3, k=3)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_batch_agrees_with_a_plain_search(layout):
    games = list(random_games(25, 4, **SMALL))
    boards = np.stack([game.to_array(layout) for game in games])
    batch = Solver(**SMALL).solve_many(boards, layout, each_move=True)
    assert batch.scores.tolist() == [score(game) for game in games]
    assert np.array_equal(batch.outcomes, np.sign(batch.scores))
    for game, row in zip(games, batch.columns.tolist()):
        expected = [None] * game.width
        for column in game.legal_moves():
            game.play(column)
            expected[column] = -score(game)
            game.undo()
        assert row == expected


def test_texts_games_and_pandas():
    solver = pickle.loads(pickle.dumps(Solver(threads=2)))
    assert solver.solve("4453", each_move=True).columns == [-5, -5, -2, -3, -4, -2, -2]
    for texts in (["4453", Game()], pandas.Series(["4453", "start"]), np.array(["4453", ""])):
        assert solver.solve_many(texts).scores.tolist() == [-2, 1]
    table = solver.solve_many(["444444"], each_move=True).to_pandas()
    assert table.isna().sum().to_dict()["column_3"] == 1
    assert len(solver.solve_many([])) == 0


def test_what_is_not_proven_is_masked():
    solver = Solver(12, 10, 5)
    solution = solver.solve("", time_limit=0.01)
    assert (solution.score, solution.outcome) == (None, None)
    assert solution.lower < 0 < solution.upper
    batch = solver.solve_many(["", "1,2,1,2,1,2,1,2"], time_limit="10ms")
    assert batch.scores.tolist() == [None, 56]


def test_a_bad_row_is_named():
    boards = np.zeros((5, 6, 7, 2), bool)
    boards[3, 0, 0, 1] = True
    for rows, cause in (
        (boards, "row 3: .*floats"),
        (["44", "48"], "row 1: "),
        (["44", 4], "row 1: "),
        ([Game(k=5)], "row 0: .*5 in a row"),
        (boards[0], r"\(6, 7, 2\), not \(7, 2\)"),
        ("4453", "in a list"),
    ):
        with pytest.raises(Error, match=cause):
            Solver().solve_many(rows)


INHERITED = Solver(5, 4, 4, threads=1)


def solve_in_child(text):
    return INHERITED.solve(text).score


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_solver_that_was_used_goes_on_in_a_fork():
    texts = ["", "1", "23"]
    expected = list(map(solve_in_child, texts))
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.map_async(solve_in_child, texts).get(60) == expected


def test_progress_ends_at_the_total(capsys):
    seen = []
    Solver().solve_many(["44"] * 9, progress=lambda *pair: seen.append(pair))
    assert seen[-1] == (9, 9)
    connectk.dataset(5, plies=30, progress=True)
    assert capsys.readouterr().err.endswith("5/5 positions\n")


def test_best_play_keeps_the_score_to_the_end():
    game = Game(**SMALL)
    solution = Solver(**SMALL).solve(game, pv=True)
    expected = solution.score
    for column in solution.pv:
        game.play(column)
        expected = -expected
        assert score(game) == expected
    assert not game.legal_moves()


def test_a_journal_serves_a_later_solver(tmp_path):
    first = Solver(5, 5, journal=tmp_path / "journal")
    assert first.solve("start").nodes > 0
    assert Solver(5, 5, journal=tmp_path / "journal").solve("start").nodes == 0
    del first
    again = Solver(5, 5, journal=tmp_path / "journal").solve("start")
    assert (again.score, again.nodes) == (0, 0)
    with pytest.raises(Error, match="journal is for 5 columns"):
        Solver(journal=tmp_path / "journal")
