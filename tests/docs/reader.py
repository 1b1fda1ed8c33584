"""Follows one page as its reader would, block by block. README.md says what each kind must do."""

import difflib
import json
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

from pages import ROOT

NOT_RUN = re.compile(r"(sudo |meson |ninja |xvfb-run |export |plait( |$)|(\./)?(app|tests|\.ci)/)")
SECONDS = re.compile(r'(?<=Done in )[\d.]+|(?<="seconds": )[\d.]+')
INSTALLED_DATA = "/usr/share/plait"
PATIENCE_SECONDS = 120
MAX_EXAMPLE_LINES = 150


class Mistake(Exception):
    """Something that a page says and that is not so."""


def require(condition, message):
    if not condition:
        raise Mistake(message)


def compare(shown, printed):
    def as_pattern(line):
        return r"(?:.*\n)*" if line.strip() == "…" else ".*".join(map(re.escape, line.split("…"))) + "\n"

    pattern = "".join(as_pattern(line) for line in SECONDS.sub("0", shown).splitlines())
    differences = difflib.unified_diff(shown.splitlines(), printed.splitlines(), "shown", "printed", lineterm="")
    require(re.fullmatch(pattern, SECONDS.sub("0", printed)), "\n".join(differences))


def is_in_checkout(name):
    """What is in the build folder is known by its source. The other build folders are made by commands."""
    if name.startswith("build/"):
        return name == "build/app/plait-cli" or (ROOT / f"{name.removeprefix('build/')}.c").exists()
    return name.startswith("build-") or (ROOT / name).exists()


class Reader:
    def __init__(self, page, cli, home):
        self.page = page
        self.home = home
        self.folder = home / "plait"
        self.data = self.folder / "data"
        self.programs = self.folder / "build" / "app"
        self.status = 0

        shutil.copytree(ROOT / "data" / "examples", self.data / "examples")
        self.programs.mkdir(parents=True)
        (self.programs / "plait-cli").symlink_to(cli)

    def follow(self, block):
        checks = {
            ("console", False): self.check_session,
            ("sh", False): self.check_commands,
            ("crontab", False): self.check_crontab,
            ("expression", False): self.check_expression,
            ("json member", False): self.check_member,
            ("json node", False): self.check_node,
            ("sh", True): self.save_script,
            ("csv", True): self.save,
            ("json", True): self.save_json,
            ("c", True): self.check_example,
            ("diff", True): self.check_diff,
        }
        check = checks.get((block.kind, bool(block.file)))
        require(check, f"There is no check for a block of the kind “{block.kind}”. See tests/docs/README.md.")
        check(block)

    def execute(self, arguments, folder):
        """Returns all that it prints, in the order that a terminal would show it."""
        for_sanitizers = {name: value for name, value in os.environ.items() if re.search("SAN_OPTIONS|^G_", name)}
        environment = dict(for_sanitizers, HOME=str(self.home), PATH=f"{self.programs}:/usr/bin:/bin")
        done = subprocess.run(arguments, cwd=folder, env=environment, encoding="utf-8", timeout=PATIENCE_SECONDS,
                              stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.status = done.returncode
        return done.stdout

    def type(self, command):
        """As in one shell, whose folder and last status carry over."""
        command = command.replace(INSTALLED_DATA, shlex.quote(str(self.data)))
        script = f"set -o pipefail; trap 'pwd > ~/.folder' EXIT; (exit {self.status})\n{command}"
        printed = self.execute(["bash", "-c", script], self.folder)
        self.folder = Path((self.home / ".folder").read_text().rstrip("\n"))
        return printed

    def succeed(self, command):
        printed = self.type(command)
        require(self.status == 0, f"“{command}” ended with {self.status}:\n{printed}")

    def check_session(self, block):
        require(block.text.startswith("$ "), "A session starts with a command.")
        steps = re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block.text, re.MULTILINE)
        next_commands = [command for command, _ in steps[1:]] + [""]

        for (command, shown), following in zip(steps, next_commands):
            printed = self.type(command)
            require(self.status == 0 or following == "echo $?", f"“{command}” ended with {self.status}:\n{printed}")
            compare(shown, printed)

    def check_commands(self, block):
        for command in filter(None, block.text.replace("\\\n", "").splitlines()):
            if NOT_RUN.match(command):
                self.check_names(shlex.split(command, comments=True))
            else:
                self.succeed(command)

    def check_names(self, words):
        if words[:2] == ["plait", "--example"]:
            names = [f"data/examples/{words[2]}"]
        elif words[0] == "plait":
            names = [self.folder / word for word in words[3 if words[1:2] == ["--memory"] else 1:]]
        else:
            names = [word.removeprefix("./") for word in words if re.fullmatch(r"[\w.][^=]*/.*", word)]

        for name in names:
            require(is_in_checkout(str(name)), f"There is no {name}.")

    def check_crontab(self, block):
        for line in block.text.splitlines():
            if re.fullmatch(r"MAILTO=\S+|#.*|", line):
                continue
            job = re.fullmatch(r"(?:[\d*/,-]+ +){5}([^%]+)", line)
            require(job, f"Cron would not run “{line}” as it stands.")
            printed = self.execute(["sh", "-c", job[1]], self.home)
            require((self.status, printed) == (0, ""), f"“{job[1]}” ended with {self.status}:\n{printed}")

    def check_pipeline(self, pipeline):
        (self.home / "part.plait.json").write_text(json.dumps({"plait": 1, **pipeline}))
        self.succeed("plait-cli check ~/part.plait.json")

    def check_fed_node(self, node, source_ids):
        sources = [{"id": name, "type": "source", "config": {"text": "[]"}} for name in source_ids]
        self.check_pipeline({"nodes": [*sources, node]})

    def check_member(self, block):
        self.check_pipeline(json.loads(f"{{{block.text}}}"))

    def check_node(self, block):
        node = json.loads(block.text)
        self.check_fed_node(node, node.get("depends_on") or node["inputs"].values())

    def check_expression(self, block):
        node = {"id": "filter", "type": "filter", "inputs": {"in": "source"}, "config": {"where": block.text}}
        self.check_fed_node(node, ["source"])

    def save(self, block):
        (self.folder / block.file.replace("~", str(self.home), 1)).write_text(block.text, encoding="utf-8")

    def save_script(self, block):
        self.save(block)
        self.succeed(f"sh -n {block.file}")

    def save_json(self, block):
        json.loads(block.text)
        self.save(block)
        if block.file.endswith(".plait.json"):
            is_used = any(block.file in other.text for other in self.page.blocks())
            self.succeed(f"plait-cli {'check' if is_used else 'run'} {block.file}")

    def check_example(self, block):
        """It is built in, and one added line of a list names it."""
        added = [line for other in self.page.blocks() if other.kind == "diff"
                 for line in other.text.splitlines() if line.startswith("+")]
        entry = re.fullmatch(r"\+ +'(\w+)': '([\w./-]+)',", added[0]) if len(added) == 1 else None
        require(entry and block.file.endswith(f"/{entry[2]}"), "The page must add one line, which lists this file.")
        require(sum(other.kind == "c" for other in self.page.blocks()) == 1, "The page must add one file.")
        require(block.text.count("\n") < MAX_EXAMPLE_LINES, f"It has {MAX_EXAMPLE_LINES} lines or more.")
        self.succeed(f"plait-cli schema | grep -c '\"{entry[1]}\"'")

    def check_diff(self, block):
        before = "".join(line[1:] for line in block.text.splitlines(keepends=True) if not line.startswith("+"))
        require(before in (ROOT / block.file).read_text(), f"{block.file} does not have these lines.")
