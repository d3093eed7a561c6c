"""connectk engine, as another runner would use it."""

import unittest

import pexpect.popen_spawn

from program import PROGRAM, ROOT, run


class Engine(unittest.TestCase):
    def answers(self, script, agent="alphabeta:depth=4", *flags):
        done = run("engine", agent, *flags, stdin=script.replace("; ", "\n") + "\n")
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return done.stdout.splitlines()

    def start(self, agent):
        engine = pexpect.popen_spawn.PopenSpawn([PROGRAM, "engine", agent], encoding="utf-8")
        self.addCleanup(engine.proc.__exit__, None, None, None)
        self.addCleanup(engine.proc.kill)
        return engine

    def test_the_handshake_lists_the_board(self):
        lines = self.answers("ugi; isready", "random", "--board", "9x7")
        self.assertRegex(lines[0], "^id name connectk random$")
        self.assertIn("option name Width type spin default 9 min 1 max 26", lines)
        self.assertEqual(lines[-2:], ["ugiok", "readyok"])

    def test_a_win_in_each_notation(self):
        for notation, moves, win in [
            ("letters", "a b a b A b", "a"),
            ("squares", "a1 b1 a2 b2 a3 b3", "a4"),
            ("one-based", "1 2 1 2 1 2", "1"),
            ("zero-based", "0 1 0 1 0 1", "0"),
        ]:
            info, move = self.answers(
                f"setoption name Notation value {notation}; position startpos moves {moves}; go"
            )
            self.assertRegex(info, "score mate 1$")
            self.assertEqual(move, f"bestmove {win}")

    def test_a_fen_and_a_loss(self):
        lines = self.answers("position fen 7/7/7/7/2yy3/2rr3 r 3 moves e; go")
        self.assertRegex(lines[0], "score mate -2$")

    def test_the_board_may_be_unplayable_between_two_options(self):
        sizes = "; ".join(
            f"setoption name {name} value {value}"
            for name, value in [("Height", 26), ("width", 26), ("Height", 2), ("Connect", 2)]
        )
        lines = self.answers(f"{sizes}; isready; position startpos moves z z; go")
        self.assertEqual([lines[0], lines[-1]], ["readyok", "bestmove y"])

    def test_queries_and_a_finished_game(self):
        queries = "query p1turn; query gameover; query result"
        lines = self.answers(f"{queries}; position startpos moves a b a b a b a; {queries}; go")
        self.assertEqual(
            [line.removeprefix("response ") for line in lines[:6]],
            ["true", "false", "none", "false", "true", "p1win"],
        )
        self.assertEqual(lines[6:], ["info string the game is over", "bestmove 0000"])

    def test_bad_input_is_explained_and_survived(self):
        for line, cause in [
            ("postion startpos", "did you mean 'position'"),
            ("position startpos moves h", "'h' is not one of the legal moves"),
            ("position fen 7/7", "has 14 cells in 2 rows"),
            ("position", "expected 'position startpos'"),
            ("setoption name Width value 99", "from 1 to 26"),
            ("setoption", "unknown option"),
            ("go movetime soon", "not 'soon'"),
            ("query winner", "unknown query"),
            ("x" * 100_000, "too long"),
        ]:
            lines = self.answers(f"{line}; position startpos; go")
            self.assertRegex(lines[0], f"^info string .*{cause}")
            self.assertEqual(lines[-1], "bestmove d")

    def test_no_move_is_made_in_a_stale_position(self):
        self.assertEqual(self.answers("position startpos moves z; go")[-1], "bestmove 0000")

    def test_limits(self):
        self.assertRegex(self.answers("go depth 3", "alphabeta")[0], "^info depth 3 ")
        self.assertRegex(self.answers("go nodes 50", "mcts")[0], " nodes 50 ")
        self.assertRegex(self.answers("go movetime 100", "mcts")[0], " nps [1-9]")
        for limit in ["movetime 20", "p1time 200 p2time 9999999 p1inc 0 p2inc 0", "p1time -5"]:
            move = self.answers(f"go {limit}", "alphabeta:depth=42")[-1]
            self.assertRegex(move, "^bestmove [a-g]$")

    def test_it_listens_while_it_thinks(self):
        for agent, go in [("alphabeta", "movetime 9999999"), ("random", "infinite")]:
            engine = self.start(agent)
            engine.sendline(f"go {go}\nisready")
            engine.expect("readyok")
            self.assertNotIn("bestmove", engine.before)
            engine.sendline("stop")
            engine.expect("bestmove [a-g]\n")
            engine.sendline(f"go {go}\nquit")
            engine.expect(pexpect.EOF)
            self.assertEqual(engine.wait(), 0)

    def test_the_end_of_input_ends_an_infinite_search(self):
        self.assertRegex(self.answers("go infinite", "mcts")[-1], "^bestmove [a-g]$")

    def test_the_seed_decides(self):
        def moves(seed):
            return self.answers("; ".join(["uginewgame; go"] * 12), "random", "--seed", seed)

        self.assertEqual(moves(1), moves(1))
        self.assertNotEqual(moves(1), moves(2))
        self.assertGreater(len(set(moves(1))), 1)
        asked = self.answers("; ".join(["isready; uginewgame; isready; go"] * 12), "random")
        self.assertEqual([line for line in asked if line != "readyok"], moves(1))

    def test_a_kaggle_file_is_an_agent(self):
        bot = ROOT / "configs" / "bots" / "lookahead.py"
        self.assertEqual(self.answers("position startpos moves g a g a g; go", bot), ["bestmove g"])

    def test_a_bad_agent_is_refused_at_once(self):
        for agent, cause in [
            ("mtcs", "did you mean 'mcts'"),
            ("lost.py", "no file 'lost.py'"),
            (f"kaggle:file={ROOT}/README.md", 'README.md", line '),
        ]:
            done = run("engine", agent)
            self.assertEqual((done.returncode, done.stdout), (2, ""))
            self.assertIn(cause, done.stderr)


if __name__ == "__main__":
    unittest.main()
