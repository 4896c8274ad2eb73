"""The limit on a record."""

import unittest

from command import CommandTest, run

LIMIT = 16 << 20


class Limits(CommandTest):
    def test_a_record_may_have_16_mib(self):
        self.assertEqual(len(self.output("decode", input=b"a" * LIMIT + b"\r\n")), LIMIT + 1)

    def test_a_longer_one_is_refused_and_the_rest_go_on(self):
        for extra in (1, LIMIT + 5):
            done = run("decode", input=b"first\n" + b"a" * (LIMIT + extra) + b"\n more\nlast\n")
            self.assertEqual((done.returncode, done.stdout), (1, b"first\nlast\n"))
            self.assertEqual(done.stderr, b"enc-word: line 2: the record is over the limit of 16 MiB\n")

    def test_lines_are_still_counted_after_it(self):
        rows = self.json_lines("decode", "--strict", "--json", input=b"a" * 2 * LIMIT + b"\n more\n\1\n" + b"b" * 2 * LIMIT, status=1)
        self.assertEqual([(row["error"]["code"], row["error"]["line"]) for row in rows], [("record-too-long", 1), ("control", 3), ("record-too-long", 4)])
        self.assertIn("16 MiB", self.complaint("decode", "-s", input=b"a\n" * LIMIT))


unittest.main()
