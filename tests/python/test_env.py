import pickle

import gymnasium
import numpy as np
import pettingzoo.test
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.classic import connect_four_v3
from reference import LAYOUTS, Grid, score

import connectk.gymnasium
import connectk.pettingzoo
from connectk import Error, Game, VectorEnv

SHAPES = [(7, 6, 4), (1, 1, 2), (3, 3, 4), (2, 9, 3), (26, 1, 3), (12, 10, 3), (26, 18, 2)]


def legal_at_random(chance, info):
    return np.argmax(info["action_mask"] * (1 + chance.random(info["action_mask"].shape)), axis=1)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("width, height, k", SHAPES)
def test_self_play_follows_the_rules(layout, width, height, k):
    chance, count = np.random.default_rng(5), 9
    env = VectorEnv(count, None, layout, 2, width=width, height=height, k=k, final_boards=True)
    grids = [Grid(width, height, k) for _ in range(count)]
    _, info = env.reset(seed=1)
    steps = []
    for _ in range(45):
        columns = legal_at_random(chance, info)
        columns[0] = chance.integers(-1, width + 1)
        boards, rewards, ended, truncated, info = env.step(columns)
        for row, column in enumerate(columns):
            grid = grids[row]
            reward = int(grid.drop(column)) if 0 <= column < width and grid.legal()[column] else -1
            assert (rewards[row], ended[row]) == (reward, reward != 0 or not grid.legal().any())
            assert np.array_equal(info["final_boards"][row], grid.array(layout) * ended[row])
            if ended[row]:
                grids[row] = Grid(width, height, k)
        assert not truncated.any()
        assert np.array_equal(info["action_mask"], [grid.legal() for grid in grids])
        steps.append((boards, [grid.array(layout) for grid in grids]))
    # Only now, since no step may change the arrays of an earlier one.
    assert all(np.array_equal(*pair) for pair in steps)


def history(env, steps=30, seed=7):
    chance = np.random.default_rng(6)
    info = (
        {"action_mask": np.array([game.to_array()[0] == 0 for game in env.games()])}
        if seed is None
        else env.reset(seed=seed)[1]
    )
    found = []
    for _ in range(steps):
        boards, rewards, _, _, info = env.step(legal_at_random(chance, info))
        found.append((boards.tolist(), rewards.tolist()))
    return found


def test_an_opponent_replies_alike_on_any_threads():
    one, three = (VectorEnv(20, "level:learner", threads=n, side="random") for n in (1, 3))
    steps = history(one)
    assert steps == history(three) != history(three, seed=8)
    assert np.sum([rewards for _, rewards in steps]) < -20
    assert {game.to_move for game in one.games()} == {1, 2}


@pytest.mark.parametrize("opponent", [None, "random"])
def test_a_pickled_env_goes_on_as_it_would_have(opponent):
    env = VectorEnv(8, opponent, starts=["44", Game("1"), "765"])
    history(env, 5)
    assert history(pickle.loads(pickle.dumps(env)), seed=None) == history(env, seed=None)


def test_starts_and_their_exact_values():
    starts = [Game(text, 4, 3, 3) for text in ("12", "233")]
    env = VectorEnv(30, width=4, height=3, k=3, starts=starts)
    boards, _ = env.reset(seed=1)
    shown = [Game.from_array(board, "planes", 3) for board in boards]
    assert {starts.index(game) for game in shown} == {0, 1}
    assert env.solve().scores.tolist() == [score(game) for game in shown]


def test_bad_use_is_an_error(tmp_path):
    env = VectorEnv(2)
    with pytest.raises(Error, match="reset"):
        env.step([0, 0])
    env.reset()
    for columns, cause in (
        ([0], r"\(2,\), not \(1,\)"),
        ([0, 0.5], "row 1"),
        (["a", "b"], "numbers"),
    ):
        with pytest.raises(Error, match=cause):
            env.step(columns)
    with pytest.raises(Error, match="starts: row 1: the game is over"):
        VectorEnv(starts=["1", "1212121"])
    (tmp_path / "bot.py").write_text("def act(observation, configuration):\n    return 1 // 0\n")
    env = VectorEnv(1, str(tmp_path / "bot.py"), move_time=60)
    env.reset()
    with pytest.raises(Error, match="(?s)row 0: the opponent failed after 4.*ZeroDivisionError"):
        env.step([3])


@pytest.mark.parametrize(
    "options",
    [
        {},
        dict(opponent="level:casual", side="random"),
        dict(opponent=None, layout="signed", width=9),
    ],
)
def test_gymnasium_accepts_it(options):
    check_env(gymnasium.make("connectk/ConnectK-v0", **options).unwrapped)


def test_gymnasium_is_shown_the_board_that_ended_the_game():
    options = dict(opponent="random", starts=["121212"])
    env = gymnasium.make("connectk/ConnectK-v0", **options)
    env.reset(seed=1)
    board, reward, terminated, _, _ = env.step(0)
    assert (reward, terminated) == (1, True)
    assert np.array_equal(board, Game("1212121").to_array("planes", player=1))

    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(
        gymnasium.make_vec("connectk/ConnectK-v0", 3, **options)
    )
    assert envs.reset(seed=1)[0] in envs.observation_space
    _, rewards, _, _, info = envs.step(np.zeros(3, int))
    assert rewards.tolist() == info["episode"]["r"].tolist() == [1, 1, 1]
    assert np.array_equal(info["final_obs"][2], board)


@pytest.mark.filterwarnings("ignore")
def test_pettingzoo_accepts_it():
    pettingzoo.test.api_test(connectk.pettingzoo.env(), num_cycles=200)
    pettingzoo.test.api_test(connectk.pettingzoo.env(width=9, height=7, k=5), num_cycles=200)
    pettingzoo.test.seed_test(connectk.pettingzoo.env)


def test_pettingzoo_is_matched_move_for_move():
    chance = np.random.default_rng(8)
    envs = connectk.pettingzoo.env(), connect_four_v3.env()
    drawn = [int(digit) - 1 for digit in "455714637617614767242476316455122212535333"]
    assert Game("".join(str(column + 1) for column in drawn)).result == "draw"

    def seen(env):
        views = [
            {key: part.tolist() for key, part in env.observe(agent).items()} for agent in env.agents
        ]
        return env.agent_selection, env.rewards, env.last()[1:], views

    for script in [drawn, [0] * 7] + [chance.integers(7, size=50).tolist() for _ in range(40)]:
        for env in envs:
            env.reset()
        columns = iter(script)
        while envs[1].agents:
            assert seen(envs[0]) == seen(envs[1])
            column = None if any(envs[1].last()[2:4]) else next(columns)
            for env in envs:
                env.step(column)
        assert not envs[0].agents
