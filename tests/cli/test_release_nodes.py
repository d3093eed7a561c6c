"""The searches' node counts on one thread, which show that moving code changed nothing.

They are no promise to users: a change that is meant to alter a search updates them.
"""

import unittest

from program import objects, run

# The board, k, the position, and the nodes for its score and for its outcome alone.
TUNED = [
    ("7x6", 4, "4444443332", 34099, 44),
    ("7x6", 4, "45461667", 3788, 1003),
    ("6x7", 4, "564451323115", 18272, 13886),
    ("8x7", 4, "1228851342857556342188", 44816, 30376),
    ("8x8", 4, "5317521627754834476411142351", 61934, 26469),
    ("9x7", 4, "772292793416117833232681973891", 25905, 20131),
    ("7x6", 5, "73314723332172", 570, 570),
    ("7x5", 5, "start", 30516, 30516),
    ("9x6", 5, "387768451118557495588875", 37326, 1),
    ("12x2", 3, "start", 23159, 23159),
    ("26x18", 3, "start", 2698, 591),
]
CLASSIC = [
    ("7x6", 4, "45461667", 53600),
    ("5x4", 4, "start", 42793),
    ("8x8", 4, "18884532122324524671351176141461624336", 16589),
    ("9x6", 5, "1456539415532153153883318298196244", 558),
]


class Nodes(unittest.TestCase):
    def nodes(self, *arguments):
        result = run(*arguments, "--threads", 1, "--memory", "16M", "--json")
        self.assertEqual(result.returncode, 0, result.stderr)
        return objects(result.stdout)[0]["nodes"]

    def test_the_tuned_search(self):
        for board, k, position, exact, weak in TUNED:
            with self.subTest(board=board, k=k, position=position):
                solve = ("solve", position, "--board", board, "-k", k, "--no-book")
                self.assertEqual((self.nodes(*solve), self.nodes(*solve, "--weak")), (exact, weak))

    def test_the_classic_search(self):
        for board, k, position, nodes in CLASSIC:
            with self.subTest(board=board, k=k, position=position):
                bench = ("bench", position, "--board", board, "-k", k, "--classic")
                self.assertEqual(self.nodes(*bench), nodes)


if __name__ == "__main__":
    unittest.main()
