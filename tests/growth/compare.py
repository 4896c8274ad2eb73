"""Checks that ten times the input costs no more instructions than n log n allows."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

MOST = 15  # n log n at n = 100; a quadratic gives up to 100

with tempfile.TemporaryDirectory() as folder:
    counting = ["--toggle-collect=counted_call", "--dump-after=counted_call", f"--callgrind-out-file={folder}/count"]
    done = subprocess.run(["valgrind", "-q", "--tool=callgrind", *counting, sys.argv[1]], stdout=subprocess.PIPE, check=True)
    names = done.stdout.decode().splitlines()
    counts = [int(re.search(r"^totals: (\d+)", Path(folder, f"count.{i + 1}").read_text(), re.M)[1]) for i in range(2 * len(names))]

rows = [(name, small, large / small) for name, small, large in zip(names, counts[::2], counts[1::2])]
for name, small, ratio in rows:
    print(f"{'FAIL' if ratio > MOST else 'ok  '} {ratio:5.1f}x {small:>12,} {name}")
sys.exit(not rows or any(ratio > MOST for *_, ratio in rows))
