#!/usr/bin/env python3
"""Times `enc-word select` as a whole process, beside a bare lexbor program and pup. Each prints a page's links."""

import argparse
import os
import subprocess
import tempfile
from pathlib import Path

from command import SAMPLES, best

MEGABYTE = 1_000_000
SMALL_FILES, SMALL_SIZE = 1000, 10_000


def commands(build: Path, paths: list[Path]) -> dict[str, list[str]]:
    """pup reads only one page, so it is left out for several."""
    files = [str(path) for path in paths]
    ours = {"enc-word": [str(build / "enc-word"), "select", "--attr", "href", "a[href]", *files],
            "lexbor": [str(build / "bench/bare-lexbor"), "href", "a[href]", *files]}
    return ours | ({"pup": ["pup", "--file", *files, "a[href] attr{href}"]} if len(files) == 1 else {})


def print_row(name: str, runs: dict[str, list[str]], targets: dict[str, float], rounds: int) -> None:
    """Prints the ratios, once it has seen that the programs find as many links as each other."""
    links = {peer: len(subprocess.run(command, capture_output=True, check=True).stdout.splitlines())
             for peer, command in runs.items()}
    assert links["enc-word"] == links["lexbor"] > 0, links
    times = dict(zip(runs, best(list(runs.values()), Path(os.devnull), rounds)))
    for peer, target in targets.items():
        ratio = times[peer] / times["enc-word"]
        print(f"{name:22} {times['enc-word'] * 1e3:9.2f} {peer:>7} {times[peer] * 1e3:9.2f} {ratio:6.2f}x "
              f"{target:6.1f}x {'met' if ratio >= target else 'SHORT'}", flush=True)


def stretch(page: bytes, start: int, size: int) -> bytes:
    """About `size` bytes of the page over and over, from the first tag after `start` to the end of a tag."""
    text = page * ((start + size) // len(page) + 2)
    return text[text.index(b"<", start):text.index(b">", start + size) + 1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a build folder with ENCWORD_BENCH on")
    parser.add_argument("corpus", nargs="?", type=Path, help="the folder of corpora; without it, the built-in sample")
    parser.add_argument("--page", type=Path, action="append", default=[], help="also time this UTF-8 page; repeats")
    options = parser.parse_args()
    page = (options.corpus / "selector/corpus/page.html" if options.corpus else SAMPLES / "page.html").read_bytes()
    large = {"lexbor": 0.9, "pup": 1.5}
    print(f"{'workload':22} {'ms':>9} {'peer':>7} {'ms':>9} {'ratio':>7} {'target':>7}")
    with tempfile.TemporaryDirectory() as scratch:
        for megabytes, rounds in ((1, 40), (5, 10), (20, 4)):
            path = Path(scratch, "large.html")
            path.write_bytes(stretch(page, 0, megabytes * MEGABYTE))
            print_row(f"select-{megabytes}mb", commands(options.build, [path]), large, rounds)
        paths = [Path(scratch, f"{i}.html") for i in range(SMALL_FILES)]
        for i, path in enumerate(paths):
            path.write_bytes(b"<!DOCTYPE html>" + stretch(page, i * SMALL_SIZE % len(page), SMALL_SIZE))
        print_row("select-1000-files", commands(options.build, paths), {"lexbor": 0.8}, 10)
    for path in options.page:
        print_row(path.name[:22], commands(options.build, [path]), large, 10)


if __name__ == "__main__":
    main()
