/* The dialogs, worked through their controls' accessible names. */

#include "engine/nodes/registry.h"
#include "engine/pipeline/save.h"
#include "tests/ui/dialog-fixture.h"

static gboolean
offers_capacity (const char *node)
{
  g_auto (Fixture) fixture = { 0 };
  gboolean is_offered;

  open_node (&fixture, node);
  is_offered = search (fixture.dialog, is_named, "Queue capacity") != NULL;
  end_dialog (&fixture, "window.close");
  return is_offered;
}

static void
test_a_source_has_no_queue (void)
{
  g_assert_true (offers_capacity ("{'id':'n','type':'split','inputs':{'in':'s'}}"));
  g_assert_false (offers_capacity ("{'id':'n','type':'source','config':{'text':'1'}}"));
  g_assert_true (offers_capacity ("{'id':'n','type':'source','config':{'capacity':0}}"));
}

static void
test_every_type (void)
{
  for (const PlaitNodeType *const *type = plait_node_types (); *type != NULL; type++)
    {
      g_autofree char *node = g_strdup_printf ("{'id':'n','type':'%s'}", (*type)->name);
      g_auto (Fixture) fixture = { 0 };

      open_node (&fixture, node);
      gtk_editable_set_text (find (&fixture, "Label on the canvas"), "<Mine>");
      gtk_editable_set_text (find (&fixture, "Fewest records"), "3");
      apply_and_expect (&fixture, "{'min_records':3}");
      g_assert_cmpstr (get_node (&fixture, "n")->label, ==, "<Mine>");

      plait_document_undo (fixture.document);
      g_assert_false (plait_document_can_undo (fixture.document));
    }
}

static void
test_cancel (void)
{
  g_auto (Fixture) fixture = { 0 };

  open_node (&fixture, "{'id':'n','type':'merge'}");
  click (&fixture, "Union");
  g_assert_true (end_dialog (&fixture, "window.close"));
  g_assert_false (plait_document_can_undo (fixture.document));
}

static void
test_key_through_array (void)
{
  g_auto (Fixture) fixture = { 0 };

  open_node (&fixture, "{'id':'n','type':'merge','inputs':{'a':'s','b':'s'}}");
  gtk_editable_set_text (find (&fixture, "Input A key"), "staff.id");
  await_text (&fixture, "In the rows of “staff”, such as 7");
  apply_and_expect (&fixture, "{'keys_a':['id'],'rows_a':'staff'}");
}

static void
test_key_through_array_applied_at_once (void)
{
  g_auto (Fixture) fixture = { 0 };

  open_node (&fixture, "{'id':'n','type':'merge','inputs':{'a':'s','b':'s'}}");
  gtk_editable_set_text (find (&fixture, "Input A key"), "staff.id");
  apply_and_expect (&fixture, "{'keys_a':['id'],'rows_a':'staff'}");
}

static void
test_required_choice (void)
{
  g_auto (Fixture) fixture = { 0 };
  GtkDropDown *choice;

  open_node (&fixture, "{'id':'n','type':'merge','config':{'method':'columns'}}");
  choice = find (&fixture, "Ids to keep");
  g_assert_cmpuint (g_list_model_get_n_items (gtk_drop_down_get_model (choice)), ==, 3);
  gtk_drop_down_set_selected (choice, 2);
  g_assert_cmpuint (g_list_model_get_n_items (gtk_drop_down_get_model (choice)), ==, 2);
  g_assert_cmpuint (gtk_drop_down_get_selected (choice), ==, 1);
  apply_and_expect (&fixture, "{'method':'columns','column_option':'full_outer'}");
}

static void
test_composite_key (void)
{
  g_auto (Fixture) fixture = { 0 };

  open_node (&fixture, "{'id':'n','type':'merge','config':{'keys_a':['x','y']}}");
  click (&fixture, "Add to Input B key");
  gtk_editable_set_text (find (&fixture, "Input B key, part 2"), "z");
  click (&fixture, "Remove Input A key");
  apply_and_expect (&fixture, "{'keys_a':['y'],'keys_b':['x','y','z']}");
}

