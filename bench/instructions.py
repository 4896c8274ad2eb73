#!/usr/bin/env python3
"""Prints encword's instructions for each record of each workload, which a busy machine cannot sway.

Usage: instructions.py ENCWORD-BENCH [-w PATTERN] [CORPUS-FOLDER]
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path


def main(command: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        callgrind = ["valgrind", "-q", "--tool=callgrind", f"--callgrind-out-file={folder}/dump"]
        subprocess.run([*callgrind, *command], check=True, stdout=subprocess.DEVNULL)
        for dump in sorted(Path(folder).glob("dump.*"), key=lambda path: int(path.suffix[1:])):
            found = re.search(r"Client Request: (\S+) (\d+)\n.*^totals: (\d+)", dump.read_text(), re.S | re.M)
            if found:
                print(f"{found[1]:28} {int(found[3]) / int(found[2]):14.1f}")


if __name__ == "__main__":
    main(sys.argv[1:])
