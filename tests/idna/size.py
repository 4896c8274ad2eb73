"""Checks that the code and tables of the given libraries stay under a size.

Usage: size.py BYTES LIBRARY...
"""

import subprocess
import sys

totals = subprocess.run(["size", "--totals", *sys.argv[2:]], capture_output=True, check=True).stdout.splitlines()[-1]
size = int(totals.split()[3])
print(f"{size:,} bytes")
sys.exit(size >= int(sys.argv[1]))