static void
test_manual_errors_off (void)
{
  g_auto (Fixture) fixture = { 0 };

  open_node (&fixture,
             "{'id':'n','type':'merge'},{'id':'t','type':'tap','inputs':{'in':['n.fail','n']}}");
  gtk_switch_set_active (find (&fixture, "Handle errors manually"), FALSE);
  await_text (&fixture, "The wire from Fail to “t” will be removed.");
  gtk_drop_down_set_selected (find (&fixture, "When a record fails"), 2);
  apply_and_expect (&fixture, "{'on_error':'log'}");
  g_assert_cmpuint (get_node (&fixture, "t")->wires->len, ==, 1);
}

static void
test_faults_are_kept (void)
{
  g_auto (Fixture) fixture = { 0 };

  open_node (&fixture,
             "{'id':'n','type':'merge','config':{'x':1.10,'y':2,'partners':5,'key_rules':7}}");
  await_text (&fixture, "This cannot be 7.");
  click (&fixture, "Remove y");
  click (&fixture, "Reset With several partners");
  apply_and_expect (&fixture, "{'x':1.10,'key_rules':7}");
}

static void
test_list (void)
{
  g_auto (Fixture) fixture = { 0 };
  const PlaitWire *wire;

  open_node (&fixture, "{'id':'n','type':'route','inputs':{'in':'s'},'config':{'routes':["
                       "{'name':'p','where':'n * 1.50'},{'name':'q'},{'name':'r'}]}},"
                       "{'id':'t','type':'tap','inputs':{'in':'n.r'}}");
  click (&fixture, "Item 1");
  await_text (&fixture, "On the first input record: 3.00");
  click (&fixture, "Move Item 1 Down");
  click (&fixture, "Remove Item 3");
  click (&fixture, "Add to Routes");
  gtk_editable_set_text (find (&fixture, "Name 3"), "z");
  apply_and_expect (&fixture,
                    "{'routes':[{'name':'q'},{'name':'p','where':'n * 1.50'},{'name':'z'}]}");

  wire = g_ptr_array_index (get_node (&fixture, "t")->wires, 0);
  g_assert_cmpstr (wire->from_port, ==, "z");
}

static void
test_input_names (void)
{
  g_auto (Fixture) fixture = { 0 };

  open_node (&fixture, "{'id':'f','type':'filter'},{'id':'n','type':'merge',"
                       "'inputs':{'a':'s','b':'f.otherwise'},'config':{'method':'rows'}}");
  apply_and_expect (&fixture, "{'method':'rows','input_names':['s','otherwise']}");
}

static void
test_pipeline (void)
{
  g_auto (Fixture) fixture = { 0 };
  g_autofree char *month = NULL;

  load (&fixture, "'schemas':{'u':{},'v':{}},",
        "{'id':'n','type':'merge','config':{'schema_a':'u','schema_b':'v'}}");
  plait_show_pipeline_dialog (fixture.parent, fixture.document);
  watch_dialog (&fixture);

  click (&fixture, "Add Parameter");
  gtk_editable_set_text (find (&fixture, "Name of parameter 1"), "month");
  gtk_editable_set_text (find (&fixture, "Value of parameter 1"), "07");
  gtk_editable_set_text (find (&fixture, "Name of schema 1"), "v");
  await_text (&fixture, "The name “v” is used twice.");
  click (&fixture, "Remove schema 2");
  apply_and_expect (&fixture, "{'schema_a':'v'}");

  month = plait_span_dup (
      plait_pipeline_get_member (plait_document_get_pipeline (fixture.document), "params"));
  g_assert_cmpstr (month, ==, "{\"month\":\"07\"}");
}

static void
check_export (void)
{
  g_auto (Fixture) fixture = { 0 };
  g_autofree char *expected = NULL;
  g_autofree char *shown = NULL;

  load (&fixture, "",
        "{'id':'n','type':'sink','inputs':{'in':'s'},'config':{'path':'.hidden.json'}},"
        "{'id':'d','type':'dedupe','inputs':{'in':'s'},'config':{'pairs':[{'a':[1],'b':[2]}]}}");
  plait_show_export_dialog (fixture.parent, fixture.document);
  watch_dialog (&fixture);
  await_text (&fixture, "pipeline-export.plait.json --trust");
  await_text (&fixture, "holds values from your data, in 1 decision");

  expected = plait_pipeline_to_text (plait_document_get_pipeline (fixture.document),
                                     PLAIT_SAVE_WITHOUT_LAYOUT);
  g_object_get (gtk_text_view_get_buffer (find (&fixture, "Pipeline JSON")), "text", &shown, NULL);
  g_assert_cmpstr (shown, ==, expected);
  end_dialog (&fixture, "window.close");
}

