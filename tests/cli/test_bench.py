import re
import signal
import subprocess
import unittest

import pexpect

from program import PROGRAM, objects, run

SEARCHES = ([], ["--classic"])
ENDLESS = ["--board", "9x8", "--memory", "4M"]


def bench(*arguments):
    return run("bench", "--memory", "4M", *arguments)


def fields(done, *names):
    return [tuple(answer[name] for name in names) for answer in objects(done.stdout)]


class Bench(unittest.TestCase):
    def test_the_default_is_fhourstones_on_one_thread_with_fixed_memory(self):
        done = run("bench", "--json", "--time-limit", "1ms")
        inputs = ["45461667", "35333571", "13333111", "start"]
        expected = [(position, 1, 256 << 20) for position in inputs]
        self.assertEqual(fields(done, "position", "threads", "memory"), expected)

    def test_both_searches_find_each_outcome(self):
        for search in SEARCHES:
            done = bench(*search, "--json", "45461667", "4,4,5,5,3", "1212121")
            expected = [("45461667", "win"), ("44553", "loss"), ("1212121", "loss")]
            self.assertEqual((done.returncode, fields(done, "position", "outcome")), (0, expected))
            first = objects(done.stdout)[0]
            speed = first["nodes"] / first["seconds"] / 1000
            self.assertAlmostEqual(first["kpos_per_second"] / speed, 1, places=3)

    def test_another_game_starts_from_its_empty_board(self):
        for search in SEARCHES:
            for k, outcome in ((3, "win"), (4, "draw")):
                done = bench(*search, "--json", "--board", "4x4", "-k", k)
                self.assertEqual(fields(done, "position", "outcome"), [("start", outcome)])

    def test_the_signature_is_the_total_of_fresh_searches(self):
        for search in SEARCHES:
            ((nodes,),) = fields(bench(*search, "--json", "45461667"), "nodes")
            text = bench(*search, "45461667", "45461667").stdout
            self.assertGreater(nodes, 1)
            self.assertEqual(len(re.findall(rf"\n45461667 +win +{nodes:,} ", text)), 2)
            self.assertRegex(text, rf"\ntotal +{2 * nodes:,} .*\n\nsignature: {2 * nodes}\n\Z")

    def test_threads_and_unfinished_work_have_no_signature(self):
        done = bench("--threads", "2", "45461667")
        self.assertEqual(done.returncode, 0)
        self.assertNotIn("signature", done.stdout)
        for search in SEARCHES:
            done = run("bench", *search, *ENDLESS, "--time-limit", "20ms")
            self.assertEqual(done.returncode, 1)
            self.assertRegex(done.stdout, r"\nstart +unknown .*\ntotal .*\n\Z")

    def test_bad_input_is_refused_before_any_search(self):
        for arguments, cause in [
            (["start", "448"], "position '448': move 3"),
            (["--classic", "--threads", "2"], "--classic runs on one thread"),
            (["--time-limit", "soon"], "--time-limit: expected a duration"),
            (["--classic", "--memory", "1000T"], "lower --memory"),
        ]:
            done = run("bench", *arguments)
            self.assertEqual((done.returncode, done.stdout), (2, ""))
            self.assertIn(cause, done.stderr)

    def test_a_terminal_shows_progress_until_ctrl_c(self):
        for search in SEARCHES:
            with pexpect.spawn(PROGRAM, ["bench", *search, *ENDLESS], timeout=60) as terminal:
                terminal.expect(r"[\d,]+ nodes, \S+, [\d,]+ Kpos/s: start")
                terminal.sendintr()
                terminal.expect("start +unknown")
                terminal.expect(pexpect.EOF)
                self.assertEqual(terminal.wait(), 130)

    def test_a_pipe_gets_each_answer_at_once_and_no_progress(self):
        command = [PROGRAM, "bench", "--json", *ENDLESS, "121212", "start", "4"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        with subprocess.Popen(command, **pipes) as process:
            self.assertIn('"outcome":"win"', process.stdout.readline())
            process.send_signal(signal.SIGINT)
            rest, messages = process.communicate(timeout=30)
        self.assertEqual((process.returncode, messages), (130, ""))
        self.assertLessEqual(len(objects(rest)), 1)


if __name__ == "__main__":
    unittest.main()
