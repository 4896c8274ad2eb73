#!/usr/bin/env python3
"""Writes the tables of docs/errors.md from the rules in the code. With --check it only compares."""

import re
import sys
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
PAGE = ROOT / "docs/errors.md"
MARKER = "<!-- scripts/rules.py writes the rest of this page. -->\n"
PARTS = {"core": "Any call", "mime": "Mail", "idna": "Domain names", "selector": "Selectors",
         "page": "Pages", "cli": "The command"}

STRING = r'(?:"(?:\\.|[^"\\])*"\s*)+'
# Each macro or function that defines a rule has the name and the message after its first argument.
DEFINITION = re.compile(rf"\b(?:\w*RULE|DEFECT|CLI_ERROR)\(\s*\w+,\s*({STRING}),\s*({STRING})")
EXPECTATION = re.compile(rf"\bEW_EXPECTED\(\s*({STRING}),\s*({STRING})")


class Rule(NamedTuple):
    name: str
    message: str


def text_of(literals: str) -> str:
    return re.sub(r"\\(.)", r"\1", "".join(re.findall(r'"((?:\\.|[^"\\])*)"', literals)))


def rules_in(folder: str) -> list[Rule]:
    rules = set()
    for path in (ROOT / folder).rglob("*.[ch]"):
        source = path.read_text("utf-8")
        rules |= {Rule(text_of(name), text_of(message)) for name, message in DEFINITION.findall(source)}
        rules |= {Rule("expected-" + text_of(name), "expected " + text_of(what))
                  for name, what in EXPECTATION.findall(source)}
    return sorted(rules, key=lambda rule: (rule.name.lower(), rule.message))


def table(title: str, rules: list[Rule]) -> str:
    messages: dict[str, list[str]] = {}
    for rule in rules:
        escaped = re.sub(r"([\\|*<&_`])", r"\\\1", re.sub(r"%(\.\*)?s", "…", rule.message))
        messages.setdefault(rule.name, []).append(escaped)
    rows = "".join(f"| `{name}` | {' / '.join(each)} |\n" for name, each in messages.items())
    return f"\n## {title}\n\n| Rule | Message |\n| --- | --- |\n{rows}"


def main() -> int:
    old = PAGE.read_text("utf-8")
    new = old.partition(MARKER)[0] + MARKER + "".join(table(title, rules_in(part)) for part, title in PARTS.items())
    if "--check" not in sys.argv:
        PAGE.write_text(new, "utf-8")
    elif new != old:
        print("docs/errors.md differs from the code; run scripts/rules.py", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
