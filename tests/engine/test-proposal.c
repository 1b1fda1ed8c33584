/* What is proposed for a file, and what is not. Settings are written with ' in place of ". */
#include "engine/inspect/proposal.h"
#include "engine/pipeline/members.h"
#include "tests/support/cli.h"
#include "tests/support/listings.h"

/* Every row is a record, however odd. */
#define SOURCE(id, file)                                                                           \
  "{'id':'" id "','type':'source','config':{'path':'" file "','header_row':1,'footer_rows':0}}"

typedef struct
{
  const char *cells; /* Of the column "x", parted by bars. */
  const char *mark;
  const char *kind; /* And any format, after a space. */
} ColumnCase;

static const ColumnCase column_cases[] = {
  { "1|-20||0", NULL, "number" },
  { "12.50|1,200|0.5", ".", "number" },
  { "12,50|1.200|1 234,5|(4,50)|4,50-", ",", "number" },
  { "123456789012345|1", NULL, "number" },
  { "1234567890123456|1", NULL, NULL },
  { "1|2|007", NULL, NULL },
  { "1|-012", NULL, NULL },
  { "1|+47", NULL, NULL },
  { "1|-0", NULL, NULL },
  { "12E3|1", NULL, NULL },
  { "$4.50|€3.10", ".", NULL },
  { "555 123 456|555 654 321", NULL, NULL },
  { "192.168.100.200|192.168.100.201", NULL, NULL },
  { "12,5|n/a", NULL, NULL },
  { "12,5|12.5", NULL, NULL },
  { "1|0|1", NULL, "number" },
  { "yes|No||TRUE", NULL, "boolean" },
  { "yes|1", NULL, NULL },
  { "|", NULL, NULL },
  { "2026-04-03|2026-04-03T10:00:00Z", NULL, "date" },
  { "03/04/2026|13/04/2026", NULL, "date %d/%m/%Y" },
  { "03/04/2026|4/13/2026", NULL, "date %m/%d/%Y" },
  { "12.02.2026|1.2.2026", NULL, "date %d.%m.%Y" },
  { "13/04/2026 09:30|01/02/2026 17:05", NULL, "date %d/%m/%Y %H:%M" },
  { "3 Apr 2026", NULL, "date %d %b %Y" },
  { "13/04/2026|04/13/2026", NULL, NULL },
  { "13/04/26|14/04/26", NULL, NULL },
  { "2026-04-03|2026-02-30", NULL, NULL },
};

/* The proposals for the first @n_open nodes. */
static GPtrArray *
propose (PlaitPipeline *pipeline, guint n_open)
{
  g_autoptr (GPtrArray) open =
      g_ptr_array_new_with_free_func ((GDestroyNotify) plait_proposal_unref);

  for (guint i = 0; i < n_open; i++)
    g_ptr_array_add (open, plait_proposal_new (plait_pipeline_get_node (pipeline, i)->id));
  return plait_propose (&(PlaitReadingContext){ .pipeline = pipeline }, open, NULL);
}

static gboolean
take_any (PlaitSpan record, const PlaitColumns *columns, gpointer data)
{
  return TRUE;
}

static void
assert_no_record_fails (PlaitPipeline *pipeline, const char *settings)
{
  g_autoptr (PlaitNode) node = plait_node_with_settings (plait_pipeline_get_node (pipeline, 0),
                                                         settings);

  g_assert_cmpint (
      plait_read_source (&(PlaitReadingContext){ .pipeline = pipeline }, node, take_any, NULL), ==,
      PLAIT_READING_DONE);
}

static void
assert_settings (const char *settings, const char *wanted)
{
  g_autofree char *spelled = g_strdelimit (g_strdup (settings), "\"", '\'');

  g_assert_cmpstr (spelled, ==, wanted);
}

static void
write_column (const PlaitSandbox *sandbox, const char *name, const char *cells)
{
  g_auto (GStrv) parts = g_strsplit (cells, "|", -1);
  g_autofree char *rows = g_strjoinv ("\nsome;", parts);
  g_autofree char *text = g_strconcat ("note;x\nsome;", rows, "\n", NULL);

  plait_sandbox_write (sandbox, name, text);
}

