#!/usr/bin/env python3
"""Tests the README and the manual against the built command line, and prints TAP.

  check.py PLAIT-CLI PLAIT-CLI-WITH-THE-EXAMPLES"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from pages import ROOT, Page, all_pages
from reader import Mistake, Reader

SOURCE_FILE = re.compile(r"`(?:\./)?((?:app|data|engine|tests|ui|\.ci)/[\w./-]+)(?: (--[\w-]+))?[ `]")


def find_wrong_blocks(page, cli):
    with tempfile.TemporaryDirectory() as home:
        reader = Reader(page, cli, Path(home))
        for block in page.blocks():
            try:
                reader.follow(block)
            except (Mistake, json.JSONDecodeError) as mistake:
                yield f"{page.name}:{block.line}: {mistake}"

    if re.search(r"^\W*(```|~~~)", page.prose, re.MULTILINE):
        yield "A fenced block is not closed as it was opened."


def resolve(page, link):
    name, _, anchor = link.partition("#")
    return (page.path.parent / name).resolve() if name else page.path, anchor


def find_broken_links(page):
    for link in page.links():
        target, anchor = resolve(page, link)
        is_there = target.exists() and (not anchor or anchor in Page(target).anchors())
        if not is_there and not link.startswith("https://"):
            yield f"The link to {link} leads nowhere."

    for name, flag in SOURCE_FILE.findall(page.prose):
        if not (ROOT / name).exists():
            yield f"There is no {name}."
        elif flag and flag not in (ROOT / name).read_text():
            yield f"{name} does not know {flag}."


def find_unlinked(paths, pages):
    linked = {resolve(page, link)[0] for page in pages for link in page.links()}
    return [f"Nothing links to {path.relative_to(ROOT)}." for path in paths if path not in linked]


def find_choices_left_out(setting, prefix):
    reference = Page(ROOT / "docs" / "nodes.md").text.partition("\n## merge\n")[2]
    names = re.findall(r"`(\w+)`:", re.search(rf"^\| `{setting}` .*?(<br>.*)", reference, re.MULTILINE)[1])
    guide = Page(ROOT / "docs" / "which-merge.md")
    return [f"{guide.name} lacks {name}." for name in names if f"images/{prefix}{name}.svg" not in guide.links()]


def find_wide_lines(cli):
    reference = subprocess.check_output([cli, "nodes"], encoding="utf-8")
    return [f"Wider than a terminal: {line}" for line in reference.splitlines() if len(line) > 80]


def main(cli, extended_cli):
    readme, *manual = pages = all_pages()
    checks = {
        "the README lists every page": find_unlinked([page.path for page in manual], [readme]),
        "every image is shown": find_unlinked(ROOT.glob("docs/images/*"), pages),
        "every merge method has its guide": find_choices_left_out("method", ""),
        "every match has its guide": find_choices_left_out("match", "match_"),
        "the reference fits a terminal": find_wide_lines(cli),
    }
    for page in pages:
        extends = any(block.kind == "c" for block in page.blocks())
        checks[page.name] = [*find_wrong_blocks(page, extended_cli if extends else cli), *find_broken_links(page)]

    print(f"1..{len(checks)}")
    for number, (name, mistakes) in enumerate(checks.items(), 1):
        print(f"{'not ok' if mistakes else 'ok'} {number} {name}", flush=True)
        for mistake in mistakes:
            print(mistake, file=sys.stderr)
    return any(checks.values())


sys.exit(main(*(Path(argument).resolve() for argument in sys.argv[1:])))
