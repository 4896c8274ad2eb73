"""Runs one file of cases/, whose README describes a case, through the command."""

import json
import re
import sys
import tempfile
import unittest
from pathlib import Path

from command import run

CASES = Path(sys.argv.pop(1))


def bytes_of(case, key):
    if f"{key}_hex" in case:
        return bytes.fromhex(case[f"{key}_hex"])
    return case[key].encode() if key in case else None


class Cases(unittest.TestCase):
    def assert_matches(self, value, pattern):
        if pattern == "*":
            self.assertTrue(value)
        elif isinstance(pattern, dict):
            self.assertIsInstance(value, dict)
            for key in pattern:
                self.assert_matches(value.get(key), pattern[key])
        elif isinstance(pattern, list):
            self.assertIsInstance(value, list)
            self.assertEqual(len(value), len(pattern), value)
            for pair in zip(value, pattern):
                self.assert_matches(*pair)
        else:
            self.assertEqual(value, pattern)

    def last_to_run(self, case, folder):
        for name, content in case.get("files", {}).items():
            path = Path(folder, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else bytes.fromhex(content["hex"]))
        done = run(*case["args"], input=bytes_of(case, "stdin") or b"", cwd=folder)
        for arguments in case.get("then", []):
            if done.returncode == 0:
                done = run(*arguments, input=done.stdout, cwd=folder)
        return done

    def check(self, case, done):
        printed, complaints = (stream.decode(errors="backslashreplace") for stream in (done.stdout, done.stderr))
        self.assertIn(done.returncode, case.get("status", [0]), complaints)
        self.assertNotRegex(complaints, "unknown (command|option)")
        if bytes_of(case, "stdout") is not None:
            self.assertEqual(done.stdout, bytes_of(case, "stdout"))
        if "json" in case:
            self.assert_matches([json.loads(line) for line in done.stdout.splitlines()], case["json"])
        for pattern in case.get("stdout_has", []):
            self.assertRegex(printed, re.compile(pattern))
        for pattern in case.get("stdout_lacks", []):
            self.assertNotRegex(printed, pattern)
        for pattern in case.get("stderr_has", []):
            self.assertRegex(complaints, pattern)

    def test_every_case(self):
        lines = CASES.read_bytes().splitlines()
        self.assertTrue(lines)
        for number, case in enumerate(map(json.loads, lines), 1):
            with self.subTest(line=number, kind=case["kind"]), tempfile.TemporaryDirectory() as folder:
                self.check(case, self.last_to_run(case, folder))


unittest.main()
