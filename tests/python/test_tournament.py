import inspect
import json
import pickle
import threading
import traceback

import pytest
from reference import objects

import connectk
from connectk import Error


def leftmost(observation, configuration):
    assert observation.step == sum(mark != 0 for mark in observation["board"])
    assert observation.mark == observation.step % 2 + 1
    return [observation.board[column] for column in range(configuration.columns)].index(0)


def test_a_function_plays_as_its_file_does_under_the_program(tmp_path):
    (tmp_path / "leftmost.py").write_text(inspect.getsource(leftmost))
    level = {"name": "level:learner", "type": "level", "level": "learner"}
    file = {"name": "leftmost", "type": "kaggle", "file": "leftmost.py"}
    config = {"games": 12, "limits": {"move_time": "1m"}, "agents": [file, level]}
    (tmp_path / "c.yaml").write_text(json.dumps(config))
    (expected,) = objects("tournament", "c.yaml", cwd=tmp_path)

    result = connectk.match(leftmost, "level:learner", games=12, out=tmp_path / "out")
    assert result.summary == expected == objects("report", result.folder)[0]
    assert connectk.tournament(tmp_path / "c.yaml").standings == expected["standings"]
    by_file = connectk.match(tmp_path / "leftmost.py", "level:learner", games=12, move_time=60)
    assert by_file.standings == expected["standings"]

    result = pickle.loads(pickle.dumps(result))
    assert [game["id"] for game in result.games] == list(range(1, 13))
    assert result.report == (result.folder / "report.html").read_text()
    assert result.to_pandas()["name"].tolist() == ["level:learner", "leftmost"]


def test_agents_in_every_form_and_on_the_callers_thread():
    threads = set()

    def watcher(observation):
        threads.add(threading.current_thread())
        return observation.board.index(0)

    agents = [watcher, watcher, {"name": "Zoë 🔴", "agent": leftmost}, "greedy", {"type": "random"}]
    result = connectk.tournament({"games": 2, "board": "5x4", "agents": agents}, concurrency=2)
    assert {row["name"] for row in result.standings} == {
        "watcher",
        "watcher-2",
        "Zoë 🔴",
        "greedy",
        "random",
    }
    assert threads == {threading.current_thread()}


@pytest.mark.parametrize("answer", [7, -1, 10**30, None, "3", 3.0, True])
def test_an_illegal_answer_forfeits(answer):
    result = connectk.match(lambda observation, configuration: answer, "random", games=2)
    assert [game["reason"] for game in result.games] == ["illegal"] * 2
    assert repr(answer) in result.games[0]["detail"]


def test_an_exception_comes_back_with_its_traceback_and_the_event_resumes(tmp_path):
    def moody(observation, configuration):
        if next(moves, None) is None:
            raise KeyError("mood")
        return leftmost(observation, configuration)

    moves = iter(range(30))
    with pytest.raises(KeyError, match="mood") as caught:
        connectk.match(moody, "random", games=20, out=tmp_path)
    assert traceback.extract_tb(caught.tb)[-1].name == "moody"

    moves = iter(range(10_000))
    with pytest.warns(UserWarning, match="games were in .* already"):
        resumed = connectk.match(moody, "random", games=20, out=tmp_path)
    assert resumed.summary == connectk.match(moody, "random", games=20).summary
    with pytest.raises(Error, match=r"another event.*see out="):
        connectk.match({"name": "moody", "agent": leftmost}, "random", games=20, out=tmp_path)


def test_a_bad_config_names_its_key():
    for agents, keys, cause in (
        (["random", "level:strnog"], {}, "did you mean 'strong'"),
        (["random", "greedy"], {"gmes": 2}, "did you mean 'games'"),
        (["random", 5], {}, "agent: expected text"),
        (["random"], {}, "agents: expected 2"),
    ):
        with pytest.raises(Error, match=cause):
            connectk.match(*agents, **keys)


def test_a_function_keeps_its_games_when_a_ladder_grows_before_it(tmp_path):
    connectk.match(leftmost, "greedy", games=2, format="ladder", out=tmp_path)
    agents = (lambda observation: observation.board.index(0), leftmost, "greedy")
    with pytest.warns(UserWarning, match="2 games were in"):
        result = connectk.match(*agents, games=2, format="ladder", out=tmp_path)
    assert {row["name"] for row in result.standings} == {"lambda", "leftmost", "greedy"}
    assert len(result.games) == 6


def test_limits_may_be_seconds():
    result = connectk.match("random", "greedy", games=2, limits={"move_time": 1e-5, "margin": 0})
    assert len(result.games) == 2


def test_a_callable_object_is_known_by_its_class(tmp_path):
    class Left:
        def __call__(self, observation):
            return observation.board.index(0)

    class Edited(Left):
        pass

    connectk.match({"name": "mine", "agent": Left()}, "random", games=2, out=tmp_path)
    with pytest.raises(Error, match="another event"):
        connectk.match({"name": "mine", "agent": Edited()}, "random", games=2, out=tmp_path)
