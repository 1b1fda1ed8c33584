/* Traces every record of seeded random graphs. Each source record holds a tag, and the nodes are
 * set up to keep every tag that they are given, so the tags in a record say what made it. */

#include "engine/preview/preview.h"
#include "engine/trace/trace-entry.h"
#include "engine/trace/trace.h"
#include "tests/support/in-process.h"

#define ROUNDS 3
#define N_SOURCES 3
#define N_STEPS 5
#define MAX_RECORDS 60
#define TRACES_PER_PORT 4

/* A node. "@" stands for any wires, "$" for wires from sources, where a node keeps only part of a
 * record, and "%" for a name of its own. It has apostrophes for quotation marks. */
#define ONE(type, config) "'type':'" type "','inputs':{'in':@},'config':{" config
#define MERGE(a, b, config) "'type':'merge','inputs':{'a':" a ",'b':" b "},'config':{" config
#define MANY(config) "'type':'merge','inputs':{'a':@,'b':@,'c':@},'config':{" config
#define JOIN(method, config) MERGE ("@", "@", "'method':'" method "_join','keys_a':'k'" config)
#define JOIN_ROWS(a, b, config) MERGE (a, b, "'keys_a':'k'," config)

static const char *const patterns[] = {
  JOIN ("inner", ""),
  JOIN ("inner", ",'unmatched':'none','partners':'first'"),
  JOIN ("inner", ",'split_failures':true,'where':'a.k < 3','partners':'last'"),
  JOIN ("left", ",'insertion_key':'%','partners':'collect'"),
  JOIN ("right", ",'partners':'once'"),
  JOIN ("outer", ",'insertion_key':'%'"),
  JOIN ("outer", ",'output_field':'%'"),
  JOIN ("position", ""),
  JOIN ("cross", ""),
  JOIN_ROWS ("$", "@", "'rows_a':'rows'"),
  JOIN_ROWS ("@", "$", "'rows_b':'rows','unmatched':'a'"),
  JOIN_ROWS ("$", "$", "'rows_a':'rows','rows_b':'rows','method':'outer_join'"),
  JOIN_ROWS ("$", "$", "'rows_a':'rows','rows_b':'rows','partners':'collect','insertion_key':'%'"),
  MERGE ("@", "@", "'method':'union'"),
  MERGE ("$", "@", "'method':'union','rows_a':'rows'"),
  MERGE ("@", "$", "'method':'union','rows_b':'rows','insertion_key':'%'"),
  MERGE ("@", "$", "'method':'insert_at','field':'maybe','insertion_key':'%'"),
  "'type':'merge','inputs':{'a':$},'config':{'method':'combine','field':'maybe'",
  "'type':'merge','inputs':{'a':$},'config':{'method':'combine','rows_a':'rows','field':'tag'",
  MANY ("'method':'rows','id_field':''"),
  MANY ("'method':'columns','id_field':'k','column_option':'inner_join'"),
  MANY ("'method':'columns','id_field':'k','column_option':'full_outer'"),
  MANY ("'method':'interleave'"),
  MANY ("'method':'priority','order_by':'k'"),
  "'bypass':true," JOIN ("inner", ""),
  "'type':'compare','inputs':{'a':$,'b':$},'config':{'keys_a':'k'",
  ONE ("filter", "'where':'w > 1'"),
  ONE ("route",
       "'mode':'all','routes':[{'name':'x','where':'k > 0'},{'name':'y','where':'w > 1'}]"),
  ONE ("limit", "'count':3,'skip':1"),
  ONE ("limit", "'count':1,'by':'k'"),
  ONE ("validate", "'rules':[{'where':'w > 1'}]"),
  ONE ("branch", "'handlers':[{'kind':'log','value':'k'}]"),
  ONE ("split", "'field':'list','keep_parent':true"),
  "'type':'split','inputs':{'in':$},'config':{'field':'rows'",
  ONE ("batch", "'size':3"),
  ONE ("transform", "'steps':[{'op':'set','field':'%','value':'w + 1'}]"),
  ONE ("dedupe", "'by':'k'"),
  ONE ("dedupe", "'by':'k','keep':'last'"),
  ONE ("sort", "'by':[{'field':'k','descending':true}]"),
  ONE ("group",
       "'by':'k','aggregates':[{'name':'all','op':'collect'},"
       "{'name':'w','op':'sum','value':'w'}]"),
  ONE ("pivot", "'by':'k','names_from':'w','op':'collect'"),
  "'type':'unpivot','inputs':{'in':$},'config':{'fields':'w, list, maybe'",
  ONE ("window", "'calculations':[{'name':'%','op':'sum','value':'w'}]"),
  ONE (
      "window",
      "'by':'k','order_by':[{'field':'w'}],'calculations':[{'name':'%','op':'next','value':'w + 1'}]"),
  ONE ("tap", "'path':'%.jsonl'"),
  ONE ("sink", "'path':'%.jsonl'"),
};

