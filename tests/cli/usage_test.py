"""Finding the command and reading its options."""

import unittest

from command import CommandTest


class Usage(CommandTest):
    def test_help(self):
        self.assertIn("idna to-ascii", self.output("--help"))
        self.assertNotIn("selector", self.output("idna", "--help").split("Commands:")[1])
        self.assertIn("Examples:\n  $ enc-word decode", self.output("decode", "-h"))

    def test_version(self):
        self.assertRegex(self.output("--version"), r"^enc-word \d+\.\d+\.\d+ \(Unicode \d+\.\d+\.\d+, ICU \d+\.\d+.*\)\n$")

    def test_mistakes_are_named(self):
        for arguments, message in {(): "Usage:", ("idna",): "to-ascii", ("encod",): 'unknown command "encod"',
                                   ("idna", "x\x1b"): 'unknown command "idna x\\u001B"',
                                   ("encode", "--nope"): 'unknown option "--nope"', ("encode", "-x"): 'unknown option "-x"',
                                   ("encode", "--field"): "--field needs a value", ("encode", "--crlf=1"): "--crlf takes no value",
                                   ("encode", "--encoding", "x"): '--encoding takes auto|b|q, not "x"'}.items():
            self.assertIn(message, self.complaint(*arguments, status=2))


unittest.main()
