#!/usr/bin/env python3
"""Times enc-word on about 100 MB of each corpus, beside the library's own time on it plus cat's; and its start-up."""

import argparse
import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

SAMPLES = Path(__file__).parent / "sample"

# The command, its corpus file, and the workload of encword-bench that does the same work.
RUNS = [
    ("encode", "mime/corpus/encode-ascii.txt", "encode-ascii"),
    ("encode", "mime/corpus/encode-latin.txt", "encode-latin"),
    ("encode", "mime/corpus/encode-nonlatin.txt", "encode-nonlatin"),
    ("encode --charset gb18030", "mime/corpus/encode-nonlatin.txt", "encode-legacy"),
    ("decode", "mime/corpus/decode-plain.txt", "decode-plain"),
    ("decode", "mime/corpus/decode-utf8.txt", "decode-utf8"),
    ("decode", "mime/corpus/decode-legacy.txt", "decode-legacy"),
    ("address decode", "mime/corpus/addresses.txt", "address-show"),
    ("params decode", "mime/corpus/params.txt", "params-show"),
    ("idna to-ascii", "idna/corpus/ascii.txt", "idna-ascii"),
    ("idna to-ascii", "idna/corpus/latin.txt", "idna-latin"),
    ("idna to-ascii", "idna/corpus/nonlatin.txt", "idna-nonlatin"),
    ("idna to-unicode", "idna/corpus/punycode.txt", "idna-punycode"),
    ("idna display", "idna/corpus/punycode.txt", "idna-display"),
    ("selector normalize", "selector/corpus/framework.txt", "selector-normalize"),
    ("selector escape", "selector/corpus/utility.txt", "selector-escape"),
]


def run(command: list[str], source: Path) -> float:
    """The seconds that a command takes."""
    with source.open("rb") as stdin:
        start = time.perf_counter()
        subprocess.run(command, stdin=stdin, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        return time.perf_counter() - start


def best(commands: list[list[str]], source: Path, rounds: int) -> list[float]:
    """Each command's best time, from rounds that take them in turn."""
    return [min(times) for times in zip(*([run(command, source) for command in commands] for _ in range(rounds)))]


def peak_megabytes(command: list[str], source: Path) -> float:
    with source.open("rb") as stdin:
        done = subprocess.run(["time", "-f", "%M", *command], stdin=stdin, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    return int(done.stderr.split()[-1]) / 1000


def library_nanoseconds(build: Path, corpus: list[str], workload: str) -> float:
    command = [str(build / "encword-bench"), "-w", workload, "-t", "0.3", *corpus]
    return float(subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()[1].split()[2])


def enlarged(corpus: list[str], file: str, size: int, scratch: Path) -> tuple[Path, int]:
    """A file of about `size` bytes of the corpus over and over, and its number of lines."""
    places = [Path(folder, name) for folder in corpus for name in (file, Path(file).name)] + [SAMPLES / Path(file).name]
    text = next(place for place in places if place.exists()).read_bytes()
    copies = size // len(text) + 1
    (scratch / "input").write_bytes(text * copies)
    return scratch / "input", text.count(b"\n") * copies


def throughput(build: Path, corpus: list[str], scratch: Path) -> None:
    print(f"{'workload':20} {'library':>9} {'cat':>6} {'command':>9} {'ratio':>7} {'target':>7} {'--json':>9} {'peak MB':>8}   (ns a record)")
    for arguments, file, workload in RUNS:
        command = [str(build / "enc-word"), *arguments.split()]
        source, lines = enlarged(corpus, file, 100_000_000, scratch)
        cat, ours = (seconds * 1e9 / lines for seconds in best([["cat"], command], source, 3))
        peak = peak_megabytes(command, source)
        library = library_nanoseconds(build, corpus, workload)
        source, lines = enlarged(corpus, file, 10_000_000, scratch)
        json = best([[*command, "--json"]], source, 2)[0] * 1e9 / lines
        print(f"{workload:20} {library:9.1f} {cat:6.1f} {ours:9.1f} {ours / (library + cat):6.2f}x {'<1.5x':>7} {json:9.0f} {peak:8.1f}", flush=True)


def others(build: Path, corpus: list[str], scratch: Path) -> None:
    enc_word = str(build / "enc-word")
    empty, ours = best([[str(build / "bench/empty-icu")], [enc_word, "encode", "Grüße"]], Path(os.devnull), 200)
    print(f"start-up: {ours * 1e3:.2f} ms, {ours / empty:.2f}x an empty program linked to ICU (target <3x)")
    for name in ("ascii", "latin", "nonlatin") * bool(shutil.which("idn2")):
        source, _ = enlarged(corpus, f"idna/corpus/{name}.txt", 5_000_000, scratch)
        idn2, ours = best([["env", "LC_ALL=C.UTF-8", "idn2", "--quiet"], [enc_word, "idna", "to-ascii"]], source, 3)
        print(f"idna to-ascii, {name}: {idn2 / ours:.1f}x idn2 (target 10x)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a build folder with ENCWORD_BENCH on")
    parser.add_argument("corpus", nargs="*", help="the folder of corpora; without it, the built-in sample")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        throughput(options.build, options.corpus, Path(scratch))
        others(options.build, options.corpus, Path(scratch))


if __name__ == "__main__":
    main()
