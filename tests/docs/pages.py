#!/usr/bin/env python3
"""Reads the README and the pages of the manual. As a program, it prints a file that a page shows:

  pages.py PAGE FILE"""

import re
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FENCED = re.compile(r"^( *)(`{3,}|~{3,})(.*)\n((?:.*\n)*?)\1\2$", re.MULTILINE)


@dataclass
class Block:
    """A fenced block, whose first line is its kind and perhaps "file=NAME"."""

    line: int
    kind: str
    file: str
    text: str


class Page:
    def __init__(self, path):
        self.path = path
        self.name = str(path.relative_to(ROOT))
        self.text = path.read_text(encoding="utf-8")
        self.prose = FENCED.sub("", self.text)

    def blocks(self):
        for found in FENCED.finditer(self.text):
            indent, _, info, text = found.groups()
            kind, _, file = info.partition(" file=")
            line = self.text.count("\n", 0, found.start()) + 1
            yield Block(line, kind, file, re.sub(f"(?m)^{indent}", "", text))

    def shown_file(self, name):
        [text] = [block.text for block in self.blocks() if block.file == name]
        return text

    def links(self):
        return re.findall(r"\]\(([^)]+)\)", re.sub(r"`[^`\n]*`", "", self.prose))

    def anchors(self):
        headings = re.findall(r"^#+ (.*)", self.prose, re.MULTILINE)
        return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def all_pages():
    return [Page(path) for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]]


if __name__ == "__main__":
    sys.stdout.buffer.write(Page(Path(sys.argv[1]).resolve()).shown_file(sys.argv[2]).encode())
