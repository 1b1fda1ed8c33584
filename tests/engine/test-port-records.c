/* What the preview shows of a merge: its inputs, its failures, and where its columns came from. */

#include "engine/base/message.h"
#include "engine/pipeline/mentions.h"
#include "tests/support/in-process.h"
#include "tests/support/listings.h"

#define SOURCES                                                                                    \
  "{'id':'l','type':'source','config':{'format':'csv','text':'id,x,v.w\\n1,a,p\\n2,b,q\\n,c,r'}}," \
  "{'id':'r','type':'source','config':{'format':'csv','text':'id,x,y\\n1,d,e'}},"

static PlaitPortRecords *
merge (const char *settings, const char *port)
{
  g_autofree char *nodes = g_strdup_printf (
      SOURCES "{'id':'m','type':'merge','inputs':{'a':'l','b':'r'},'config':{%s}}", settings);

  return plait_test_port_records_new ("/", nodes, "m", port);
}

/* Each column as its name and, after "@", its input. */
static void
assert_columns (const char *settings, PlaitQuery query, const char *expected)
{
  g_autoptr (PlaitPortRecords) records = merge (settings, "success");
  g_autoptr (PlaitListing) listing = plait_test_listing_new (records, query, NULL);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < plait_column_list_get_count (listing->columns); i++)
    {
      const PlaitColumn *column = plait_column_list_get (listing->columns, i);

      g_string_append_printf (text, i > 0 ? " %s" : "%s", column->name);
      if (column->input != PLAIT_NO_INPUT)
        g_string_append_printf (text, "@%c", 'a' + column->input);
    }

  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_origins (void)
{
  const PlaitQuery plain = { 0 };

  assert_columns ("'keys_a':['id']", plain, "id@a x@a v.w@a x_b@b y@b");
  assert_columns ("'keys_a':['id'],'insertion_key':'k'", plain,
                  "id@a x@a v.w@a k.id@b k.x@b k.y@b");
  assert_columns ("'keys_a':['id'],'on_clash':'keep_b'", plain, "id@b x@b v.w@a y@b");
  assert_columns ("'keys_a':['id'],'on_clash':'keep_b','fields_b':['y']", plain,
                  "id@a x@a v.w@a y@b");
  assert_columns ("'keys_a':['id'],'insertion_key':'x','suffix':'2'", plain,
                  "id@a x@a v.w@a x2.id@b x2.x@b x2.y@b");
  assert_columns ("'keys_a':['id'],'output_field':'all'", plain, "id@a x@a v.w@a x_b@b y@b");
  assert_columns ("'keys_a':['id'],'output_field':'all'", (PlaitQuery){ .whole_record = TRUE },
                  "all");
  assert_columns ("'method':'columns','column_option':'full_outer'", plain,
                  "id@a x@a v.w@a x_r@b y@b");
  assert_columns ("'method':'union'", plain, "id x v.w y");
}

static void
assert_starts (PlaitPortRecords *records, guint n_columns, const char *expected)
{
  g_autoptr (PlaitListing) listing = plait_test_listing_new (records, (PlaitQuery){ 0 }, NULL);
  g_autoptr (PlaitPage) page = plait_page_new (listing, (PlaitPageArea){ 0, 99, 0, n_columns },
                                               NULL);
  g_autofree char *text = plait_test_page_describe (page);

  g_assert_cmpstr (text, ==, expected);
}

static void
test_failures (void)
{
  g_autoptr (PlaitPortRecords) records = merge ("'keys_a':['id']", "fail");
  g_autofree char *expected = g_strdup_printf ("1|A|%s|2\n2|A|%s|\n",
                                               plait_reason_get_label (PLAIT_REASON_NO_MATCH),
                                               plait_reason_get_label (PLAIT_REASON_BLANK_KEY));

  assert_starts (records, 3, expected);
}

