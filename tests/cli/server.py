"""A running `connectk play`, and the base of the tests that talk to one."""

import concurrent.futures
import contextlib
import http.client
import json
import os
import pathlib
import re
import signal
import socket
import subprocess
import tempfile
import unittest

from program import PROGRAM

CLASSIC = {"width": 7, "height": 6, "k": 4}
LARGE = {"width": 15, "height": 15, "k": 5}  # Nothing is proven here in time.


def position(digits, shape=CLASSIC):
    return {"shape": shape, "moves": [int(digit) - 1 for digit in digits]}


def read_to_end(client):
    answer = b""
    with contextlib.suppress(ConnectionResetError):
        while piece := client.recv(65536):
            answer += piece
    return answer.decode()


class Server:
    def __init__(self, arguments, environment, **options):
        self.process = subprocess.Popen(
            [PROGRAM, "play", *map(str, arguments)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            env=environment,
            **options,
        )
        line = self.process.stdout.readline()
        self.port = int(re.search(r"http://127\.0\.0\.1:(\d+)/", line)[1])

    def close(self):
        with self.process:
            self.process.kill()

    def interrupt(self):
        self.process.send_signal(signal.SIGINT)
        self.process.wait(30)
        return self.process.stdout.read(), self.process.stderr.read()

    def connect(self):
        return socket.create_connection(("127.0.0.1", self.port), timeout=30)

    def raw(self, request):
        with self.connect() as client:
            with contextlib.suppress(ConnectionError):
                client.sendall(request.encode())
            return read_to_end(client)

    def send(self, route, length, body):
        """Returns the connection once the server has taken in what was sent."""
        client = self.connect()
        head = f"POST /api/{route} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length}\r\n"
        client.sendall(f"{head}Content-Type: application/json\r\n\r\n{body}".encode())
        self.state()  # Requests are taken in order.
        return client

    def begin_upload(self, length):
        return self.send("open", length, "")

    def begin_post(self, route, **fields):
        body = json.dumps(fields)
        return self.send(route, len(body), body)

    def processor_time(self):
        """In seconds. Unlike the clock's time, it does not grow on a busy machine."""
        fields = pathlib.Path(f"/proc/{self.process.pid}/stat").read_text().split(")")[-1].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def request(self, method, path, body=None, headers=()):
        client = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        with contextlib.closing(client):
            headers = {"Content-Type": "application/json", **dict(headers)}
            # A refusal may come before the body has gone.
            with contextlib.suppress(BrokenPipeError, ConnectionResetError):
                client.request(method, path, body, headers)
            reply = client.getresponse()
            return reply.status, reply.read(), reply.headers

    def post(self, route, **fields):
        status, body, _ = self.request("POST", "/api/" + route, json.dumps(fields))
        return status, json.loads(body)

    def ask(self, route, **fields):
        status, reply = self.post(route, **fields)
        assert status == 200, reply
        return reply

    def ask_until_complete(self, route, **fields):
        answers = (self.ask(route, **fields) for _ in range(100))
        return next(answer for answer in answers if answer["complete"])

    def state(self):
        return json.loads(self.request("GET", "/api/state")[1])

    def change(self, route, **fields):
        return self.ask(route, revision=self.state()["revision"], **fields)

    def begin(self, digits="", name="Ada", host_side="first", **game):
        self.change("name", name=name)
        state = self.change("start", host_side=host_side, **(game or {"guest": "Bo"}))
        for column in position(digits)["moves"]:
            state = self.change("move", column=column)
        return state

    def begin_long_search(self):
        self.begin(level=len(self.state()["levels"]) - 1, shape=LARGE)
        return self.change("move", column=11)["revision"]


class ServerTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)
        self.environment = {**os.environ, "XDG_STATE_HOME": folder.name}
        for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"):
            self.environment.pop(name, None)
        self.pool = concurrent.futures.ThreadPoolExecutor(8)
        self.addCleanup(self.pool.shutdown)
        self.server = self.serve()

    def serve(self, *arguments, **variables):
        arguments = arguments or ("--no-open", "--port", 0)
        server = Server(arguments, {**self.environment, **variables})
        self.addCleanup(server.close)
        return server

    def assert_refused(self, words, route, **fields):
        before = self.server.state()
        status, reply = self.server.post(route, revision=before["revision"], **fields)
        self.assertEqual((status, reply["code"]), (400, "bad_request"))
        self.assertIn(words, reply["error"])
        self.assertEqual(self.server.state(), before)
