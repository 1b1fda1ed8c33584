"""The ways into the editor: dropped files, examples, recent pipelines, and help."""

from desktop import click_at, drag, press, type_text, wait_until
from journey import main
from other_programs import drop_files


def drop_two_files(home):
    home.copy_example("orders-with-customers")
    window = home.start().window()
    with drop_files(window, [home / "orders.json", home / "customers.csv"], window.canvas_point(500, 300)):
        window.wait_for_cards("orders", "customers")
    window.find("Success, 12 records")


def run_an_example(home):
    editor = home.start()
    editor.window().click("All Examples…", "push button")
    editor.dialog("Examples").click("Compare two exports", "list item")

    window = editor.window("Compare two exports")
    window.click("Run", "push button")
    window.wait_for_text("The run wrote 3 files")
    assert "Caraway" in (home / ".local/share/plait/examples/compare-exports/added.csv").read_text()


def open_an_installed_example(home):
    installed = "usr/share/plait/examples/compare-exports"
    home.copy_example("compare-exports", installed)
    window = home.start(f"{installed}/compare-exports.plait.json").window("Compare two exports")

    window.click("Run", "push button")
    window.wait_for_text("The run wrote 3 files")
    assert "Caraway" in (home / ".local/share/plait/examples/compare-exports/added.csv").read_text()
    assert not (home / installed / "added.csv").exists()


def read_why_a_run_failed(home):
    stock = {"id": "s", "label": "Stock", "type": "source", "config": {"path": "no.csv"}}
    home.write_pipeline("job.plait.json", [stock])
    window = home.start("job.plait.json").window("job")

    window.click("Run", "push button")
    window.wait_for_text("The run failed")
    window.wait_for_text("Stock, There is no file")


def run_to_here(home):
    editor = home.start("--example", "route-and-audit")
    window = editor.window("Route and audit orders")
    window.wait_for_focus_on("Drop repeats")
    press("Right", "ctrl+shift+r")
    window.wait_for_text("The run wrote “audit.jsonl”")
    assert not (home / ".local/share/plait/examples/route-and-audit/review.csv").exists()


def read_the_note_of_a_wide_example(home):
    settings = home / ".config/glib-2.0/settings/keyfile"
    settings.parent.mkdir(parents=True)
    settings.write_text("[org/plait/Plait]\nwindow-size=(1024, 640)\n")
    window = home.start("--example", "reconcile-payments").window("Reconcile payments with invoices")
    window.wait_for_text("75%")
    window.click("Zoom to Fit", "push button")
    wait_until(lambda: window.look_for("75%") is None, "the whole pipeline to be shown")


def reopen_a_recent_pipeline(home):
    home.copy_example("orders-with-customers")
    editor = home.start("orders-with-customers.plait.json")
    editor.window("Orders with their customers")
    press("ctrl+q")
    editor.wait_for_exit()

    editor = home.start()
    window = editor.window()
    window.click("Recent Pipelines")
    window.wait_for_focus_on("~/orders-with-customers.plait.json")
    press("Return")
    editor.window("Orders with their customers")


def start_it_twice(home):
    home.copy_example("orders-with-customers")
    editor = home.start("orders-with-customers.plait.json")
    editor.window("Orders with their customers")

    home.start("orders-with-customers.plait.json").wait_for_exit()
    press("ctrl+w")
    editor.wait_for_exit()


def set_a_budget(home):
    def refusal(*flags):
        done = home.start(*flags)
        assert done.process.wait() == 2
        home.editors.remove(done)
        text = done.log.read_text()
        done.log.unlink()
        return text

    assert "--memory takes a size" in refusal("--memory", "lots")
    editor = home.start("--memory", "1", "--temp-space", "1", "--example", "orders-with-customers")
    editor.window("Orders with their customers").wait_for_card_to_say("Orders", "their limit of 1")
    assert "running already" in refusal("--memory", "64M")


def go_round_the_panes(home):
    window = home.start("--example", "orders-with-customers").window("Orders with their customers")
    window.find("Success, 22 records")

    for name in ("Records", "Search nodes", "Add customer"):
        press("F6")
        window.wait_for_focus_on(name)
    for name in ("Search nodes", "Records", "Add customer"):
        press("shift+F6")
        window.wait_for_focus_on(name)

    press("ctrl+f")
    type_text("norway")
    window.wait_for_text("2 of 22 rows")


def find_help(home):
    editor = home.start()
    window = editor.window()
    click_at(window.middle(window.find("Search nodes")))
    type_text("duplic")
    press("Return")
    window.wait_for_selection("Remove Duplicates")

    press("ctrl+question")
    editor.dialog("Keyboard Shortcuts").wait_for_text("Merge two files")


def press_f1(home):
    editor = home.start("--example", "orders-with-customers")
    window = editor.window("Orders with their customers")
    window.select("Add customer")
    press("F1")
    editor.dialog("Help").wait_for_text("Key rules")
    press("Escape")

    editor.open_node(editor.window("Orders with their customers"), "Customers")
    press("F1")
    editor.dialog("Help").wait_for_text("Encoding")


def keep_the_panes(home):
    def start():
        editor = home.start("--example", "orders-with-customers")
        window = editor.window("Orders with their customers")
        window.find("Success, 22 records")
        return editor, window, lambda: window.bounds(window.find("Nodes and notes").parent)

    editor, window, canvas = start()
    _, top, _, height = canvas()
    drag((700, top + height), (700, top + height - 120))
    press("F9")
    wait_until(lambda: canvas()[0] < 20 and canvas()[3] < height - 100, "the panes to move")
    left_as = canvas()
    press("ctrl+q")
    editor.wait_for_exit()

    editor, window, canvas = start()
    wait_until(lambda: canvas() == left_as, "the panes to be as they were left")


main(drop_two_files, run_an_example, open_an_installed_example, read_why_a_run_failed, run_to_here,
     read_the_note_of_a_wide_example, reopen_a_recent_pipeline, start_it_twice, set_a_budget, go_round_the_panes,
     find_help, press_f1, keep_the_panes)
