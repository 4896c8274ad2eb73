"""The example program that addresses a message."""

import subprocess
import unittest
from pathlib import Path

from command import ENC_WORD


def run(name, *arguments):
    *emulator, enc_word = ENC_WORD
    done = subprocess.run([*emulator, Path(enc_word).parent / "examples" / name, *arguments], capture_output=True)
    return done.returncode, done.stdout.decode()


class Examples(unittest.TestCase):
    def test_address_message(self):
        self.assertEqual(run("address_message", "Büro, Nord", "info@bücher.example", "Grüße"),
                         (0, "To: =?utf-8?B?QsO8cm8s?= Nord <info@xn--bcher-kva.example>\r\nSubject: =?utf-8?B?R3LDvMOfZQ==?=\r\n"))
        self.assertEqual(run("address_message", "", "büro@example.org", "a"), (0, "To: büro@example.org\r\nSubject: a\r\n"))
        self.assertEqual(run("address_message", "a\nBcc: b@c", "a@b", "a"), (1, ""))


if __name__ == "__main__":
    unittest.main()
