"""`headers edit`, `compose` and their examples, beyond the cases in tests/cli/cases/writing.jsonl."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from command import ENC_WORD, CommandTest

DRAFT = "From: a@example.org\n\nText\n"


def example(name, *arguments, input=b""):
    *emulator, enc_word = ENC_WORD
    done = subprocess.run([*emulator, Path(enc_word).parent / "examples" / name, *arguments], input=input, capture_output=True)
    return done.returncode, done.stdout


class Writing(CommandTest):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)
        for name in "a.PNG", "a.eml", "a.unheard-of", "draft":
            Path(name).write_text(DRAFT)

    def refused(self, cause, *arguments, input=DRAFT, status=2):
        self.assertIn(cause, self.complaint(*arguments, input=input, status=status))
        self.assertEqual(self.output(*arguments, input=input, status=status), "")

    def test_an_edit_keeps_a_byte_order_mark_and_a_large_body(self):
        body = "line\r\n" * 100000
        self.assertEqual(self.output("headers", "edit", "--set", "A: 2", "--set", "B:3", input="\ufeffA: 1\r\n\r\n" + body),
                         "\ufeffA: 2\r\nB: 3\r\n\r\n" + body)

    def test_what_an_edit_refuses(self):
        self.refused("takes 'Name: text'", "headers", "edit", "--set", "Subject")
        self.refused('--prefix "To"', "headers", "edit", "--prefix", "To: a", status=1)
        self.refused("UTF-16", "headers", "edit", input=DRAFT.encode("utf-16"))
        self.refused("CR alone", "headers", "edit", input="A: 1\rB: 2\r", status=1)
        self.refused("one file", "headers", "edit", "draft", "draft")
        self.refused("--json", "headers", "edit", "--json")
        self.refused("field name", "headers", "edit", "--remove", "A B")
        self.refused("no message", "headers", "edit", "--set", "A: 1", input="", status=1)
        self.refused("blank line", "headers", "edit", "--remove", "Bcc", input="\nBcc: a@b\n\nText\n", status=1)

    def test_an_mbox_is_one_message_only_in_a_pipe(self):
        mbox = ("From a@example.org Fri Jan  1 09:00:00 2027\n" + DRAFT + "\n") * 2
        Path("mbox").write_text(mbox)
        self.refused("several messages", "headers", "edit", "mbox", status=1)
        self.assertEqual(self.output("headers", "edit", input=mbox), mbox)
        self.assertIn("looks like an mbox", self.complaint("headers", "edit", input=mbox, status=0))

    def test_empty_lists_of_a_template_are_not_sent(self):
        sent = self.output("compose", input="Cc:\nReferences: \nSubject:\n" + DRAFT)
        self.assertTrue(sent.startswith("Subject:\nFrom: "), sent)

    def test_types_come_from_the_option_or_the_extension(self):
        message = self.output("compose", "--type", "a/b", "--attach", "a.PNG", "--attach", "a.PNG", "--attach", "a.eml",
                              "--attach", "a.unheard-of", "--attach", "draft", "draft")
        types = [part["type"] for part in self.json_lines("parts", "list", "--json", input=message)[0]["output"]]
        by_extension = "image/png" if Path("/etc/mime.types").exists() else "application/octet-stream"
        self.assertEqual(types, ["text/plain", "a/b", by_extension, *["application/octet-stream"] * 3])

    def test_a_file_can_be_a_pipe(self):
        content = "Grüße\n" * 50000
        for kind in "text/plain", "application/zip":
            message = self.output("compose", "--type", kind, "--attach", "-", "draft", input=content)
            self.assertEqual(self.output("parts", "extract", "2", input=message), content)

    def test_a_file_that_cannot_be_read_sends_nothing(self):
        Path("large").write_bytes(bytes(1000000))
        with open("a.PNG", "ab") as unreadable:
            unreadable.seek(0)
            done = subprocess.run([*ENC_WORD, "compose", "--attach", "large", "--attach", "-", "draft"], stdin=unreadable, capture_output=True)
        self.assertEqual((done.returncode, done.stdout), (2, b""))

    def test_an_empty_html_file_does_not_hide_the_text(self):
        Path("empty.html").touch()
        self.assertEqual(self.output("body", "--html", input=self.output("compose", "--html", "empty.html", "draft")), "Text\n")

    def test_what_compose_refuses(self):
        Path("latin.html").write_bytes(b"<p>\nCaf\xe9")
        Path("wide.html").write_text("<p>", encoding="utf-16")
        self.refused("directory", "compose", "--attach", ".")
        self.refused("no file after it", "compose", "--attach", "a.eml", "--type", "a/b")
        self.refused("standard input", "compose", "--attach", "-")
        self.refused("UTF-16", "compose", "--html", "wide.html")
        self.refused("only one text in HTML", "compose", "--html", "draft", "--html", "draft")
        self.refused("latin.html: invalid UTF-8", "compose", "--html", "latin.html", status=1)
        self.refused("a.eml: a file needs a type", "compose", "--type", "png", "--attach", "a.eml", status=1)
        self.refused("line 3", "compose", "--charset", "koi8-r", input="A: 1\n\né", status=1)

    def test_the_filter(self):
        self.assertEqual(example("tag_subject", "[SPAM] ", input=b"X-Spam-Flag: NO\nSubject: \xe9\n\nx"),
                         (0, b"X-Spam-Flag: YES\nSubject: [SPAM] \xe9\n\nx"))
        self.assertEqual(example("tag_subject", "a\nb", input=b"A: 1\n"), (1, b""))

    def test_the_mailer(self):
        status, message = example("mail_file", "a@example.org", "Büro, Nord <b@example.org>", "draft")
        self.assertEqual((status, self.output("parts", "extract", "2", input=message)), (0, DRAFT))
        self.assertEqual(self.output("headers", "decode", "--field", "To", input=message), 'To: "Büro, Nord" <b@example.org>\n')
        self.assertEqual(example("mail_file", "a@example.org", "b@example.org\nBcc: c@example.org", "draft"), (1, b""))


if __name__ == "__main__":
    unittest.main()
