"""Finding every message in files and folders."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from command import ENC_WORD, CommandTest, run

POSTMARK = b"From info@example.org Sat Jan  2 07:45:28 2027\n"
SUBJECTS = ["headers", "decode", "--json", "--field", "subject"]


def message(subject, body=b"Text.\n"):
    return f"Subject: {subject}\n\n".encode() + body


def subject_of(line):
    return line["error"]["code"] if "error" in line else line["output"][0]["value"]


class Mailboxes(CommandTest):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, files):
        for name, content in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_bytes(content)

    def subjects(self, *names, **options):
        return [subject_of(line) for line in self.json_lines(*SUBJECTS, *(self.folder / name for name in names), **options)]

    def test_messages_are_found_wherever_a_read_ends(self):
        starts = [POSTMARK + message(i, b"") for i in range(80)]  # The postmark moves back through the end of each 128 KiB.
        self.write({"mbox": b"".join(start + b"x" * (128 * 1024 - 3 - len(start)) + b"\n\n" for start in starts)})
        self.assertEqual(self.subjects("mbox"), [str(i) for i in range(80)])

    def test_a_distant_content_length_is_obeyed_in_a_file_and_warned_of_in_a_pipe(self):
        body = POSTMARK + message("inner", b"x" * (17 << 20) + b"\n")
        mbox = b"\xef\xbb\xbf\n" + POSTMARK + b"Content-Length: %d\n" % len(body) + message("outer", body) + POSTMARK + message("next")
        self.write({"mbox": mbox})
        self.assertEqual(self.subjects("mbox"), ["outer", "next"])
        self.assertIn("message 1: warning: its Content-Length", self.complaint(*SUBJECTS, input=mbox, status=0))

    def test_a_first_from_line_that_is_no_separator_is_warned_of(self):
        self.assertIn("read as one message", self.complaint(*SUBJECTS, input=b"From my desk\n" + message("a"), status=0))
        self.assertEqual(self.complaint(*SUBJECTS, input=b"From : a@b\n" + message("a"), status=0), "")

    def test_a_maildir_is_read_in_order_and_json_names_each_file(self):
        self.write({"cur/9:2,S": POSTMARK + message("a", POSTMARK + message("body")), "cur/10": b"", "cur/11": b"A: b\n" * 9000 + message("b"),
                    "cur/.hidden": message("hidden"), "new/9": message("c"), "tmp/2": message("unfinished"), "dovecot-list/1": message("d")})
        self.assertEqual(self.subjects("", status=1), ["hidden", "a", "no-header", "b", "c", "d"])
        self.assertEqual(self.subjects("cur/9:2,S"), ["a"])
        self.assertEqual(self.json_lines("headers", "decode", "--json", f"{self.folder}/missing", f"{self.folder}/new/", "-", input="A: b", status=2), [
            {"file": f"{self.folder}/new/9", "message": 1, "output": [{"name": "Subject", "value": "c"}]},
            {"file": "-", "message": 1, "output": [{"name": "A", "value": "b"}]}])

    def test_many_files_keep_their_order(self):
        self.write({f"cur/{i}.host:2,": b"A: b\n" * (i % 7 * 1200) + message(i) for i in range(1, 400)})
        self.assertEqual(self.subjects(""), [str(i) for i in range(1, 400)])

    def test_what_is_not_read_is_named(self):
        self.write({"1": message("a"), "empty": b"", "zipped": b"\x1f\x8b\x08"})
        os.mkfifo(self.folder / "pipe")
        os.symlink(".", self.folder / "loop")
        os.symlink("nowhere", self.folder / "dangling")
        done = run("headers", "decode", self.folder)
        self.assertEqual((done.returncode, done.stdout), (2, b"Subject: a\n"))
        self.assertEqual([Path(line.split(": ")[1]).name for line in done.stderr.decode().splitlines()], ["dangling", "empty", "pipe", "zipped", "loop"])

    def test_messages_that_move_while_a_maildir_is_read_come_once(self):
        self.write({"cur/0": message("x" * 2000000), **{f"{'new' if i % 2 else 'cur'}/{i}": message(i) for i in range(1, 700)}})
        with subprocess.Popen([*ENC_WORD, *SUBJECTS, self.folder], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            output = process.stdout.read(1)  # The first message fills the pipe, so the command waits here.
            for path in sorted(self.folder.glob("*/[1-9]*")):
                path.rename(self.folder / "cur" / f"{path.name}:2,S")
            (self.folder / "cur/699:2,S").unlink()
            output += process.stdout.read()
            self.assertRegex(process.stderr.read(), rb"\Aenc-word: .*new/699: No such file.*\n\Z")
        self.assertEqual(sorted(int(subject_of(json.loads(line))) for line in output.splitlines()[1:]), list(range(1, 699)))

    def test_an_emlx_ends_at_its_count(self):
        for text in b"Subject: a", message("a", b"x" * 300000):
            emlx = b"%d   \n" % len(text) + text + b'<?xml version="1.0"?>\n<plist/>\n'
            self.write({"1.emlx": emlx})
            self.assertEqual(self.subjects("1.emlx"), ["a"])
            self.assertEqual(self.output("headers", "decode", input=emlx), "Subject: a\n")

    def test_raw_text_is_read_in_the_charset_of_the_first_text_part(self):
        text = b"Subject: \xe1\nContent-Type: multipart/mixed; boundary=a\n\n--a\nContent-Type: text/plain; charset=koi8-r\n\n" + b"x\n" * 999999
        self.write({"cur/1": text, "mbox": (POSTMARK + text) * 2})
        self.assertEqual(self.subjects(""), ["А"] * 3)

    def test_whole_messages_are_unquoted_and_end_before_the_separator(self):
        mbox = POSTMARK + message("a", b">From here\n>>From there\n") + b"\n" + POSTMARK + message("b") + b"\n"
        self.write({"mbox": mbox, "one": b"\nNo header.\n", "two": b"\n" + message("c"), "x.emlx": b"18\n" + message("d") + b"<?xml"})
        self.assertEqual([line["output"][0]["text"] for line in self.json_lines("body", "--json", self.folder)],
                         ["From here\n>From there\n", "Text.\n", "No header.\n", "Text.\n", "Text.\n"])

    def test_a_message_over_2_gib_is_refused_unread(self):
        self.write({"1": message("a"), "2": message("b")})
        os.truncate(self.folder / "1", (1 << 31) + 1)
        first, second = self.json_lines("body", "--json", self.folder, status=1)
        self.assertEqual((first["error"]["code"], second["output"][0]["text"]), ("message-too-long", "Text.\n"))
        self.assertEqual(self.subjects(""), ["a", "b"])

    def test_utf16_in_a_body_is_not_the_file_s_own(self):
        self.assertEqual(self.output("headers", "decode", input=message("a", "Text\n".encode("utf-16-le") * 99)), "Subject: a\n")


unittest.main()