static void
test_inputs_outlast_problems (void)
{
  g_autoptr (PlaitPortRecords) output = merge ("", "success");
  g_autoptr (PlaitPortRecords) input = merge ("", "a");
  g_autoptr (PlaitPortRecords) unwired =
      plait_test_port_records_new ("/", "{'id':'m','type':'merge'}", "m", "b");
  g_autoptr (PlaitPortRecords) bare = plait_test_port_records_new ("/", "{'id':'m','type':'merge'}",
                                                                   "m", "success");

  g_assert_nonnull (strstr (bare->message, "“Input A key” is missing. Choose a field."));
  g_assert_nonnull (strstr (bare->message, "input “B”"));
  g_assert_cmpint (output->state, ==, PLAIT_RESULT_PROBLEM);
  g_assert_cmpint (input->state, ==, PLAIT_RESULT_READY);
  g_assert_cmpuint (input->n_records, ==, 3);
  g_assert_cmpint (unwired->state, ==, PLAIT_RESULT_PROBLEM);
}

static void
test_wires_take_turns (void)
{
  static const char nodes[] = "{'id':'x','type':'source','config':{'text':'[1,2]'}},"
                              "{'id':'y','type':'source','config':{'text':'[10,20,30,40]'}},"
                              "{'id':'z','type':'source','config':{'text':'[100]'}},"
                              "{'id':'f','type':'filter','inputs':{'in':['x','y','z']},"
                              "'config':{'where':'true'}}";
  static const char turns[] = "1|1\n2|10\n3|100\n4|2\n5|20\n6|30\n7|40\n";
  g_autoptr (PlaitPortRecords) input = plait_test_port_records_new ("/", nodes, "f", "in");
  g_autoptr (PlaitPortRecords) output = plait_test_port_records_new ("/", nodes, "f", "success");

  assert_starts (input, 1, turns);
  assert_starts (output, 1, turns);
}

static void
test_runaway_join (void)
{
  g_autoptr (GString) cells = g_string_new ("[0]");
  g_autofree char *nodes = NULL;
  g_autoptr (PlaitPortRecords) joined = NULL;

  for (int i = 1; i < 5000; i++)
    g_string_append (cells, ",[0]");
  nodes = g_strdup_printf ("{'id':'s','type':'source','config':{'text':'[%s]'}},"
                           "{'id':'m','type':'merge','inputs':{'a':'s','b':'s'},"
                           "'config':{'keys_a':['0']}}",
                           cells->str);

  joined = plait_test_port_records_new ("/", nodes, "m", "success");
  g_assert_cmpint (joined->state, ==, PLAIT_RESULT_STOPPED);
  g_assert_nonnull (strstr (joined->message, "2000000"));
  g_assert_cmpuint (joined->n_records, >, PLAIT_PREVIEW_MAX_SURPLUS_RECORDS);
  g_assert_cmpuint (joined->n_records, <, PLAIT_PREVIEW_MAX_SURPLUS_RECORDS * 1.25);
}

