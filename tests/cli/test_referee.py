"""report --referee: its figures against a plain search, and its cache."""

import collections
import fcntl
import functools
import itertools
import json
import signal
import subprocess
import time
import unittest

from events import ReportedEventTest
from program import PROGRAM, objects

WIDTH, HEIGHT, K = 4, 3, 3
SMALL = f"""\
name: small
board: {WIDTH}x{HEIGHT}
k: {K}
games: 40
openings: {{plies: 3}}
agents: [{{type: random}}, {{type: greedy}}, {{type: perfect}}]
"""
LARGE = "name: large\nboard: 15x15\nk: 5\ngames: 4\nagents: [{type: random}, {type: greedy}]\n"
AMPLE = ("--referee", "--time-limit", "1m")


def drop(columns, column):
    disc = "xo"[sum(map(len, columns)) % 2]
    return (*columns[:column], columns[column] + disc, *columns[column + 1 :])


@functools.cache
def score(columns):
    """For the side to move, by trying every move."""
    discs = {(x, y): disc for x, column in enumerate(columns) for y, disc in enumerate(column)}
    for (x, y), disc in discs.items():
        for right, up in ((1, 0), (0, 1), (1, 1), (1, -1)):
            if all(discs.get((x + n * right, y + n * up)) == disc for n in range(1, K)):
                return -((WIDTH * HEIGHT + 2 - len(discs)) // 2)
    free = [x for x in range(WIDTH) if len(columns[x]) < HEIGHT]
    return max((-score(drop(columns, x)) for x in free), default=0)


def positions(game):
    boards = [("",) * WIDTH]
    for column in game["moves"]:
        boards.append(drop(boards[-1], int(column) - 1))
    return boards


def outcome(value):
    return (value > 0) - (value < 0)


@functools.cache
def plies_left(columns):
    """In a position that is not drawn, if the winner hurries and the loser holds out."""
    discs, value = sum(map(len, columns)), score(columns)
    if value == -((WIDTH * HEIGHT + 2 - discs) // 2):
        return 0
    children = [drop(columns, x) for x in range(WIDTH) if len(columns[x]) < HEIGHT]
    return 1 + plies_left(min(children, key=score))


def true_worst_moves(games, name):
    ranked = []
    for game in games:
        boards, mistakes = positions(game), []
        for ply, (before, after) in enumerate(itertools.pairwise(boards)):
            had, left = score(before), -score(after)
            if game[("first", "second")[ply % 2]] == name and outcome(left) < outcome(had):
                ends = [plies_left(b) + n for n, b in enumerate((before, after)) if score(b) > 0]
                rank = (min(ends), outcome(left) - outcome(had), game["id"], ply + 1)
                mistakes.append((rank, before, after))
        ranked += sorted(mistakes)[:1]
    distinct = {}
    for (_, _, number, move), before, after in sorted(ranked):
        entry = {"game": number, "move": move}
        for key, board in (("win_in", before), ("loss_in", after)):
            if score(board) > 0:
                entry[key] = (plies_left(board) + 1) // 2
        distinct.setdefault((before, after), entry)
    return list(distinct.values())


def true_figures(games, name):
    counts, openings = collections.Counter(), collections.Counter()
    for game in games:
        if name not in (game["first"], game["second"]):
            continue
        seat, start = int(game["second"] == name), len(game["opening"])
        own = [score(board) * (-1) ** (ply + seat) for ply, board in enumerate(positions(game))]
        for ply in range(start + (start + seat) % 2, len(game["moves"]), 2):
            good = outcome(own[ply + 1]) == outcome(own[ply])
            counts.update(moves=1, good_moves=good, mistakes=not good)
            counts["perfect_moves" if own[ply + 1] == own[ply] else "imperfect_moves"] += 1
            counts.update(at_stake=own[ply] >= 0)
        best = outcome(max(own[start:]))
        end = {"first": 1, "draw": 0, "second": -1}[game["result"]] * (-1) ** seat
        counts.update(wins_held=best > 0, wins_thrown_away=best > 0 and end < 1)
        counts.update(draws_lost=best == 0 and end < 0)
        value = outcome(own[start])
        openings[("drawn", "won", "lost")[value], ("draws", "wins", "losses")[end]] += 1
        openings["points_due"] += (value + 1) / 2
        openings["points"] += (end + 1) / 2
    return counts, openings


class RefereeTest(ReportedEventTest):
    def findings(self, *arguments):
        return objects(self.call("report", *arguments, "--json").stdout)[0].get("referee")

    def cache(self, folder):
        path = self.home / folder / "referee.cache"
        return path.read_text().splitlines() if path.exists() else []

    def test_the_figures_are_those_of_a_plain_search(self):
        self.play("a", config=SMALL)
        header, *games = objects(self.text("a"))
        game = next(game for game in games if game["first"] == "random")
        game.update(moves=game["opening"], result="second", reason="crash")
        log = "".join(json.dumps(line) + "\n" for line in [header, *games])
        self.write("a", log)
        findings = self.findings("a", *AMPLE)
        self.assertEqual(self.text("a"), log)
        self.assertEqual((findings["proven_games"], findings["notes"]), (120, []))
        for agent in findings["agents"]:
            counts, openings = true_figures(games, agent["name"])
            at_stake = counts.pop("at_stake")
            self.assertEqual({key: agent[key] for key in counts}, counts)
            self.assertAlmostEqual(agent["good"], counts["good_moves"] / counts["moves"])
            self.assertAlmostEqual(agent["perfect"], counts["perfect_moves"] / counts["moves"])
            self.assertAlmostEqual(agent["good_at_stake"], 1 - counts["mistakes"] / at_stake)
            self.assertEqual(agent["unproven_moves"], 0)
            for key, count in openings.items():
                found = agent["openings"]
                self.assertEqual(found[key] if key in found else found[key[0]][key[1]], count)
        self.assertRegex(self.call("report", "a").stdout, r"\nperfect +\d+ +100.0% +100.0%")

        by_id = {game["id"]: game for game in games}
        for shown in self.page_data("a")["games"]:
            boards, analysis = positions(by_id[shown["id"]]), shown["analysis"]
            values = [outcome(score(board)) for board in boards]
            mistakes = [n for n in range(4, len(boards)) if -values[n] != values[n - 1]]
            self.assertEqual([move for move, _ in analysis["mistakes"]], mistakes)
            self.assertEqual(analysis.get("deciding"), max(mistakes, default=None))
            for move, better in analysis["mistakes"]:
                self.assertEqual(-score(drop(boards[move - 1], better)), score(boards[move - 1]))

    def test_the_worst_moves_are_those_of_a_plain_search_even_outside_the_sample(self):
        agents = [{"name": name, "type": "random"} for name in "abc"]
        config = {"board": "4x3", "k": 3, "games": 4000, "openings": {"plies": 0}, "agents": agents}
        self.play("a", config=json.dumps(config))
        self.findings("a", *AMPLE)
        games, page = self.games("a"), self.page_data("a")
        held = {game["id"] for game in page["games"]}
        self.assertGreater(len(held), page["drawn"])
        for agent in page["agents"]:
            worst = true_worst_moves(games, agent["name"])
            self.assertEqual(agent["worst"], worst[:6])
            self.assertLessEqual({move["game"] for move in agent["worst"]}, held)
        header, *lines = self.text("a").splitlines(keepends=True)
        self.write("a", header + "".join(reversed(lines)))
        self.call("report", "a")
        self.assertEqual(self.page_data("a"), page)

    def test_work_is_kept_and_serves_repeats_later_reports_and_more_games(self):
        self.play("a", config=SMALL)
        self.assertIsNone(self.findings("a"))
        findings = self.findings("a", *AMPLE)
        cache, page = self.cache("a"), self.text("a", "report.html")
        self.assertEqual(len(cache), len({game["moves"] for game in self.games("a")}))
        self.assertLess(len(cache), 120)
        self.assertEqual(self.findings("a", "--referee", "--time-limit", "1h"), findings)
        self.assertEqual(self.findings("a"), findings)
        self.assertEqual(self.findings("a", "--out", "copy"), findings)
        self.play("a", config=SMALL)
        self.assertEqual((self.cache("a"), self.text("a", "report.html")), (cache, page))

        self.play("a", config=SMALL.replace("40", "60"))
        partial = self.findings("a")
        resumed = f"resuming after {180 - partial['unjudged_games']} of 180 games"
        self.assertIn(resumed, self.call("report", "a", *AMPLE).stderr)
        whole = self.findings("a")
        self.assertEqual(whole["proven_games"], 180)
        for before, after in zip(partial["agents"], whole["agents"]):
            for share in ("good", "perfect", "good_at_stake"):
                least, most = before[f"{share}_range"]
                self.assertIsNone(before[share])
                self.assertTrue(least <= after[share] <= most)
        self.assertEqual(len(self.cache("a")), len({game["moves"] for game in self.games("a")}))

    def test_the_shards_work_is_merged(self):
        self.play("whole", config=SMALL)
        for n in (1, 2):
            self.play(f"m/shard-{n}", "--shard", f"{n}/2", config=SMALL)
            self.call("report", f"m/shard-{n}", *AMPLE)
        for _ in range(2):
            self.assertEqual(self.findings("m"), self.findings("whole", *AMPLE))
            self.assertEqual(len(self.cache("m")), len(self.cache("whole")))

    def test_a_cache_serves_with_any_line_ends(self):
        self.play("a", config=SMALL)
        findings = self.findings("a", *AMPLE)
        lines, path = self.cache("a"), self.home / "a" / "referee.cache"
        for end in ("\r", "\r\n"):
            # The last line is left to be judged again, and the blanks pass the longest line.
            path.write_bytes((end.join(lines[:-1]) + (" " * 1000 + end) * 1100).encode())
            self.assertLess(self.findings("a")["unjudged_games"], 20)
            self.assertEqual(self.findings("a", *AMPLE), findings)
            self.assertEqual(len(self.cache("a")), len(lines) + 1099)
            self.assertEqual(self.findings("a"), findings)

    def test_torn_damaged_and_foreign_lines_are_judged_again(self):
        self.play("a", config=SMALL)
        findings = self.findings("a", *AMPLE)
        first, second, *rest, last = self.cache("a")
        fields = first.split("\t")
        fields[4] = " ".join("0" for _ in fields[4].split()) + ">1"
        lines = ["\t".join(fields), second.replace("v1", "v2"), "\0\0", *rest, last[:-20]]
        (self.home / "a" / "referee.cache").write_text("\n".join(lines))
        self.assertGreaterEqual(self.findings("a")["unjudged_games"], 3)
        self.assertEqual(self.findings("a", *AMPLE), findings)
        self.assertEqual(len(self.cache("a")), len(lines) + 3)
        self.assertEqual(self.findings("a"), findings)

        # The same moves are a game on a taller board too, unless they fill this one.
        header, *games = objects(self.text("a"))
        games = [game for game in games if game["reason"] == "line"]
        self.write("a", "".join(json.dumps(x) + "\n" for x in [{**header, "height": 4}, *games]))
        self.assertIsNone(self.findings("a"))

    def test_what_time_does_not_allow_is_unknown_until_a_longer_limit(self):
        self.play("a", config=LARGE)
        hurried = self.findings("a", "--referee", "--time-limit", "5ms", "--memory", "16M")
        self.assertEqual((hurried["proven_games"], hurried["unjudged_games"]), (0, 0))
        self.assertIn("ran out of time in 4 of 4 games", hurried["notes"][0])
        for agent in hurried["agents"]:
            self.assertGreater(agent["unproven_moves"], 0)
            self.assertEqual([agent["good"], agent["perfect"]], [None, None])
            self.assertEqual(agent["openings"]["unknown"]["games"], 4)
        self.assertEqual(self.findings("a", "--referee", "--time-limit", "5ms"), hurried)
        self.assertEqual(len(self.cache("a")), 4)
        longer = self.findings("a", "--referee", "--time-limit", "20ms", "--memory", "16M")
        self.assertEqual(len(self.cache("a")), 8)
        for before, after in zip(hurried["agents"], longer["agents"]):
            self.assertLessEqual(after["unproven_moves"], before["unproven_moves"])

    def test_ctrl_c_ends_a_long_search_and_leaves_the_games_to_be_judged(self):
        self.play("a", config=LARGE)
        command = [PROGRAM, "report", "a", "--referee", "--time-limit", "1h", "--memory", "16M"]
        with subprocess.Popen(command, cwd=self.home, stderr=subprocess.PIPE, text=True) as process:
            self.addCleanup(process.kill)
            while process.poll() is None and not (self.home / "a" / "referee.cache").exists():
                time.sleep(0.01)
            process.send_signal(signal.SIGINT)
            self.assertIn("the same command resumes", process.communicate(timeout=60)[1])
        self.assertEqual(process.returncode, 130)
        self.assertIsNone(self.findings("a"))
        self.assertEqual(
            self.findings("a", "--referee", "--time-limit", "1ms")["unjudged_games"], 0
        )

    def test_refusals(self):
        self.play("a", config=SMALL)
        self.assert_refused("--threads is for judging moves; add --referee", "a", "--threads", "1")
        self.assert_refused("--time-limit: ", "a", "--referee", "--time-limit", "soon")
        self.assert_refused("none.book", "a", "--out", "b", "--referee", "--book", "none.book")
        with open(self.home / "a" / "referee.cache", "w") as cache:
            fcntl.flock(cache, fcntl.LOCK_EX)
            self.assert_refused("another run is writing a/referee.cache", "a", "--referee")


if __name__ == "__main__":
    unittest.main()
