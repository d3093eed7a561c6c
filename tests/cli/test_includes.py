"""scripts/check-includes, on a small tree of its own."""

import pathlib
import subprocess
import tempfile
import unittest

SCRIPT = pathlib.Path(__file__).resolve().parents[2] / "scripts" / "check-includes"


def is_allowed(file, header):
    with tempfile.TemporaryDirectory() as folder:
        for name in ("solver/include/connectk/solver.hpp", file):
            path = pathlib.Path(folder, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(f"#include {header}\n")
        result = subprocess.run([SCRIPT, file], cwd=folder, capture_output=True, text=True)
    assert result.stderr == "", result.stderr
    return result.returncode == 0


class Includes(unittest.TestCase):
    def test_down_and_within_a_room_is_allowed(self):
        self.assertTrue(is_allowed("play/a.cpp", "<connectk/solver.hpp>"))
        self.assertTrue(is_allowed("play/a.cpp", '"play/b.hpp"'))
        self.assertTrue(is_allowed("core/a.cpp", "<fmt/core.h>"))
        self.assertTrue(is_allowed("tests/core/a.cpp", '"cli/b.hpp"'))

    def test_up_and_sideways_is_not(self):
        self.assertFalse(is_allowed("core/a.cpp", "<connectk/solver.hpp>"))
        self.assertFalse(is_allowed("agents/a.cpp", '"cli/b.hpp"'))
        self.assertFalse(is_allowed("play/a.cpp", '"tournament/b.hpp"'))
        self.assertFalse(is_allowed("core/a.cpp", '"../cli/b.hpp"'))
        self.assertFalse(is_allowed("solver/a.cpp", '"counting/b.hpp"'))

    def test_only_the_platform_and_external_bots_use_the_system(self):
        self.assertFalse(is_allowed("solver/a.cpp", "<sys/mman.h>"))
        self.assertTrue(is_allowed("util/platform_linux.cpp", "<sys/mman.h>"))
        self.assertTrue(is_allowed("agents/external/a.cpp", "<unistd.h>"))

    def test_an_installed_header_needs_only_installed_ones(self):
        header = "agents/include/connectk/a.hpp"
        self.assertTrue(is_allowed(header, "<vector>"))
        self.assertTrue(is_allowed(header, "<connectk/solver.hpp>"))
        self.assertFalse(is_allowed(header, '"util/text.hpp"'))
        self.assertFalse(is_allowed(header, "<fmt/core.h>"))


if __name__ == "__main__":
    unittest.main()
