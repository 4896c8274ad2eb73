"""Python's email package reads back seeded random messages from `enc-word compose`."""

import email
import email.policy
import random
import tempfile
import unittest
from pathlib import Path

from command import CommandTest

PIECES = ["word ", "\n", "\n", ".", "From ", "--", "=", "=_", " ", "\t", "x" * 400, "Grüße ", "Счёт", "見積書"]
NAMES = ["a.bin", "Résumé.pdf", "見積書" * 12 + ".xlsx", "two words.txt", 'q"uo\\te;.csv', "100%41", "long name " * 12 + ".doc"]


class ReadBack(CommandTest):
    def check_one(self, chance, folder):
        line_end = chance.choice(["\n", "\r\n"])
        text, html = ("a" + "".join(chance.choices(PIECES[:chance.randrange(3, 15)], k=chance.randrange(80))) for _ in range(2))
        files = {name: chance.choice([chance.randbytes(chance.randrange(3000)), text.encode()])
                 for name in chance.sample(NAMES, chance.randrange(4))}
        options = []
        for name, content in files.items():
            (folder / name).write_bytes(content)
            options += ["--attach", folder / name]
        texts = {"plain": text}
        if chance.random() < 0.5:
            texts["html"] = html
            (folder / "page.html").write_text(html, encoding="utf-8")
            options += ["--html", folder / "page.html"]
        draft = f"From: Büro <a@example.org>\nSubject: Grüße\n\n{text}".replace("\n", line_end)

        message = email.message_from_string(self.output("compose", *options, input=draft), policy=email.policy.default)
        self.assertEqual((message["Subject"], message["From"].addresses[0].display_name), ("Grüße", "Büro"))
        for part in message.walk():
            self.assertEqual(part.defects, [])
        for kind, sent in texts.items():
            self.assertEqual(message.get_body([kind]).get_content().replace("\r\n", "\n"), sent)
        self.assertEqual({part.get_filename(): part.get_payload(decode=True) for part in message.iter_attachments()}, files)

    def test_random_messages(self):
        chance = random.Random(1)
        with tempfile.TemporaryDirectory() as folder:
            for _ in range(60):
                self.check_one(chance, Path(folder))


if __name__ == "__main__":
    unittest.main()
