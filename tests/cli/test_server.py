"""The server behind the game's page, as the page and a person at the terminal meet it."""

import json
import os
import unittest

from program import ROOT, run
from test_review import episode, forms_of
from server import CLASSIC, LARGE, ServerTest, position, read_to_end

NAME = '<b>Zoë & "Bo"</b>'


class SessionTest(ServerTest):
    def test_a_win_is_marked_counted_and_told_on_leaving(self):
        state = self.server.begin("1212121", name=NAME)
        board = state["game"]["board"]
        self.assertEqual(board["result"], "first")
        self.assertEqual(board["winning"], [{"column": 0, "row": n} for n in range(4)])
        self.assertEqual(board["landing"], [None] * 7)
        self.assertIn(NAME + ", you win", state["game"]["message"])
        left = self.server.change("leave")
        tally = NAME + ", you won 1 out of 1 game."
        self.assertEqual(left["farewell"]["tallies"][0]["message"], tally)
        self.assertEqual((left["host"], left["game"]), (None, None))
        self.assertEqual(self.server.interrupt()[0].count(tally), 1)

    def test_a_request_cannot_name_a_program(self):
        ran = self.folder / "ran"
        bot = self.folder / "bot.py"
        bot.write_text(f"open({str(ran)!r}, 'w')\ndef act(obs, conf):\n    return 0\n")
        self.server.change("name", name="Ada")
        self.assert_refused("no bot was named", "start", host_side="second", bot=True)
        self.assert_refused("bot", "start", host_side="second", bot=str(bot))
        self.assertFalse(ran.exists())

    def test_a_name_cannot_steer_the_terminal(self):
        self.server.begin(name="\x1b[2JAda")
        self.assertIn(r"\x1b[2JAda, you won 0 out of 0", self.server.interrupt()[0])

    def test_what_the_rules_forbid_changes_nothing(self):
        self.assert_refused("give a name", "start", level=0, host_side="first")
        self.assert_refused("no game", "move", column=0)
        self.server.begin("111111")
        self.assert_refused("Ada, column 1 is full", "move", column=0)
        self.assert_refused("column 8", "move", column=7)
        for column in (-1, 1.5, "1", 2**64, [], True):
            self.assert_refused("'column' must be", "move", column=column)
        self.assert_refused("not the computer's turn", "reply")
        self.assert_refused("no move 7", "retry", ply=6)
        self.assert_refused("other player's name", "name", name="bo")
        self.assert_refused("name is yours", "start", guest="ADA", host_side="first")
        self.assert_refused("'level'", "start", level=99, host_side="first")
        wide = {**CLASSIC, "width": 27}
        self.assert_refused("1 to 26", "start", level=0, host_side="first", shape=wide)
        self.server.begin(level=0, host_side="second")
        self.assert_refused("computer's turn", "move", column=0)

    def test_many_clicks_and_tabs_make_one_move_and_one_reply(self):
        self.server.begin(level=0)
        for count, route in enumerate(("move", "reply"), start=1):
            body = {"revision": self.server.state()["revision"], "column": 3}
            posts = [self.pool.submit(self.server.post, route, **body) for _ in range(8)]
            answers = [post.result() for post in posts]
            self.assertEqual(sorted(status for status, _ in answers), [200] + [409] * 7)
            for _, reply in answers:
                board = reply.get("state", reply)["game"]["board"]
                self.assertEqual(len(board["moves"]), count)

    def test_undo_while_the_computer_thinks(self):
        revision = self.server.begin_long_search()
        with self.server.begin_post("reply", revision=revision) as reply:
            undone = self.server.ask("undo", revision=revision)
            self.assertEqual(undone["game"]["board"]["moves"], [])
            # The computer's move counts only if it came before the undo.
            status = 409 if undone["revision"] == revision + 1 else 200
            self.assertIn(f"HTTP/1.1 {status}", read_to_end(reply))
        self.assertEqual(self.server.state(), undone)
        self.assertEqual(self.server.change("redo")["game"]["board"]["moves"][0], 11)

    def test_an_undo_may_cross_the_reply_but_a_move_may_not(self):
        revision = self.server.begin("4", level=0)["revision"]
        self.server.change("reply")
        self.assertEqual(self.server.post("move", revision=revision, column=0)[0], 409)
        undone = self.server.ask("undo", revision=revision)
        self.assertEqual(undone["game"]["board"]["moves"], [])
        self.assertEqual(self.server.post("undo", revision=revision + 1)[0], 409)

    def test_trying_again_keeps_the_finished_game_in_the_tally(self):
        self.server.begin("1212121")
        state = self.server.change("retry", ply=5)
        self.assertEqual(state["game"]["board"]["text"], "12121")
        self.assertEqual([tally["won"] for tally in state["tallies"]], [1, 0])

    def test_stepping_back_keeps_the_finished_game_in_the_tally(self):
        self.server.begin("1212121")
        self.server.change("undo")
        self.assertIn("Ada, you won 1 out of 1 game.", self.server.interrupt()[0])

    def test_the_rules_fit_the_board(self):
        self.server.begin(guest="Bo", shape={"width": 9, "height": 7, "k": 5})
        rules = self.server.ask("rules")
        marked = [len(diagram["marked"]) for diagram in rules["diagrams"]]
        self.assertEqual(marked[1:], [5, 5, 5, 5])


