"""Replacing wires, frames, and a canvas that is zoomed out."""

import subprocess

from desktop import click_at, drag, hold_and_move, press, type_text, wait_until, xdotool
from journey import main

FILE = "job.plait.json"


def source(name):
    return {"id": name, "type": "source", "config": {"text": '[{"id": 1}]'}}


def open_job(home, nodes, **positions):
    home.write_pipeline(FILE, nodes, **positions)
    editor = home.start(FILE)
    return editor, editor.window("job")


def shift_click(*points):
    xdotool("keydown", "shift")
    for point in points:
        click_at(point)
    xdotool("keyup", "shift")


def count_colours(left, top, width, height):
    return int(subprocess.check_output(["import", "-window", "root", "-crop", f"{width}x{height}+{left}+{top}",
                                        "-format", "%k", "info:"]))


def replace_wires_and_merge_three(home):
    join = {"id": "join", "type": "merge", "inputs": {"a": "x", "b": "y"}, "config": {"keys_a": ["id"]}}
    editor, window = open_job(home, [source("x"), source("y"), source("z"), join],
                              x=[0, 0], y=[0, 100], z=[0, 200], join=[400, 0])
    x_to_a, y_to_b, z_to_b = "x (Success) to join (A)", "y (Success) to join (B)", "z (Success) to join (B)"

    window.wire("z", "join", input_row=1)
    window.wait_for_wires("join", x_to_a, z_to_b)

    hold_and_move(window.output("y"), window.input("join", 1))
    xdotool("keydown", "shift", "mouseup", 1, "keyup", "shift")
    window.wait_for_wires("join", x_to_a, y_to_b, z_to_b)

    window.select("x")
    press("c")
    window.pick("Connect to", "in place")
    window.wait_for_wires("join", x_to_a, "x (Success) to join (B)")

    shift_click(window.header("y"), window.header("z"))
    window.wait_for_selection("x", "y", "z")
    press("slash")
    window.pick("Add a node", "merge")
    window.wait_for_card_to_say("Merge", "z (Success) to Merge (C)")
    press("ctrl+d", "ctrl+d")
    window.wait_for_selection("Merge_3")
    assert editor.save(window, FILE)[0]["merge"]["config"]["method"] == "rows"


def use_a_frame(home):
    editor, window = open_job(home, [source("x"), source("y"), source("z")], x=[0, 0], y=[400, 0], z=[400, 160])

    def title(name):
        left, top, _, _ = window.bounds(window.card(name))
        return left + 60, top + 16

    window.select("x")
    shift_click(window.header("y"))
    window.wait_for_selection("x", "y")
    press("g")
    window.wait_for_focus_on("Name")
    type_text("In & out")
    press("Return")
    window.wait_for_focus_on("In & out")
    window.wait_for_card_to_say("In & out", "Frame round x, y")

    left, top = title("In & out")
    drag((left, top), (left - 40, top + 20))
    assert editor.save(window, FILE)[1]["nodes"] == {"x": [-40, 20], "y": [360, 20], "z": [400, 160]}

    left, top = window.header("x")
    drag(window.header("z"), (left + 200, top))
    window.wait_for_card_to_say("z", "In the frame “In & out”")
    press("shift+g")
    wait_until(lambda: window.card("In & out").description == "Frame round x, y", "z to leave")

    click_at(title("In & out"), button=3)
    window.find("Remove Frame")
    press("r")
    window.wait_for_cards("x", "y", "z")
    press("ctrl+z")
    window.wait_for_cards("x", "y", "z", "In & out")

    click_at(title("In & out"), times=2)
    window.wait_for_focus_on("Name")
    type_text("Both")
    press("Return")
    window.wait_for_focus_on("Both")
    press("ctrl+d")
    window.wait_for_selection("Both", "x_2", "y_2")
    assert editor.save(window, FILE)[1]["frames"] == [{"title": "Both", "nodes": ["x", "y"]},
                                                      {"title": "Both", "nodes": ["x_2", "y_2"]}]


def work_on_a_long_chain(home):
    steps = [{"id": f"step{i}", "type": "dedupe", "inputs": {"in": f"step{i - 1}"}} for i in range(1, 25)]
    _, window = open_job(home, [source("step0"), *steps], **{f"step{i}": [320 * i, 0] for i in range(25)})

    def corner(name):
        return window.bounds(window.card(name))[:2]

    # It opens whole, with the first name under its card.
    window.wait_for_text("12%")
    window.wait_for_selection("step1")
    left, top = corner("step0")
    wait_until(lambda: count_colours(left, top + 20, 26, 10) > 10, "the name to be drawn")
    click_at((left + 13, top + 25))
    window.wait_for_selection("step0")

    # The wire from the end of one row to the start of the next runs between the two.
    press("ctrl+l")
    wait_until(lambda: corner("step7")[0] == corner("step0")[0], "the chain to be folded")
    left, top = corner("step9")
    click_at((left + 20, top - 12))
    window.wait_for_selection()
    press("Delete")
    window.wait_for_wires("step7", "step7 (Success) to step8 (In)")


main(replace_wires_and_merge_three, use_a_frame, work_on_a_long_chain)
