"""Making, opening, using and exporting sub-pipelines."""

from desktop import click_at, press, xdotool
from journey import main
from other_programs import drop_files

FILE = "job.plait.json"
EXAMPLE = "clean-two-lists"


def open_job(home):
    (home / "numbers.jsonl").write_text("".join(f'{{"n":{n}}}\n' for n in (3, 1, 4, 2)))
    home.write_pipeline(FILE, [
        {"id": "numbers", "type": "source", "config": {"path": "numbers.jsonl"}},
        {"id": "big", "type": "filter", "inputs": {"in": "numbers"}, "config": {"where": "n > 1"}},
        {"id": "order", "type": "sort", "inputs": {"in": "big"}, "config": {"by": [{"field": "n"}]}},
        {"id": "out", "type": "sink", "inputs": {"in": "order"}, "config": {"path": "out.jsonl"}},
    ], numbers=[0, 0], big=[250, 0], order=[500, 0], out=[750, 0])
    editor = home.start(FILE)
    return editor, editor.window("job")


def select_two(window, one, other):
    window.select(one)
    xdotool("keydown", "shift")
    click_at(window.header(other))
    xdotool("keyup", "shift")
    window.wait_for_selection(one, other)


def make_open_and_edit(home):
    editor, window = open_job(home)

    select_two(window, "big", "order")
    click_at(window.header("big"), button=3)
    press("m")
    editor.choose_file("Save Sub-pipeline", "steps.plait")
    window.wait_for_cards("numbers", "out", "steps")
    window.wait_for_card_to_say("out", "steps (Success) to out (In)\n3 records")
    window.wait_for_focus()
    window.wait_for_focus_on("steps")
    press("ctrl+z")
    window.wait_for_cards("numbers", "big", "order", "out")
    press("ctrl+shift+z")
    window.wait_for_card_to_say("out", "steps (Success) to out (In)\n3 records")

    click_at(window.header("steps"), times=2)
    inner = editor.window("steps")
    inner.wait_for_card_to_say("big", "in (Success) to big (In)\n4 records")
    inner.select("big")
    press("b")
    editor.save(inner, "steps.plait.json")
    press("ctrl+w")

    window.wait_for_card_to_say("out", "steps (Success) to out (In)\n4 records")
    window.wait_for_focus()
    press("ctrl+r")
    window.wait_for_text("The run wrote “out.jsonl”")
    assert (home / "out.jsonl").read_text() == '{"n":1}\n{"n":2}\n{"n":3}\n{"n":4}\n'


def refuse_a_loop_and_a_taken_name(home):
    editor, window = open_job(home)
    (home / "taken.plait.json").write_text("mine")

    select_two(window, "big", "out")
    press("ctrl+g")
    editor.dialog("Could Not Make a Sub-pipeline").wait_for_text("come back through “order”")
    press("Escape")

    window.wait_for_focus()
    press("Escape")
    window.select("order")
    press("ctrl+g")
    editor.choose_file("Save Sub-pipeline", "taken")
    editor.dialog("Replace the Pipeline?")
    press("Escape")
    window.wait_for_focus()
    window.wait_for_cards("numbers", "big", "order", "out")
    assert (home / "taken.plait.json").read_text() == "mine"

    press("ctrl+g")
    editor.choose_file("Save Sub-pipeline", "job")
    editor.dialog("Could Not Make a Sub-pipeline").wait_for_text("needs that file")


def name_it_after_a_data_file(home):
    editor, window = open_job(home)
    (home / "orders.json").write_text("[]")

    window.select("order")
    press("ctrl+g")
    editor.dialog("Save Sub-pipeline")
    xdotool("type", "orders")
    press("Return")
    window.wait_for_cards("numbers", "big", "out", "orders")
    window.wait_for_focus_on("orders")
    assert (home / "orders.plait.json").exists()


def set_look_inside_and_export(home):
    home.copy_example(EXAMPLE)
    editor = home.start(f"{EXAMPLE}.plait.json")
    window = editor.window("Clean two lists alike")

    window.select("Clean the fair’s")
    window.find("No address, 1 record")
    window.click("Show a Node Inside")
    press("Down", "Down", "Return")
    window.find("Otherwise, 1 record")

    window.select("Clean the shop’s")
    press("Return")
    dialog = editor.dialog("Clean the shop’s")
    dialog.fill("Parameter list", "web")
    press("ctrl+Return")
    window.wait_for_card_to_say("Clean the shop’s", "list = web")

    window.wait_for_focus()
    press("ctrl+e")
    export = editor.dialog("Export Pipeline JSON")
    press("alt+u")
    export.wait_for_text("Included")
    press("ctrl+s")
    editor.choose_file("Save Pipeline JSON", "whole.plait.json")
    export.wait_for_text("JSON saved")
    (home / "clean-contacts.plait.json").unlink()
    home.run_cli("run", "whole.plait.json")
    assert (home / "to-check.csv").read_text() == "name,email,list\nCy Eng,none,web\nEli Gran,,fair\n"


def see_what_a_sub_pipeline_gives(home):
    home.copy_example(EXAMPLE)
    use = {"type": "pipeline", "inputs": {"in": "people"}, "config": {"path": "clean-contacts.plait.json"}}
    (home / "people.csv").write_text("name,email\nAnn,ann@example.org\nBo,bo@example.org\nCy,cy@example.org\n")
    home.write_pipeline(FILE, [
        {"id": "people", "type": "source", "config": {"path": "people.csv"}},
        {"id": "clean", **use},
        {"id": "pick", "type": "filter", "inputs": {"in": "clean"}, "config": {"where": "name = 'Ann'"}},
    ], people=[0, 0], clean=[250, 0], pick=[500, 0])
    editor = home.start(FILE)
    window = editor.window("job")

    window.select("pick")
    press("Return")
    editor.dialog("pick").wait_for_text("The first row meets this condition.")


def drop_a_sub_pipeline(home):
    home.copy_example(EXAMPLE, "lib")
    editor, window = open_job(home)
    with drop_files(window, [home / "lib/clean-contacts.plait.json"], window.canvas_point(500, 300)):
        window.wait_for_cards("numbers", "big", "order", "out", "clean-contacts")

    window.wire("numbers", "clean-contacts")
    node = editor.save(window, FILE)[0]["clean-contacts"]
    assert (node["inputs"], node["config"]) == ({"in": "numbers"}, {"path": "lib/clean-contacts.plait.json"})


main(make_open_and_edit, refuse_a_loop_and_a_taken_name, name_it_after_a_data_file, set_look_inside_and_export,
     see_what_a_sub_pipeline_gives, drop_a_sub_pipeline)