class RestartTest(ServerTest):
    def test_the_game_and_tally_go_on_after_a_crash(self):
        self.server.begin("1212121", name=NAME)
        self.server.begin("4", name=NAME, level=1, shape=LARGE)
        replied = self.server.change("reply")
        undone = self.server.change("undo")
        self.server.close()
        again = self.serve("--no-open", "--port", self.server.port)
        self.assertEqual(again.state(), undone)
        self.assertEqual(again.change("redo")["game"], replied["game"])
        self.assertIn(NAME + ", you won 1 out of 1 game.", again.interrupt()[0])

    def test_two_servers_keep_their_sessions_apart(self):
        mine = self.server.begin("44")
        other = self.serve()
        self.assertIsNone(other.state()["host"])
        other.begin("1", name="Cy")
        self.server.close()
        self.assertEqual(self.serve().state(), mine)

    def test_a_damaged_file_is_set_aside(self):
        self.server.begin("111111")
        self.server.close()
        file = self.folder / "connectk" / "sitting.json"
        sound = file.read_text()
        for text in ("", sound[:40], sound.replace('"undone":[]', '"undone":[0]')):
            file.write_text(text)
            server = self.serve()
            self.assertIsNone(server.state()["host"])
            self.assertIn("starting afresh", server.interrupt()[1])
            self.assertEqual(file.with_suffix(".json.unread").read_text(), text)

    def test_play_goes_on_where_nothing_can_be_kept(self):
        (self.folder / "file").touch()
        server = self.serve(XDG_STATE_HOME=str(self.folder / "file"))
        self.assertEqual(server.begin("44")["game"]["board"]["text"], "44")
        self.assertEqual(server.interrupt()[1].count("cannot keep the game"), 1)


class AnalysisTest(ServerTest):
    def test_any_notation_gives_a_board_that_can_be_played_on(self):
        grid = ".......\r\n" * 4 + "...O...\r\n..OXX..\r\n"
        for text in ("4453", "\ufeff# mine\n1. d1 d2 2. e1 c1\n", grid):
            board = self.server.ask("parse", text=text, shape=CLASSIC)
            board["moves"].append(3)
            discs = self.server.ask("board", position=board)["discs"]
            self.assertEqual(discs[4:], [{"column": 3, "row": 2, "side": "first"}])
        self.assert_refused("pasted board", "save", position=board, first="", second="")
        self.assert_refused("no position", "parse", text=" ", shape=CLASSIC)
        self.assert_refused("more than one", "parse", text="44\n45", shape=CLASSIC)
        self.assert_refused("move 7", "board", position=position("1111111"))

    def test_values_agree_with_the_solver(self):
        shape = {"width": 4, "height": 4, "k": 3}
        for digits in ("1", "22", "11114", "2314"):
            solved = run("solve", digits, "--board=4x4", "-k3", "--each-move", "--json")
            scores = json.loads(solved.stdout)["columns"]
            best = max(score for score in scores if score is not None)
            values = self.server.ask_until_complete("values", position=position(digits, shape))
            for score, value in zip(scores, values["columns"], strict=True):
                if score is None:
                    self.assertIsNone(value)
                    continue
                self.assertEqual(value["lean"], (score > 0) - (score < 0))
                self.assertEqual(value["best"], score == best)

    def test_a_hint_names_the_player_and_promises_only_what_is_proven(self):
        self.server.begin()
        hint = self.server.ask("hint", position=position("121212"))
        self.assertIn("Ada, try column 1: a win in 1", hint["message"])
        guess = self.server.ask("hint", position=position("", LARGE))
        self.assertIn("not proven", guess["message"])
        self.assert_refused("over", "hint", position=position("1212121"))

    def test_a_review_draws_its_reason(self):
        review = self.server.ask_until_complete("review", position=position("12121271"))
        self.assertEqual(len(review["graph"]), 9)
        self.assertEqual(review["graph"][6]["text"], "win in 1")
        self.assertEqual(review["graph"][7]["text"], "loss in 1")
        [missed] = [mistake for mistake in review["mistakes"] if mistake["ply"] == 6]
        self.assertEqual((missed["reason"], missed["better"]["column"]), ("missed_win", 0))
        self.assertEqual(missed["cells"], [{"column": 0, "row": 3}])
        self.assertEqual(missed["lines"], [[{"column": 0, "row": n} for n in range(4)]])
        self.assertEqual(missed["line"], [6, 1])

    def test_a_saved_game_opens_again(self):
        game = {"shape": LARGE, "moves": [11, 0, 14]}
        text = self.server.ask("save", position=game, first=NAME, second="Bo")["text"]
        [saved] = self.server.ask("open", text=text)["games"]
        self.assertEqual((saved["first"], saved["position"]), (NAME, game))
        self.assert_refused("line 1", "open", text="4453")
        self.assert_refused("no game", "open", text=text.splitlines()[0])
        many = self.server.ask("open", text=text + text.splitlines(True)[1] * 6000)
        self.assertEqual((len(many["games"]), many["total"]), (5000, 6001))

    def test_an_episode_opens_in_every_form(self):
        for name, text in forms_of(episode("11112", ("TIMEOUT", None))).items():
            with self.subTest(name):
                [game] = self.server.ask("open", text=text)["games"]
                shape = {"width": 5, "height": 4, "k": 3}
                self.assertEqual(game["position"], {"shape": shape, "moves": [0, 0, 0, 0, 1]})
                self.assertEqual((game["second"], game["reason"]), ("Zoë", "time"))

    def test_a_review_blames_nobody_for_a_given_opening(self):
        game = {"shape": {"width": 5, "height": 4, "k": 3}, "moves": [0, 1, 0, 1, 4, 1]}
        last = self.server.ask("review", position=game)["mistakes"][-1]
        self.assertEqual((last["ply"], last["title"]), (4, "A missed win"))
        self.assertEqual(self.server.ask("review", position=game, opening=5)["mistakes"], [])

    def test_a_tournament_opens_even_with_a_torn_line(self):
        run("tournament", ROOT / "configs" / "demo.yaml", "--out", self.folder / "out")
        text = (self.folder / "out" / "games.jsonl").read_text()
        records = [json.loads(line) for line in text.splitlines() if '"moves"' in line]
        opened = self.server.ask("open", text=text + '{"id":')
        self.assertEqual(len(opened["notes"]), 1)
        for record, game in zip(
            sorted(records, key=lambda one: one["id"]), opened["games"], strict=True
        ):
            self.assertEqual(game["position"], position(record["moves"]))
            for key in ("id", "first", "second", "result", "reason"):
                self.assertEqual(game[key], record[key])


