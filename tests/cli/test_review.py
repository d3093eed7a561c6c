"""`review`, and the files of games that it shares with the page."""

import copy
import json
import pathlib
import random
import tempfile
import unittest

from program import objects, run

SMALL = ("--board", "5x4", "-k", 3)
HEADER = '{"format":"connectk-games","version":1,"width":5,"height":4,"k":3}\n'


def episode(moves: str, fault: tuple[str, object] | None = None, **fields: object) -> dict:
    """As Kaggle records a game on 5x4 with k = 3, whose last move wins unless a fault follows."""
    board = [0] * 20

    def step(mover: int, action: object, statuses: list[str], rewards: list) -> list[dict]:
        states = [
            {"action": 0, "info": {}, "observation": {"mark": n + 1}, "reward": reward, "status": s}
            for n, (reward, s) in enumerate(zip(rewards, statuses, strict=True))
        ]
        states[mover]["action"] = action
        states[0]["observation"]["board"] = list(board)
        return states

    def seats(mover: int, own: object, other: object) -> list:
        return [other, own] if mover else [own, other]

    steps = [step(0, 0, ["ACTIVE", "INACTIVE"], [0, 0])]
    for ply, column in enumerate(int(move) - 1 for move in moves):
        mover = ply % 2
        board[max(n for n in range(column, 20, 5) if not board[n])] = mover + 1
        if ply + 1 == len(moves) and not fault:
            steps.append(step(mover, column, ["DONE", "DONE"], seats(mover, 1, -1)))
        else:
            steps.append(step(mover, column, seats(mover, "INACTIVE", "ACTIVE"), [0, 0]))
    if fault:
        mover = len(moves) % 2
        steps.append(step(mover, fault[1], seats(mover, fault[0], "DONE"), seats(mover, None, 0)))
    return {
        "configuration": {"columns": 5, "rows": 4, "inarow": 3},
        "info": {"EpisodeId": 77, "TeamNames": ['Team "#1" [', "Zoë"]},
        "name": "connectx",
        "statuses": [state["status"] for state in steps[-1]],
        "steps": steps,
        **fields,
    }


def record(number: int, first: str, second: str, moves: str, **fields: str) -> str:
    game = {"id": number, "first": first, "second": second, "opening": "start", "moves": moves}
    return json.dumps({**game, "result": "first", "reason": "line", **fields}) + "\n"


def review(*arguments: object, stdin: str = "") -> list[dict]:
    done = run("review", *arguments, "--json", "--time-limit", "5m", stdin=stdin)
    assert (done.returncode, done.stderr) == (0, ""), done.stderr
    return objects(done.stdout)


def forms_of(game: dict) -> dict[str, str]:
    text = json.dumps(game)
    logged = {"logs": [[{"stdout": "]}" * 50}]] * 1000, **game}
    return {
        "one line": text,
        "indented": json.dumps(game, indent=2, ensure_ascii=False),
        "flush left": json.dumps({**game, "notes": [1] * 2000}, indent=0),
        "Windows": "\ufeff" + json.dumps(game, indent="\t").replace("\n", "\r\n") + "\r\n\r\n",
        "a reply": json.dumps({"result": {"replay": text}, "wasSuccessful": True}),
        "a string": json.dumps(json.dumps(game, indent=1)),
        "a list": json.dumps([game], indent=1),
        "long lines": json.dumps({"environment": logged}),
        "many lines": json.dumps(logged, indent=1),
    }


