"""A node's settings, changed in its dialog."""

from desktop import press, type_text, wait_until
from journey import main

FILE = "job.plait.json"
ORDERS = {"id": "orders", "type": "source", "config": {"text": '[{"id": 1, "Unit Price": 2.50}, {"id": 2}]'}}


def start(home, *nodes):
    nodes = [ORDERS, *nodes]
    home.write_pipeline(FILE, nodes, **{node["id"]: [260 * index, 0] for index, node in enumerate(nodes)})
    editor = home.start(FILE)
    return editor, editor.window("job")


def apply(dialog, window):
    dialog.click("Apply", "push button")
    window.wait_for_focus()


def switch_manual_errors(editor, window, part):
    dialog = editor.open_node(window, "join")
    dialog.click("Advanced Settings")
    dialog.click("Handle errors manually", part)
    return dialog


def handle_errors_manually(home):
    join = {"id": "join", "type": "merge", "inputs": {"a": "orders", "b": "orders"}, "config": {"keys_a": ["id"]}}
    editor, window = start(home, join, {"id": "rest", "type": "dedupe", "inputs": {"in": "join.fail"}})

    dialog = switch_manual_errors(editor, window, "check box")
    dialog.wait_for_text("The wire from Fail to “rest” will be removed.")
    apply(dialog, window)
    window.wait_for_wires("rest")
    assert editor.save(window, FILE)[0]["join"]["config"]["on_error"] == "stop"

    dialog = switch_manual_errors(editor, window, "label")
    dialog.find("Explain failures")
    apply(dialog, window)
    window.find("Fail, 0 records")
    window.wire("join", "rest", output_row=1)
    window.wait_for_wires("rest", "join (Fail) to rest (In)")
    assert "on_error" not in editor.save(window, FILE)[0]["join"]["config"]


def expression_in_a_list(home):
    config = {"routes": [{"name": "rest"}]}
    editor, window = start(home, {"id": "route", "type": "route", "inputs": {"in": "orders"}, "config": config})
    dialog = editor.open_node(window, "route")

    dialog.click("Add to Routes")
    dialog.wait_for_focus_on("Name 2")
    type_text("dear")
    dialog.click("Edit as Text")
    dialog.wait_for_focus_on("Condition 2")
    type_text("id + 1")
    dialog.wait_for_text("On the first input record: 2")

    press("ctrl+a")
    type_text("uni\t >")
    dialog.wait_for_text("At column 15")
    type_text(" 2")
    dialog.wait_for_text("The first row meets this condition.")

    dialog.click("Move Item 2 Up")
    dialog.click("Condition 1, value 1")
    dialog.wait_for_focus_on("Condition 1, value 1")
    press("ctrl+Return")
    window.wait_for_focus()
    routes = editor.save(window, FILE)[0]["route"]["config"]["routes"]
    assert routes == [{"name": "dear", "where": "`Unit Price` > 2"}, {"name": "rest"}]


def complete_within_a_loop(home):
    lines = {"id": "lines", "type": "source", "config": {"text": '[{"lines": [{"qty": 2}, {"qty": 3}]}]'}}
    config = {"steps": [{"op": "set", "field": "total"}]}
    editor, window = start(home, lines, {"id": "add", "type": "transform", "inputs": {"in": "lines"}, "config": config})
    dialog = editor.open_node(window, "add")

    dialog.tab_to("Value 1")
    type_text("sum(map(lines, it.q\t * 2))")
    dialog.wait_for_text("On the first input record: 10")


def change_many_fields(home):
    config = {"steps": [{"op": "each", "fields": ["Unit Price"]}]}
    editor, window = start(home, {"id": "all", "type": "transform", "inputs": {"in": "orders"}, "config": config})
    dialog = editor.open_node(window, "all")

    dialog.tab_to("Value 1")
    type_text("it * 2")
    dialog.wait_for_text("For “Unit Price” in the first input record: 5.00")
    apply(dialog, window)
    window.wait_for_card_to_say("all", "Change Unit Price")


