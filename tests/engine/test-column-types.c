/* The types of columns, on the ports of every node type and merge method. */

#include "engine/nodes/merge/method.h"
#include "engine/nodes/registry.h"
#include "engine/preview/preview.h"
#include "tests/support/in-process.h"
#include "tests/support/sandbox.h"
#include "tests/support/workbook.h"

#define TEXT(text) "<c t='inlineStr'><is><t>" text "</t></is></c>"

/* In the nodes below, ' stands for a quote and ^ for an apostrophe. */
#define SOURCES                                                                                    \
  "{'id':'book','type':'source','config':{'path':'book.xlsx'}},"                                   \
  "{'id':'de','type':'source','config':{'path':'de.csv','decimal_mark':',',"                       \
  "'columns':[{'name':'code','kind':'text'}]}},"                                                   \
  "{'id':'en','type':'source','config':{'path':'en.csv','decimal_mark':'.'}},"                     \
  "{'id':'json','type':'source','config':{'path':'rows.jsonl'}},"

#define NODE(id, type, input, config)                                                              \
  "{'id':'" id "','type':'" type "','inputs':{'in':" input "},'config':{" config "}}"
#define ON(type, input, config) NODE ("n", type, "'" input "'", config)
#define STEPS(input, steps) ON ("transform", input, "'steps':[" steps "]")
#define SET(field, value) "{'op':'set','field':'" field "','value':'" value "'}"
#define PAIR(id, type, a, b, config)                                                               \
  "{'id':'" id "','type':'" type "','inputs':{'a':'" a "','b':'" b "'},'config':{" config "}}"
#define MERGE(method, a, b, config) PAIR ("n", "merge", a, b, "'method':'" method "'" config)
#define JOIN(method, a, b, config) MERGE (method, a, b, ",'keys_a':['id']" config)
#define ROUTED ",'on_error':'route'"
#define AGGREGATE(op, value) "{'name':'" op "','op':'" op "','value':'" value "'}"

#define BOOK "price=number[0.00] day=date[d.m.yy]"
#define DE "kg=untyped, code=text,"

typedef struct
{
  const char *nodes;
  const char *port; /* Of the node "n"; NULL for its first. */

  /* Each is a path, its kind, any [format], and a decimal mark or ? for marks that differ. */
  const char *types;
} Example;

