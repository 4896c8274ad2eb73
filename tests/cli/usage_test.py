"""Finding the command and reading its options."""

import unittest

from command import CommandTest


class Usage(CommandTest):
    def test_help(self):
        self.assertIn("idna to-ascii", self.output("--help"))
        self.assertNotIn("selector", self.output("idna", "--help").split("Commands:")[1])
        self.assertIn("Examples:\n  $ enc-word decode", self.output("decode", "-h"))

    def test_help_can_come_before_the_command(self):
        for words in (), ("idna",), ("compose",), ("css", "scope"):
            self.assertEqual(self.output("help", *words), self.output(*words, "--help"))
        self.assertIn('unknown command "nope"', self.complaint("help", "nope", status=2))

    def test_an_unknown_command_gets_a_short_answer(self):
        self.assertEqual(self.complaint("scope", "a.css", status=2).splitlines(),
                         ['enc-word: unknown command "scope"; see "enc-word --help"',
                          'enc-word: did you mean "selector scope"?', 'enc-word: did you mean "css scope"?'])
        for arguments in ("--json", "body"), ("parts", "--json", "list"):
            self.assertIn("options come after the command", self.complaint(*arguments, status=2))

    def test_only_commands_on_text_advise_two_hyphens(self):
        self.assertIn('"--"', self.complaint("encode", "-5 degrees", status=2))
        self.assertNotIn('"--"', self.complaint("body", "--text", status=2))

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
