"""The report command: rebuilding, merging shards, and the recipe for GNU parallel."""

import collections
import csv
import fcntl
import json
import os
import shutil
import subprocess
import unittest

from events import QUICK, ReportedEventTest
from program import PROGRAM, ROOT, objects


class ReportTest(ReportedEventTest):
    def shards(self, *numbers):
        for number in numbers:
            self.play(f"s{number}", "--shard", f"{number}/3")
        return [f"s{number}" for number in numbers]

    def test_everything_is_rebuilt_from_the_games_in_any_order(self):
        played = self.play("a", "--json")
        header, *games = self.text("a").splitlines(keepends=True)
        self.write("b", header + "".join(reversed(games)))
        self.assertEqual(self.call("report", "b", "--json").stdout, played.stdout)
        for name in ("standings.csv", "report.html"):
            self.assertEqual(self.text("b", name), self.text("a", name))
        self.assertEqual(self.text("b"), header + "".join(reversed(games)))

    def test_every_format_is_rebuilt(self):
        for name in ("gauntlet", "swiss", "knockout"):
            played = self.play(name, "--json", config=f"{QUICK}format: {name}\n")
            self.assertEqual(self.call("report", name, "--json").stdout, played.stdout)

    def test_shards_merge_into_the_unbroken_event_and_a_repeat_counts_once(self):
        self.play("whole")
        shards = self.shards(1, 2, 3)
        shutil.copytree(self.home / "s2", self.home / "copy")
        for _ in range(2):
            merged = self.call("report", *shards, "copy")
            self.assertIn("left out 20 repeats", merged.stderr)
            self.assertNotIn("missing", merged.stderr)
            self.assertEqual(self.games("results/quick"), self.games("whole"))
        self.assertEqual(*(self.text(f, "standings.csv") for f in ("whole", "results/quick")))

    def test_the_logs_of_forfeits_come_with_their_games(self):
        quitter = "while read -r x _; do case $x in ugi|isready) echo ugiok; echo readyok;; "
        quitter += "go) echo bye >&2; exit 3;; esac; done"
        bots = [{"name": name, "type": "ugi", "command": ["sh", "-c", quitter]} for name in "ab"]
        agents = [{"type": "random"}, *bots]
        config = json.dumps({"format": "gauntlet", "games": 2, "agents": agents})
        for number in (1, 2):
            self.play(f"s{number}", "--shard", f"{number}/2", config=config)
        merged = self.call("report", "s1", "s2", "--out", "m")
        for shard, log in (("s1", "logs/2-a.log"), ("s2", "logs/3-b.log")):
            self.assertIn(log, merged.stdout)
            self.assertIn("bye", self.text("m", log))
            self.assertEqual(self.text("m", log), self.text(shard, log))

    def test_missing_games_are_named_and_can_be_played(self):
        self.play("whole")
        merged = self.call("report", *self.shards(1, 3), "--out", "m")
        self.assertIn("20 games missing: 3-4, 9-10", merged.stderr)
        self.assertEqual(self.page_data("m")["missing"], 20)
        (summary,) = objects(self.call("report", "m", "--json").stdout)
        self.assertEqual(summary["missing_games"], 20)
        self.assertEqual(summary["missing_ids"], [[n, n + 1] for n in range(3, 60, 6)])
        self.assertIn("resuming after 40 of 60", self.play("m").stderr)
        self.assertEqual(self.games("m"), self.games("whole"))

    def test_the_longest_of_an_extended_event_stands(self):
        self.play("short")
        self.play("long", "--shard", "1/2", config=QUICK.replace("20", "40"))
        for n, folders in enumerate((["short", "long"], ["long", "short"])):
            self.assertIn("30 games missing", self.call("report", *folders, "--out", n).stderr)
        self.call("report", "long", "--out", "short")
        self.assertEqual(self.games("short"), self.games("0"))
        self.assertIn("30 games missing", self.call("report", "short").stderr)

    def test_what_a_killed_shard_leaves_is_read_and_not_touched(self):
        self.shards(1, 2)
        torn = self.text("s1")[:-9]
        self.write("s1", torn)
        self.write("empty", "")
        self.write("early", torn[:40])
        self.call("report", "early", "empty", "s1", "s2")
        self.assertEqual(len(self.games("results/quick")), 39)
        self.assertEqual(self.text("s1"), torn)
        self.call("report", "s2", "--out", "s1")
        self.assertEqual(self.games("s1"), self.games("results/quick"))

    def test_other_results_are_neither_merged_nor_overwritten(self):
        self.shards(1)
        self.play("other", config=QUICK + "seed: 2\n")
        self.assert_refused("other/games.jsonl:1: .*'seed' was 1 and is now 2", "s1", "other")
        self.assert_refused("not the event of other/games.jsonl", "s1", "--out", "other")
        (self.home / "other" / "games.jsonl").unlink()
        self.assert_refused("without its games", "s1", "--out", "other")
        self.write("other", "my notes")
        self.assert_refused("other/games.jsonl:1: expected", "s1", "--out", "other")

    def test_two_different_games_under_one_id_are_refused(self):
        self.shards(1)
        header, game = objects(self.text("s1"))[:2]
        game.update(moves=game["opening"], result="second", reason="crash")
        self.write("b", f"{json.dumps(header)}\n{json.dumps(game)}\n")
        self.assert_refused("b/games.jsonl:2: game .* not the same as in s1/", "s1", "b")

    def test_bad_input_names_its_place(self):
        self.shards(1, 2)
        log = self.text("s1")
        self.assert_refused("cannot read nowhere", "nowhere")
        self.assert_refused("give the folder", "s1/games.jsonl")
        self.assert_refused("holds no games.jsonl", ".")
        for cause, text in [
            (":22: expected one JSON", log + "oops\n"),
            (":22: game .* twice", log + log.splitlines()[1] + "\n"),
            (":1: .*cannot be an agent's name", log.replace('"dice"', '"\\u001b[2J"')),
            (":1: the line holds several games", log.replace("\n", "")),
            (":1: two agents are named", log.replace('"dice"', '"deep"')),
            (":2: 'longest_ns' must be", log.replace('"longest_ns":[', '"longest_ns":[1,')),
        ]:
            self.write("bad", text)
            self.assert_refused(cause, "bad")
        self.write("bad", log.replace('"quick"', '"../up"'))
        self.assert_refused(r"choose one \(see --out\)", "bad", "s2")

    def test_a_log_may_end_its_lines_in_any_way(self):
        self.play("a")
        expected = self.call("report", "a", "--json").stdout
        for end in ("\r", "\r\n"):
            self.write("b", self.text("a").replace("\n", end))
            self.assertEqual(self.call("report", "b", "--json").stdout, expected)

    def test_what_does_not_show_in_a_name_is_spelled_out(self):
        hidden = QUICK.replace("deep", "dice\u200b").replace("tree", "\u202eecid")
        standings = objects(self.play("a", "--json", config=hidden).stdout)[0]["standings"]
        names = {row["name"] for row in standings}
        self.assertEqual(names, {"dice", r"dice\u200b", r"\u202eecid"})
        # Version 0.1 stored such names as they were.
        stored = self.text("a").replace(r"\\u200b", "\u200b").replace(r"\\u202e", "\u202e")
        self.write("b", "".join(stored.splitlines(keepends=True)[:9]))
        resumed = self.play("b", "--json", config=hidden).stdout
        self.assertEqual(objects(resumed)[0]["standings"], standings)

        (self.home / "c.yaml").write_text(QUICK.replace("deep", "é").replace("tree", "e\u0301"))
        self.assertIn("its own name", self.call("tournament", "c.yaml", status=2).stderr)

    def test_a_running_event_can_be_reported_but_not_merged_into(self):
        self.shards(1, 2)
        with open(self.home / "s1" / "games.jsonl") as log:
            fcntl.flock(log, fcntl.LOCK_EX)
            self.call("report", "s1")
            self.assert_refused("another run is writing", "s2", "--out", "s1")

    def test_the_pages_figures_are_those_of_the_games(self):
        self.play("a")
        games = objects(self.text("a"))[1:]
        for agent in self.page_data("a")["agents"]:
            times = collections.Counter()
            for n, (seat, other) in enumerate([("first", "second"), ("second", "first")]):
                own = [game for game in games if game[seat] == agent["name"]]
                results = [game["result"] for game in own]
                self.assertEqual(agent[seat], [results.count(r) for r in (seat, "draw", other)])
                times["moves"] += sum(len(game["moves"][4 + n :: 2]) for game in own)
                times["total"] += sum(game["thinking_ns"][n] for game in own)
                times["longest"] = max(times["longest"], *(game["longest_ns"][n] for game in own))
            self.assertEqual(sum(agent["times"].pop("paces")), 40)
            self.assertEqual(agent["times"], times)

    def test_a_large_event_is_sampled_and_keeps_its_forfeits(self):
        config = "games: 6000\nagents: [{name: a, type: random}, {name: b, type: random}]\n"
        self.play("a", config=config)
        header, *games = objects(self.text("a"))
        sampled = {game["id"] for game in self.page_data("a")["games"]}
        self.assertEqual(len(sampled), 5000)
        self.assertAlmostEqual(sum(n > 3000 for n in sampled), 2500, delta=75)
        game = next(game for game in games if game["id"] not in sampled)
        game.update(moves=game["opening"], result="second", reason="time")
        self.write("a", "".join(json.dumps(line) + "\n" for line in [header, *reversed(games)]))
        self.call("report", "a")
        self.assertEqual({g["id"] for g in self.page_data("a")["games"]}, sampled | {game["id"]})

    def rewrite(self, folder, header, games):
        self.write(folder, "".join(json.dumps(line) + "\n" for line in [header, *games]))
        self.call("report", folder)
        return self.page_data(folder)

    def test_each_agent_has_each_cause_of_its_forfeits_however_rare(self):
        agents = [{"name": f"bot{n}", "type": "random"} for n in range(30)]
        self.play("a", config=json.dumps({"games": 30, "agents": agents}))
        header, *games = objects(self.text("a"))
        games.sort(key=lambda game: game["id"])
        causes = collections.defaultdict(list)
        for game in games:
            name = game["first"]
            error = "IndexError" if causes[name, "KeyError"] else "KeyError"
            output = f"{'thinking ' * 600}\n{name}\n{error}: {game['id']}"
            game.update(moves=game["opening"], result="second", reason="crash", output=output)
            causes[name, error].append(game["id"])
        page = self.rewrite("a", header, games)
        held = {game["id"]: game for game in page["games"]}
        for agent in page["agents"]:
            name = agent["name"]
            for cause, error in zip(agent["causes"], ("IndexError", "KeyError"), strict=True):
                ids = causes[name, error]
                self.assertEqual(cause, {"game": ids[0], "games": len(ids)})
                output = page["outputs"][held[ids[0]]["output"]]
                self.assertTrue(output.endswith(f"\n{name}\n{error}: {ids[0]}"))
        self.assertLess(len(self.text("a", "report.html")), 3_000_000)
        self.assertEqual(self.rewrite("a", header, reversed(games)), page)

    def test_endless_causes_of_one_reason_do_not_crowd_out_another(self):
        self.play("a")
        header, *games = objects(self.text("a"))
        own = [game for game in games if game["first"] == "dice"]
        for n, game in enumerate(own):
            reason = "time" if n else "illegal"
            game.update(moves=game["opening"], result="second", reason=reason, detail="x" * n)
        page = self.rewrite("a", header, games)
        (dice,) = (agent for agent in page["agents"] if agent["name"] == "dice")
        reasons = {game["id"]: game["reason"] for game in own}
        shown = [reasons[cause["game"]] for cause in dice["causes"]]
        self.assertEqual(shown, ["time"] * 5 + ["illegal"])

    def test_names_stay_text(self):
        self.play("a")
        self.write("a", self.text("a").replace("dice", "=1+1").replace("deep", "</script><!--"))
        self.call("report", "a")
        rows = csv.DictReader(self.text("a", "standings.csv").splitlines())
        self.assertEqual({row["name"] for row in rows}, {"'=1+1", "</script><!--", "tree"})
        self.assertEqual(self.text("a", "report.html").count("</script>"), 2)

    def test_the_recipe_for_gnu_parallel_plays_the_whole_event(self):
        self.play("whole")
        for _ in range(2):
            done = subprocess.run(
                [ROOT / "configs/cluster/parallel.sh", "c.yaml", "4", "my results", "-j2"],
                cwd=self.home,
                env={**os.environ, "CONNECTK": PROGRAM, "HOME": str(self.home)},
                capture_output=True,
                text=True,
                timeout=300,
                check=False,
            )
            self.assertEqual(done.returncode, 0, done.stderr)
            self.assertEqual(self.games("my results"), self.games("whole"))
        self.assertEqual(len(self.games("my results/shard-4-of-4")), 14)


if __name__ == "__main__":
    unittest.main()