static const Example examples[] = {
  { "{'id':'n','type':'source','config':{'path':'de.csv','header':false,'decimal_mark':','}}", NULL,
    "1=untyped," },
  { "{'id':'n','type':'source','config':{'path':'??.csv','numbers':['id']}}", NULL,
    "id=number kg=untyped code=untyped" },
  { "{'id':'n','type':'source','config':{'path':'book.xlsx'" ROUTED "}}", "fail", BOOK },
  { "{'id':'n','type':'source','config':{'path':'book.xlsx','columns':[{'name':'price','kind':'text'},{'name':'day','kind':'date'}]}}",
    NULL, "price=text day=date[d.m.yy]" },

  { ON ("filter", "book", "'where':'true'"), NULL, BOOK },
  { ON ("filter", "de", "'where':'true'" ROUTED), "fail", DE },
  { ON ("filter", "de", "'where':'true','required_fields':['id']" ROUTED), "fail", DE },
  { ON ("filter", "de", "'where':'true','explain_failures':true" ROUTED), "fail",
    "record.kg=untyped," },
  { ON ("route", "de", "'routes':[{'name':'all','where':'true'}]"), "all", DE },
  { ON ("branch", "de", "'handlers':[{'kind':'log'}]"), NULL, DE },
  { ON ("sort", "book", "'by':[{'field':'id'}]"), NULL, BOOK },
  { ON ("chart", "book", "'x':'id'"), NULL, BOOK },
  { STEPS ("book", "{'op':'move','fields':['day'],'before':'id'}"), NULL, BOOK },
  { STEPS ("book", "{'op':'trim','fields':['price','day']}"), NULL, BOOK },
  { STEPS ("book", "{'op':'replace','fields':['price'],'new':'0'}"), NULL, "price=number[0.00]" },
  { STEPS (
        "book",
        "{'op':'change_kind','fields':['price'],'kind':'text'},{'op':'change_kind','fields':['day'],'kind':'date'}"),
    NULL, "price=text day=date[d.m.yy]" },
  { ON ("dedupe", "book", ""), NULL, BOOK },
  { ON ("transform", "book", "'steps':[{'op':'each','value':'squeeze(trim(it))'}]"), NULL, BOOK },
  { ON ("transform", "de", "'steps':[{'op':'each','value':'trim(it)'}]"), NULL, DE },
  { ON ("limit", "book", "'count':1"), NULL, BOOK },
  { ON ("limit", "de", "'count':1,'by':['id']"), "otherwise", DE },
  { ON ("validate", "book", "'rules':[{'where':'true'}]"), NULL, BOOK },
  { ON ("validate", "de", "'rules':[{'where':'false'}]"), "fail", DE },
  { ON ("tap", "book", "'path':'out.csv'"), NULL, BOOK },

  { NODE ("n", "dedupe", "['de','de2']", "") "," NODE ("de2", "dedupe", "'de'", ""), NULL, DE },
  { NODE ("n", "dedupe", "['de','en']", ""), NULL, "kg=untyped? code=text," },
  { NODE ("n", "dedupe", "['de','book']", ""), NULL, "id=untyped, " DE " " BOOK },
  { NODE ("n", "dedupe", "['de','json']", ""), NULL, "kg=unknown? code=text?" },
  { NODE ("n", "dedupe", "['book','json']", ""), NULL, "day=unknown" },

  { ON ("batch", "book", "'size':2"), NULL, "1.price=number[0.00]" },
  { NODE ("b", "batch", "'book'", "'size':2") "," ON ("split", "b", ""), NULL, BOOK },
  { PAIR ("j", "merge", "book", "de", "'keys_a':['id'],'insertion_key':'all','partners':'collect'") "," ON (
        "split",
        "j",
        "'field':'all','keep_parent':true"),
    NULL, BOOK " all.kg=untyped," },

  { STEPS ("book", "{'op':'rename','field':'day','name':'on'}," SET ("copy", "price")), NULL,
    "on=date[d.m.yy] copy=number[0.00]" },
  { STEPS ("book", "{'op':'keep','fields':['day']}"), NULL, "day=date[d.m.yy] price=unknown" },
  { STEPS ("book", "{'op':'remove','fields':['id']}"), NULL, BOOK },
  { STEPS ("book", SET ("o.day", "day") "," SET ("p", "o") ",{'op':'flatten','field':'o'}"), NULL,
    "p.day=date[d.m.yy]" },
  { STEPS ("book", SET ("price", "price * 2") "," SET ("day", "concat(day, ^x^)")), NULL,
    "price=number day=unknown" },
  { STEPS ("de", SET ("a", "lower(kg)") "," SET ("b", "replace(kg, ^,^, ^.^)")), NULL,
    "a=unknown, b=unknown" },
  { STEPS ("json", SET ("day", "date(day)") "," SET ("copy", "day")), NULL,
    "day=date copy=date id=unknown" },
  { ON ("transform", "de", "'steps':[" SET ("kg", "1") "]" ROUTED), "fail", DE },

  { ON ("group",
        "book",
        "'by':['day'],'aggregates':[" AGGREGATE ("sum", "price") "," AGGREGATE (
            "mean",
            "price") "," AGGREGATE ("count", "price") "]"),
    NULL, "day=date[d.m.yy] sum=number[0.00] mean=number[0.00] count=number" },
  { ON ("group",
        "book",
        "'aggregates':[" AGGREGATE ("min", "day") "," AGGREGATE ("max", "date(day)") "," AGGREGATE (
            "collect",
            "day") "]"),
    NULL, "min=date[d.m.yy] max=date collect.3=date[d.m.yy]" },
  { ON ("group",
        "de",
        "'aggregates':[" AGGREGATE ("first", "kg") "," AGGREGATE ("last",
                                                                  "code") "," AGGREGATE ("sum",
                                                                                         "kg") "]"),
    NULL, "first=untyped, last=text, sum=number" },

  { ON ("pivot", "book", "'by':['day'],'names_from':'id','value':'price'"), NULL,
    "day=date[d.m.yy] 1=number[0.00]" },
  { ON ("pivot", "de", "'by':['code'],'names_from':'id','op':'count'"), NULL,
    "code=text, 1=number" },
  { ON ("unpivot", "book", "'fields':['price']"), NULL, "day=date[d.m.yy] value=number[0.00]" },
  { ON ("unpivot", "de", "'keep':['id','code']"), NULL, "code=text, value=untyped," },
  { ON ("window", "book", "'calculations':[" AGGREGATE ("sum", "price") "]"), NULL,
    BOOK " sum=number[0.00]" },
  { ON ("window", "book", "'calculations':[" AGGREGATE ("previous", "day") "]"), NULL,
    "previous=date[d.m.yy]" },

  { "{'id':'n','type':'input','config':{'path':'book.xlsx'}}", NULL, BOOK },
  { ON ("pipeline", "book", "'path':'inner.plait.json'"), NULL, BOOK },
  { ON ("pipeline", "de", "'path':'inner.plait.json'"), NULL, DE },

  { PAIR ("n", "compare", "de", "en", "'keys_a':['id']"), "same", DE },
  { PAIR ("n", "compare", "de", "en", "'keys_a':['id']"), "only_b", "kg=untyped." },
  { PAIR ("n", "compare", "de", "en", "'keys_a':['id']"), "changed",
    "key.id=untyped, changes.kg.a=untyped, changes.kg.b=untyped." },

  { JOIN ("inner_join", "de", "book", ""), NULL, "id=untyped, " DE " " BOOK },
  { JOIN ("inner_join", "de", "book", ",'split_failures':true"), "fail_b", BOOK },
  { JOIN ("inner_join", "de", "book", ""), "fail", DE " " BOOK },
  { JOIN ("left_join", "de", "en", ""), NULL, "id=untyped, kg=untyped, kg_b=untyped." },
  { JOIN ("left_join", "de", "en", ",'on_clash':'keep_b'"), NULL, "kg=untyped?" },
  { JOIN ("left_join", "de", "en", ",'on_clash':'b_unless_blank'"), NULL, "kg=untyped?" },
  { JOIN ("left_join", "de", "en", ",'on_clash':'keep_b','fields_b':['id']"), NULL, "kg=untyped," },
  { JOIN ("left_join", "de", "en", ",'fields_b':['KG'],'suffix':'2'"), NULL,
    "kg=untyped, kg2=untyped." },
  { JOIN ("left_join", "de", "book", ",'fields_b':['day'],'insertion_key':'b'"), NULL,
    "b.day=date[d.m.yy]" },
  { JOIN ("left_join", "json", "de", ""), NULL, "kg=unknown kg_b=untyped, code=text," },
  { JOIN ("left_join", "json", "de", ",'on_clash':'keep_a'"), NULL, "kg=unknown?" },
  { JOIN ("left_join", "de", "json", ",'insertion_key':'b'"), NULL, DE " b.kg=unknown" },
  { JOIN ("right_join", "de", "en", ""), NULL, "id=untyped?" },
  { JOIN ("outer_join", "de", "en", ",'insertion_key':'b'"), NULL,
    "id=untyped? kg=untyped, b.kg=untyped." },
  { JOIN ("inner_join", "de", "book", ",'output_field':'rows'"), NULL,
    "rows.0.kg=untyped, rows.0.day=date[d.m.yy]" },
  { PAIR ("u", "merge", "de", "de", "'method':'union','insertion_key':'rows'") "," JOIN (
        "left_join",
        "u",
        "book",
        ",'rows_a':'rows'"),
    NULL, "rows.0.kg=untyped, rows.0.day=date[d.m.yy]" },
  { MERGE ("position_join", "de", "book", ""), NULL, DE " " BOOK " id_b=number[General]" },
  { MERGE ("cross_join", "book", "de", ",'insertion_key':'b'"), NULL, BOOK " b.code=text," },
  { MERGE ("union", "de", "book", ""), NULL, DE " " BOOK },
  { MERGE ("insert_at", "json", "book", ",'field':'day','insertion_key':'on'"), NULL,
    "on=date[d.m.yy]" },
  { MERGE ("insert_at", "de", "en", ",'field':'kg','after':'id'"), NULL,
    "kg_b=untyped. code=text," },
  { "{'id':'n','type':'merge','inputs':{'a':'book'},'config':{'method':'combine','field':'day'}}",
    NULL, "day.0=date[d.m.yy]" },
  { MERGE ("rows", "de", "book", ",'id_field':''"), NULL, DE " " BOOK },
  { MERGE ("columns", "de", "en", ",'column_option':'inner_join','input_names':['de','en']"), NULL,
    "id=untyped, kg=untyped, kg_en=untyped." },
  { MERGE ("columns", "json", "book", ",'column_option':'full_outer'"), NULL,
    "id=unknown price=number[0.00]" },
  { MERGE ("interleave", "de", "book", ""), NULL, DE " " BOOK },
  { MERGE ("priority", "de", "book", ",'order_by':'id'"), NULL, DE " " BOOK },
};

