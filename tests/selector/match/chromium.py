#!/usr/bin/env python3
"""Compares `enc-word select` with headless Chromium, on seeded random selectors and documents.

Usage: tests/selector/match/chromium.py ENC_WORD [--seed N] [--documents N] [--selectors N]

Chromium opens one local file, which parses each document and runs each selector on it. Where it
departs from the specifications (docs/matching.md lists how), the generators leave the case out,
unless --departures is given.
"""

import argparse
import html
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --dump-dom""".split()

# The documents are made in frames, since Chromium leaves some form state unset in inert ones.
PAGE = """<!DOCTYPE html><meta charset=utf-8><body><pre></pre><script>
const [documents, selectors] = %s;
const answers = documents.map(([text, is_xml]) => {
  const frame = document.body.appendChild(document.createElement("iframe"));
  let doc = frame.contentDocument;
  if (is_xml) doc = new DOMParser().parseFromString(text, "application/xml");
  else { doc.open(); doc.write(text); doc.close(); }
  const found = selectors.map(s => [...doc.querySelectorAll(s)].map(e => e.getAttribute("n")));
  frame.remove();
  return found;
});
document.querySelector("pre").textContent = JSON.stringify(answers);
</script>"""

DOCTYPES = ["<!DOCTYPE html>"] * 3 + [
    "",
    '<!DOCTYPE html PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN">',
    '<!DOCTYPE html PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN" "loose.dtd">',
    '<!DOCTYPE html PUBLIC "-//IETF//DTD HTML 2.0//EN">',
]
CONTAINERS = "div div div span span section bdi fieldset legend details x-y".split()
TEXTS = ["", "", "", " ", "abc", "12", "שלום", "<!--c-->"]
VALUES = ["", "a", "A", "b", "a b", "a-b", "aab", "B a", "é"]
COMMON = {
    "class": VALUES, "id": ["a", "A", "b", "f"], "title": VALUES, "rel": VALUES,
    "lang": ["en", "EN-gb", "de-Latn-DE", "fr", ""], "dir": ["ltr", "RTL", "auto", "auto", "x"],
    "contenteditable": ["", "false", "TRUE", "x"], "disabled": [""], "open": [""],
}
CONTROL = {
    "type": "text RADIO radio radio radio checkbox submit image number email tel date file x".split(),
    "name": ["a", "a", "A", ""], "form": ["f", "a"], "checked": [""], "disabled": [""],
    "required": [""], "readonly": [""], "placeholder": ["p", ""], "value": ["", "1", " ", "x", "א"],
}
TYPES = "div span section DIV a div[TITLE] input option select fieldset x-y svg g * * foreignObject".split()
PSEUDOS = """root empty scope first-child last-child only-child first-of-type last-of-type
    only-of-type link any-link visited hover checked disabled enabled required read-only
    read-write default indeterminate placeholder-shown open defined dir(ltr) dir(rtl) lang(en)
    lang(de) lang(en-GB) lang(fr)""".split()
NTH = "1 2 3 odd even n 3n+1 -n+2 n+2 0n+0 -2n+5".split()


class Document(NamedTuple):
    text: str
    is_xml: bool


class Generator:
    def __init__(self, seed: int, departures: bool) -> None:
        self.random = random.Random(seed)
        self.departures = departures
        self.count = 0

    def chance(self, share: float) -> bool:
        return self.random.random() < share

    def element(self, name: str, inside: str | None, own: dict[str, list[str]], share: float = 0.4) -> str:
        """Every element is numbered by its attribute `n`. One with no `inside` is void."""
        self.count += 1
        chosen = {key: values for key, values in COMMON.items() if self.chance(0.4 if key == "class" else 0.12)}
        chosen |= {key: values for key, values in own.items() if self.chance(0.9 if key == "type" else share)}
        attributes = "".join(f' {key}="{self.random.choice(values)}"' for key, values in chosen.items())
        return f'<{name} n="{self.count}"{attributes}' + ("/>" if inside is None else f">{inside}</{name}>")

    def options(self) -> str:
        own = {"selected": [""], "disabled": [""]}
        return "".join(self.element("option", "o", own, 0.25) for _ in range(self.random.randrange(4)))

    def leaf(self) -> str:
        text = self.random.choice(TEXTS[:-1])
        match self.random.randrange(9):
            case 0:
                inside = self.options() + self.element("optgroup", self.options(), {})
                return self.element("select", inside, {"multiple": [""], "size": ["1", "3"], "required": [""]}, 0.2)
            case 1:
                return self.element("textarea", text, {key: CONTROL[key] for key in ("placeholder", "readonly", "required")})
            case 2:
                return self.element("button", text, {"type": ["submit", "button", "x"], "form": ["f"]})
            case 3:
                return self.element("a", text, {"href": ["", "#"]})
            case 4:
                inside = [self.element(name, text, {"href": ["#"]}) for name in ("g", "a", "foreignObject")]
                return self.element("svg", "".join(inside), {})
            case 5:
                return self.element("progress", text, {"value": ["1"]})
            case _:
                return self.element("input", None, CONTROL)

    def content(self, depth: int, in_form: bool = False) -> str:
        parts = []
        for _ in range(self.random.randrange(5) if depth else 0):
            if self.chance(0.35):
                parts.append(self.leaf())
            else:
                name = "form" if not in_form and self.chance(0.15) else self.random.choice(CONTAINERS)
                own = {"id": ["f"]} if name == "form" else {"disabled": [""]} if name == "fieldset" else {}
                inside = self.content(depth - 1, in_form or name == "form")
                parts.append(self.element(name, inside, own))
            parts.append(self.random.choice(TEXTS))
        return self.random.choice(TEXTS) + "".join(parts)

    def document(self, is_xml: bool) -> Document:
        body = self.element("body", self.content(5) + self.content(3), {})
        root = self.element("html", self.element("head", "", {}) + body, {})
        if is_xml:
            namespace = ' xmlns="http://www.w3.org/1999/xhtml"' if self.chance(0.5) else ""
            return Document(root.replace("<html", "<html" + namespace, 1), True)
        return Document(self.random.choice(DOCTYPES) + root, False)

    def simple(self, depth: int, in_has: bool) -> str:
        pick = self.random.choice
        match self.random.randrange(9 if depth else 6):
            case 0:
                return pick([".a", ".A", ".b", "#a", "#A", ".é", ".É"])
            case 1:
                name = pick(["title", "class", "rel", "type", "lang", "dir", "*|title"] + ["TITLE"] * self.departures)
                test = f'{pick(["", "~", "|", "^", "$", "*"])}="{pick(VALUES + ["ab", "radio", "en"])}"{pick(["", "", " i"])}'
                return f"[{name}{test if self.chance(0.8) else ''}]"
            case 2:
                return f":nth-{pick(['', 'last-'])}{pick(['child', 'of-type'])}({pick(NTH)})"
            case 3 | 4 | 5:
                return ":" + pick(PSEUDOS + ["optional"] * self.departures)
            case 6 if not in_has:
                members = [pick(["", "> ", "+ ", "~ "]) + self.complex(depth - 1, True) for _ in range(pick([1, 1, 2]))]
                return f":has({', '.join(members)})"
            case 7:
                return f":nth-{pick(['', 'last-'])}child({pick(NTH)} of {self.members(depth - 1, in_has)})"
            case _:
                return f":{pick(['is', 'not', 'not', 'where'])}({self.members(depth - 1, in_has)})"

    def compound(self, depth: int, in_has: bool) -> str:
        name = self.random.choice(TYPES + ["SVG"] * self.departures) if self.chance(0.4) else ""
        return name + "".join(self.simple(depth, in_has) for _ in range(self.random.choice([not name] * 4 + [1, 2])))

    def complex(self, depth: int, in_has: bool) -> str:
        text = self.compound(depth, in_has)
        while self.chance(0.4):
            text += self.random.choice([" ", " ", " > ", " + ", " ~ "]) + self.compound(depth, in_has)
        return text

    def members(self, depth: int, in_has: bool = False) -> str:
        return ", ".join(self.complex(depth, in_has) for _ in range(self.random.choice([1, 1, 2])))


def ask_chromium(folder: Path, documents: list[Document], selectors: list[str]) -> list[list[list[str]]]:
    page = folder / "compare.html"
    page.write_text(PAGE % json.dumps([documents, selectors]).replace("<", "\\u003c"))
    browser = shutil.which("chromium") or sys.exit("chromium is not on PATH")
    as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
    done = subprocess.run([browser, *FLAGS, *as_root, f"--user-data-dir={folder}/profile", page.as_uri()],
                          capture_output=True, text=True, check=True)
    return json.loads(html.unescape(done.stdout.split("<pre>")[1].split("</pre>")[0]))


def ask_enc_word(command: str, paths: list[Path], selector: str) -> dict[str, list[str]]:
    found: dict[str, list[str]] = defaultdict(list)
    for suffix, options in ((".html", []), (".xml", ["--xml"])):
        files = [str(path) for path in paths if path.suffix == suffix]
        done = subprocess.run([command, "select", *options, "--attr", "n", "--", selector, *files, *files[:1]],
                              capture_output=True, text=True)
        if done.returncode > 1:
            sys.exit(done.stderr)
        for line in dict.fromkeys(done.stdout.splitlines()):
            path, _, number = line.rpartition(":")
            found[path].append(number)
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("enc_word")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--documents", type=int, default=24)
    parser.add_argument("--selectors", type=int, default=500)
    parser.add_argument("--departures", action="store_true")
    options = parser.parse_args()
    generator = Generator(options.seed, options.departures)
    documents = [generator.document(i % 4 == 1) for i in range(max(options.documents, 2))]
    selectors = [":" + name for name in PSEUDOS] + [generator.members(2) for _ in range(options.selectors)]
    differences = matched = 0
    with tempfile.TemporaryDirectory() as name:
        paths = [Path(name, f"{i}.{'xml' if d.is_xml else 'html'}") for i, d in enumerate(documents)]
        for path, document in zip(paths, documents):
            path.write_text(document.text, encoding="utf-8")
        answers = ask_chromium(Path(name), documents, selectors)
        for column, selector in enumerate(selectors):
            found = ask_enc_word(options.enc_word, paths, selector)
            for path, document, row in zip(paths, documents, answers):
                ours, theirs = found[str(path)], row[column]
                matched += bool(theirs)
                if ours != theirs:
                    differences += 1
                    number = min(set(ours) ^ set(theirs), default=ours and ours[0])
                    at = document.text.index(f' n="{number}"')
                    tag = document.text[document.text.rindex("<", 0, at):document.text.index(">", at) + 1]
                    print(f"{selector}\t{path.name}\tonly {'enc-word' if number in ours else 'Chromium'}\t{tag}")
    print(f"{len(documents) * len(selectors)} queries, {matched} with matches, {differences} differences")
    return differences > 0


if __name__ == "__main__":
    sys.exit(main())
