"""Terminals, pipes and failures to read or write."""

import os
import pty
import select
import subprocess
import tty
import unittest

from command import ENC_WORD


class Streams(unittest.TestCase):
    def terminal(self):
        try:
            ours, theirs = pty.openpty()
        except OSError:
            self.skipTest("this root has no pseudo-terminals")
        tty.setraw(theirs)
        return ours, theirs

    def converse(self, arguments, line, lines_back, **environment):
        """Types a line at a terminal and reads the answer, without ending the input."""
        ours, theirs = self.terminal()
        process = subprocess.Popen([*ENC_WORD, *arguments], stdin=theirs, stdout=theirs, stderr=theirs, env={**os.environ, **environment})
        os.write(ours, line)
        with open(ours, "rb") as screen:
            answer = b"".join(screen.readline() for _ in range(lines_back))
            process.kill()
        process.wait()
        os.close(theirs)
        return answer

    def test_a_terminal_is_answered_at_once(self):
        self.assertEqual(self.converse(["decode"], b"a\n", 1), b"a\n")

    def test_a_header_is_answered_before_its_body_has_ended(self):
        with subprocess.Popen([*ENC_WORD, "headers", "decode"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
            process.stdin.write(b"A: b\n\n")
            self.assertEqual(process.stdout.read(5), b"A: b\n")

    def test_controls_never_reach_a_terminal(self):
        answer = self.converse(["encode", "--on-error", "keep"], b"\x1b[2J\xc2\x9b\xff\r\tx\n", 4, NO_COLOR="1")
        self.assertTrue(answer.endswith(b"\\u001B[2J\\u009B\\xFF\\u000D\tx\n"), answer)
        self.assertNotIn(b"\x1b", answer)

    def test_colour_is_for_terminals(self):
        self.assertIn(b"\x1b[1;31m^", self.converse(["encode"], b"\x01\n", 3, NO_COLOR=""))

    def test_messages_keep_their_place_in_one_stream(self):
        done = subprocess.run([*ENC_WORD, "encode", "a", "\1", "b"], stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.assertRegex(done.stdout, rb"(?s)^a\nenc-word: argument 2: .*\nb\n$")

    def test_a_full_disk(self):
        with open("/dev/full", "wb") as full:
            done = subprocess.run([*ENC_WORD, "encode", "a"], stdout=full, stderr=subprocess.PIPE)
        self.assertEqual((done.returncode, done.stderr), (2, b"enc-word: cannot write the output: No space left on device\n"))

    def test_a_closed_pipe(self):
        reading, writing = os.pipe()
        os.close(reading)
        done = subprocess.run([*ENC_WORD, "encode"], input=b"a\n" * 100000, stdout=writing, stderr=subprocess.PIPE)
        os.close(writing)
        self.assertEqual((done.returncode, done.stderr), (2, b""))

    def test_non_blocking_streams_are_waited_for(self):
        their_input, ours = os.pipe()
        answers, their_output = os.pipe()
        os.set_blocking(their_input, False)
        os.set_blocking(their_output, False)
        process = subprocess.Popen([*ENC_WORD, "decode", "-z"], stdin=their_input, stdout=their_output)
        os.close(their_input)
        os.close(their_output)
        with open(answers, "rb") as reader, open(ours, "wb", buffering=0) as writer:
            for record in b"a\0", b"b" * 1000000 + b"\0":  # Each is answered before the next is sent.
                writer.write(record)
                self.assertEqual(reader.read(len(record)), record)
        self.assertEqual(process.wait(), 0)

    def test_a_long_run_shows_its_progress_on_a_terminal(self):
        screen, theirs = self.terminal()
        message = b"From \nA: b\n\n" + b"text\n" * 200
        with subprocess.Popen([*ENC_WORD, "headers", "decode"], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=theirs, bufsize=0) as process:
            while not select.select([screen], [], [], 0.1)[0]:
                process.stdin.write(message)
        # A terminal passes bytes on a little later, so a mark of ours shows where the command's end.
        os.write(theirs, b"\n")
        with open(screen, "rb") as shown:
            self.assertRegex(shown.readline(), rb"\A(\renc-word: \d+ messages)+\r\x1b\[K\n\Z")
        os.close(theirs)

    def test_unreadable_input(self):
        folder = os.open("/", os.O_RDONLY)
        done = subprocess.run([*ENC_WORD, "decode", "-s"], stdin=folder, capture_output=True)
        os.close(folder)
        self.assertEqual((done.returncode, done.stdout, done.stderr), (2, b"", b"enc-word: standard input: Is a directory\n"))


unittest.main()
