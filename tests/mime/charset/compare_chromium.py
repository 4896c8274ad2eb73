#!/usr/bin/env python3
"""Decodes every one- and two-byte sequence of each WHATWG charset, and the longer sequences of EUC-JP, GB18030 and
ISO-2022-JP, with encword and with Chromium's TextDecoder. Usage: compare_chromium.py BUILD/tests/mime/words/decode-hex"""

import json
import os
import random
import re
import subprocess
import sys
import tempfile
from itertools import product
from pathlib import Path

LABELS = Path(__file__).parents[3] / "data/charsets/labels.tsv"
MARKS = (b"\xfe\xff", b"\xff\xfe", b"\xef\xbb\xbf")  # TextDecoder does not let these overrule the label
PAGE = """<pre id=out></pre><script>
const hex = text => new TextEncoder().encode(text).toHex();
out.textContent = "[" + %s.map(s => hex(new TextDecoder(%s).decode(Uint8Array.fromHex(s)))).join(",") + "]";
</script>"""


# Where Chromium 156 departs from the standard's algorithms.
CHROMIUM_FAULTS = {
    "big5": rb"\x88[\x62\x64\xa3\xa5]",  # garbles the four entries that are two characters
    "euc-jp": rb"\x8f[\xa1-\xfe][^\xa1-\xfe].*[\xa1-\xfe]{2}",  # keeps the JIS X 0212 flag after an error
    "iso-2022-jp": rb"\x1b[$(]([^@BIJ]|$)",  # misreads the bytes that a bad escape gives back
}


def sequences(label: str) -> list[bytes]:
    found = [bytes(s) for n in (1, 2) for s in product(range(256), repeat=n)]
    if label == "euc-jp":
        found += [b"\x8f" + s for s in found]
    if label == "gb18030":
        found += map(bytes, product([*range(0x81, 0x86), 0x90, 0xE3], b"0123456789", range(0x81, 0xFF), b"0123456789"))
    if label == "iso-2022-jp":
        found += [b"\x1b" + shift + s for shift in (b"$B", b"(I", b"(J") for s in found]
    chance = random.Random(1)
    awkward = b"\x00\n\x0e\x1b\x1b$$((0@BBIJ~\x80\x81\x88\x8e\x8f\xa1\xb0\xd8\xdc\xfe\xff"
    found += [bytes(chance.choices(awkward, k=chance.randrange(3, 9))) for _ in range(20000)]
    return [s for s in found if not s.startswith(MARKS)]


def chromium(label: str, inputs: list[bytes]) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder, "page.html")
        page.write_text(PAGE % (json.dumps([s.hex() for s in inputs]), json.dumps(label)))
        flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync"
        command = ["chromium", *flags.split(), *["--no-sandbox"] * (os.geteuid() == 0), f"--user-data-dir={folder}/profile"]
        dom = subprocess.run([*command, "--dump-dom", page.as_uri()], capture_output=True, text=True, check=True).stdout
    return re.split(r"\[|\]", dom)[1].split(",")


def ours(tool: str, label: str, inputs: list[bytes]) -> list[str]:
    lines = "".join(f"{label} {s.hex()}\n" for s in inputs)
    return subprocess.run([tool], input=lines, capture_output=True, text=True, check=True).stdout.splitlines()


def code_points(utf8_hex: str) -> str:
    return " ".join(f"{ord(c):04X}" for c in bytes.fromhex(utf8_hex).decode())


def main(tool: str, *labels: str) -> int:
    every = [line.split("\t")[0] for line in LABELS.read_text().splitlines()[1:] if not line.startswith("replacement")]
    total = differences = known = 0
    for label in labels or every:
        inputs = sequences(label)
        total += len(inputs)
        for sequence, mine, theirs in zip(inputs, ours(tool, label, inputs), chromium(label, inputs), strict=True):
            if mine != theirs and label in CHROMIUM_FAULTS and re.search(CHROMIUM_FAULTS[label], sequence, re.S):
                known += 1
            elif mine != theirs:
                print(f"{label} {sequence.hex()}: {code_points(mine)}; Chromium {code_points(theirs)}")
                differences += 1
    print(f"{differences} of {total} sequences differ, besides {known} that meet a fault of Chromium")
    return int(differences > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
