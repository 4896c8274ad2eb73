"""What holds for the source as a whole."""

import os
import re
import subprocess
import sys
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LIBRARY = ["core", "idna", "mime", "page", "selector"]
NEED_A_PARSER = [ROOT / "page/html", ROOT / "page/xml"]
sys.path.insert(0, str(ROOT / "scripts"))
import rules


def files(folders, pattern):
    return sorted(path for folder in folders for path in (ROOT / folder).rglob(pattern))


def compiler_errors(source, *options):
    command = [os.environ["CC"], "-std=c11", "-fsyntax-only", f"-I{ROOT}", f"-I{ROOT}/include", *options, "-xc", "-"]
    done = subprocess.run(command, input=source, capture_output=True, text=True)
    return done.stderr if done.returncode else ""


class Source(unittest.TestCase):
    def test_no_two_private_names_clash(self):
        headers = [path for path in files(LIBRARY, "*.h") if path.parent not in NEED_A_PARSER]
        source = "".join(f'#include "{path.relative_to(ROOT)}"\n' for path in headers)
        self.assertEqual(compiler_errors(source, "-Wall", "-Wextra", "-Werror"), "")

    def test_no_two_flags_share_a_bit(self):
        headers = "".join(path.read_text() for path in files(["include"], "*.h"))
        enums = re.findall(r"/\* ew_\w+_options\.flags\b[^{]*\{(.*?)\};", headers, re.S)
        flags = [flag for body in enums for flag in re.findall(r"(EW_\w+) = 1 << (\d+)", body)]
        self.assertGreater(len(flags), 20)
        owners = {}
        for name, bit in flags:
            self.assertEqual(owners.setdefault(bit, name), name)

    def test_the_manual_lists_every_rule(self):
        subprocess.run([sys.executable, ROOT / "scripts/rules.py", "--check"], check=True)

    def test_rules_are_defined_where_the_manual_finds_them(self):
        for path in files([*LIBRARY, "cli"], "*.[ch]"):
            self.assertNotRegex(path.read_text(), r'\{\s*EW_(OK|ERR_\w+),\s*"|\.rule = "', path)

    def test_every_message_is_a_whole_phrase(self):
        found = [rule for part in rules.PARTS for rule in rules.rules_in(part)]
        self.assertGreater(len(found), 120)
        for rule in found:
            self.assertNotRegex(rule.message, r"([,:;.]|\b(in|of|as|by|at|to|not|found|after|carry))$")

    def test_the_command_uses_public_headers_only(self):
        for path in files(["cli"], "*.[ch]"):
            for header in re.findall(r'#include "([^"]+)"', path.read_text()):
                self.assertTrue(header.startswith("cli/"), f"{path}: {header}")


unittest.main()