static void
write_files (const PlaitSandbox *sandbox)
{
  PlaitWorkbookParts parts = {
    .rows = "<row>" TEXT ("id") TEXT ("price")
        TEXT ("day") "</row>"
                     "<row><c><v>1</v></c><c s='1'><v>2.5</v></c><c s='2'><v>46000</v></c></row>",
    .styles = "<numFmts><numFmt numFmtId='164' formatCode='d.m.yy'/></numFmts>"
              "<cellXfs><xf numFmtId='0'/><xf numFmtId='2'/><xf numFmtId='164'/></cellXfs>",
  };
  g_autoptr (GBytes) book = plait_workbook_pack (&parts);

  plait_sandbox_write_bytes (sandbox, "book.xlsx",
                             (PlaitSpan){ g_bytes_get_data (book, NULL), g_bytes_get_size (book) });
  plait_sandbox_write (sandbox, "de.csv", "id;kg;code\n1;1.200;007\n");
  plait_sandbox_write (sandbox, "inner.plait.json",
                       "{\"plait\":1,\"nodes\":[{\"id\":\"in\",\"type\":\"input\"},"
                       "{\"id\":\"success\",\"type\":\"output\",\"inputs\":{\"in\":\"in\"}}]}");
  plait_sandbox_write (sandbox, "en.csv", "id,kg\n1,2.5\n");
  plait_sandbox_write (sandbox, "rows.jsonl", "{\"id\":1,\"kg\":\"3\",\"day\":\"2026-04-03\"}\n");
}