typedef struct
{
  GRand *random;
  GString *nodes; /* Each is followed by a comma. */
  guint capacity;
  GPtrArray *ports; /* "NODE.PORT" for each output. The sources' come first. */
  PlaitPreview *preview;
  PlaitRunOptions options;
} Graph;

static guint
pick (Graph *graph, guint count)
{
  return (guint) g_rand_int_range (graph->random, 0, (gint32) count);
}

static void
append_record (Graph *graph, GString *lines, const char *tag)
{
  g_string_append_printf (lines, "{\"tag\":\"%s\",\"w\":%s,\"list\":%s", tag,
                          (const char *[]){ "1", "2", "3", "\"x\"" }[pick (graph, 4)],
                          (const char *[]){ "[]", "[1]", "[1,2]", "0" }[pick (graph, 4)]);
  if (pick (graph, 6) > 0)
    g_string_append_printf (lines, ",\"k\":%u", pick (graph, 5));
  if (pick (graph, 3) > 0)
    g_string_append_printf (lines, ",\"maybe\":\"%s\"", tag);

  g_string_append (lines, ",\"rows\":[");
  for (guint i = pick (graph, 3); i > 0; i--)
    g_string_append_printf (lines, "{\"k\":%u,\"tag\":\"%s\"}%s", pick (graph, 5), tag,
                            i > 1 ? "," : "");
  g_string_append (lines, "]}\n");
}

/* A tag is "<NODE RECORD LINE>". */
static void
add_source (Graph *graph, guint number)
{
  g_autofree char *id = g_strdup_printf ("s%u", number);
  g_autoptr (GString) lines = g_string_new (NULL);
  guint count = 3 + pick (graph, 5);

  for (guint record = 1, line = 1; record <= count; line++)
    {
      g_autofree char *tag = g_strdup_printf ("<%s %u %u>", id, record, line);

      if (pick (graph, 5) == 0)
        {
          g_string_append_c (lines, '\n');
          continue;
        }

      append_record (graph, lines, tag);
      record++;
    }

  plait_test_append_source (graph->nodes, id, lines->str);
  g_ptr_array_add (graph->ports, g_strconcat (id, ".success", NULL));
}

static void
append_wires (Graph *graph, GString *node, guint n_ports)
{
  guint first = pick (graph, n_ports);
  guint second = pick (graph, 3) == 0 ? pick (graph, n_ports) : first;

  g_string_append_printf (node, "[\"%s\"", (char *) graph->ports->pdata[first]);
  if (second != first)
    g_string_append_printf (node, ",\"%s\"", (char *) graph->ports->pdata[second]);
  g_string_append_c (node, ']');
}

static void
append_node (Graph *graph, GString *node, const char *pattern, const char *id)
{
  g_string_append_printf (node, "{\"id\":\"%s\",", id);
  for (const char *at = pattern; *at != '\0'; at++)
    if (*at == '@' || *at == '$')
      append_wires (graph, node, *at == '@' ? graph->ports->len : N_SOURCES);
    else if (*at == '%')
      g_string_append (node, id);
    else
      g_string_append_c (node, *at == '\'' ? '"' : *at);

  if (pick (graph, 4) == 0)
    g_string_append (node, ",\"required_fields\":[\"maybe\"]");
  if (pick (graph, 4) == 0)
    g_string_append (node, ",\"explain_failures\":true");
  g_string_append_printf (node, ",\"on_error\":\"%s\"}}", pick (graph, 4) > 0 ? "route" : "log");
}

static gboolean
is_sound (PlaitResult *result, const PlaitNode *node)
{
  if (plait_result_get_state (result) != PLAIT_RESULT_READY)
    return FALSE;

  for (guint port = 0; port < node->ports.outputs->len; port++)
    if (plait_result_get_report (result)->records_out[port] > MAX_RECORDS)
      return FALSE;
  return TRUE;
}

