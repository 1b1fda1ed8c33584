"""Two lists of names are joined by similar text, and a person settles the doubtful pairs."""

import csv
import json
import subprocess

from desktop import hold_and_move, press, wait_until, xdotool
from editor import PROGRAMS
from journey import main
from pictures import photograph, use_gnomes_font

INVOICES = """name,total
Holm & Sønn AS,440.00
Adeyemi Foods Ltd,1863.40
Kowalska Bakery,3597.90
Rio Verde Importadora,654.06
Fredricksburg Tool Works,51.30
"Garcia, Lopez and Partners",99.00
Northwind Trading Co,12.50
Blue Harbour Seafood,730.25
Tanaka Precision,88.10
Okafor Logistics West,410.00
Moreau Vins et Spiritueux,275.80
Zenith Dental Supply,19.99
"""
CUSTOMERS = """name,id
HOLM & SØNN AS,1
Adeyemi Foods Limited,2
Kowalski Bakers,3
Rio Verde Ltda,4
Fredericksburg Tool Works,5
Lopez Garcia and Partners,6
Northwind Traders,7
Blue Harbor Seafoods,8
Tanaka Precision Instruments,9
Okafor Logistics East,10
Vins Moreau,11
Harbour Freight,12
Southwind Trading Co,13
"""


def open_join(home):
    (home / "invoices.csv").write_text(INVOICES)
    (home / "customers.csv").write_text(CUSTOMERS)
    home.write_pipeline("job.plait.json", [
        {"id": "invoices", "type": "source", "config": {"path": "invoices.csv"}},
        {"id": "customers", "type": "source", "config": {"path": "customers.csv"}},
        {"id": "join", "type": "merge", "inputs": {"a": "invoices", "b": "customers"}, "config": {"keys_a": ["name"]}},
        {"id": "out", "type": "sink", "inputs": {"in": "join"}, "config": {"path": "out.csv"}},
    ], invoices=[0, 0], customers=[0, 140], join=[320, 60], out=[640, 60])
    editor = home.start("job.plait.json")
    window = editor.window("job")
    return editor, window, editor.open_node(window, "join")


def apply_and_save(editor, window, dialog):
    dialog.click("Apply", "push button")
    window.wait_for_focus()
    return editor.save(window, "job.plait.json")[0]["join"]["config"]


def explain(home, *settings):
    """What the command line says of the saved join, so that no similarity is written down here."""
    command = [PROGRAMS / "plait-cli", "explain", "job.plait.json", "join", "--json"]
    command += [f"--set=join.{setting}" for setting in settings]
    return json.loads(subprocess.run(command, cwd=home.path, check=True, capture_output=True).stdout)


def name_pair(doubt):
    return f"“{doubt['a'][0]}”, in 1 row, is nearest to “{doubt['b'][0]}”"


def drag_threshold(dialog, target):
    """Returns where it was let go. Until then, the setting stays as it was."""
    def given():
        text = dialog.find("Threshold", "text").queryText()
        return text.getText(0, text.characterCount)

    handle = dialog.find("Similarity threshold", "slider")
    x, y, width, height = dialog.bounds(handle)
    start = handle.queryValue().currentValue
    hold_and_move(*((x + round(width * value), y + height // 2) for value in (start, target)))
    wait_until(lambda: abs(handle.queryValue().currentValue - target) < 0.03, "the handle to follow")
    assert given() == ""
    xdotool("mouseup", 1)

    dropped = float(wait_until(given, "the threshold to be set"))
    press("Right")
    wait_until(lambda: given() == f"{dropped + 0.01:.2f}", "the key to move the handle")
    return given()


def by_similar_names(home):
    use_gnomes_font(home)
    editor, window, dialog = open_join(home)
    dialog.click("Similar text")
    dialog.wait_for_text("chosen from the data")
    threshold = drag_threshold(dialog, 0.78)

    doubts = explain(home, "match=similar", 'similar_a=["name"]', "keys_a=[]", f"threshold={threshold}")["doubtful"]
    dialog.click("Review")
    dialog.wait_for_focus_on(name_pair(doubts[0]))
    photograph(dialog, "review")
    press("r", "u", "a", "r")
    dialog.wait_for_focus_on(name_pair(doubts[2]))
    dialog.wait_for_text("2 of ")

    config = apply_and_save(editor, window, dialog)
    assert config == {"match": "similar", "similar_a": ["name"], "threshold": float(threshold), "pairs": [
        {"a": doubts[0]["a"], "b": doubts[0]["b"]},
        {"a": doubts[1]["a"], "b": doubts[1]["b"], "match": False}]}

    window.click("Run", "push button")
    window.wait_for_text("The run wrote")
    written = (home / "out.csv").read_text()
    (home / "out.csv").unlink()
    home.run_cli("run", "job.plait.json")
    assert (home / "out.csv").read_text() == written

    pairs = [(row["name"], row["name_b"]) for row in csv.DictReader(written.splitlines())]
    assert (doubts[0]["a"][0], doubts[0]["b"][0]) in pairs
    assert (doubts[1]["a"][0], doubts[1]["b"][0]) not in pairs


def from_near_misses(home):
    editor, window, dialog = open_join(home)
    dialog.click("Near Misses")
    dialog.click("Match “Holm & Sønn AS” with “HOLM & SØNN AS”")
    dialog.wait_for_text("1 row out")

    dialog.click("Match Similar Text")
    dialog.find("Similarity threshold")
    assert apply_and_save(editor, window, dialog) == {"match": "similar", "similar_a": ["name"], "pairs": [
        {"a": ["Holm & Sønn AS"], "b": ["HOLM & SØNN AS"]}]}


main(by_similar_names, from_near_misses)