class Moves(unittest.TestCase):
    def test_the_mistakes_are_the_moves_that_change_the_solvers_outcome(self) -> None:
        chance = random.Random(3)
        games = {"".join(chance.sample("12345" * 4, 4)) for _ in range(40)}
        starts = sorted({game[:n] or "start" for game in games for n in range(4)})
        solved = objects(run("solve", *SMALL, "--each-move", "--weak", "--json", *starts).stdout)
        columns = {answer["position"]: answer["columns"] for answer in solved}
        found = 0
        for game in review(*SMALL, *games):
            moves = game["moves"]
            values = [columns[moves[:n] or "start"] for n in range(4)]
            best = [max(value for value in each if value is not None) for each in values]
            expected = [n + 1 for n in range(4) if values[n][int(moves[n]) - 1] < best[n]]
            self.assertEqual([mistake["move"] for mistake in game["mistakes"]], expected)
            for mistake in game["mistakes"]:
                n = mistake["move"] - 1
                self.assertEqual(mistake["played"], int(moves[n]))
                self.assertEqual(values[n][mistake["better"] - 1], best[n])
            found += len(expected)
        self.assertGreater(found, 10)

    def test_people_get_the_reason_and_the_board(self) -> None:
        text = run("review", *SMALL, "121252").stdout
        self.assertIn("Black won with 3 in a row on move 6.", text)
        self.assertIn("Move 5, Red: A missed win (the turning point)", text)
        self.assertIn("With column 5, red missed 3 in a row. Column 1 wins at once.", text)
        self.assertIn("X  O  .  . [X]", text)

    def test_a_block_is_missed_in_a_lost_position_too(self) -> None:
        (game,) = review("--board", "5x4", "223344")
        found = [(each["move"], each["reason"], each["better"]) for each in game["remarks"]]
        self.assertEqual(found, [(6, "unblocked_threat", 1)])
        self.assertNotIn(6, [each["move"] for each in game["mistakes"]])

    def test_columns_may_be_apart_or_from_zero(self) -> None:
        expected = review(*SMALL, "121252")
        self.assertEqual(review(*SMALL, *"121252"), expected)
        self.assertEqual(review(*SMALL, "--zero-based", "010141"), expected)

    def test_a_bad_game_costs_no_other(self) -> None:
        done = run("review", *SMALL, "--json", "19", "5/5/5/x4", __file__, "12121")
        self.assertEqual((done.returncode, len(objects(done.stdout))), (2, 1))
        for cause in ("move 2", "does not tell its moves", "put --file"):
            self.assertIn(cause, done.stderr)