/* Leaves the graph as it was if the node fails on its inputs, or makes too much of them. */
static gboolean
try_node (Graph *graph, const char *pattern, guint number)
{
  g_autofree char *id = g_strdup_printf ("n%u", number);
  g_autoptr (GString) nodes = g_string_new (graph->nodes->str);

  append_node (graph, nodes, pattern, id);

  g_autoptr (PlaitPipeline) pipeline = plait_test_load (nodes->str, graph->capacity, "/nowhere");
  g_autoptr (PlaitBudget) budget = plait_budget_new (0, 0);
  g_autoptr (PlaitPreview) preview = plait_preview_new (pipeline, NULL, graph->preview, budget);
  const PlaitNode *node = plait_pipeline_find_node (pipeline, id);

  plait_preview_compute (preview, NULL);
  if (!is_sound (plait_preview_get_result (preview, id), node))
    return FALSE;

  for (guint i = 0; i < node->ports.outputs->len; i++)
    g_ptr_array_add (
        graph->ports,
        g_strjoin (".", id, ((PlaitPort *) node->ports.outputs->pdata[i])->name, NULL));
  g_string_printf (graph->nodes, "%s,", nodes->str);
  g_clear_pointer (&graph->preview, plait_preview_unref);
  graph->preview = g_steal_pointer (&preview);
  return TRUE;
}

/* The records of a port, as the preview has them. */
static GPtrArray *
list_records (const Graph *graph, const char *id, const char *port)
{
  PlaitSpool *spool = plait_result_get_records (plait_preview_get_result (graph->preview, id),
                                                port);
  GPtrArray *records = g_ptr_array_new_with_free_func (g_free);

  for (guint64 i = 0; i < plait_spool_get_n_records (spool); i++)
    {
      g_autoptr (PlaitBatch) batch = plait_spool_read (spool, i, NULL);

      g_ptr_array_add (records, plait_span_dup (plait_batch_get (batch, 0)));
    }

  return records;
}

static GHashTable *
set_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

static char *
set_to_text (GHashTable *set)
{
  g_autoptr (GList) items = g_list_sort (g_hash_table_get_keys (set), (GCompareFunc) g_strcmp0);
  GString *text = g_string_new (NULL);

  for (const GList *item = items; item != NULL; item = item->next)
    g_string_append_printf (text, "%s; ", (char *) item->data);
  return g_string_free (text, FALSE);
}

static void
assert_same_sets (const Graph *graph, GHashTable *found, GHashTable *expected)
{
  g_autofree char *found_text = set_to_text (found);
  g_autofree char *expected_text = set_to_text (expected);

  if (!g_str_equal (found_text, expected_text))
    g_test_message ("%s", graph->nodes->str);
  g_assert_cmpstr (found_text, ==, expected_text);
}

static GHashTable *
find_tags (const char *record)
{
  GHashTable *tags = set_new ();

  for (const char *at = record; (at = strstr (at, "<s")) != NULL; at++)
    g_hash_table_add (tags, g_strndup (at, strcspn (at, ">") + 1));
  return tags;
}

static PlaitTrace *
trace_record (const Graph *graph, PlaitTraceRequest request)
{
  g_autoptr (GError) error = NULL;
  PlaitTrace *trace = plait_trace_new (plait_preview_get_pipeline (graph->preview), &request,
                                       &graph->options, NULL, &error);

  g_assert_no_error (error);
  return trace;
}

static void
check_backwards (const Graph *graph, PlaitTraceRequest request, const char *record)
{
  g_autoptr (PlaitTrace) trace = trace_record (graph, request);
  g_autoptr (GHashTable) expected = find_tags (record);
  g_autoptr (GHashTable) found = set_new ();

  g_assert_cmpstr (trace->value, ==, record);
  for (guint64 i = 0; i < plait_spool_get_n_records (trace->sources); i++)
    {
      g_autoptr (PlaitTraceEntry) entry = plait_trace_entry_read (trace->sources, i, NULL);
      char *tag = g_strdup_printf ("<%s %u %u>", entry->node, (guint) entry->record,
                                   (guint) entry->line);

      g_assert_nonnull (strstr (entry->value, tag));
      g_assert_true (g_hash_table_add (found, tag));
    }

  assert_same_sets (graph, found, expected);
}

static void
check_port_backwards (Graph *graph, const PlaitWire *port)
{
  g_autoptr (GPtrArray) records = list_records (graph, port->from_node, port->from_port);

  for (guint i = 0; i < MIN (records->len, TRACES_PER_PORT); i++)
    {
      guint index = records->len > TRACES_PER_PORT ? pick (graph, records->len) : i;
      PlaitTraceRequest request = { .node = port->from_node,
                                    .port = port->from_port,
                                    .record = index + 1 };

      check_backwards (graph, request, records->pdata[index]);
    }
}

