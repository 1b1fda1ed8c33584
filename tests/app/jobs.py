"""Small pipelines for the tests that measure a run, and the runner that prints their TAP."""

import json
import os
import subprocess
import sys
import tempfile
import traceback
from pathlib import Path

CLI = Path(sys.argv[1]).resolve()

# Meson sets this, and the allocator's filling of memory would then be measured too.
os.environ.pop("MALLOC_PERTURB_", None)


def put(name, lines):
    with open(name, "w", encoding="utf-8") as file:
        file.writelines(line + "\n" for line in lines)
    return name


def node(name, kind, inputs=None, **config):
    ports = inputs if isinstance(inputs, dict) else {"in": inputs}
    return {"id": name, "type": kind, "config": config, **({"inputs": ports} if inputs else {})}


def sink(feed, path="out.jsonl"):
    return node("out", "sink", feed, path=path)


def copy(path, to, **config):
    return [node("a", "source", path=path, **config), sink("a", to)]


def through(kind, *paths, port="n", **config):
    """One file or two, through the node n, into a sink."""
    sources = [node(name, "source", path=path) for name, path in zip("ab", paths)]
    return [*sources, node("n", kind, {"a": "a", "b": "b"} if paths[1:] else "a", **config), sink(port)]


def lift_schemas(nodes):
    """A node may hold its schema itself. This leaves the node's id in its place, and returns them by that name."""
    schemas = {each["id"]: each["config"]["schema"] for each in nodes if "schema" in each["config"]}
    for each in nodes:
        if each["id"] in schemas:
            each["config"]["schema"] = each["id"]
    return schemas


def run(wrapper, nodes, n_lines, *flags):
    """Runs a pipeline that ends in a sink under another program, and returns its standard error."""
    Path("p.plait.json").write_text(json.dumps({"plait": 1, "nodes": nodes, "schemas": lift_schemas(nodes)}))
    done = subprocess.run([*wrapper, CLI, "run", "p.plait.json", "--quiet", *flags], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-2000:]

    with open(nodes[-1]["config"]["path"], "rb") as written:
        n_written = sum(1 for _ in written)
    assert n_written == n_lines, f"It wrote {n_written} lines, and not {n_lines}."
    return done.stderr


def check_each(jobs, check):
    """Gives each of the named jobs to check() in an empty folder, and exits. That returns a remark."""
    n_failed = 0
    print(f"1..{len(jobs)}")
    for name, job in jobs.items():
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            try:
                print(f"# {check(job)}\nok - {name}", flush=True)
            except AssertionError:
                n_failed += 1
                print(*("# " + line for line in traceback.format_exc().splitlines()), f"not ok - {name}", sep="\n")
    sys.exit(n_failed > 0)
