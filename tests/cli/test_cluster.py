"""The scripts in configs/cluster, with a stand-in for Slurm. check-slurm has the real one."""

import json
import os
import pathlib
import subprocess
import sys
import tempfile
import unittest

from program import PROGRAM, ROOT, objects

EVENT = "games: 12\nagents: [{name: a, type: random}, {name: b, type: greedy}]\n"
AWKWARD = "it's {} {.} {1} {=1=} $HOME 5%a"
SBATCH = f"""#!{sys.executable}
import json, sys
with open("jobs", "a+") as jobs:
    print(json.dumps({{"words": sys.argv[1:], "script": sys.stdin.read()}}), file=jobs)
    jobs.seek(0)
    print(f"{{len(jobs.readlines())}};cluster")
"""


def values(job: dict, option: str) -> list[str]:
    words = [part for word in job["words"] for part in word.split("=")]
    return [words[n + 1] for n, word in enumerate(words) if word == option]


class Cluster(unittest.TestCase):
    def setUp(self) -> None:
        self.home = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.config = self.home / f"{AWKWARD}.yaml"
        self.config.write_text("name: event\n" + EVENT)
        self.provide("sbatch", SBATCH)
        self.configure_slurm("MaxArraySize            = 1001")

    def provide(self, name: str, text: str) -> None:
        (self.home / name).write_text(text)
        (self.home / name).chmod(0o755)

    def configure_slurm(self, text: str) -> None:
        self.provide("scontrol", f"#!/bin/sh\necho '{text}'\n")

    def call(self, *words: object, **variables: str) -> subprocess.CompletedProcess[str]:
        variables |= {"CONNECTK": PROGRAM, "HOME": str(self.home)}
        variables["PATH"] = f"{self.home}:{os.environ['PATH']}"
        return subprocess.run(
            list(map(str, words)),
            cwd=self.home,
            env=os.environ | variables,
            capture_output=True,
            text=True,
            timeout=300,
            check=False,
        )

    def script(self, name: str, shards: object, *options: str) -> subprocess.CompletedProcess[str]:
        return self.call(ROOT / "configs/cluster" / name, self.config, shards, AWKWARD, *options)

    def submit(self, shards: int, *options: str) -> list[dict]:
        (self.home / "jobs").write_text("")
        done = self.script("slurm.sh", shards, *options)
        self.assertEqual(done.returncode, 0, done.stderr)
        return objects((self.home / "jobs").read_text())

    def assert_all_games_merged(self) -> None:
        lines = (self.home / AWKWARD / "games.jsonl").read_text().splitlines()
        self.assertCountEqual([json.loads(line)["id"] for line in lines[1:]], range(1, 13))

    def test_paths_are_plain_text_to_parallel(self) -> None:
        done = self.script("parallel.sh", 3, "-j2")
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assert_all_games_merged()

    def test_the_tasks_of_several_arrays_play_every_shard(self) -> None:
        self.configure_slurm("MaxArraySize = 9\nSchedulerParameters = a,max_array_tasks=2,b")
        *arrays, merge = self.submit(5)
        for job, indices in zip(arrays, ("1-2", "1-2", "1"), strict=True):
            self.assertEqual(values(job, "--array"), [indices])
            for index in indices.split("-"):
                self.call("sh", "-c", job["script"], SLURM_ARRAY_TASK_ID=index)
        self.assertEqual(values(merge, "--dependency"), ["afterany:1:2:3"])
        self.call("sh", "-c", merge["script"])
        self.assert_all_games_merged()

    def test_no_index_reaches_max_array_size(self) -> None:
        arrays = [values(job, "--array") for job in self.submit(2001)]
        self.assertEqual(arrays, [["1-1000"], ["1-1000"], ["1"], []])

    def test_array_chooses_shards_and_does_not_reach_the_merge(self) -> None:
        chosen = "2,4-8:2,999-1002%3"
        for options in (["--array", chosen], [f"--array={chosen}"], [f"-a{chosen}"]):
            first, second, merge = self.submit(1500, "--comment", "a b", *options, "--time=5")
            self.assertEqual(values(first, "--array"), ["2,4,6,8,999-1000%3"])
            self.assertEqual(values(second, "--array"), ["1-2%3"])
            self.assertEqual(values(second, "--dependency"), ["afterany:1"])
            self.assertNotIn("%3", " ".join(merge["words"]))
            self.assertEqual(values(merge, "--comment") + values(merge, "--time"), ["a b", "5"])

    def test_what_the_tasks_would_refuse_is_refused_before_any_job(self) -> None:
        for shards, *options in (("x",), (0,), (4, "-a", "0-3"), (4, "-a", "5"), (4, "--array")):
            self.assertEqual(self.script("slurm.sh", shards, *options).returncode, 2)
        self.assertIn("SHARDS must be", self.script("slurm.sh", 1_000_001).stderr)
        self.config.write_text("name: event\nformat: swiss\n" + EVENT)
        for script in ("slurm.sh", "parallel.sh"):
            done = self.script(script, 4)
            self.assertEqual(done.returncode, 2)
            self.assertIn("shard", done.stderr)
        self.assertFalse((self.home / "jobs").exists())

    def test_another_events_folder_is_refused_before_any_shard(self) -> None:
        self.call(PROGRAM, "tournament", self.config, "--out", AWKWARD)
        before = set((self.home / AWKWARD).iterdir())
        self.config.write_text("name: event\nseed: 99\n" + EVENT)
        for script in ("slurm.sh", "parallel.sh"):
            self.assertEqual(self.script(script, 2).returncode, 2)
            self.assertEqual(set((self.home / AWKWARD).iterdir()), before)


if __name__ == "__main__":
    unittest.main()
