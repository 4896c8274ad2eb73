"""How input becomes records, and what is printed for each."""

import unittest

from command import CommandTest, run


class Records(CommandTest):
    def test_lines_end_in_lf_or_crlf_or_nothing_and_may_follow_a_bom(self):
        for text in ("a\n\nb\n", "a\r\n\r\nb\r\n", "a\n\r\nb", "\ufeffa\n\nb"):
            self.assertEqual(self.output("encode", input=text), "a\n\nb\n")
        self.assertEqual(self.output("encode"), "")

    def test_utf16_is_named(self):
        for codec in ("utf-16", "utf-16-be", "utf-32", "utf-32-be"):
            self.assertIn("UTF-16", self.complaint("idna", "to-ascii", input="\ufeffa.example\n".encode(codec), status=2))

    def test_cr_line_ends_are_named(self):
        for command in (["decode"], ["selector", "normalize"]):
            self.assertIn("CR alone", self.complaint(*command, input="a\rb\r"))
        self.assertEqual(self.output("decode", input="a\r"), "a\n")

    def test_names_are_trimmed_and_blank_lines_skipped_but_counted(self):
        self.assertEqual(self.output("idna", "to-ascii", input=" A.example\t\r\n \n\nb\n"), "a.example\nb\n")
        self.assertIn("line 3:", self.complaint("idna", "to-ascii", input="\n\na b\n"))

    def test_decoders_join_continuation_lines(self):
        self.assertEqual(self.output("decode", input="a\r\n b\n\tc\nd\n"), "a b\tc\nd\n")
        self.assertEqual(self.json_lines("decode", "--strict", "--json", input="a\n b\n\1\n", status=1)[1]["error"]["line"], 3)

    def test_records_cross_the_ends_of_reads(self):
        folded = "".join(f"{i}{'x' * (i % 7)}\r\n y\n" for i in range(100000))
        self.assertEqual(self.output("decode", input=folded), folded.replace("\r\n", ""))

    def test_arguments_null_and_slurp_are_taken_byte_for_byte(self):
        self.assertEqual(self.output("encode", "", "--", "-a"), "\n-a\n")
        self.assertEqual(self.output("decode", "-z", input="\ufeffa\0\0b\n c"), "\ufeffa\0\0b c\0")
        self.assertEqual(self.output("decode", "-s", input="a\0b\nc"), "a b c\n")
        self.assertEqual(self.output("decode", "-s"), "\n")

    def test_a_bad_record_is_shown_and_the_rest_go_on(self):
        done = run("encode", input="one\n予定\x1b[2J\nthree\n")
        self.assertEqual((done.returncode, done.stdout), (1, b"one\nthree\n"))
        self.assertEqual(done.stderr.decode(), "enc-word: line 2: a header cannot hold a control or line break (U+001B) at byte 6\n"
                                               "  予定\\u001B[2J\n"
                                               "      ^^^^^^\n")

    def test_a_long_record_is_shown_in_part(self):
        excerpt, carets = self.complaint("encode", input="é" * 100 + "\1" + "é" * 100).splitlines()[1:]
        self.assertEqual(excerpt, "  ..." + "é" * 20 + "\\u0001" + "é" * 20 + "...")
        self.assertEqual(carets.index("^"), excerpt.index("\\"))

    def test_on_error(self):
        self.assertEqual(self.output("encode", "--on-error", "empty", "\1", "b", status=1), "\nb\n")
        self.assertEqual(self.output("encode", "--on-error", "keep", "\1", "b", status=1), "\1\nb\n")

    def test_json_is_one_line_a_record(self):
        good, repaired, bad = self.json_lines("decode", "--json", "-z", input=b'"\\\0\xff\0') + self.json_lines("encode", "--json", input=b"a\xff", status=1)
        self.assertEqual(good, {"output": '"\\'})
        self.assertEqual(repaired, {"output": "\ufffd", "defects": ["malformed-bytes"]})
        self.assertEqual(bad, {"error": {"code": "invalid-utf8", "message": 'invalid UTF-8 "\\xFF" at byte 1', "line": 1, "offset": 1}})

    def test_with_on_error_the_output_is_line_for_line(self):
        lines = "a.example\n\n \r\nb..example\nc.example\n"
        self.assertEqual(self.output("idna", "to-ascii", "--on-error", "empty", input=lines, status=1), "a.example\n\n\n\nc.example\n")
        self.assertEqual(self.output("idna", "to-ascii", "--on-error", "keep", input=lines, status=1), lines.replace("\r", ""))
        self.assertEqual(self.json_lines("idna", "to-ascii", "--on-error", "keep", "--json", input="\n"), [{"output": None}])

    def test_utf16_without_a_mark_is_refused_by_name(self):
        for text in "ab", "Hello\r\nworld\r\n", "\nHello\n", "привет\n", "件名です\n上の行\n下の行\n", "Grüße aus Köln\n":
            for form in "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be":
                if len(text) > 2 or "16" in form:
                    self.assertIn("UTF-16", self.complaint("decode", input=text.encode(form), status=2), (text, form))

    def test_a_stray_nul_is_not_utf16(self):
        for text in "a\0b\n", "ab\0\n", "é\0\n", "\0\n", "\0", "ab\n\0", "one\0two\nthree\0four\n", "first\n" + "a\0" * 99:
            self.assertNotIn("UTF-16", self.complaint("decode", input=text, status=0), text)


unittest.main()
