/* Sweeps the messages for a file's spellings, which the editor must never show. */

#include "engine/base/message.h"
#include "engine/base/remedies.h"
#include "engine/nodes/registry.h"
#include "engine/pipeline/check.h"
#include "engine/pipeline/load.h"
#include "engine/pipeline/mentions.h"
#include "tests/support/model.h"

/* A ‘name’, JSON, a name with an underscore that is no function, or the command line. */
#define SPELLING                                                                                   \
  "‘[a-z0-9_.]+’|\\[\\{|\\{\"|\\[\\[?\"|\\b[a-z]+(_[a-z0-9]+)+\\b(?!\\()|plait-cli| --[a-z]"

/* Parts of the messages that may match. Most are the file's side of a message with two wordings,
 * and the other tests here check that the editor gets the other side. */
static const char *const exempt[] = {
  "(on_error: route)",
  "(key_field) setting",
  "open the node or use",
  "(split_failures)",
  ", as [",
  "texts, as {",
  "“plait-cli nodes” lists",

  /* Only the command line gives these. */
  "“plait-cli --help” lists",
  "Add --trust",

  /* These are the editor's own flags, and what it leaves to the command line. */
  "Raise --temp-space",
  "“plait-cli trace” lists",
  "plait-cli shows them all",

  /* These show the names of fields in a result, or a JSON Schema, which the user writes. */
  "customers_orders_inner",
  "as in name_",
  "window_start",
  "field_member",
  "is not a schema",
};

static gboolean
is_exempt (const char *message)
{
  for (guint i = 0; i < G_N_ELEMENTS (exempt); i++)
    if (strstr (message, exempt[i]) != NULL)
      return TRUE;
  return FALSE;
}

static void
check_message (const PlaitNode *node, const char *message)
{
  g_autofree char *shown = plait_label_message (plait_node_types (), node, message);

  if (g_regex_match_simple (SPELLING, shown, 0, 0))
    {
      g_test_message ("The editor shows: %s", shown);
      g_test_fail ();
    }
}

/* The operator form exists only in a file, and so does what can be wrong with it. */
static gboolean
reaches_editor (const char *entry)
{
  return g_regex_match_simple ("^#:.* (engine|ui)/", entry, G_REGEX_MULTILINE, 0) &&
         strstr (entry, "operator-form.c") == NULL;
}

static void
test_catalogue (void)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "..", "po", "plait.pot", NULL);
  g_autoptr (GRegex) breaks = g_regex_new ("\"\n\"", 0, 0, NULL);
  g_autoptr (GRegex) msgid = g_regex_new ("^msgid(?:_plural)? \"(.+)\"$", G_REGEX_MULTILINE, 0,
                                          NULL);
  g_autoptr (PlaitNode) node = plait_node_new (plait_node_types ()[0], "n");
  g_autofree char *text = NULL;
  guint count = 0;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));

  g_autofree char *joined = g_regex_replace_literal (breaks, text, -1, 0, "", 0, NULL);
  g_auto (GStrv) entries = g_strsplit (joined, "\n\n", -1);

  for (guint i = 0; entries[i] != NULL; i++)
    {
      g_autoptr (GMatchInfo) match = NULL;

      if (!reaches_editor (entries[i]))
        continue;

      for (g_regex_match (msgid, entries[i], 0, &match); g_match_info_matches (match);
           g_match_info_next (match, NULL), count++)
        {
          g_autofree char *escaped = g_match_info_fetch (match, 1);
          g_autofree char *message = g_strcompress (escaped);

          /* An underscore in a label marks its mnemonic. */
          if (!is_exempt (message) &&
              (strchr (message, '.') != NULL || strstr (entries[i], " engine/") != NULL))
            check_message (node, message);
        }
    }

  g_assert_cmpuint (count, >, 2000);
}

static void
test_remedies (void)
{
  g_autoptr (PlaitNode) node = plait_node_new (plait_node_types ()[0], "n");

  for (PlaitRemedy remedy = PLAIT_REMEDY_NONE + 1; remedy < PLAIT_N_REMEDIES; remedy++)
    {
      g_autofree char *message = g_strdup ("");

      plait_remedies_add (&(PlaitRemedies){ 0 }, remedy, &message);
      check_message (node, message);
    }
}