def long_expression_shows_in_full(home):
    routes = [{"name": "short", "where": "-id < 0"}, {"name": "long", "where": " and ".join(["-id < 0"] * 12)}]
    editor, window = start(home, {"id": "route", "type": "route", "inputs": {"in": "orders"},
                                  "config": {"routes": routes}})
    dialog = editor.open_node(window, "route")

    dialog.click("Item 2")
    dialog.click("Item 1")

    def height(name):
        return dialog.bounds(dialog.find(name, "text"))[3]

    wait_until(lambda: height("Condition 2") > height("Condition 1"), "the long condition to get more lines")


def insert_after_a_whole_word(home):
    some = {"id": "some", "type": "filter", "inputs": {"in": "orders"}, "config": {"where": "id = 1 and"}}
    editor, window = start(home, some)
    dialog = editor.open_node(window, "some")

    dialog.find("In, 2 records")
    dialog.wait_for_focus_on("Condition")
    press("ctrl+space")
    dialog.wait_for_text("`Unit Price`")
    press("Return")
    apply(dialog, window)
    assert editor.save(window, FILE)[0]["some"]["config"] == {"where": "id = 1 and id"}


def import_schema(editor, dialog, button, file):
    dialog.tab_to(button)
    press("space")
    dialog.wait_for_text("JSON Schema")
    press("j")
    editor.choose_file("Choose a JSON Schema", file)
    dialog.wait_for_focus()


def pick_from_an_imported_schema(home):
    (home / "people.json").write_text('{"properties": {"who": {"properties": {"badge": {"type": "integer"}}}}}')
    editor, window = start(home, {"id": "join", "type": "merge", "inputs": {"b": "orders"}})
    dialog = editor.open_node(window, "join")

    dialog.tab_to("More Settings")
    press("space")
    import_schema(editor, dialog, "Import Input A schema", "people.json")

    dialog.tab_to("Input A key")
    press("alt+Down")
    dialog.wait_for_focus_on("Search fields")
    type_text("badge")
    dialog.find("who.badge")
    press("Return")
    dialog.wait_for_focus_on("Input A key")
    apply(dialog, window)
    assert editor.save(window, FILE)[0]["join"]["config"] == {"schema_a": "people", "keys_a": ["who.badge"]}


def validate_with_a_schema_and_a_rule(home):
    (home / "order.json").write_text('{"required": ["Unit Price"]}')
    editor, window = start(home, {"id": "check", "type": "validate", "inputs": {"in": "orders"}})
    dialog = editor.open_node(window, "check")

    import_schema(editor, dialog, "Import Schema", "order.json")
    dialog.click("Add to Rules")
    dialog.wait_for_focus_on("Name 1")
    type_text("Numbered\tid")
    dialog.fill("Condition 1, value 1", "1")
    dialog.wait_for_text("The first row meets this condition.")
    apply(dialog, window)

    window.find("Fail, 1 record")
    rules = [{"name": "Numbered", "where": "id = 1"}]
    assert editor.save(window, FILE)[0]["check"]["config"] == {"schema": "order", "rules": rules}


def type_on_after_the_picker(home):
    editor, window = start(home, {"id": "once", "type": "dedupe", "inputs": {"in": "orders"}})
    dialog = editor.open_node(window, "once")

    dialog.fill("Key", "i")
    press("alt+Down")
    dialog.wait_for_focus_on("Search fields")
    press("Escape")
    dialog.wait_for_focus_on("Key")
    type_text("d")
    apply(dialog, window)
    assert editor.save(window, FILE)[0]["once"]["config"] == {"by": ["id"]}


main(handle_errors_manually, expression_in_a_list, long_expression_shows_in_full, insert_after_a_whole_word,
     pick_from_an_imported_schema, validate_with_a_schema_and_a_rule, type_on_after_the_picker, complete_within_a_loop,
     change_many_fields)