/* Adds each wire that @port has, and returns whether there is any. */
static gboolean
expect_wires (const Graph *graph, const PlaitWire *port, GHashTable *expected)
{
  const PlaitPipeline *pipeline = plait_preview_get_pipeline (graph->preview);
  gboolean is_wired = FALSE;

  for (guint n = 0; n < plait_pipeline_get_n_nodes (pipeline); n++)
    {
      const PlaitNode *node = plait_pipeline_get_node (pipeline, n);

      for (guint i = 0; i < node->wires->len; i++)
        {
          const PlaitWire *wire = node->wires->pdata[i];

          if (!g_str_equal (wire->from_node, port->from_node) ||
              !g_str_equal (wire->from_port, port->from_port))
            continue;

          g_hash_table_add (expected, g_strdup_printf ("%s.%s to %s.%s", wire->from_node,
                                                       wire->from_port, node->id, wire->input));
          is_wired = TRUE;
        }
    }

  return is_wired;
}

/* A forward trace has each wire that carries @tag, and each record with it that fails or ends. */
static void
expect_of_port (const Graph *graph, const PlaitWire *port, const char *tag, GHashTable *expected)
{
  g_autoptr (GPtrArray) records = list_records (graph, port->from_node, port->from_port);
  const PlaitNode *node = plait_pipeline_find_node (plait_preview_get_pipeline (graph->preview),
                                                    port->from_node);

  for (guint i = 0; i < records->len; i++)
    {
      if (strstr (records->pdata[i], tag) == NULL)
        continue;

      gboolean goes_on = expect_wires (graph, port, expected) ||
                         g_str_equal (node->type_name, "tap");

      if (!goes_on || g_str_has_prefix (port->from_port, "fail"))
        g_hash_table_add (expected, g_strdup_printf ("%s.%s %u", node->id, port->from_port, i + 1));
    }
}

/* Wherever the trail comes to a node and goes no further, it must say why. */
static void
assert_no_loose_end (const PlaitTrace *trace, GHashTable *with_fates)
{
  for (guint n = 0; n < trace->nodes->len; n++)
    {
      const PlaitNode *node = trace->nodes->pdata[n];
      gboolean is_accounted_for = g_hash_table_contains (with_fates, node->id);

      for (guint i = 0; i < trace->wires->len; i++)
        is_accounted_for |=
            g_str_equal (g_array_index (trace->wires, PlaitTraceWire, i).wire->from_node, node->id);
      g_assert_true (is_accounted_for);
    }
}

static void
check_forwards (const Graph *graph, PlaitTraceRequest request, const char *record)
{
  const char *start = strstr (record, "<s");
  g_autofree char *tag = g_strndup (start, strcspn (start, ">") + 1);
  g_autoptr (PlaitTrace) trace = trace_record (graph, request);
  g_autoptr (GHashTable) expected = set_new ();
  g_autoptr (GHashTable) found = set_new ();
  g_autoptr (GHashTable) with_fates = set_new ();

  for (guint i = 0; i < graph->ports->len; i++)
    {
      g_autoptr (PlaitWire) port = plait_wire_parse (NULL, graph->ports->pdata[i]);

      expect_of_port (graph, port, tag, expected);
    }

  for (guint i = 0; i < trace->wires->len; i++)
    {
      const PlaitTraceWire *crossed = &g_array_index (trace->wires, PlaitTraceWire, i);

      g_hash_table_add (found, g_strdup_printf ("%s.%s to %s.%s", crossed->wire->from_node,
                                                crossed->wire->from_port, crossed->to->id,
                                                crossed->wire->input));
    }

  for (guint64 i = 0; i < plait_spool_get_n_records (trace->fates); i++)
    {
      g_autoptr (PlaitTraceEntry) entry = plait_trace_entry_read (trace->fates, i, NULL);

      if (entry->fate == PLAIT_FATE_FAILED || entry->fate == PLAIT_FATE_DROPPED)
        g_assert_cmpstr (entry->message, >, "");
      if (entry->port != NULL)
        g_hash_table_add (
            found, g_strdup_printf ("%s.%s %u", entry->node, entry->port, (guint) entry->record));
      g_assert_cmpint (entry->fate, !=, PLAIT_FATE_UNKNOWN);
      g_hash_table_add (with_fates, g_strdup (entry->node));
    }

  assert_same_sets (graph, found, expected);
  assert_no_loose_end (trace, with_fates);
}

