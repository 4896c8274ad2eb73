"""Checks that the code and tables of the given libraries stay under 250 KB."""

import subprocess
import sys

totals = subprocess.run(["size", "--totals", *sys.argv[1:]], capture_output=True, check=True).stdout.splitlines()[-1]
size = int(totals.split()[3])
print(f"{size:,} bytes")
sys.exit(size >= 250_000)
