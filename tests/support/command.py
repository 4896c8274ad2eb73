"""Runs enc-word for the tests of the command."""

import json
import os
import subprocess
import unittest
from pathlib import Path

ENC_WORD = [*os.environ.get("EMULATOR", "").split(), os.environ["ENC_WORD"]]


def run(*arguments, input=b"", **options):
    data = input.encode() if isinstance(input, str) else input
    done = subprocess.run([*ENC_WORD, *arguments], input=data, capture_output=True, timeout=300, **options)
    if b"install lexbor" in done.stderr and "ENCWORD_NEED_LEXBOR" not in os.environ:
        raise unittest.SkipTest("this build has no lexbor")
    return done


def public_data(name):
    """The path of a public suite. Without the setting the test is skipped; under CI it fails."""
    if "ENCWORD_TEST_DATA" not in os.environ:
        assert "CI" not in os.environ, f"CI must run the public suites: set ENCWORD_TEST_DATA to read {name}"
        print(f"ENCWORD_TEST_DATA is not set, so {name} is skipped")
        raise unittest.SkipTest(name)
    return Path(os.environ["ENCWORD_TEST_DATA"], name)


class CommandTest(unittest.TestCase):
    def output(self, *arguments, input=b"", status=0):
        """What the command prints, given that it exits with `status`."""
        done = run(*arguments, input=input)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stdout.decode()

    def json_lines(self, *arguments, input=b"", status=0):
        return [json.loads(line) for line in self.output(*arguments, input=input, status=status).split("\n")[:-1]]

    def complaint(self, *arguments, input=b"", status=1):
        """What the command says on stderr, given that it exits with `status`."""
        done = run(*arguments, input=input)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stderr.decode()
