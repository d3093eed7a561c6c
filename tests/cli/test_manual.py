"""The man page and the completions that the build writes."""

import pathlib
import re
import subprocess
import unittest

from program import PROGRAM, run

MADE = pathlib.Path(PROGRAM).parent / "cli"


def bash_completes(*words):
    script = 'source "$0"; COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)); _connectk "$1" "${@: -1}"'
    command = ["bash", "-c", script + '; echo "${COMPREPLY[@]}"', MADE / "connectk.bash"]
    return subprocess.check_output([*command, "connectk", *words], text=True).split()


class Manual(unittest.TestCase):
    def test_bash_completes_commands_options_and_first_words(self):
        self.assertEqual(bash_completes("tour"), ["tournament"])
        self.assertEqual(bash_completes("solve", "4453", "--ea"), ["--each-move"])
        self.assertEqual(bash_completes("book", ""), ["build", "merge", "check"])
        self.assertEqual(bash_completes("engine", "perf"), ["perfect"])
        self.assertEqual(bash_completes("book", "check", "b"), [])

    def test_the_man_page_has_every_option_of_every_command(self):
        page = (MADE / "connectk.1").read_text().replace("\\-", "-")
        sections = {part.split()[0]: part for part in page.split(".SS connectk ")[1:]}
        self.assertEqual([*sections, "help"], bash_completes(""))
        for command, section in sections.items():
            flags = re.findall(r"^  (-\S+)", run(command, "--help").stdout, re.MULTILINE)
            self.assertEqual(re.findall(r"\\fB\\&(\S+)\\fR", section), flags)


if __name__ == "__main__":
    unittest.main()