/* GLib abandons its first table of quarks past 2,048 of them, which the leak checker reports. With
 * the source view's types on top of the other dialogs', one process would get there. */
static void
test_export (void)
{
  if (g_test_subprocess ())
    {
      check_export ();
      return;
    }

  g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
  g_test_trap_assert_passed ();
}

static void
append_labels (GtkWidget *widget, GString *labels)
{
  if (GTK_IS_LABEL (widget))
    g_string_append_printf (labels, "<%s>", gtk_label_get_text (GTK_LABEL (widget)));

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (gtk_widget_get_visible (child))
      append_labels (child, labels);
}

static void
test_order_of_settings (void)
{
  static const char *const orders[][2] = {
    { "left_join",
      "*<Match on>*<Key rules>*<Only where>*<Output>*<Insertion key>*<More Settings>*<Output>*"
      "<Match on>*<Cardinality>*<Input>*<Input A rows>*<Input B schema>*" },
    { "cross_join", "*<Match on>*<Only where>*<Output>*<Insertion key>*<More Settings>*" },
    { "union", "*<Input>*<Input B key>*<Output>*<Insertion key>*<More Settings>*" },
    { "insert_at",
      "*<Input>*<Output>*<Insert at>*<Insertion key>*<More Settings>*<Output>*<Input>*" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (orders); i++)
    {
      g_auto (Fixture) fixture = { 0 };
      g_autoptr (GString) labels = g_string_new (NULL);
      g_autofree char *node = g_strdup_printf ("{'id':'n','type':'merge','config':{'method':'%s'}}",
                                               orders[i][0]);

      open_node (&fixture, node);
      gtk_toggle_button_set_active (find (&fixture, "More Settings"), TRUE);
      append_labels (fixture.dialog, labels);
      if (!g_pattern_match_simple (orders[i][1], labels->str))
        g_error ("The dialog of %s reads %s", orders[i][0], labels->str);
      end_dialog (&fixture, "dialog.apply");
    }
}

/* The example of docs/adding-a-merge-method.md. */
static void
test_added_method (void)
{
  g_auto (Fixture) fixture = { 0 };
  GtkPopover *more;

  open_node (&fixture, "{'id':'n','type':'merge','inputs':{'a':'s','b':'s'}}");
  g_assert_null (search (fixture.dialog, says, "Records in a turn"));

  more = gtk_menu_button_get_popover (find (&fixture, "More"));
  g_signal_emit_by_name (search (GTK_WIDGET (more), is_named, "Take turns"), "clicked");
  gtk_editable_set_text (find (&fixture, "Records in a turn"), "3");
  apply_and_expect (&fixture, "{'method':'turns','per_turn':3}");
}

/* As in docs/adding-a-format.md. */
static void
test_added_format (void)
{
  g_auto (Fixture) fixture = { 0 };

  open_node (&fixture, "{'id':'n','type':'sink','inputs':{'in':'s'},'config':{'path':'a.csv'}}");
  g_assert_null (search (fixture.dialog, is_named, "Item field"));
  gtk_editable_set_text (find (&fixture, "File"), "a.list");
  gtk_editable_set_text (find (&fixture, "Item field"), "n");
  apply_and_expect (&fixture, "{'item_field':'n','path':'a.list'}");
}

/* As in docs/adding-a-sorted-node.md. */
static void
test_added_node (void)
{
  g_auto (Fixture) fixture = { 0 };

  open_node (&fixture,
             "{'id':'n','type':'top','inputs':{'in':'s'},'config':{'order_by':[{'field':'n'}]}}");
  gtk_editable_set_text (find (&fixture, "Records to keep"), "3");
  apply_and_expect (&fixture, "{'count':3,'order_by':[{'field':'n'}]}");
}

static void
test_empty_settings_say_what_to_do (void)
{
  g_auto (Fixture) fixture = { 0 };

  open_node (&fixture, "{'id':'n','type':'transform','config':{'steps':[{'op':'each'}]}}");
  await_text (&fixture, "“it” is the field’s own value");
  click (&fixture, "Remove Item 1");
  await_text (&fixture, "“Steps” has no entries yet. Add one.");
  end_dialog (&fixture, "window.close");
}

static void
test_no_parameters (void)
{
  g_auto (Fixture) fixture = { 0 };

  open_node (&fixture, "{'id':'n','type':'pipeline','config':{'params':{}}}");
  g_assert_null (search (fixture.dialog, says, "Parameters"));
  end_dialog (&fixture, "window.close");
}

static void
test_function_at_the_cursor (void)
{
  g_auto (Fixture) fixture = { 0 };

  open_node (&fixture, "{'id':'n','type':'filter','inputs':{'in':'s'}}");
  click (&fixture, "Edit as Text");

  GtkTextBuffer *buffer = gtk_text_view_get_buffer (find (&fixture, "Condition"));

  gtk_text_buffer_insert_at_cursor (buffer, "round(abs(", -1);
  g_assert_nonnull (search (fixture.dialog, says, "abs(x)"));
  gtk_text_buffer_insert_at_cursor (buffer, "n), (", -1);
  g_assert_nonnull (search (fixture.dialog, says, "round(x[, decimals])"));
  gtk_text_buffer_insert_at_cursor (buffer, "1))", -1);
  g_assert_null (search (fixture.dialog, says, "round(x[, decimals])"));
  end_dialog (&fixture, "window.close");
}

static void
test_step_sees_earlier_steps (void)
{
  g_auto (Fixture) fixture = { 0 };

  open_node (
      &fixture,
      "{'id':'n','type':'transform','inputs':{'in':'s'},'config':{'min_records':5,'steps':["
      "{'op':'set','field':'m','value':'n * 10'},{'op':'set','field':'k','value':'m + 1'},{'op':'remove'}]}}");
  click (&fixture, "Item 1");
  click (&fixture, "Item 2");
  await_text (&fixture, "On the first record, after the steps above: 21");
  gtk_text_buffer_set_text (gtk_text_view_get_buffer (find (&fixture, "Value 1")), "n * 20", -1);
  await_text (&fixture, "On the first record, after the steps above: 41");
  end_dialog (&fixture, "window.close");
}

int
main (int argc, char **argv)
{
  gtk_test_init (&argc, &argv, NULL);
  adw_init ();

  g_test_add_func ("/dialogs/source-has-no-queue", test_a_source_has_no_queue);
  g_test_add_func ("/dialogs/every-type", test_every_type);
  g_test_add_func ("/dialogs/cancel", test_cancel);
  g_test_add_func ("/dialogs/key-through-array", test_key_through_array);
  g_test_add_func ("/dialogs/key-through-array-at-once", test_key_through_array_applied_at_once);
  g_test_add_func ("/dialogs/required-choice", test_required_choice);
  g_test_add_func ("/dialogs/composite-key", test_composite_key);
  g_test_add_func ("/dialogs/manual-errors-off", test_manual_errors_off);
  g_test_add_func ("/dialogs/faults-are-kept", test_faults_are_kept);
  g_test_add_func ("/dialogs/list", test_list);
  g_test_add_func ("/dialogs/input-names", test_input_names);
  g_test_add_func ("/dialogs/order-of-settings", test_order_of_settings);
  g_test_add_func ("/dialogs/added-method", test_added_method);
  g_test_add_func ("/dialogs/added-format", test_added_format);
  g_test_add_func ("/dialogs/added-node", test_added_node);
  g_test_add_func ("/dialogs/empty-settings-say-what-to-do", test_empty_settings_say_what_to_do);
  g_test_add_func ("/dialogs/no-parameters", test_no_parameters);
  g_test_add_func ("/dialogs/function-at-the-cursor", test_function_at_the_cursor);
  g_test_add_func ("/dialogs/step-sees-earlier-steps", test_step_sees_earlier_steps);
  g_test_add_func ("/dialogs/pipeline", test_pipeline);
  g_test_add_func ("/dialogs/export", test_export);

  return g_test_run ();
}
