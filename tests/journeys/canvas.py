"""The canvas's gestures and commands."""

from desktop import click_at, drag, hold_and_move, press, type_text, wait_until, xdotool
from journey import main

FILE = "job.plait.json"
LEFT_TO_A = "left (Success) to join (A)"
RIGHT_TO_B = "right (Success) to join (B)"


def source(name, text):
    return {"id": name, "type": "source", "config": {"text": text}}


def open_join(home, inputs, *more, **positions):
    nodes = [
        source("left", '[{"id": 1}, {"id": 2}, {"id": 3}]'),
        source("right", '[{"key": 1}, {"key": 2}]'),
        {"id": "join", "type": "merge", "inputs": inputs, "config": {"keys_a": ["id"], "keys_b": ["key"]}},
        *more,
    ]
    home.write_pipeline(FILE, nodes, left=[0, 0], right=[0, 140], join=[400, 40], **positions)
    editor = home.start(FILE)
    return editor, editor.window("job")


def between(one, other):
    return tuple((a + b) // 2 for a, b in zip(one, other))


def wire_move_and_remove(home):
    _, window = open_join(home, {})

    window.wire("left", "join")
    drag(window.input("join", 1), window.output("right"))
    window.wait_for_wires("join", LEFT_TO_A, RIGHT_TO_B)
    window.wait_for_card_to_say("join", f"{LEFT_TO_A}\n3 records")

    drag(window.input("join", 1), window.canvas_point(500, 380))
    window.wait_for_wires("join", LEFT_TO_A)
    drag(window.input("join", 0), window.input("join", 1))
    window.wait_for_wires("join", "left (Success) to join (B)")
    drag(window.output("right"), window.header("join"))
    window.wait_for_wires("join", "left (Success) to join (B)", "right (Success) to join (A)")

    click_at(between(window.output("right"), window.input("join", 0)))
    press("Delete")
    window.wait_for_cards("left", "right", "join")
    press("ctrl+z", "ctrl+z", "ctrl+z", "ctrl+z")
    window.wait_for_wires("join", LEFT_TO_A, RIGHT_TO_B)
    press("ctrl+shift+z")
    window.wait_for_wires("join", LEFT_TO_A)


def refuse_a_cycle(home):
    _, window = open_join(home, {"a": "left"}, {"id": "once", "type": "dedupe", "inputs": {"in": "join"}},
                          once=[720, 160])

    window.wire("once", "join", input_row=1)
    window.wait_for_text("That would make a cycle: “join” already feeds “once”")
    window.wait_for_wires("join", LEFT_TO_A, "join (Success) to once (In)")


def add_from_a_wire_and_insert(home):
    editor, window = open_join(home, {"a": "left", "b": "right"})

    x, y = window.output("join", 1)
    drag((x, y), (x + 80, y + 60))
    window.pick("Add a node", "sink")
    window.wait_for_wires("Sink", "join (Fail) to Sink (In)")

    click_at(window.canvas_point(500, 380), times=2)
    window.pick("Add a node", "filter")
    window.wait_for_selection("Filter")
    drag(window.header("Filter"), between(window.output("right"), window.input("join", 1)))
    window.wait_for_wires("Filter", "right (Success) to Filter (In)", "Filter (Success) to join (B)")

    press("shift+Delete")
    window.wait_for_cards("left", "right", "join", "Sink")
    assert editor.save(window, FILE)[0]["join"]["inputs"] == {"a": "left", "b": "right"}


def grow_a_free_stub(home):
    stack = {"id": "stack", "type": "merge", "inputs": {"a": "left", "b": "right"}, "config": {"method": "interleave"}}
    editor, window = open_join(home, {"a": "left", "b": "right"}, stack, stack=[720, 140])

    window.wire("join", "stack", input_row=2)
    window.wait_for_card_to_say("stack", "join (Success) to stack (C)")
    window.wire("join", "stack", output_row=1, input_row=3)
    window.wait_for_card_to_say("stack", "join (Fail) to stack (D)")
    assert editor.save(window, FILE)[0]["stack"]["inputs"] == {"a": "left", "b": "right", "c": "join", "d": "join.fail"}


def insert_from_the_palette_and_by_search(home):
    _, window = open_join(home, {"a": "left", "b": "right"})

    merge = window.find("Merge", "list item")
    folded = window.middle(merge)
    window.click("Show all nodes", "check box")
    wait_until(lambda: window.middle(merge) > folded, "Tap to push Merge down")
    window.drag_from_palette("Tap", between(window.output("left"), window.input("join")))
    window.wait_for_wires("Tap", "left (Success) to Tap (In)", "Tap (Success) to join (A)")
    press("ctrl+z")
    window.wait_for_cards("left", "right", "join")

    click_at(between(window.output("right"), window.input("join", 1)), times=2)
    window.pick("Insert a node", "sort")
    window.wait_for_wires("Sort", "right (Success) to Sort (In)", "Sort (Success) to join (B)")


def fan_in_and_move_a_wires_start(home):
    _, window = open_join(home, {"a": "left"})

    start = window.output("left")
    drag((start[0] + 24, start[1] + 1), window.output("right"))
    window.wait_for_wires("join", "right (Success) to join (A)")

    xdotool("keydown", "shift")
    drag(window.input("join"), window.output("left"))
    xdotool("keyup", "shift")
    window.wait_for_wires("join", LEFT_TO_A, "right (Success) to join (A)")


def follow_the_previews_advice(home):
    editor, window = open_join(home, {"a": "left"}, {"id": "some", "type": "filter", "inputs": {"in": "right"}},
                               some=[400, 200])

    window.select("join")
    window.click("Connect to…", "push button")
    window.pick("Connect to", "right")
    window.wait_for_wires("join", LEFT_TO_A, RIGHT_TO_B)

    window.select("some")
    window.click("Open Settings", "push button")
    editor.dialog("some").wait_for_focus_on("Condition, field 1")


def select_and_move(home):
    editor, window = open_join(home, {"a": "left", "b": "right"})

    left, top = window.header("left")
    drag((left - 140, top - 44), window.header("right"))
    window.wait_for_selection("left", "right")
    drag((left, top), (left - 43, top + 38))
    _, layout = editor.save(window, FILE)
    assert layout["nodes"] == {"left": [-40, 40], "right": [-40, 180], "join": [400, 40]}

    xdotool("keydown", "shift")
    click_at(window.header("join"))
    click_at(window.header("left"))
    xdotool("keyup", "shift")
    window.wait_for_selection("right", "join")

    hold_and_move(window.header("join"), window.canvas_point(800, 300))
    press("Escape")
    xdotool("mouseup", 1)
    press("ctrl+Down")
    _, layout = editor.save(window, FILE)
    assert layout["nodes"] == {"left": [-40, 40], "right": [-40, 200], "join": [400, 60]}


def pan_and_zoom(home):
    _, window = open_join(home, {"a": "left", "b": "right"})

    x, y = window.input("join")
    drag((x, y), (x + 60, y - 30), button=2)
    wait_until(lambda: window.input("join") == (x + 60, y - 30), "the canvas to pan")

    # The stub stays under the pointer, so its wire can be pulled off from the same point.
    stub = window.input("join")
    xdotool("mousemove", *stub, "keydown", "ctrl", "click", "--repeat", 4, 4, "keyup", "ctrl")
    window.wait_for_text("175%")
    drag(stub, (stub[0] - 60, stub[1] - 120))
    window.wait_for_wires("join", RIGHT_TO_B)

    press("f")
    window.wait_for_text("100%")


def use_commands(home):
    editor, window = open_join(home, {"a": "left", "b": "right"})

    click_at(window.header("join"), button=3)
    window.find("Swap A and B")
    press("a")
    window.wait_for_wires("join", "left (Success) to join (B)", "right (Success) to join (A)")
    window.wait_for_focus_on("join")
    press("F2")
    window.wait_for_focus_on("Name")
    type_text("Pair <up>")
    press("Return")
    window.wait_for_focus_on("Pair <up>")
    press("b", "n")
    window.wait_for_focus_on("Note")
    type_text("Check this")
    press("ctrl+Return")
    window.wait_for_focus_on("Check this")

    nodes, layout = editor.save(window, FILE)
    assert (nodes["join"]["label"], nodes["join"]["bypass"]) == ("Pair <up>", True)
    assert nodes["join"]["config"] == {"keys_a": ["key"], "keys_b": ["id"]}
    assert [note["text"] for note in layout["notes"]] == ["Check this"]


def copy_between_windows(home):
    editor = home.start("--example", "orders-with-customers")
    editor.window("Orders with their customers").wait_for_focus_on("Add customer")
    press("ctrl+a", "ctrl+c", "ctrl+n")

    window = editor.window()
    press("ctrl+v")
    window.wait_for_card_to_say("Matched", "Add customer (Success) to Matched (In)\n22 records")


main(wire_move_and_remove, refuse_a_cycle, add_from_a_wire_and_insert, grow_a_free_stub,
     insert_from_the_palette_and_by_search, fan_in_and_move_a_wires_start, follow_the_previews_advice,
     select_and_move, pan_and_zoom, use_commands, copy_between_windows)