static void
test_columns (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autoptr (PlaitPipeline) pipeline = plait_test_pipeline_new (sandbox->path,
                                                                SOURCE ("a", "a.csv"));

  for (const ColumnCase *c = column_cases; c < column_cases + G_N_ELEMENTS (column_cases); c++)
    {
      g_test_message ("%s", c->cells);
      write_column (sandbox, "a.csv", c->cells);

      g_autoptr (GPtrArray) proposals = propose (pipeline, 1);
      const PlaitProposal *proposal = proposals->pdata[0];
      PlaitSpan settings = plait_span_of_text (proposal->settings);
      PlaitSpan item = plait_json_element (plait_member_get (settings, "columns"), 0);
      g_autofree char *mark = plait_member_dup_text (settings, "decimal_mark");
      g_autofree char *kind = plait_member_dup_text (item, "kind");
      g_autofree char *format = plait_member_dup_text (item, "format");
      g_autofree char *both = kind != NULL ? g_strjoin (" ", kind, format, NULL) : NULL;

      g_assert_cmpstr (mark, ==, c->mark);
      g_assert_cmpstr (both, ==, c->kind);
      g_assert_null (proposal->question);
      assert_no_record_fails (pipeline, proposal->settings);
    }
}

static void
test_last_cell_counts (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autoptr (PlaitPipeline) pipeline = plait_test_pipeline_new (sandbox->path,
                                                                SOURCE ("a", "a.csv"));
  g_autoptr (GString) text = g_string_new ("zip,count\n");

  for (guint i = 0; i < 100000; i++)
    g_string_append_printf (text, "%u,%u\n", 10000 + i, i);
  plait_sandbox_write (sandbox, "a.csv", g_string_append (text, "01234,5\n")->str);

  g_autoptr (GPtrArray) proposals = propose (pipeline, 1);

  assert_settings (((PlaitProposal *) proposals->pdata[0])->settings,
                   "{'decimal_mark':null,'columns':[{'name':'count','kind':'number'}]}");
}

static void
check_question (const char *cells, const char *first, const char *second)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autoptr (PlaitPipeline) pipeline = plait_test_pipeline_new (sandbox->path,
                                                                SOURCE ("a", "a.csv"));

  write_column (sandbox, "a.csv", cells);

  g_autoptr (GPtrArray) proposals = propose (pipeline, 1);
  const PlaitProposal *proposal = proposals->pdata[0];
  const char *wanted[] = { first, second };

  assert_settings (proposal->settings, "{'decimal_mark':null,'columns':null}");
  plait_assert_holds (proposal->question, "“x”");
  g_assert_cmpuint (proposal->answers->len, ==, G_N_ELEMENTS (wanted));
  for (guint i = 0; i < G_N_ELEMENTS (wanted); i++)
    {
      assert_settings (((PlaitAnswer *) proposal->answers->pdata[i])->settings, wanted[i]);
      assert_no_record_fails (pipeline, ((PlaitAnswer *) proposal->answers->pdata[i])->settings);
    }
}

static void
test_questions (void)
{
  check_question ("03/04/2026|12/01/2026",
                  "{'columns':[{'name':'x','kind':'date','format':'%d/%m/%Y'}]}",
                  "{'columns':[{'name':'x','kind':'date','format':'%m/%d/%Y'}]}");
  check_question ("1.200|35", "{'decimal_mark':','}", "{'decimal_mark':'.'}");
}

static void
check_given (const char *given, const char *wanted)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autofree char *node = g_strdup_printf ("{'id':'a','type':'source','config':{%s}}", given);
  g_autoptr (PlaitPipeline) pipeline = plait_test_pipeline_new (sandbox->path, node);

  plait_sandbox_write (sandbox, "a.csv", "name;price;count\nNut;12,5;NA\nBolt;3,25;1.200\n");

  g_autoptr (GPtrArray) proposals = propose (pipeline, 1);

  assert_settings (((PlaitProposal *) proposals->pdata[0])->settings, wanted);
}

