"""Moves a copy of the project to a made-up Unicode version, in the way that the manual gives."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

PROBE = r"""
#include <encword/idna.h>
#include <stdio.h>
#include <string.h>

int main(int argc, char **argv)
{
    puts(ew_idna_unicode_version());
    for (int i = 1; i < argc; i++) {
        ew_buf out = {0};
        ew_error error;
        puts(ew_idna_to_ascii(argv[i], strlen(argv[i]), NULL, &out, &error) ? error.rule : out.data);
    }
}
"""

# Plane 5 is empty. It gains a letter, its capital, a mark, their composite and a right-to-left letter.
LETTER, CAPITAL, MARK, COMPOSITE, RIGHT_TO_LEFT = map(chr, range(0x50000, 0x50005))
STATUSES = "50000; valid\n50001; mapped; 50000\n50002..50004; valid\n50005..5FFFD; disallowed\n"
CHARACTERS = """50000;LETTER;Ll;0;L;;;;;N;;;;;
50001;CAPITAL;Lu;0;L;;;;;N;;;;;
50002;MARK;Mn;230;NSM;;;;;N;;;;;
50003;COMPOSITE;Ll;0;L;50000 50002;;;;N;;;;;
50004;RIGHT TO LEFT;Lo;0;R;;;;;N;;;;;
"""


def run(*command):
    return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8")


def edit(path, pattern, replacement):
    text, count = re.subn(pattern, replacement, path.read_text("utf-8"), count=1, flags=re.M)
    assert count == 1, f"{pattern} is not in {path}"
    path.write_text(text, "utf-8")


def a_label(text):
    return "xn--" + text.encode("punycode").decode()


class Upgrade(unittest.TestCase):
    def must(self, *command):
        done = run(*command)
        self.assertEqual(done.returncode, 0, done.stdout)
        return done.stdout

    def test_new_files_and_one_target_give_new_behaviour(self):
        with tempfile.TemporaryDirectory() as folder:
            project, build = Path(folder, "project"), Path(folder, "build")
            shutil.copytree(Path(__file__).parents[2], project, ignore=shutil.ignore_patterns("build*", ".git"))
            others = [f"-DENCWORD_{part}=OFF" for part in ("MIME", "SELECTOR", "DISPLAY", "COMMAND", "TESTS")]
            self.must("cmake", "-S", project, "-B", build, "-DCMAKE_BUILD_TYPE=None", *others)
            regenerate = ["cmake", "--build", build, "--target", "tables"]

            data = project / "data/unicode"
            edit(data / "IdnaMappingTable.txt", r"^# Version: .*", "# Version: 99.0.0")
            self.assertIn("the files are of different versions", run(*regenerate).stdout)

            for name in data.glob("*.txt"):
                name.write_text(re.sub(r"(?m)^(# (?:\w+-|Version: ))[\d.]*\d", r"\g<1>99.0.0", name.read_text("utf-8")), "utf-8")
            edit(data / "IdnaMappingTable.txt", r"^50000\.\.5FFFD .*\n", STATUSES)
            edit(data / "UnicodeData.txt", r"^(?=E0001;)", CHARACTERS)
            edit(data / "DerivedNormalizationProps.txt", r"\Z", "50002; NFC_QC; M\n")
            self.must(*regenerate)
            self.must("cmake", "--build", build, "--target", "encword-idna")

            source, probe = Path(folder, "probe.c"), Path(folder, "probe")
            source.write_text(PROBE)
            libraries = [build / "idna/libencword-idna.a", build / "core/libencword-core.a"]
            self.must(os.environ["CC"], f"-I{project}/include", source, *libraries, "-o", probe)
            self.assertEqual(
                self.must(probe, CAPITAL, LETTER + MARK, MARK, "1." + RIGHT_TO_LEFT, "\U00050005").split(),
                ["99.0.0", a_label(LETTER), a_label(COMPOSITE), "V6", "B1", "V7"],
            )


unittest.main()