class Files(unittest.TestCase):
    def refused(self, text: str, cause: str, *options: object) -> None:
        done = run("review", *options, stdin=text)
        self.assertEqual((done.returncode, done.stdout), (2, ""))
        self.assertIn(cause, done.stderr)
        self.assertEqual(done.stderr.count("\n"), 1)

    def test_an_episode_is_the_same_in_every_form(self) -> None:
        (expected,) = review(*SMALL, "121252")
        expected |= {"id": 77, "first": 'Team "#1" [', "second": "Zoë"}
        for name, text in forms_of(episode("121252")).items():
            with self.subTest(name):
                self.assertEqual(review("--file", "-", stdin=text), [expected])
        with tempfile.TemporaryDirectory() as folder:
            path = pathlib.Path(folder, "episode.json")
            path.write_text(json.dumps(episode("121252"), indent=1), encoding="utf-16")
            self.assertEqual(review("--file", path), [expected])

    def test_solve_names_an_episode_once_and_reads_on(self) -> None:
        for name, text in forms_of(episode("121252")).items():
            with self.subTest(name):
                done = run("solve", *SMALL, stdin=text + "\n1212\n")
                self.assertEqual((done.returncode, done.stdout), (2, "1212 8\n"))
                self.assertRegex(done.stderr, r"\A.*Kaggle episode.*connectk review.*\n\Z")

    def test_solve_answers_no_fragment_of_any_long_json(self) -> None:
        done = run("solve", stdin=json.dumps({"numbers": [1] * 2000}, indent=2))
        self.assertEqual((done.returncode, done.stdout, done.stderr.count("\n")), (2, "", 1))

    def test_an_action_that_forfeits_is_not_played(self) -> None:
        faults = {"TIMEOUT": (None, "time"), "ERROR": (None, "crash"), "INVALID": (0, "illegal")}
        for status, (action, reason) in faults.items():
            for moves, winner in (("", "second"), ("1111", "second"), ("11112", "first")):
                (game,) = review(stdin=json.dumps(episode(moves, (status, action))))
                found = (game["moves"], game["result"], game["reason"])
                self.assertEqual(found, (moves or "start", winner, reason))

    def test_a_forfeit_against_the_board_decides_the_game_itself(self) -> None:
        (game,) = review(stdin=json.dumps(episode("12125", ("TIMEOUT", None))))
        self.assertEqual((game["mistakes"][-1]["move"], game["deciding"]), (5, None))

    def test_episodes_without_names_or_an_end(self) -> None:
        whole = episode("12121", info={})
        part = {**whole, "steps": whole["steps"][:3], "statuses": ["ACTIVE", "INACTIVE"]}
        for indent in (None, 1):
            text = "".join(json.dumps(each, indent=indent) + "\n" for each in (whole, part))
            found = [(game["id"], game["first"], game["result"]) for game in review(stdin=text)]
            self.assertEqual(found, [(1, "Red", "first"), (2, "Red", None)])

    def test_joined_episodes_may_differ_in_form_and_have_any_names(self) -> None:
        game = episode("12121", info={"TeamNames": ["opening", "steps"]})
        text = "".join(json.dumps(game, indent=indent) + "\n" for indent in (None, 2, None))
        self.assertEqual([each["first"] for each in review(stdin=text)], ["opening"] * 3)

    def test_what_is_no_game_is_named(self) -> None:
        game = episode("12121")
        edited = copy.deepcopy(game)
        edited["steps"][2][1]["action"] = 4
        for value, cause in (
            (edited, "step 2 of the episode: the board is not"),
            ({**game, "steps": game["steps"][1:]}, "first moves are missing"),
            ({**game, "configuration": {}}, "the board has 20 cells"),
            ({**game, "configuration": {"columns": 5, "rows": 4, "inarow": 4}}, "no 4 in a row"),
            ({**game, "configuration": {"columns": 99}}, "26"),
            ({**game, "name": "halite", "configuration": {}}, "'halite', not of ConnectX"),
            (game["steps"], "env.toJSON()"),
            ([[{"duration": 0.1, "stdout": "", "stderr": ""}]], "agent's log"),
        ):
            with self.subTest(cause):
                self.refused(json.dumps(value), cause)
        self.refused(json.dumps(game, indent=1)[:-400], "cut short")
        self.refused('{"steps":[[{"a":' + "[" * 900_000 + "]" * 900_000 + "}]]}", "configuration")
        self.refused(" " * (17 << 20), "no end within 16")
        self.refused(record(1, "a", "b", "12121"), "first line")
        self.refused("4453\n4454\n", "expected a saved game")
        self.refused(HEADER, "no game")
        self.refused(json.dumps(game), "5 columns x 4 rows", "--board", "7x6")

    def test_a_given_opening_is_not_blamed(self) -> None:
        games = [record(1, "a", "b", "1213551", opening=given) for given in ("start", "1213")]
        chosen, given = review(stdin=HEADER + "".join(games))
        self.assertEqual(given["mistakes"], [m for m in chosen["mistakes"] if m["move"] > 4])
        self.assertLess(0, len(given["mistakes"]))
        self.assertLess(len(given["mistakes"]), len(chosen["mistakes"]))

    def test_games_are_chosen_by_id_player_and_loser(self) -> None:
        pairs = ("ab", "ba", "ac", "cb", "bc")
        text = HEADER + "".join(record(n, *pair, "12121") for n, pair in enumerate(pairs, 1))
        for options, ids in (
            (("--game", "1,3..4"), [1, 3, 4]),
            (("--player", "a"), [1, 2, 3]),
            (("--lost-by", "b", "--game", "2..9"), [4]),
        ):
            self.assertEqual([game["id"] for game in review(*options, stdin=text)], ids)
        self.refused(text, "ids 1..5", "--game", 6)
        self.refused(text, "a, b, c", "--player", "nobody")

    def test_a_long_file_is_read_to_its_end_and_a_torn_line_costs_no_other(self) -> None:
        games = [record(n, "a", "b", "12121", note="x" * 50_000) for n in range(1, 401)]
        done = run("review", "--json", "--game", 400, stdin=HEADER + '{"id":\n' + "".join(games))
        self.assertEqual((done.returncode, objects(done.stdout)[0]["id"]), (2, 400))
        self.assertRegex(done.stderr, r"\A.*:2: .*\n\Z")

    def test_a_long_file_in_utf_16_is_read_to_its_end(self) -> None:
        games = [record(n, "a", "b", "12121", note="x" * 50_000) for n in range(1, 201)]
        with tempfile.TemporaryDirectory() as folder:
            path = pathlib.Path(folder, "saved.jsonl")
            path.write_text(HEADER + "".join(games), encoding="utf-16")
            self.assertEqual([game["id"] for game in review("--file", path, "--game", 200)], [200])

    def test_a_ladders_versions_are_named_as_in_its_standings(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            config, out = pathlib.Path(folder, "ladder.yaml"), pathlib.Path(folder, "out")
            for kind in ("random", "greedy"):
                agents = f"[{{name: a, type: random}}, {{name: b, type: {kind}}}]"
                config.write_text(f"format: ladder\nboard: 5x4\ngames: 2\nagents: {agents}\n")
                self.assertEqual(run("tournament", config, "--out", out).returncode, 0)
            for name, ids in (("b@1", [1, 2]), ("b", [3, 4])):
                games = review("--file", out, "--player", name)
                self.assertCountEqual([game["id"] for game in games], ids)

    def test_names_stay_text(self) -> None:
        game = episode("121252", info={"TeamNames": ["\x1b[2J", "{0}\u202e"]})
        text = run("review", stdin=json.dumps(game)).stdout
        self.assertIn(r"\x1b[2J (red, X) against {0}\u202e", text)


if __name__ == "__main__":
    unittest.main()
