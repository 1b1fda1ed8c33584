/* The answers that a problem gets, and what comes of taking them; first causes; what a run leaves.
 */

#include "engine/inspect/answer-finder.h"
#include "engine/inspect/first-cause.h"
#include "engine/inspect/port-records.h"
#include "engine/nodes/registry.h"
#include "engine/pipeline/load.h"
#include "engine/record/record-text.h"
#include "tests/support/in-process.h"
#include "tests/support/model.h"
#include "tests/support/sandbox.h"

#define FILE_SOURCE(name, more) "{'id':'n','type':'source','config':{'path':'" name "'" more "}}"
#define TABLE(id, text, more)                                                                      \
  "{'id':'" id "','type':'source','config':{'format':'csv','text':'" text "'" more "}}"
#define DOCUMENT(id, name) "{'id':'" id "','type':'source','config':{'path':'" name "'}}"
#define NODE(type, config) ",{'id':'n','type':'" type "','inputs':{'in':'s'},'config':{" config "}}"
#define JOIN(config) ",{'id':'n','type':'merge','inputs':{'a':'s','b':'t'},'config':{" config "}}"
#define COLUMN(kind) ",'columns':[{'name':'x','kind':'" kind "'}]"

/* The node "n" has the problem. JSON has ' for ". */
typedef struct
{
  const char *name;
  const char *nodes;
  const char *answers; /* Each as "label: sample", joined by " | ". */
  const char *records; /* Of "n", once the first answer is taken. */
} Case;

