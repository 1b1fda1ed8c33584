"""Work is never lost, and nothing is run or replaced unasked."""

import json
import os

from desktop import press, wait_until
from journey import main

FILE = "job.plait.json"
NUMBERS = {"id": "numbers", "type": "source", "config": {"text": "[1, 2]"}}
OUT = {"id": "out", "type": "sink", "inputs": {"in": "numbers"}, "config": {"path": "out.jsonl"}}


def open_job(home):
    editor = home.start(FILE)
    return editor, editor.window("job")


def close(editor):
    press("ctrl+q")
    editor.wait_for_exit()


def add_filter(window):
    window.click("Filter", "list item")
    window.wait_for_selection("Filter")


def recover_after_a_crash(home):
    home.write_pipeline(FILE, [NUMBERS])
    editor, window = open_job(home)
    add_filter(window)
    wait_until(lambda: list(home.path.glob(".local/state/plait/backups/*.backup")), "a backup")
    editor.kill()

    editor = home.start()
    editor.dialog("Recover Unsaved Work?").click("Recover", "push button")
    window = editor.window("job")
    window.wait_for_cards("numbers", "Filter")
    assert list(editor.save(window, FILE)[0]) == ["numbers", "filter"]
    close(editor)
    assert not list(home.path.glob(".local/state/plait/backups/*"))


def ask_on_closing(home):
    home.write_pipeline(FILE, [NUMBERS])
    editor, window = open_job(home)
    add_filter(window)

    press("ctrl+w")
    editor.dialog("Save Changes?").click("Cancel", "push button")
    window.wait_for_focus()
    press("ctrl+w")
    editor.dialog("Save Changes?").click("Save", "push button")
    editor.wait_for_exit()
    assert "filter" in (home / FILE).read_text()


def save_under_a_short_name(home):
    home.write_pipeline("old.plait.json", [])
    editor = home.start("--example", "orders-with-customers")
    editor.window("Orders with their customers")

    press("ctrl+s")
    editor.choose_file("Save Pipeline", "old")
    editor.dialog("Replace the Pipeline?").click("Replace", "push button")
    wait_until(lambda: "Add customer" in (home / "old.plait.json").read_text(), "the pipeline to be replaced")
    assert not (home / "old").exists()


def write_command(home, marker):
    handler = {"kind": "command", "command": ["touch", str(home / marker)]}
    branch = {"id": "tell", "type": "branch", "inputs": {"in": "numbers"}, "config": {"handlers": [handler]}}
    home.write_pipeline(FILE, [NUMBERS, branch])


def run_and_wait(window, text):
    press("ctrl+r")
    window.wait_for_text(text)


def consent_to_a_command(home):
    write_command(home, "first")
    editor, window = open_job(home)
    press("ctrl+r")
    dialog = editor.dialog("Trust This Pipeline?")
    dialog.wait_for_text(f"touch {home / 'first'}")
    dialog.click("Cancel", "push button")
    window.wait_for_focus()
    assert not (home / "first").exists()

    press("ctrl+r")
    editor.dialog("Trust This Pipeline?").click("Trust and Run", "push button")
    window.wait_for_focus()
    window.wait_for_text("The run finished")
    (home / "first").unlink()
    close(editor)

    editor, window = open_job(home)
    run_and_wait(window, "The run finished")
    assert (home / "first").exists()
    close(editor)

    write_command(home, "second")
    editor, window = open_job(home)
    press("ctrl+r")
    editor.dialog("Trust This Pipeline?")
    assert not (home / "second").exists()


def ask_before_replacing(home):
    home.write_pipeline(FILE, [NUMBERS, OUT])
    (home / "out.jsonl").write_text("precious")
    editor, window = open_job(home)
    press("ctrl+r")
    dialog = editor.dialog("Replace This File?")
    assert (home / "out.jsonl").read_text() == "precious"
    dialog.find("out.jsonl, ~/out.jsonl", "list item")
    dialog.wait_for_focus_on("Cancel")
    press("Return")
    window.wait_for_focus()
    assert (home / "out.jsonl").read_text() == "precious"

    press("ctrl+r")
    dialog = editor.dialog("Replace This File?")
    dialog.click("Replace and Run", "push button")
    window.wait_for_focus()
    window.wait_for_text("The run wrote")
    assert (home / "out.jsonl").read_text() == "1\n2\n"
    close(editor)

    run_and_wait(open_job(home)[1], "The run wrote")


def stop_a_run(home):
    os.mkfifo(home / "feed.jsonl")
    home.write_pipeline(FILE, [{"id": "numbers", "type": "source", "config": {"path": "feed.jsonl"}}, OUT])
    _, window = open_job(home)
    window.click("Run", "push button")
    window.wait_for_card_to_say("out", "Running")
    window.wait_for_text("bytes · still working after")
    window.click("Stop", "push button")
    window.wait_for_text("The run was stopped")
    assert not (home / "out.jsonl").exists()
    window.wait_for_focus_on("out")

    window.tab_to("Run")
    press("space")
    window.wait_for_focus_on("Stop")
    press("space")
    window.wait_for_focus_on("Run")


def notice_a_change_on_disk(home):
    home.write_pipeline(FILE, [NUMBERS])
    editor, window = open_job(home)
    add_filter(window)
    home.write_pipeline(FILE, [NUMBERS, OUT])

    press("ctrl+s")
    editor.dialog("Replace the Changed File?").click("Cancel", "push button")
    window.wait_for_focus()
    window.click("Reload", "push button")
    window.wait_for_cards("numbers", "out")
    press("ctrl+z")
    window.wait_for_cards("numbers", "Filter")


def keep_what_is_not_understood(home):
    strange = {"id": "strange", "type": "teleport", "inputs": {"in": "numbers.lost", "via": "nobody"},
               "config": {"range": 1}, "colour": "red"}
    home.write_pipeline(FILE, [NUMBERS, strange])
    editor, window = open_job(home)
    window.wait_for_card_to_say("strange", "Unknown type “teleport”")
    window.wait_for_card_to_say("strange", "The missing node “nobody”")
    run_and_wait(window, "before running")

    add_filter(window)
    assert editor.save(window, FILE)[0]["strange"] == strange


def open_damaged_and_data_files(home):
    (home / FILE).write_text('{"plait": 1,\n "nodes": [}')
    (home / "my people.csv").write_text("name\nAda\n")
    editor = home.start(FILE, "my people.csv")
    dialog = editor.dialog("Could Not Open the Pipeline")
    dialog.wait_for_text("line 2")
    dialog.click("Close", "push button")

    editor.window().find("Success, 1 record")
    press("ctrl+s")
    editor.choose_file("Save Pipeline", "people.plait.json")
    editor.window("people")
    assert json.loads((home / "people.plait.json").read_text())["nodes"][0]["config"] == {"path": "my people.csv"}


main(recover_after_a_crash, ask_on_closing, save_under_a_short_name, consent_to_a_command, ask_before_replacing,
     stop_a_run, notice_a_change_on_disk, keep_what_is_not_understood, open_damaged_and_data_files)