static void
test_messages_use_labels (void)
{
  /* A node, a message about it, that message with labels, and the user's text for its %s. */
  static const char *const messages[][4] = {
    { "m", "Set ‘keys_b’ to “keys”.", "Set “Input B key” to “keys”." },
    { "m", "Turn it on (on_error: route).", "Turn it on (on_error: route)." },
    { "m", "Or set ‘on_error’ to ‘stop’.", "Or set “When a record fails” to “Stop at the first”." },
    { "m", "In ‘where’: It ends early.", "In “Only where”: It ends early." },
    { "m", "Its input ‘b’ is not wired.", "Its input “B” is not wired." },
    { "m", "The nearest are “method”, “keys_a”.", "The nearest are “method”, “keys_a”." },
    { "s", "There is no sheet “sheet”. Set ‘sheet’.", "There is no sheet “sheet”. Set “Sheet”." },
    { "s", "Set ‘keys_c’, ‘path.0’ or ‘.’.", "Set ‘keys_c’, ‘path.0’ or ‘.’." },
    { "r", "Add it to ‘null_values’.", "Add it to “Null values”." },
    { "m", "Give ‘columns’ a ‘format’.", "Give “Column kinds” a “Date format”." },
    { "m", "Set ‘method’ to ‘columns’.", "Set “Method” to “Align columns”." },
    { "m", "In ‘inputs.b’: It is gone.", "In “B”: It is gone." },
    { "r", "In ‘routes.0.where’: It ends early.", "In “Condition 1”: It ends early." },
    { "r", "In ‘routes.0’ and ‘routes.0.were’:", "In “Routes 1” and ‘routes.0.were’:" },
    { "s", "“%s” is no ‘format’.", "“a ‘path’” is no “Format”.", "a ‘path’" },
    { "s", "“%s” is no ‘format’.", "“a” ‘path’” is no “Format”.", "a” ‘path’" },
    { "s", "%s. Set ‘sheet’, as “a”.", "“. Set “Sheet”, as “a”.", "“" },
    { "s", "It said: %s", "It said: no ‘path’", "no ‘path’" },
    { "gone", "“%s” is no ‘format’.", "“‘path’” is no “Format”.", "‘path’" },
    { "s", "»%s«, « %s », ‘path’", "»‘path’«, « ‘path’ », “File”", "‘path’" },
    { "s", "[\"\\\"%s\",\"\"] ‘xlsx’", "[\"\\\"‘path’\",\"\"] “Excel workbook”", "‘path’" },
    { "r", "Correct its ‘where’.", "Correct its “Condition”." },
  };
  g_autoptr (PlaitPipeline) pipeline =
      plait_test_load ("{\"id\":\"s\",\"type\":\"source\",\"config\":{\"text\":\"1\"}},"
                       "{\"id\":\"r\",\"type\":\"route\",\"inputs\":{\"in\":\"s\"},"
                       "\"config\":{\"routes\":[{\"name\":\"x\",\"where\":\"true\"}]}},"
                       "{\"id\":\"m\",\"type\":\"merge\",\"inputs\":{\"a\":\"s\",\"b\":\"s\"},"
                       "\"config\":{\"keys_a\":\"k\"}}",
                       1024, "/");

  for (guint i = 0; i < G_N_ELEMENTS (messages); i++)
    {
      const PlaitNode *node = plait_pipeline_find_node (pipeline, messages[i][0]);
      g_autofree char *shown = plait_message_excerpt (plait_span_of_text (messages[i][3]));
      g_autofree char *message = g_strdup_printf (messages[i][1], shown, shown);
      g_autofree char *labelled = plait_label_message (plait_pipeline_get_types (pipeline), node,
                                                       message);

      g_assert_cmpstr (labelled, ==, messages[i][2]);
    }
}

static void
test_failures_use_labels (void)
{
  g_autoptr (PlaitPortRecords) records = plait_test_port_records_new (
      "/",
      "{'id':'s','type':'source','config':{'format':'csv','text':'x\\nn/a',"
      "'numbers':['x'],'on_error':'route'}}",
      "s", "fail");
  g_autoptr (PlaitListing) listing = plait_test_listing_new (records, (PlaitQuery){ 0 }, NULL);
  g_autoptr (PlaitPage) page = plait_page_new (listing, (PlaitPageArea){ 0, 1, 0, 9 }, NULL);
  g_autofree char *text = plait_test_page_describe (page);

  g_assert_nonnull (strstr (text, "list it in “Null values”."));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/port-records/origins", test_origins);
  g_test_add_func ("/port-records/failures", test_failures);
  g_test_add_func ("/port-records/inputs-outlast-problems", test_inputs_outlast_problems);
  g_test_add_func ("/port-records/wires-take-turns", test_wires_take_turns);
  g_test_add_func ("/port-records/runaway-join", test_runaway_join);
  g_test_add_func ("/port-records/messages-use-labels", test_messages_use_labels);
  g_test_add_func ("/port-records/failures-use-labels", test_failures_use_labels);
  return g_test_run ();
}