static const Case cases[] = {
  { "told-apart", FILE_SOURCE ("later.csv", ""),
    "Western European: Crème | Western European (ISO): Crème | Central European: Crčme",
    "{'name':'Müller'}\n{'name':'Crème'}" },
  { "western", FILE_SOURCE ("western.csv", ""),
    "Western European: 1,Müller,Besançon | Western European (ISO): 1,Müller,Besançon | "
    "Central European: 1,Müller,Besançon | Western European (Mac): 1,M¸ller,BesanÁon",
    "{'id':'1','name':'Müller','city':'Besançon'}" },
  { "cyrillic", FILE_SOURCE ("cyrillic.csv", ""), "Cyrillic: 1,Иванов",
    "{'id':'1','name':'Иванов'}" },
  { "japanese", FILE_SOURCE ("japanese.csv", ""), "Japanese (Shift JIS): 1,やまだ太郎",
    "{'id':'1','name':'やまだ太郎'}" },
  { "encoding-of-json", FILE_SOURCE ("western.json", ""), "Western European: {'name':'Müller'}]",
    "{'name':'Müller'}" },
  { "marked", FILE_SOURCE ("marked.csv", ""), "UTF-16: id", "{'id':'1'}" },
  { "unmarked", FILE_SOURCE ("unmarked.csv", ""), "UTF-16BE: id", "{'id':'1'}" },
  { "mark-in-source", TABLE ("n", "x;y\\n1.200;a", COLUMN ("number")),
    "Decimal Point: 1.200 → 1.2 | Decimal Comma: 1.200 → 1200 | Set Failed Records Aside",
    "{'x':1.200,'y':'a'}" },
  { "other-mark",
    TABLE ("n", "x;y\\n1,5;a", COLUMN ("number") ",'decimal_mark':'.','on_error':'log'"),
    "Decimal Comma: 1,5 → 1.5", "{'x':1.5,'y':'a'}" },
  { "mark-upstream", TABLE ("s", "x;y\\n1.200;a", "") NODE ("filter", "'where':'x < 5'"),
    "Decimal Point: 1.200 → 1.2 | Decimal Comma: 1.200 → 1200 | Set Failed Records Aside",
    "{'x':'1.200','y':'a'}" },
  { "mark-of-either-source",
    TABLE ("s", "x;y\\n1.200;a", "") "," TABLE (
        "t",
        "x;y\\n1;a",
        "") ",{'id':'n','type':'filter','inputs':{'in':['s','t']},'config':{'where':'x < 5'}}",
    "Set Failed Records Aside", "{'x':'1','y':'a'}" },
  { "date-in-source", TABLE ("n", "x,y\\n03/04/2026 09:30,a", COLUMN ("date") ",'header':true"),
    "Day First: 03/04/2026 09:30 → 3 April 2026 | Month First: 03/04/2026 09:30 → 4 March 2026 | Set Failed Records Aside",
    "{'x':'2026-04-03T09:30:00','y':'a'}" },
  { "date-upstream",
    TABLE ("s", "x,y\\n03-04-2026,2026-04-01", "") NODE ("filter", "'where':'x > y'"),
    "Day First: 03-04-2026 → 3 April 2026 | Month First: 03-04-2026 → 4 March 2026 | Set Failed Records Aside",
    "{'x':'2026-04-03','y':'2026-04-01'}" },
  { "date-in-function", TABLE ("s", "x\\n3/4/2026", "") NODE ("filter", "'where':'month(x) = 4'"),
    "Day First: 3/4/2026 → 3 April 2026 | Month First: 3/4/2026 → 4 March 2026 | "
    "Set Failed Records Aside",
    "{'x':'2026-04-03'}" },
  { "no-value", TABLE ("n", "x,y\\nn/a,-", COLUMN ("number") ",'null_values':['-']"),
    "Read “n/a” as No Value: In every column of its source | Set Failed Records Aside",
    "{'x':null,'y':null}" },
  { "value-with-digits", TABLE ("n", "x,y\\n12 kg,a\\n3,b", COLUMN ("number")),
    "Set Failed Records Aside", "{'x':3,'y':'b'}" },
  { "key-of-both",
    TABLE ("s", "id\\n1", "") "," TABLE ("t", "id,y\\n1,b", "") JOIN ("'keys_a':['idd']"),
    "Use “id”", "{'id':'1','y':'b'}" },
  { "key-of-a", TABLE ("s", "No.\\n1", "") "," TABLE ("t", "id\\n1", "") JOIN ("'keys_a':['id']"),
    "Use “`No.`”", "{'No.':'1','id':'1'}" },
  { "field-of-a-step",
    TABLE ("s", "name,city\\na,b", "")
        NODE ("transform", "'steps':[{'op':'remove','fields':['nmae']}]"),
    "Use “name”", "{'city':'b'}" },
  { "field-of-an-expression",
    TABLE ("s", "unit-price,y\\n1,a\\n5,b", "")
        NODE ("filter", "'where':'unitprice > 2 and unitprice < 9'"),
    "Use “unit-price”", "{'unit-price':'5','y':'b'}" },
  { "array", DOCUMENT ("s", "staff.json") NODE ("dedupe", "'by':['id']"), "Read “staff” as Rows",
    "{'id':1}" },
  { "key-through-array",
    DOCUMENT ("s", "staff.json") "," TABLE ("t", "id,y\\n1,b", "")
        JOIN ("'keys_a':['staff.id'],'keys_b':['id']"),
    "Read “staff” as Rows", "{'id':1,'y':'b'}" },
  { "records", FILE_SOURCE ("staff.json", ",'records':'stuff'"), "Read “staff”", "{'id':1}" },
  { "title", TABLE ("n", "Report\\n\\nx,y\\n1,a\\n2,b", ""), "Start at Line 3",
    "{'x':'1','y':'a'}\n{'x':'2','y':'b'}" },
  { "shorter-title", TABLE ("n", "Report\\nx,y\\n1,a\\n2,b\\n3,c", ",'header_row':3"),
    "Find the Header | It Is the Header",
    "{'x':'1','y':'a'}\n{'x':'2','y':'b'}\n{'x':'3','y':'c'}" },
  { "total", TABLE ("n", "x,y\\na,1\\nb,2\\nTotal,3", ""), "Keep the Last Rows",
    "{'x':'a','y':'1'}\n{'x':'b','y':'2'}\n{'x':'Total','y':'3'}" },
  { "wrong-encoding", FILE_SOURCE ("polish.csv", ",'encoding':'windows-1252'"), "Go Back to UTF-8",
    "{'id':'1','city':'Łódź'}" },
  { "format", FILE_SOURCE ("staff.csv", ""), "Read as JSON", "{'id':1}" },
  { "members", DOCUMENT ("s", "by-id.json") NODE ("dedupe", "'by':['id']"),
    "Read Its Members as Rows", "{'member':'k1','id':1}\n{'member':'k2','id':2}" },
  { "repeated-id",
    TABLE ("s", "id,x\\n1,a", "") "," TABLE (
        "t",
        "id,x\\n1,b",
        "") ",{'id':'n','type':'merge','inputs':{'a':'s','b':'t'},'config':{'method':'rows','id_field':'id'}}",
    "Keep Them All", "{'id':'1','x':'a'}\n{'id':'1','x':'b'}" },
};

