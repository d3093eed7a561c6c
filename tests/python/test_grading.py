import dataclasses
import io
import pickle

import numpy as np
import pytest
from reference import objects, program

import connectk
from connectk import Dataset, Error, Game

FLAGS = ("--positions", 60, "--plies", "24..36", "--seed", 3)
OPTIONS = dict(plies=(24, 36), seed=3)


@pytest.fixture(scope="module")
def data():
    return connectk.dataset(60, **OPTIONS)


def contents(data):
    return data.positions, data.boards.tolist(), data.scores.tolist(), data.columns.tolist()


def test_a_data_set_is_the_programs(data):
    rows = objects("dataset", *FLAGS)
    expected = [[row[key] for row in rows] for key in ("position", "board", "score", "columns")]
    flat = dataclasses.replace(data, boards=data.with_layout("kaggle").boards.reshape(60, -1))
    assert list(contents(flat)) == expected
    table = data.to_pandas()
    assert table.shape == (60, 2 + 7 + 84)
    assert table["column_3"].isna().tolist() == [row["columns"][3] is None for row in rows]


def test_every_file_reads_back(data, tmp_path):
    for kind in ("npz", "jsonl", "csv"):
        (tmp_path / f"a.{kind}").write_bytes(program("dataset", *FLAGS, "--format", kind))
        assert contents(connectk.dataset(tmp_path / f"a.{kind}")) == contents(data)
    data.save(tmp_path / "b.npz")
    with np.load(tmp_path / "a.npz") as theirs, np.load(tmp_path / "b.npz") as ours:
        assert sorted(theirs) == sorted(ours)
        assert all(
            theirs[key].dtype == ours[key].dtype and np.array_equal(theirs[key], ours[key])
            for key in ours
        )
    other = np.load(io.BytesIO(program("dataset", *FLAGS, "--format", "npz", "--layout", "signed")))
    assert np.array_equal(other["boards"], data.with_layout("signed").boards)

    (tmp_path / "bad.txt").write_text("44\n48\n")
    for name, cause in (("bad.txt", "bad.txt:2"), ("none.npz", "cannot read")):
        with pytest.raises(Error, match=cause):
            connectk.dataset(tmp_path / name)


def test_own_positions_are_labelled_in_parts(data):
    parts = [connectk.dataset(data.positions[:20]), connectk.dataset(data.boards[20:])]
    whole = pickle.loads(pickle.dumps(Dataset.concatenate(parts)))
    assert contents(whole)[1:] == contents(data)[1:]


def test_a_shortage_and_unknown_positions_are_warned_of():
    with pytest.warns(UserWarning, match="only 4 distinct positions"):
        assert len(connectk.dataset(10, plies=1)) == 4
    with pytest.warns(UserWarning, match="left out 1 position as unknown"):
        assert connectk.dataset([""], width=12, height=10, k=5, time_limit=0.01).unknown == (
            1,
            0,
            0,
        )


def test_an_agent_gets_the_programs_grade():
    (expected,) = objects("grade", "alphabeta:depth=1", *FLAGS)
    found = dataclasses.asdict(connectk.grade("alphabeta:depth=1", 60, **OPTIONS))
    assert expected["mistakes"]
    for mistake in expected["mistakes"]:
        mistake.update(played=mistake["played"] - 1, best=[n - 1 for n in mistake["best"]])
    assert {**found, "seconds_per_move": 0} == {**expected, "seconds_per_move": 0}


def test_columns_and_preferences_are_graded(data):
    sizes = []

    def oracle(boards):
        sizes.append(len(boards))
        return connectk.Solver().solve_many(boards, "channels", each_move=True).columns

    assert connectk.grade(oracle, data, "channels", batch_size=25).perfect == 1
    assert sizes == [25, 25, 10]

    leftmost = (~data.columns.mask).argmax(axis=1)
    played = data.columns[np.arange(60), leftmost]
    for answer in (leftmost, np.tile(-np.arange(7.0), (60, 1))):
        report = connectk.grade(lambda boards: answer, data)
        assert report.good == np.mean(np.sign(played) == np.sign(data.scores))
        assert report.perfect == np.mean(played == data.scores)
    report = pickle.loads(pickle.dumps(connectk.grade(lambda boards: [3] * 60, data)))
    assert report.forfeits["illegal"] == data.columns.mask[:, 3].sum() > 0


def test_a_value_head_is_graded_by_its_error(data):
    outcomes, guesses = np.sign(data.scores), np.linspace(-1, 1, 60)
    report = connectk.grade_value(lambda boards: guesses[:, None], data)
    errors = guesses - outcomes
    assert dataclasses.astuple(report) == pytest.approx(
        (60, np.mean(errors**2), np.mean(abs(errors)), np.mean(abs(errors) < 0.5), outcomes.var())
    )


def test_generated_positions_are_solved_once(monkeypatch):
    calls, solve = [], connectk._core.sample_dataset
    monkeypatch.setattr(
        connectk._core, "sample_dataset", lambda settings: calls.append(1) or solve(settings)
    )

    def vandal(boards):
        discs.append(np.count_nonzero(boards))
        boards[...] = 0
        return np.zeros((len(boards), 7))

    discs = []
    for layout in ("planes", "planes", "kaggle"):
        connectk.grade(vandal, 10, layout, plies=20)
    assert (calls, discs) == ([1], [200] * 3)


@pytest.mark.parametrize(
    "answer, cause",
    [
        (0, r"shape \(\)"),
        (np.zeros((60, 6)), r"\(60, 6\)"),
        (np.full((60, 7), np.nan), "row 0"),
        (np.full(60, 0.5), "row 0"),
        (None, "numbers"),
    ],
)
def test_a_wrong_answer_is_an_error(data, answer, cause):
    with pytest.raises(Error, match=cause):
        connectk.grade(lambda boards: answer, data)


def test_a_finished_game_cannot_be_labelled():
    with pytest.raises(Error, match="row 1: the game is over"):
        connectk.dataset(["4", Game("1212121")])