static PlaitPipeline *
load (const char *nodes, const PlaitSandbox *sandbox)
{
  g_autofree char *all = g_strconcat (SOURCES, nodes, NULL);

  return plait_test_load (g_strdelimit (g_strdelimit (all, "'", '"'), "^", '\''), 1024,
                          sandbox->path);
}

static char *
describe (const PlaitColumns *columns, const char *name)
{
  static const char *const kinds[] = { "unknown", "untyped", "text", "number", "date", "boolean" };
  g_autoptr (PlaitPath) path = plait_path_parse (name, NULL);
  PlaitColumnType type = plait_columns_get_type (columns, path);
  GString *text = g_string_new (NULL);

  g_string_printf (text, "%s=%s", name, kinds[type.kind]);
  if (type.format != NULL)
    g_string_append_printf (text, "[%s]", type.format);
  if (type.is_mixed || type.decimal_mark != 0)
    g_string_append_c (text, type.is_mixed ? '?' : type.decimal_mark);
  return g_string_free (text, FALSE);
}

static void
check_types (const Example *example, PlaitPreview *preview)
{
  const PlaitNode *node = plait_pipeline_find_node (plait_preview_get_pipeline (preview), "n");
  const PlaitPort *first = node->ports.outputs->pdata[0];
  PlaitResult *result = plait_preview_get_result (preview, "n");
  const PlaitColumns *columns =
      plait_result_get_columns (result, example->port != NULL ? example->port : first->name);
  g_auto (GStrv) expected = g_strsplit (example->types, " ", -1);

  g_assert_cmpstr (plait_result_get_message (result), ==, NULL);
  for (guint i = 0; expected[i] != NULL; i++)
    {
      g_autofree char *name = g_strndup (expected[i], strcspn (expected[i], "="));
      g_autofree char *found = describe (columns, name);

      if (!g_str_equal (found, expected[i]))
        {
          g_test_message ("%s, and not %s, in %s", found, expected[i], example->nodes);
          g_test_fail ();
        }
    }
}

/* Each is tried afresh, and then on the cached results of the one before. */
static void
test_examples (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  PlaitBudget *budget = plait_budget_new (1 << 24, 0);
  g_autoptr (PlaitPreview) earlier = NULL;

  write_files (sandbox);
  for (guint i = 0; i < 2 * G_N_ELEMENTS (examples); i++)
    {
      const Example *example = &examples[i % G_N_ELEMENTS (examples)];
      g_autoptr (PlaitPipeline) pipeline = load (example->nodes, sandbox);
      PlaitPreview *preview =
          plait_preview_new (pipeline, NULL, i >= G_N_ELEMENTS (examples) ? earlier : NULL, budget);

      plait_preview_compute (preview, NULL);
      check_types (example, preview);
      g_clear_pointer (&earlier, plait_preview_unref);
      earlier = preview;
    }

  plait_budget_unref (budget);
}

static void
assert_has_example (const char *setting, const char *name)
{
  g_autofree char *member = g_strdup_printf ("'%s':'%s'", setting, name);

  for (guint i = 0; i < G_N_ELEMENTS (examples); i++)
    if (strstr (examples[i].nodes, member) != NULL)
      return;
  g_test_fail_printf ("No example has %s", member);
}

/* A sink and an output have no ports to leave by, and nothing is known of what a custom merge's
 * program prints. */
static void
test_coverage (void)
{
  for (const PlaitNodeType *const *type = plait_node_types (); *type != NULL; type++)
    if (!g_str_equal ((*type)->name, "sink") && !g_str_equal ((*type)->name, "output"))
      assert_has_example ("type", (*type)->name);
  for (const PlaitMergeMethod *const *method = plait_merge_methods (); *method != NULL; method++)
    if (!g_str_equal ((*method)->name, "custom"))
      assert_has_example ("method", (*method)->name);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/column-types/examples", test_examples);
  g_test_add_func ("/column-types/coverage", test_coverage);
  return g_test_run ();
}