static PlaitSandbox *sandbox;

static void
write_files (void)
{
  plait_sandbox_write (sandbox, "later.csv", "name\nM\xFCller\nCr\xE8me\n");
  plait_sandbox_write (sandbox, "western.csv", "id,name,city\n1,M\xFCller,Besan\xE7on\n");
  plait_sandbox_write (sandbox, "cyrillic.csv", "id,name\n1,\xC8\xE2\xE0\xED\xEE\xE2\n");
  plait_sandbox_write (sandbox, "japanese.csv",
                       "id,name\n1,\x82\xE2\x82\xDC\x82\xBE\x91\xBE\x98\x59\n");
  plait_sandbox_write (sandbox, "western.json", "[\n{\"name\":\"M\xFCller\"}]");
  plait_sandbox_write_bytes (sandbox, "marked.csv", PLAIT_SPAN ("\xFF\xFEi\0d\0\n\0\x31\0"));
  plait_sandbox_write_bytes (sandbox, "unmarked.csv", PLAIT_SPAN ("\0i\0d\0\n\0\x31"));
  plait_sandbox_write (sandbox, "polish.csv", "id,city\n1,Łódź\n");
  plait_sandbox_write (sandbox, "staff.csv", "[{\"id\":1}]");
  plait_sandbox_write (sandbox, "by-id.json", "{\"k1\":{\"id\":1},\"k2\":{\"id\":2}}");
  plait_sandbox_write (sandbox, "staff.json", "{\"staff\":[{\"id\":1}]}");
}

static PlaitPipeline *
load (const char *nodes)
{
  g_autofree char *text = g_strconcat ("{'plait':1,'nodes':[", nodes, "]}", NULL);
  g_autofree char *json = plait_model_json (text);

  return plait_pipeline_load_text (plait_node_types (), plait_span_of_text (json), sandbox->path,
                                   NULL);
}

static PlaitPreview *
compute (PlaitPipeline *pipeline)
{
  g_autoptr (PlaitBudget) budget = plait_budget_new (64 << 20, 64 << 20);
  PlaitPreview *preview = plait_preview_new (pipeline, NULL, NULL, budget);

  plait_preview_compute (preview, NULL);
  return preview;
}

static const PlaitProblem *
get_problem (PlaitPreview *preview)
{
  const PlaitNodeReport *report = plait_result_get_report (plait_preview_get_result (preview, "n"));

  g_assert_nonnull (report);
  g_assert_true (report->error != NULL || report->warnings->len > 0);
  return report->error != NULL ? report->error : report->warnings->pdata[0];
}

