"""enc-word encode and decode."""

import unittest

from command import CommandTest


class Words(CommandTest):
    def test_decode_gives_back_what_encode_was_given(self):
        text = "Grüße aus Köln, " * 20 + "\n\n  indented \n=?utf-8?Q?x?=\n" + "plain " * 40 + "end\n"
        for options in ([], ["--crlf"], ["--no-fold"], ["--encoding", "Q"], ["--charset", "latin1"]):
            self.assertEqual(self.output("decode", "--strict", input=self.output("encode", *options, input=text)), text)

    def test_the_field_name_is_printed_and_counted(self):
        name = "X-" + "Long-" * 13 + "Name"
        self.assertEqual(self.output("encode", "--field", name, "--crlf", "one two"), f"{name}: one\r\n two\r\n")

    def test_a_refused_value_prints_no_field(self):
        self.assertEqual(self.output("encode", "--field", "To", "a\nBcc: b", "c", status=1), "To: c\n")

    def test_options_reach_the_library(self):
        self.assertEqual(self.output("encode", "--replace-controls", "a\nb"), "a b\n")
        self.assertEqual(self.output("encode", "--keep-words", "[x] =?utf-8?Q?a?="), "[x] =?utf-8?Q?a?=\n")
        self.assertEqual(self.output("encode", "--context", "comment", "(a)"), "\\(a\\)\n")
        self.assertEqual(self.output("decode", "--fallback-charset", "latin1", input=b"caf\xe9"), "café\n")
        self.assertIn("base64", self.complaint("decode", "--strict", "=?utf-8?B?w6k?="))

    def test_bad_options_are_usage_errors(self):
        self.assertIn('unknown charset: "klingon"', self.complaint("encode", "--charset", "klingon", status=2))
        self.assertIn('"To:"', self.complaint("encode", "--field", "To:", status=2))
        self.assertIn('"utf-16"', self.complaint("decode", "--fallback-charset", "utf-16", status=2))


unittest.main()
