/* What a search finds, and the source that pasted cells make. */

#include "engine/inspect/source-reading.h"
#include "engine/nodes/registry.h"
#include "engine/pipeline/members.h"
#include "tests/support/listings.h"
#include "ui/graph/edits.h"
#include "ui/graph/offers.h"
#include "ui/graph/pasted-cells.h"

static const PlaitOffer *
find_best (const char *typed)
{
  const PlaitOffer *best = NULL;
  PlaitFound best_found = PLAIT_FOUND_NOT;

  for (const PlaitOffer *offer = plait_offers (); offer->type != NULL; offer++)
    if (plait_offer_rate (offer, typed) > best_found)
      {
        best = offer;
        best_found = plait_offer_rate (offer, typed);
      }

  return best;
}

static void
test_words (void)
{
  static const char *const cases[][2] = {
    { "lookup", "Look Up Values" },
    { "VLOOKUP", "Look Up Values" },
    { "v-look", "Look Up Values" },
    { "append", "Stack Rows" },
    { "cross-tab", "Pivot" },
    { "Cross Tab", "Pivot" },
    { "top", "Keep Top Rows" },
    { "fuzzy", "Match Similar Text" },
    { "date", "Read Text as Dates" },
    { "join", "Merge" },
    { "split", "Split" },
    { "total", "Group" },
    { "fill down", "Window" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    g_assert_cmpstr (find_best (cases[i][0])->title, ==, cases[i][1]);
  g_assert_null (find_best ("teapot"));
}

static void
test_every_title_finds_its_own (void)
{
  for (const PlaitOffer *offer = plait_offers (); offer->type != NULL; offer++)
    {
      g_assert_true (find_best (offer->title) == offer);
      g_assert_cmpint (plait_offer_rate (offer, "") == PLAIT_FOUND_NOT, ==,
                       offer->settings != NULL);
    }
}

static void
test_uses_have_real_settings (void)
{
  g_autoptr (PlaitPipeline) empty = plait_pipeline_new (plait_node_types (), "/job");
  g_autoptr (PlaitChange) change = plait_change_new (empty);

  for (const PlaitOffer *offer = plait_offers (); offer->type != NULL; offer++)
    {
      g_autofree char *id = plait_edit_add_offer (change, offer, GRAPHENE_POINT_INIT (0, 0));
      const PlaitConfig *config = &plait_change_find_node (change, id)->config;
      g_auto (GStrv) names = plait_members_dup_names (plait_span_of_text (offer->settings));

      for (guint i = 0; names[i] != NULL; i++)
        g_assert_true (plait_config_is_set (config, names[i]));
    }
}

static guint
count_wires_from_three (const char *typed)
{
  g_autoptr (PlaitPipeline) pipeline = plait_test_pipeline_new (
      "/job", "{'id':'x','type':'source'},{'id':'y','type':'source'},{'id':'z','type':'source'}");
  g_autoptr (PlaitScene) scene = plait_scene_new (pipeline);
  g_autoptr (PlaitChange) change = plait_change_new (pipeline);
  g_autofree char *id = plait_edit_add_offer (change, find_best (typed),
                                              GRAPHENE_POINT_INIT (0, 0));

  plait_edit_feed (change, scene, scene->cards_by_key, id);
  return plait_change_find_node (change, id)->wires->len;
}

static void
test_a_use_keeps_its_job (void)
{
  g_assert_cmpuint (count_wires_from_three ("append"), ==, 3);
  g_assert_cmpuint (count_wires_from_three ("lookup"), ==, 0);
}

static gboolean
take_record (PlaitSpan record, const PlaitColumns *columns, gpointer data)
{
  plait_append (data, record);
  return TRUE;
}

static void
test_cells (void)
{
  static const char *const cases[][2] = {
    { "id\tname\r\n007\t Ada \r\n", "{\"id\":\"007\",\"name\":\" Ada \"}" },
    { "a\tb\n\"Best\" shop\t5\" pipe\n\"x\"\t'=1\n",
      "{\"a\":\"\\\"Best\\\" shop\",\"b\":\"5\\\" pipe\"}{\"a\":\"\\\"x\\\"\",\"b\":\"'=1\"}" },
    { "a\tb\n1\t\"two\nlines \"\"q\"\"\"\n", "{\"a\":\"1\",\"b\":\"two\\nlines \\\"q\\\"\"}" },
    { "a\tb\n1\t\"\n2\t\"\n", "{\"a\":\"1\",\"b\":\"\\\"\"}{\"a\":\"2\",\"b\":\"\\\"\"}" },
    { "name\nSmith, J; x\nC:\\\"a\n", "{\"name\":\"Smith, J; x\"}{\"name\":\"C:\\\\\\\"a\"}" },
    { "x\tn\na\t1\nb\t2\nTotal\t3",
      "{\"x\":\"a\",\"n\":\"1\"}{\"x\":\"b\",\"n\":\"2\"}{\"x\":\"Total\",\"n\":\"3\"}" },
    { "[id]\tb\n1\t2\n", "{\"[id]\":\"1\",\"b\":\"2\"}" },
  };
  g_autoptr (PlaitPipeline) empty = plait_pipeline_new (plait_node_types (), "/job");

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (PlaitChange) change = plait_change_new (empty);
      g_autofree char *id = plait_edit_add_cells (change, cases[i][0], GRAPHENE_POINT_INIT (0, 0),
                                                  NULL);
      g_autoptr (GString) records = g_string_new (NULL);

      g_assert_true (plait_text_is_cells (cases[i][0]));
      g_assert_cmpint (plait_read_source (&(PlaitReadingContext){ .pipeline = empty },
                                          plait_change_find_node (change, id), take_record,
                                          records),
                       ==, PLAIT_READING_DONE);
      g_assert_cmpstr (records->str, ==, cases[i][1]);
    }
}

static void
test_other_text (void)
{
  g_autoptr (PlaitPipeline) empty = plait_pipeline_new (plait_node_types (), "/job");
  g_autoptr (PlaitChange) change = plait_change_new (empty);
  g_autofree char *huge = g_strnfill (PLAIT_MAX_PASTED_BYTES + 1, '\t');
  g_autoptr (GError) error = NULL;

  g_assert_false (plait_text_is_cells (""));
  g_assert_false (plait_text_is_cells ("one cell\n"));
  g_assert_false (plait_text_is_cells ("{\n\t\"id\": 1,\n"));
  g_assert_null (plait_edit_add_cells (change, huge, GRAPHENE_POINT_INIT (0, 0), &error));
  g_assert_nonnull (strstr (error->message, "Save them as a file"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/offers/words", test_words);
  g_test_add_func ("/offers/titles", test_every_title_finds_its_own);
  g_test_add_func ("/offers/settings", test_uses_have_real_settings);
  g_test_add_func ("/offers/many-inputs", test_a_use_keeps_its_job);
  g_test_add_func ("/pasting/cells", test_cells);
  g_test_add_func ("/pasting/other-text", test_other_text);

  return g_test_run ();
}