/* Of many encodings, only the first few are expected. */
static void
assert_answers (const GPtrArray *answers, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);

  g_assert_nonnull (answers);
  for (guint i = 0; i < answers->len; i++)
    {
      const PlaitAnswer *answer = answers->pdata[i];
      g_autofree char *line = g_strjoin (": ", answer->label, answer->sample, NULL);

      if (text->len >= strlen (expected) && strstr (answer->settings, "encoding") != NULL)
        break;
      g_string_append (g_string_append (text, i > 0 ? " | " : ""), g_strdelimit (line, "\"", '\''));
    }

  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_case (gconstpointer data)
{
  const Case *test = data;
  g_autoptr (PlaitPipeline) pipeline = load (test->nodes);
  g_autoptr (PlaitPreview) preview = compute (pipeline);
  g_autoptr (GPtrArray) answers = plait_problem_find_answers (get_problem (preview), preview);

  assert_answers (answers, test->answers);

  g_autofree char *changes = plait_answer_dup_changes (answers->pdata[0], "n");
  g_autoptr (PlaitPipeline) answered = plait_pipeline_with_settings (pipeline, changes);
  g_autofree char *records = plait_test_watch (answered, (PlaitRunOptions){ 0 }, "n", "success",
                                               NULL);
  g_autoptr (PlaitPreview) later = compute (answered);
  g_autoptr (GPtrArray) left = plait_problem_find_answers (get_problem (preview), later);

  g_assert_cmpstr (g_strdelimit (g_strchomp (records), "\"", '\''), ==, test->records);

  /* The Run Log keeps the problem, but does not offer again what has been done. */
  g_assert_cmpuint (left != NULL ? left->len : 0, <, answers->len);
}

static void
test_first_cause (void)
{
  g_autoptr (PlaitPipeline) pipeline = load (
      TABLE ("s", "id\\n1", "") ",{'id':'t','type':'source','config':{'path':'western.csv'}}" JOIN (
          "") ",{'id':'last','type':'limit','inputs':{'in':'n'},'config':{'count':1}}");
  g_autoptr (PlaitPreview) preview = compute (pipeline);
  g_autoptr (GPtrArray) ports = plait_port_records_list (preview, "last");
  const PlaitPortRecords *records = ports->pdata[1];

  g_assert_true (plait_preview_has_only_consequences (preview, "n"));
  g_assert_cmpstr (records->cause, ==, "t");
  g_assert_true (g_str_has_prefix (records->message, "“western.csv”, line 2: These bytes"));
  assert_answers (records->answers, "Western European: 1,Müller,Besançon");

  g_autoptr (PlaitPipeline) answered =
      plait_pipeline_with_settings (pipeline, "{\"t\":{\"encoding\":\"windows-1252\"}}");
  g_autoptr (PlaitPreview) later = compute (answered);

  g_assert_false (plait_preview_has_only_consequences (later, "n"));
  g_autoptr (GPtrArray) later_ports = plait_port_records_list (later, "last");
  g_assert_cmpstr (((PlaitPortRecords *) later_ports->pdata[1])->message, ==,
                   "In “n”: “Input A key” is missing. Choose a field.");
}

static void
test_cycle_has_no_first_cause (void)
{
  g_autoptr (PlaitPipeline) pipeline =
      load ("{'id':'s','type':'dedupe','inputs':{'in':'n'}}" NODE ("dedupe", ""));
  g_autoptr (PlaitPreview) preview = compute (pipeline);

  g_assert_null (plait_preview_find_first_cause (preview, "n"));
}

static void
assert_leftovers (const char *nodes, const char *up_to, const char *expected)
{
  static const char *const kinds[] = { "failed", "unwritten", "aside" };
  g_autoptr (PlaitPipeline) pipeline = load (nodes);
  g_autoptr (PlaitReport) report = plait_run (pipeline, &(PlaitRunOptions){ .up_to = up_to }, NULL);
  g_autoptr (GString) text = g_string_new (NULL);

  g_assert_cmpstr (report->error, ==, NULL);
  for (guint i = 0; i < report->leftovers->len; i++)
    {
      const PlaitLeftover *left = &g_array_index (report->leftovers, PlaitLeftover, i);

      g_string_append_printf (text, "%s.%s %u %s;", left->node->id, left->port->name,
                              (guint) left->count, kinds[left->kind]);
    }
  g_assert_cmpstr (text->str, ==, expected);
}

#define PAIR TABLE ("s", "id,x\\n1,a\\n2,b\\n3,c\\n,d", "") "," TABLE ("t", "id\\n1", "")