static void
check_graph (Graph *graph)
{
  for (guint i = 0; i < graph->ports->len; i++)
    {
      g_autoptr (PlaitWire) port = plait_wire_parse (NULL, graph->ports->pdata[i]);
      g_autoptr (GPtrArray) records = list_records (graph, port->from_node, port->from_port);
      PlaitTraceRequest request = { .node = port->from_node,
                                    .port = port->from_port,
                                    .forwards = TRUE };

      check_port_backwards (graph, port);
      for (request.record = 1; i < N_SOURCES && request.record <= records->len; request.record++)
        check_forwards (graph, request, records->pdata[request.record - 1]);
    }
}

/* Each graph has the node @pattern somewhere among random others. */
static void
test_graphs (gconstpointer pattern)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (g_str_hash (pattern));

  for (guint round = 0; round < ROUNDS; round++)
    {
      g_autoptr (GString) nodes = g_string_new (NULL);
      g_autoptr (GPtrArray) ports = g_ptr_array_new_with_free_func (g_free);
      g_autoptr (PlaitBudget) budget = plait_budget_new (round == 0 ? 1 : 0, 0);
      Graph graph = {
        .random = random,
        .nodes = nodes,
        .capacity = round == 1 ? 2 : PLAIT_DEFAULT_CAPACITY,
        .ports = ports,
        .options = { .jobs = 1, .batch_size = round == 0 ? 3 : 0, .budget = budget },
      };
      guint place = pick (&graph, N_STEPS);

      for (guint i = 0; i < N_SOURCES; i++)
        add_source (&graph, i);
      for (guint step = 0; step < N_STEPS;)
        step += try_node (
            &graph, step == place ? pattern : patterns[pick (&graph, G_N_ELEMENTS (patterns))],
            step);

      check_graph (&graph);
      plait_preview_unref (graph.preview);
    }
}

/* Enough records, in a scattered order, for the links to fill several pages on disk. */
static void
test_long_input (void)
{
  const guint n_records = 20000;
  const guint n_keys = 997;
  g_autoptr (GString) lines = g_string_new (NULL);
  g_autoptr (GString) nodes = g_string_new (NULL);

  for (guint i = 1; i <= n_records; i++)
    g_string_append_printf (lines, "{\"k\":%u,\"tag\":\"<s %u %u>\"}\n", i % n_keys, i, i);
  plait_test_append_source (nodes, "s", lines->str);
  g_string_append (
      nodes, "{\"id\":\"sort\",\"type\":\"sort\",\"inputs\":{\"in\":\"s\"},"
             "\"config\":{\"by\":[{\"field\":\"k\"}]}},"
             "{\"id\":\"group\",\"type\":\"group\",\"inputs\":{\"in\":\"sort\"},"
             "\"config\":{\"by\":\"k\",\"aggregates\":[{\"name\":\"all\",\"op\":\"collect\"}]}}");

  g_autoptr (PlaitPipeline) pipeline = plait_test_load (nodes->str, PLAIT_DEFAULT_CAPACITY, "/");
  g_autoptr (PlaitBudget) budget = plait_budget_new (1, 0);
  g_autoptr (PlaitPreview) preview = plait_preview_new (pipeline, NULL, NULL, budget);
  g_autoptr (GPtrArray) ports = g_ptr_array_new ();
  Graph graph = {
    .nodes = nodes, .ports = ports, .preview = preview, .options = { .budget = budget }
  };

  plait_preview_compute (preview, NULL);
  g_ptr_array_add (ports, "s");
  g_ptr_array_add (ports, "sort");
  g_ptr_array_add (ports, "group");

  g_autoptr (GPtrArray) records = list_records (&graph, "s", "success");
  g_autoptr (GPtrArray) groups = list_records (&graph, "group", "success");

  check_backwards (&graph,
                   (PlaitTraceRequest){ .node = "group", .port = "success", .record = n_keys },
                   groups->pdata[n_keys - 1]);
  check_forwards (
      &graph,
      (PlaitTraceRequest){ .node = "s", .port = "success", .record = n_records, .forwards = TRUE },
      records->pdata[n_records - 1]);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (patterns); i++)
    {
      g_autofree char *path = g_strdup_printf ("/trace/graphs/%u", i);

      g_test_add_data_func (path, patterns[i], test_graphs);
    }

  g_test_add_func ("/trace/long-input", test_long_input);
  return g_test_run ();
}