/* Returns the problems of @nodes as the editor words them, a line each. */
static char *
check_pipeline (const char *nodes)
{
  g_autofree char *text = g_strconcat ("{'plait':1,'nodes':[", nodes, "]}", NULL);
  g_autofree char *json = plait_model_json (text);
  g_autoptr (PlaitPipeline) pipeline =
      plait_pipeline_load_text (plait_node_types (), plait_span_of_text (json), "/data", NULL);
  g_autoptr (GPtrArray) problems = plait_pipeline_check (pipeline);
  GString *lines = g_string_new (NULL);

  for (guint i = 0; i < problems->len; i++)
    {
      const PlaitProblem *problem = problems->pdata[i];
      const PlaitNode *node = plait_pipeline_find_node (pipeline, problem->node);
      g_autofree char *shown = plait_label_message (plait_node_types (), node, problem->message);

      check_message (node, problem->message);
      if (problem->brief != NULL)
        check_message (node, problem->brief);
      g_string_append_printf (lines, "%s\n", shown);
    }

  return g_string_free (lines, FALSE);
}

/* Each setting of each type is missing, has a value of the wrong kind, or has an empty item. */
static void
test_every_setting (void)
{
  static const char *const values[] = { "null", "{'a':[1]}", "[{}]", "-1", "'?'" };

  for (const PlaitNodeType *const *type = plait_node_types (); *type != NULL; type++)
    for (const PlaitSetting *setting = plait_node_type_get_settings (*type); setting->name != NULL;
         setting++)
      for (guint i = 0; i < G_N_ELEMENTS (values); i++)
        {
          const PlaitCondition *when = &setting->when;
          g_autofree char *choice =
              when->setting != NULL ? g_strdup_printf ("'%s':'%s',", when->setting, when->values[0])
                                    : g_strdup ("");
          g_autofree char *node = g_strdup_printf ("{'id':'n','type':'%s','config':{%s'%s':%s}}",
                                                   (*type)->name, choice, setting->name, values[i]);

          g_free (check_pipeline (node));
        }
}

#define SOURCE "{'id':'source_1','label':'Orders','type':'source','config':{'text':'1'}},"

static void
test_nodes_go_by_their_labels (void)
{
  static const char *const pipelines[][2] = {
    { SOURCE
      "{'id':'sink_2','label':'Paid','type':'sink','inputs':{'in':'source_1'},'config':{'path':'a.csv'}},"
      "{'id':'sink_3','type':'sink','inputs':{'in':'source_1'},'config':{'path':'a.csv'}}",
      "Its output “a.csv” is the same file that “Paid” writes. Give each its own file, or wire both streams into one sink.\n" },
    { SOURCE "{'id':'n','type':'dedupe','inputs':{'in':'source_1.fail'}}",
      "In “In”: “Orders” has no Fail port now. Turn on “Handle errors manually” there, or remove the wire.\n" },
    { SOURCE "{'id':'n','type':'dedupe','inputs':{'in':'source_1.other'}}",
      "In “In”: The wire comes from a port that “Orders” no longer has. Move or remove it.\n" },
    { SOURCE "{'id':'n','type':'dedupe','inputs':{'in':'source_2'}}",
      "In “In”: The wire comes from a node that is gone. Move or remove it.\n" },
    { "{'id':'dedupe_2','label':'Once','type':'dedupe','inputs':{'in':'dedupe_2'}}",
      "It is in a cycle: its own records come back to it from “Once”. Remove one of the cycle’s wires.\n" },
    { "{'id':'n','type':'sorce'}",
      "There is no node type “sorce”. Replace it with a node from the palette.\n" },
    { SOURCE "{'id':'n','type':'transform','inputs':{'in':'source_1'}}",
      "“Steps” has no entries yet. Add one.\n" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (pipelines); i++)
    {
      g_autofree char *lines = check_pipeline (pipelines[i][0]);

      g_assert_cmpstr (lines, ==, pipelines[i][1]);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/editor-wording/catalogue", test_catalogue);
  g_test_add_func ("/editor-wording/remedies", test_remedies);
  g_test_add_func ("/editor-wording/every-setting", test_every_setting);
  g_test_add_func ("/editor-wording/nodes-go-by-their-labels", test_nodes_go_by_their_labels);
  return g_test_run ();
}
