"""Runs the examples in the manual and in --help against the installed build."""

import os
import re
import subprocess
import unittest

from outside import CC, SOURCE, Installed, sh

PAGES = [SOURCE / "README.md", *sorted((SOURCE / "docs").glob("*.md"))]
HAS_LEXBOR = os.environ["LEXBOR"] == "ON"


def modules_of(program):
    """The pkg-config module of each header of ours that a program includes, and no other."""
    parts = sorted(set(re.findall(r"^#include <encword/(\w+)", program, re.M)))
    return ["encword" if part == "encword" else f"encword-{part}" for part in parts]


def steps(transcript):
    """Each command of a shell transcript, with what it prints."""
    return re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", transcript, re.M)


class Examples(Installed):
    def printed_by(self, command):
        options = {"cwd": self.folder, "env": self.environment, "stdin": subprocess.DEVNULL, "text": True}
        return subprocess.run(["bash", "-c", command], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, **options).stdout

    def assert_prints(self, command, expected):
        printed = self.printed_by(command)
        if HAS_LEXBOR or "install lexbor" not in printed:
            self.assertEqual(printed, expected)

    def test_c_blocks(self):
        pattern = re.compile(r"^```c\n(.*?)^```\n(?:\s*```text\n(.*?)^```\n)?", re.M | re.S)
        blocks = [(page, block) for page in PAGES for block in pattern.finditer(page.read_text())]
        self.assertGreater(len(blocks), 4)
        for page, block in blocks:
            modules = modules_of(block[1])
            if not HAS_LEXBOR and {"encword-page", "encword-lexbor"} & set(modules):
                continue  # this build reads no HTML
            source = self.folder / "example.c"
            source.write_text(block[1])
            for linking in [[], ["-static"]] if self.is_static else [[]]:
                with self.subTest(page=page.name, linking=linking):
                    printed = sh(self.compile(CC, source, modules, "-std=c11", *linking), cwd=self.folder)
                    self.assertEqual(printed, block[2] or printed)

    def test_console_blocks(self):
        for page in PAGES:
            for transcript in re.findall(r"^```console\n(.*?)^```\n", page.read_text(), re.M | re.S):
                for command, expected in steps(transcript):
                    with self.subTest(page=page.name, command=command):
                        self.assert_prints(command, expected)

    def test_help(self):
        names = re.findall(r"^  ([a-z-]+(?: [a-z-]+)?)  ", self.printed_by("enc-word --help"), re.M)
        self.assertGreater(len(names), 20)
        for name in names:
            examples = self.printed_by(f"enc-word {name} --help").split("Examples:\n")[1]
            for command, expected in steps(re.sub(r"^  ", "", examples, flags=re.M)):
                if expected:  # the others read files that are not here
                    with self.subTest(command=command):
                        self.assert_prints(command, expected)

    def test_links(self):
        for page in [*PAGES, SOURCE / "SECURITY.md"]:
            for target in re.findall(r"\]\((?!https?:|#)([^)#\s]+)", re.sub(r"`[^`]*`", "", page.read_text())):
                self.assertTrue((page.parent / target).exists(), f"{page.name}: {target}")


unittest.main()