static void
test_leftovers (void)
{
  assert_leftovers (PAIR JOIN ("'keys_a':['id']"), NULL, "n.success 1 unwritten;n.fail 3 failed;");
  assert_leftovers (PAIR JOIN ("'keys_a':['id']"), "n", "n.fail 3 failed;");
  assert_leftovers (
      PAIR JOIN (
          "'keys_a':['id']") ",{'id':'x','type':'limit','inputs':{'in':'s'},'config':{'count':1}}",
      "x", "");
  assert_leftovers (TABLE ("s", "id\\n1\\n1\\n1", "") NODE ("dedupe", ""), NULL,
                    "n.success 1 unwritten;n.duplicates 2 aside;");
  assert_leftovers (
      TABLE ("s", "id\\n1\\n1\\n1", "") NODE (
          "dedupe",
          "") ",{'id':'o','type':'sink','inputs':{'in':'n.duplicates'},'config':{'path':'twice.csv'}}",
      NULL, "n.success 1 aside;");
  assert_leftovers (TABLE ("s", "id\\n1", "") NODE ("tap", "'path':'tapped.csv'"), NULL, "");
}

static void
test_join_tells_of_unmatched (void)
{
  g_autoptr (PlaitPipeline) pipeline = load (PAIR JOIN ("'method':'left_join','keys_a':['id']"));
  g_autoptr (PlaitPreview) preview = compute (pipeline);
  const PlaitNodeReport *report = plait_result_get_report (plait_preview_get_result (preview, "n"));
  const char *title = NULL;
  g_autofree char *remark = report->section->remark (report->section_data);
  g_autofree char *line = report->section->narrate (report->section_data, 0, &title);

  g_assert_cmpstr (remark, ==, "3 rows of A have no partner");
  g_assert_cmpstr (
      line, ==,
      "1 row found a partner. 1 has a blank key. 2 found none. The first of them: No row of B has the key \"2\".");
}

static void
test_skipped_rows_agree (void)
{
  g_autoptr (PlaitPipeline) pipeline =
      load (TABLE ("n", "Report\\nApril\\n\\nx,y\\n1,a\\n2,b", ""));
  g_autoptr (PlaitPreview) preview = compute (pipeline);

  g_assert_cmpuint (plait_result_get_report (plait_preview_get_result (preview, "n"))->dropped, ==,
                    3);
  g_assert_nonnull (strstr (get_problem (preview)->message, "the 3 rows above it"));
}

static void
test_records_as_lines (void)
{
  static const char *const lines[][2] = {
    { "{'id':7,'to':{'city':'Oslo'},'tags':[1,2]}", "id: 7 · to.city: Oslo · tags: 2 items" },
    { "['a\\nb','',null]", "a\\nb · – · null" },
    { "'1,2,3'", "1,2,3" },
    { "{'a':'0123456789012345678901234567890123456789'}",
      "a: 0123456789012345678901234567890123456…" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (lines); i++)
    {
      g_autofree char *json = plait_model_json (lines[i][0]);
      g_autofree char *line = plait_record_to_line (plait_span_of_text (json), 40);

      g_assert_cmpstr (line, ==, lines[i][1]);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_autoptr (PlaitSandbox) own = plait_sandbox_new ();

  sandbox = own;
  write_files ();
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/answers/", cases[i].name, NULL);

      g_test_add_data_func (path, &cases[i], test_case);
    }
  g_test_add_func ("/answers/first-cause", test_first_cause);
  g_test_add_func ("/answers/cycle-has-no-first-cause", test_cycle_has_no_first_cause);
  g_test_add_func ("/answers/leftovers", test_leftovers);
  g_test_add_func ("/answers/join-tells-of-unmatched", test_join_tells_of_unmatched);
  g_test_add_func ("/answers/skipped-rows-agree", test_skipped_rows_agree);
  g_test_add_func ("/answers/records-as-lines", test_records_as_lines);
  return g_test_run ();
}
