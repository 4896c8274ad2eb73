"""The address, params and headers commands."""

import os
import tempfile
import unittest
from pathlib import Path

from command import CommandTest, run

MESSAGE = (b"From: =?utf-8?Q?B=C3=BCro=2C_Nord?=\n <info@example.org>\nSubject: =?iso-8859-1?Q?Caf=E9?=\n"
           b"Message-ID: <=?utf-8?Q?a?=@example.org>\nContent-Type: a/b; name*=utf-8''%C3%A9\n\nSubject: the body\n")
DECODED = ('From: "Büro, Nord" <info@example.org>\nSubject: Café\n'
           'Message-ID: <=?utf-8?Q?a?=@example.org>\nContent-Type: a/b; name="é"\n')
POSTMARK = b"From info@example.org Sat Jan  2 07:45:28 2027\n"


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


class Decoding(CommandTest):
    def subjects(self, *arguments, **options):
        lines = self.json_lines("headers", "decode", "--json", "--field", "subject", *arguments, **options)
        return [line["error"]["code"] if "error" in line else line["output"][0]["value"] for line in lines]

    def test_a_message_as_people_save_it(self):
        header = MESSAGE.split(b"\n\n")[0]
        for saved in (MESSAGE, MESSAGE.replace(b"\n", b"\r\n"), b"\xef\xbb\xbf" + MESSAGE, header, header + b"\n",
                      b"\n\r\n" + MESSAGE, POSTMARK + MESSAGE, MESSAGE + POSTMARK + MESSAGE):
            self.assertEqual(self.output("headers", "decode", input=saved), DECODED)
        self.assertIn("CR alone", self.complaint("headers", "decode", input=MESSAGE.replace(b"\n", b"\r")))
        self.assertIn("UTF-16", self.complaint("headers", "decode", input=MESSAGE.decode().encode("utf-16"), status=2))
        self.assertEqual(self.output("headers", "decode"), "")

    def test_fields_are_chosen_in_any_case(self):
        mbox = POSTMARK + MESSAGE + POSTMARK + b"A: b\n\n" + POSTMARK + b"subject: two\n"
        self.assertEqual(self.output("headers", "decode", "--field", "SUBJECT:", "--field", "from", input=mbox),
                         'From: "Büro, Nord" <info@example.org>\nSubject: Café\n\nsubject: two\n')

    def test_raw_text_is_read_in_the_charset_of_its_message(self):
        mbox = b"".join(POSTMARK + b"Subject: \xc1\nContent-Type: a/b" + label + b"\n\n" for label in (b"; charset=koi8-r", b"; charset=utf-8", b""))
        self.assertEqual(self.subjects(input=mbox), ["а", "\ufffd", "\ufffd"])
        self.assertEqual(self.subjects("--fallback-charset", "latin1", input=mbox), ["а", "Á", "Á"])

    def test_only_postmarks_divide_an_mbox(self):
        mbox = (POSTMARK + b"Subject: 1\n\nFrom 10:00 on\nNote: closed\n\nFrom here on\nit is text\n\n>" + POSTMARK + b"\n"
                + b"From -\nSubject: 2\n" + POSTMARK + b"Subject: 3\nFrom : a@b\n\n" + POSTMARK + b"Subject: 4")
        for saved in mbox, mbox.replace(b"\n", b"\r\n"):
            self.assertEqual(self.subjects(input=saved), ["1", "2", "3", "4"])

    def test_messages_are_found_wherever_a_read_ends(self):
        with tempfile.NamedTemporaryFile() as file:
            for i in range(80):  # the postmark moves back through the end of each 128 KiB
                start = POSTMARK + b"Subject: %d\n\n" % i
                file.write(start + b"x" * (128 * 1024 - 3 - len(start)) + b"\n\n")
            file.flush()
            self.assertEqual(self.subjects(file.name), [str(i) for i in range(80)])

    def test_a_broken_message_is_reported_and_the_rest_go_on(self):
        broken = [b"no field\n", b"", b"Subject: " + b"a" * (16 * 1024 * 1024 + 1) + b"\n", b"Subject: kept\nstray\n"]
        mbox = b"".join(POSTMARK + header + b"\n" for header in [*broken, b"Subject: last\n"])
        self.assertEqual(self.subjects(input=mbox, status=1), ["not-a-field", "no-header", "body-too-long", "kept", "last"])
        self.assertEqual(self.subjects("--strict", input=mbox, status=1)[3], "not-a-field")
        done = run("headers", "decode", input=mbox)
        self.assertEqual(done.stdout, b"Subject: kept\n\nSubject: last\n")
        self.assertIn(b"standard input: message 4, line 3: expected", done.stderr)

    def test_a_header_of_64_mib_is_the_most(self):
        start = POSTMARK + b"Subject: first\nA: "
        for over, first in (0, "first"), (1, "header-too-long"):
            mbox = start + b"a" * (64 * 1024 * 1024 - len(start) - 1 + over) + b"\n\n" + POSTMARK + b"Subject: next\n"
            self.assertEqual(self.subjects(input=mbox, status=over), [first, "next"])

    def test_a_maildir_is_read_in_order_and_json_names_each_file(self):
        with tempfile.TemporaryDirectory() as folder:
            files = {"cur/9:2,S": POSTMARK + b"Subject: a\n\n" + POSTMARK + b"Subject: body\n", "cur/10": b"", "cur/11": b"A: b\n" * 9000 + b"Subject: b\n\n", "new/1": b"Subject: c\n",
                     "tmp/2": b"Subject: unfinished\n", "cur/.hidden": b"", "index": b"\0"}
            for name, content in files.items():
                Path(folder, name).parent.mkdir(exist_ok=True)
                Path(folder, name).write_bytes(content)
            os.mkfifo(Path(folder, "new/pipe"))
            self.assertEqual(self.subjects(folder, status=1), ["a", "no-header", "b", "c"])
            self.assertEqual(self.json_lines("headers", "decode", "--json", f"{folder}/missing", f"{folder}/new/", "-", input="A: b", status=2), [
                {"file": f"{folder}/new/1", "message": 1, "output": [{"name": "Subject", "value": "c"}]},
                {"file": "-", "message": 1, "output": [{"name": "A", "value": "b"}]}])
            Path(folder, "outer/inner").mkdir(parents=True)
            self.assertIn("not a maildir", self.complaint("headers", "decode", f"{folder}/outer", status=2))


class Encoding(CommandTest):
    DRAFT = "To: Büro, Nord <info@bücher.example>\nSubject: Grüße\nX-Fine:  as\n\ttyped\n\n".encode()

    def test_the_header_becomes_ascii_and_the_rest_stays(self):
        for end in b"\n", b"\r\n":
            body = b"\xff\0 \xc3\xbc\r\n\n" * 20000
            sent = run("headers", "encode", input=b"\xef\xbb\xbf" + self.DRAFT.replace(b"\n", end) + body).stdout
            self.assertEqual(sent, (b"To: =?utf-8?B?QsO8cm8s?= Nord <info@xn--bcher-kva.example>\nSubject: =?utf-8?B?R3LDvMOfZQ==?=\n"
                                    b"X-Fine:  as\n\ttyped\n\n").replace(b"\n", end) + body)
            self.assertEqual(run("headers", "encode", input=sent).stdout, sent)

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
