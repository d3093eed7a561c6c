"""The server behind the game's page, faced with foreign, oversized and slow requests."""

import contextlib
import json
import re
import resource
import unittest

from program import limit
from server import LARGE, Server, ServerTest, position, read_to_end


class GuardTest(ServerTest):
    RENAME = '{"revision":0,"name":"Eve"}'

    def tearDown(self):
        self.assertEqual(self.server.state()["revision"], 0)

    def status(self, body=RENAME, path="/api/name", method="POST", **headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        status, reply, _ = self.server.request(method, path, body, headers)
        self.assertEqual(status != 200, "error" in json.loads(reply))
        return status

    def test_a_foreign_host_or_origin_is_refused(self):
        port = self.server.port
        for host in (f"other.test:{port}", "localhost.test", "localhost:x", ""):
            self.assertEqual(self.status(Host=host), 403)
            self.assertEqual(self.status(None, "/", "GET", Host=host), 403)
        for origin in ("http://other.test", "null", f"http://127.0.0.1:{port + 1}"):
            self.assertEqual(self.status(Origin=origin), 403)
        ours = {"Host": f"localhost:{port}", "Origin": f"http://localhost:{port}"}
        self.assertEqual(self.status("{}", "/api/rules", **ours), 200)

    def test_oversized_and_malformed_requests_are_refused(self):
        self.assertEqual(self.status(self.RENAME + " " * 70_000), 413)
        self.assertEqual(self.status(" " * (17 << 20), "/api/open"), 413)
        for body in ("", "{", "[]", "{}", b"\xff", "[" * 60_000, '{"revision":1e999}'):
            self.assertEqual(self.status(body), 400)
        self.assertEqual(self.status(Content_Type="text/plain"), 415)
        self.assertEqual(self.status(Content_Encoding="gzip"), 415)
        self.assertEqual(self.status(Transfer_Encoding="chunked"), 411)
        self.assertEqual(self.status(None, method="GET"), 405)
        self.assertEqual(self.status(path="/api/nothing"), 404)
        for path in ("/../CMakeLists.txt", "/" + "a" * 5000):
            self.assertEqual(self.status(None, path, "GET"), 404)
        self.assertIn("HTTP/1.1 400", self.server.raw("hello\r\n\r\n"))

    def test_a_refused_body_is_not_taken_for_a_request(self):
        head = "POST /api/name HTTP/1.1\r\nHost: localhost\r\nContent-Type: {}\r\n"
        head += "Content-Length: {}\r\n\r\n"
        inner = head.format("application/json", len(self.RENAME)) + self.RENAME
        answer = self.server.raw(head.format("text/plain", len(inner)) + inner)
        self.assertEqual(re.findall(r"HTTP/1.1 (\d+)", answer), ["415"])

    def test_a_request_cannot_ask_for_long_thinking(self):
        values = self.server.ask("values", position=position("", LARGE), time=10**9)
        self.assertEqual((values["complete"], values["round_milliseconds"]), (False, 800))
        self.assertLess(self.server.processor_time(), 5)

    def test_a_newer_question_ends_the_older(self):
        # In turn and each to its end, these would take a minute.
        game = position("12345678", LARGE)
        clients = [self.server.begin_post("review", position=game) for _ in range(20)]
        for client in clients:
            with client:
                self.assertIn('"complete":false', read_to_end(client))
        self.assertLess(self.server.processor_time(), 15)

    def test_an_endless_head_is_cut_off(self):
        first_line = "GET / HTTP/1.1\r\n"
        for start, piece in (("GET /", "a"), (first_line + "X: ", "a"), (first_line, "X: a\r\n")):
            with self.server.connect() as client:
                with self.assertRaises(ConnectionError):
                    client.sendall(start.encode())
                    for _ in range(100_000):
                        client.sendall(piece.encode() * 1000)
                self.assertIn("HTTP/1.1 431", read_to_end(client))

    def test_idle_and_slow_clients_hold_up_nobody(self):
        # The server has no timeouts, so one that waited for these would never answer.
        clients = [self.server.connect() for _ in range(100)]
        for client in clients:
            self.addCleanup(client.close)
        for client in clients[:50]:
            client.sendall(b"GET /api/state HT")
        with self.server.send("rules", 2, "{") as slow:
            self.assertIn("greeting", self.server.ask("rules"))
            slow.sendall(b"}")
            self.assertIn("greeting", read_to_end(slow))
        clients[0].sendall(b"TP/1.1\r\nHost: localhost\r\n\r\n")
        self.assertIn("revision", read_to_end(clients[0]))

    def test_the_oldest_connection_makes_way(self):
        few_files = limit(resource.RLIMIT_NOFILE, 64)
        small = Server(["--no-open", "--port", 0], self.environment, preexec_fn=few_files)
        self.addCleanup(small.close)
        for server, connect, count in [
            (self.server, self.server.connect, 200),
            (self.server, lambda: self.server.begin_upload(1 << 20), 3),
            (small, small.connect, 200),
        ]:
            with contextlib.ExitStack() as stack:
                clients = [stack.enter_context(connect()) for _ in range(count)]
                self.assertEqual(read_to_end(clients[0]), "")
                self.assertIn("greeting", server.ask("rules"))

    def test_a_refusal_reaches_a_client_that_sends_everything_first(self):
        with self.server.begin_upload(17 << 20) as client:
            client.sendall(b" " * (17 << 20))
            self.assertIn("larger than 16M", read_to_end(client))


if __name__ == "__main__":
    unittest.main()
