"""What the cases of the commands on messages cannot show: the tree, files on disk, and the example."""

import os
import resource
import subprocess
import tempfile
import unittest
from pathlib import Path

from command import ENC_WORD, CommandTest, run


def multipart(*parts, boundary="b"):
    return f"Content-Type: multipart/mixed; boundary={boundary}\n\n" + "".join(f"--{boundary}\n{part}\n" for part in parts) + f"--{boundary}--\n"


def attachment(name, body="data"):
    return f'Content-Type: application/pdf; name="{name}"\n\n{body}'


def attached(message):
    return "Content-Type: message/rfc822\n\n" + message


def mbox(*messages):
    return "".join(f"From desk@example.org Fri Jan  1 09:00:00 2027\nSubject: x\n{message}\n\n" for message in messages)


BAD_BASE64 = "Content-Type: a/b\nContent-Transfer-Encoding: base64\n\neA"


class Listing(CommandTest):
    def test_the_tree(self):
        message = multipart(attached(multipart("\nx", attachment("a.pdf"), boundary="c")), BAD_BASE64)
        self.assertEqual(self.output("parts", "list", input=message), """message 1
└─ multipart/mixed
   ├─ 1 message/rfc822, attachment
   │  └─ multipart/mixed
   │     ├─ 1.1 text/plain, 1 byte
   │     └─ 1.2 application/pdf, 4 bytes, attachment: a.pdf
   └─ 2 a/b, 1 byte, attachment (defects: base64)
""")

    def test_a_refused_message_costs_no_other(self):
        for command in (("parts", "list"), ("body",)):
            lines = self.json_lines(*command, "--json", "--strict", input=mbox("Content-Type: x\n\nx", "\ny"), status=1)
            self.assertEqual([("error" in line, line["message"]) for line in lines], [(True, 1), (False, 2)])

    def test_lost_text_gets_a_warning(self):
        self.assertIn("warning", self.complaint("body", input=b"Content-Type: text/plain; charset=utf-8\n\n\xff", status=0))
        self.assertEqual(self.complaint("body", input="A: b\n\né", status=0), "")
        self.assertIn("line 2: warning", self.complaint("body", input="A: b\nlost line\nC: d\n\nText", status=0))
        self.assertEqual(self.complaint("body", input="A: b\nkept line\n\nText", status=0), "")


class Headers(CommandTest):
    def test_raw_text_is_in_the_charset_of_the_first_text_part(self):
        message = "Subject: Ёж\n" + multipart("Content-Type: text/plain; charset=koi8-r\n\nx")
        self.assertIn("Subject: Ёж\n", self.output("headers", "decode", input=message.encode("koi8-r")))


class Dates(CommandTest):
    def test_blank_lines_are_skipped_and_folds_joined(self):
        self.assertEqual(self.output("date", "decode", input="1 Jan 2027\r\n 09:00 GMT\r\n\r\n  \n"), "2027-01-01T09:00:00+00:00\n")


class Extracting(CommandTest):
    def test_an_mbox_needs_the_number_of_a_message(self):
        two = mbox("\none", "\ntwo")
        self.assertEqual(self.output("parts", "extract", "1", input=two, status=2), "")
        self.assertEqual(self.output("parts", "extract", "1", "--message", "2", input=two), "two\n")
        self.assertIn("no message 3", self.complaint("parts", "extract", "1", "--message", "3", input=two))
        self.assertEqual(self.output("parts", "extract", "1", input=mbox("\none")), "one\n")

    def test_strict_prints_nothing_of_a_bad_part(self):
        message = "Content-Transfer-Encoding: base64\n\n" + "eHh4\n" * 50000 + "!"
        for flags in ((), ("--text",)):
            self.assertEqual(self.output("parts", "extract", "--strict", *flags, "1", input=message, status=1), "")

    def test_mistakes_are_named(self):
        for arguments, message in {(): "number of a part", ("a.eml", "2"): "number of a part", ("1", "a", "b"): "one path", ("1", "."): "not a folder",
                                   ("1", "--message", "x"): "--message", ("1", "--json"): "--json"}.items():
            self.assertIn(message, self.complaint("parts", "extract", *arguments, status=2))


class Saving(CommandTest):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def save(self, message, *flags, status=0):
        paths = self.output("parts", "save", "--to", str(self.folder), *flags, input=message, status=status)
        return [Path(path).name for path in paths.splitlines()]

    def test_links_are_not_followed(self):
        (self.folder / "a.pdf").symlink_to("target")
        (self.folder / "a-2.pdf").mkdir()
        self.assertEqual(self.save(attachment("a.pdf")), ["a-3.pdf"])
        self.assertFalse((self.folder / "target").exists())

    def test_each_of_one_name_gets_the_next_number(self):
        names = self.save(multipart(*(attachment("a.pdf", number) for number in range(1, 41))))
        self.assertEqual(names, ["a.pdf", *(f"a-{number}.pdf" for number in range(2, 41))])
        self.assertEqual([(self.folder / name).read_text() for name in names], [str(number) for number in range(1, 41)])

    def test_nested_messages_are_written_once(self):
        self.assertEqual(self.save(attached(attached(attachment("..")))), ["attachment.eml", "attachment.pdf"])

    def test_a_failed_write_leaves_no_file(self):
        done = run("parts", "save", "--to", self.folder, input=multipart(attachment("large", "x" * 200000), attachment("small")),
                   preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100000, 100000)))
        self.assertEqual((done.returncode, os.listdir(self.folder)), (2, ["small"]))
        self.assertIn(b"large", done.stderr)

    def test_strict_saves_nothing_of_a_bad_message(self):
        self.assertEqual(self.save(multipart(attachment("a"), BAD_BASE64), "--strict", status=1), [])

    def test_the_folder(self):
        self.assertEqual(self.output("parts", "save", "--to", f"{self.folder}/a/b/", input=attachment("c")), f"{self.folder}/a/b/c\n")
        self.assertIn("Not a directory", self.complaint("parts", "save", "--to", f"{self.folder}/a/b/c", status=2))
        self.assertIn("--to", self.complaint("parts", "save", status=2))


class Example(unittest.TestCase):
    def test_the_lister(self):
        *emulator, enc_word = ENC_WORD
        header = ("Date: Fri, 1 Jan 2027 09:00 +0100\nFrom: =?utf-8?Q?B=C3=BCro?= <a@example.org>\nSubject: Plan\n"
                  "References: <1@example.org> <2@example.org>\n")
        with tempfile.NamedTemporaryFile() as file:
            Path(file.name).write_text(header + multipart("\nSee\x1b it.\nThanks.", attachment("a.pdf")))
            done = subprocess.run([*emulator, Path(enc_word).parent / "examples/list_maildir", "missing", file.name], capture_output=True)
        self.assertEqual((done.returncode, done.stdout.decode()),
                         (1, "2027-01-01T09:00:00+01:00 | Büro <a@example.org> | Plan | <1@example.org> | a.pdf | See\\u001B it.\n"))


unittest.main()