class CommandTest(ServerTest):
    def test_the_page_is_built_in_and_the_report_is_not(self):
        for ending, kind in (("js", "javascript"), ("css", "css"), ("svg", "svg")):
            for file in (ROOT / "web").rglob(f"*.{ending}"):
                path = f"/{file.relative_to(ROOT / 'web')}"
                status, body, headers = self.server.request("GET", path)
                if path.startswith(("/report/", "/site/")):
                    self.assertEqual(status, 404)
                else:
                    self.assertEqual(body, file.read_bytes())
                    self.assertIn(kind, headers["Content-Type"])
        _, body, headers = self.server.request("GET", "/")
        self.assertEqual(body, (ROOT / "web" / "index.html").read_bytes())
        self.assertIn("default-src 'self'", headers["Content-Security-Policy"])
        head = self.server.raw("HEAD /?any HTTP/1.1\r\nHost: localhost\r\n\r\n")
        self.assertRegex(head, rf"(?s)200 OK.*Content-Length: {len(body)}\r.*\r\n\r\n\Z")

    def test_a_taken_port_is_said(self):
        port = self.server.port
        result = run("play", "--no-open", "--port", port, env=self.environment)
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        self.assertIn(f"port {port} is taken", result.stderr)

    def test_a_free_port_stands_in_for_the_default(self):
        first, second = self.serve("--no-open"), self.serve("--no-open")
        self.assertNotEqual(first.port, second.port)
        self.assertIn(f"4453 is taken; using {second.port}", second.interrupt()[1])

    def test_the_browser_is_opened_at_the_address(self):
        browser, opened = self.folder / "browser", self.folder / "opened"
        os.mkfifo(opened)
        browser.write_text(f'#!/bin/sh\n(echo "$1"; ls -l /proc/$$/fd) >"{opened}"\n')
        browser.chmod(0o755)
        server = self.serve("--port", 0, DISPLAY="none", BROWSER=f"/missing:{browser}")
        address, files = opened.read_text().split("\n", 1)
        self.assertEqual(address, f"http://127.0.0.1:{server.port}/")
        self.assertNotIn("socket:", files)

    def test_with_no_display_the_game_is_in_the_terminal(self):
        result = run("play", stdin="Ada\n", env=self.environment)
        self.assertIn("no display", result.stderr)
        self.assertIn("Ada, you won 0 out of 0 games.", result.stdout)

    def test_interrupt_is_quick_while_thinking_and_with_idle_clients(self):
        revision = self.server.begin_long_search()
        game = position("12345678", LARGE)
        with (
            self.server.connect(),
            self.server.send("rules", 2, "{"),
            self.server.begin_post("review", position=game),
            self.server.begin_post("reply", revision=revision),
        ):
            before = self.server.processor_time()
            others = sum(os.times()[2:4])  # Of the children that have ended.
            text, errors = self.server.interrupt()
            self.assertLess(sum(os.times()[2:4]) - others - before, 1)
        self.assertEqual((self.server.process.returncode, errors), (130, ""))
        self.assertIn("Ada, you won 0 out of 0 games.", text)


if __name__ == "__main__":
    unittest.main()
