"""The address, params and headers commands."""

import unittest

from command import CommandTest, run


class Values(CommandTest):
    def test_addresses_have_their_group_and_defects(self):
        self.assertEqual(self.json_lines("address", "decode", "--json", input="G: A\n <a@b>;, None:;, <root>\n"), [
            {"output": [{"name": "A", "address": "a@b", "group": "G"},
                        {"name": "", "address": "root", "defects": ["no-domain"]}], "defects": ["no-domain"], "empty_groups": ["None"]}])

    def test_a_doubtful_mailbox_is_warned_of_or_refused(self):
        self.assertIn("warning: the address is in doubt", self.complaint("address", "decode", "<a@b> <c@d>", status=0))
        self.assertEqual(self.output("address", "decode", "--strict", "<a@b> <c@d>", "e@f", status=1), "e@f\n")

    def test_group_names_cannot_multiply_the_output_without_end(self):
        record = "g" * 100_000 + ":" + "a@b," * 1000 + ";"
        self.assertEqual(self.json_lines("address", "decode", "--json", input=record, status=1)[0]["error"]["code"], "groups-too-long")

    def test_a_local_part_needs_smtputf8(self):
        self.assertEqual(self.json_lines("address", "encode", "--json", "ü@b", status=1)[0]["error"]["code"], "smtputf8")
        self.assertEqual(self.output("address", "encode", "--field", "Cc", "ü@b", "a@b", status=1), "Cc: a@b\n")
        self.assertEqual(self.output("address", "encode", "--smtputf8", "ü@b"), "ü@b\n")

    def test_what_is_encoded_is_decoded(self):
        for kind, text in ("address", '"Büro, Nord" <a@example.org>, ' * 5 + "b@c"), ("params", f'a; b="{"é" * 80}"'):
            for options in [], ["--crlf"], ["--no-fold"], ["--charset", "iso-8859-1"]:
                self.assertEqual(self.output(kind, "decode", input=self.output(kind, "encode", *options, text)), text + "\n")

    def test_a_filter_can_see_every_value(self):
        self.assertEqual(self.json_lines("params", "decode", "--json", "--all", "a; b=c; b=d")[0]["output"],
                         {"value": "a", "params": {"b": "c"}, "overridden": [{"name": "b", "value": "d"}]})
        self.assertIn("second, different value", self.complaint("params", "decode", "--strict", "a; b=c; b=d"))

    def test_bad_options_are_usage_errors(self):
        for arguments in (["address", "encode", "--field", "a b"], ["params", "encode", "--charset", "nil"],
                          ["headers", "decode", "--fallback-charset", "nil"], ["headers", "decode", "--field", "To,Cc"],
                          ["headers", "decode", "--field", ""], ["headers", "encode", "a", "b"]):
            self.assertTrue(self.complaint(*arguments, status=2))


class Encoding(CommandTest):
    DRAFT = "To: Büro, Nord <info@bücher.example>\nSubject: Grüße\nX-Fine:  as\n\ttyped\n\n".encode()

    def test_the_header_becomes_ascii_and_the_rest_stays(self):
        for end in b"\n", b"\r\n":
            body = b"\xff\0 \xc3\xbc\r\n\n" * 20000
            sent = run("headers", "encode", input=b"\xef\xbb\xbf" + self.DRAFT.replace(b"\n", end) + body).stdout
            self.assertEqual(sent, (b"To: =?utf-8?B?QsO8cm8s?= Nord <info@xn--bcher-kva.example>\nSubject: =?utf-8?B?R3LDvMOfZQ==?=\n"
                                    b"X-Fine:  as\n\ttyped\n\n").replace(b"\n", end) + body)
            self.assertEqual(run("headers", "encode", input=sent).stdout, sent)

    def test_a_quoted_look_alike_does_not_become_a_word(self):
        for form in "To: \"{}\" <a@b>, {} <c@d>\n", "Keywords: \"{}\", {}\n", "References: ({}) ({})\n", "Content-Type: a/b; n=\"{}\"; m=\"{}\"\n":
            draft = form.format("=\\?utf-8?Q?a?= é", "=?utf-8?Q?b?=")
            sent = self.output("headers", "encode", input=draft)
            self.assertEqual(self.output("headers", "decode", input=sent), self.output("headers", "decode", input=draft))

    def test_on_an_error_nothing_is_written(self):
        done = run("headers", "encode", input=b"A: b\n" * 30000 + "Cc: ü@b\n".encode() + self.DRAFT)
        self.assertEqual((done.returncode, done.stdout), (1, b""))
        self.assertIn(b"line 30001: only SMTPUTF8", done.stderr)
        self.assertEqual(self.output("headers", "encode", "/nonexistent/draft", status=2), "")

    def test_json_lists_the_encoded_fields(self):
        self.assertEqual(self.json_lines("headers", "encode", "--json", "--smtputf8", input="Cc: ü@ü\n\nBody"),
                         [{"output": [{"name": "Cc", "value": "ü@xn--tda"}]}])
        self.assertEqual(self.json_lines("headers", "encode", "--json", input="A: b\nc", status=1)[0]["error"]["line"], 2)


if __name__ == "__main__":
    unittest.main()