static void
test_given_settings (void)
{
  check_given ("'path':'a.csv','numbers':['price']", "{}");
  check_given ("'path':'a.csv','columns':[{'name':'price','kind':'text'}]", "{}");
  check_given ("'path':'a.csv','decimal_mark':'.','null_values':['NA']",
               "{'columns':[{'name':'count','kind':'number'}]}");
  check_given ("'path':'a.csv','header':false,'header_row':2",
               "{'decimal_mark':',','columns':[{'name':'1','kind':'number'}]}");
  check_given ("'path':'missing.csv'", "{'decimal_mark':null,'columns':null}");
  check_given ("'path':'-','format':'csv'", "{'decimal_mark':null,'columns':null}");
}

/* @wanted has the number of kinds that each of the sources gets. */
static void
check_shared (const char *a, const char *b, const char *c, const char *wanted)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autoptr (PlaitPipeline) pipeline = plait_test_pipeline_new (
      sandbox->path, SOURCE ("a", "a.csv") "," SOURCE ("b", "b.csv") "," SOURCE ("c", "c.json"));

  write_column (sandbox, "a.csv", a);
  write_column (sandbox, "b.csv", b);
  plait_sandbox_write (sandbox, "c.json", c);

  g_autoptr (GPtrArray) proposals = propose (pipeline, 2);
  g_autofree char *counts = g_strdup_printf ("%u %u",
                                             ((PlaitProposal *) proposals->pdata[0])->n_kinds,
                                             ((PlaitProposal *) proposals->pdata[1])->n_kinds);

  g_assert_cmpstr (counts, ==, wanted);
}

static void
test_shared_keys (void)
{
  g_autoptr (GString) many = g_string_new ("0,50");

  check_shared ("13/04/2026|01/02/2026", "13/04/2026", "[]", "1 1");
  check_shared ("13/04/2026|01/02/2026", "13/04/2026|soon", "[]", "0 0");
  check_shared ("13/04/2026|01/02/2026", "01/02/2026", "[]", "0 0");
  check_shared ("1.10|2.5", "1.10|1.1.1", "[]", "0 0");
  check_shared ("1.10|2.5", "7.70|1.1.1", "[]", "1 0");
  check_shared ("yes|no", "1", "{\"rows\":[{\"paid\":\"yes\"}]}", "0 1");
  check_shared ("1,10|2,20", "2,20|3,30", "[\"3,30\"]", "0 0");

  /* These are the same keys under their kinds. */
  check_shared ("7|8", "7|007", "[\"8\"]", "1 0");
  check_shared ("2026-04-03", "2026-04-03|soon", "[]", "1 0");

  for (guint i = 1; i < 120000; i++)
    g_string_append_printf (many, "|%u,50", i);
  check_shared (many->str, "119999,50|none", "[]", "0 0");
}

static void
test_replacing (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autoptr (PlaitPipeline) bare = plait_test_pipeline_new (sandbox->path, SOURCE ("a", "a.csv"));
  g_autoptr (GCancellable) cancelled = g_cancellable_new ();

  write_column (sandbox, "a.csv", "1,5");

  g_autoptr (GPtrArray) first = propose (bare, 1);
  g_autoptr (PlaitPipeline) typed = plait_pipeline_with_proposals (bare, first);

  g_assert_true (plait_proposal_stands (first->pdata[0], typed));
  g_assert_false (plait_proposal_stands (first->pdata[0], bare));
  write_column (sandbox, "a.csv", "word");

  g_autoptr (GPtrArray) second = plait_propose (&(PlaitReadingContext){ .pipeline = typed }, first,
                                                NULL);
  g_autoptr (PlaitPipeline) plain = plait_pipeline_with_proposals (typed, second);

  g_assert_true (plait_span_equal (plait_pipeline_get_node (plain, 0)->config.json,
                                   plait_pipeline_get_node (bare, 0)->config.json));

  g_cancellable_cancel (cancelled);
  g_assert_null (plait_propose (&(PlaitReadingContext){ typed, NULL, cancelled }, first, NULL));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/proposal/columns", test_columns);
  g_test_add_func ("/proposal/last-cell-counts", test_last_cell_counts);
  g_test_add_func ("/proposal/questions", test_questions);
  g_test_add_func ("/proposal/given-settings", test_given_settings);
  g_test_add_func ("/proposal/shared-keys", test_shared_keys);
  g_test_add_func ("/proposal/replacing", test_replacing);

  return g_test_run ();
}
