/* Trees of fields, their paths, their schemas, and the completions that they give. */

#include "engine/base/limits.h"
#include "engine/inspect/completion.h"
#include "engine/inspect/field-paths.h"
#include "engine/inspect/field-schema.h"
#include "tests/support/model.h"

#define STAFF                                                                                      \
  "{'firm':'Holm','staff':[{'id':1,'tags':[{'n':'x'}]},{'id':'2','No.':null}],'at':{'Day':3}}"

static void
add_record (PlaitFields *fields, const char *record)
{
  g_autofree char *json = plait_model_json (record);

  plait_fields_add_record (fields, plait_span_of_text (json));
}

static PlaitFields *
fields_of_record (const char *record)
{
  PlaitFields *fields = plait_fields_new ();

  add_record (fields, record);
  return fields;
}

static PlaitFields *
fields_of_schema (const char *schema)
{
  g_autofree char *json = plait_model_json (schema);
  PlaitFields *fields = plait_fields_new ();

  plait_fields_add_schema (fields, plait_span_of_text (json));
  return fields;
}

/* Each field as "PATH(KINDS)". */
static void
assert_tree (const PlaitFields *fields, const char *expected)
{
  g_autoptr (GPtrArray) all = plait_field_list_all (fields->root);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < all->len; i++)
    {
      g_autofree char *path = plait_field_dup_path (all->pdata[i], fields->root);
      g_autofree char *kinds = plait_field_describe_kinds (all->pdata[i]);

      g_assert_true (plait_field_find (fields->root, path) == all->pdata[i]);
      g_string_append_printf (text, "%s%s(%s)", i > 0 ? " " : "", path, kinds);
    }

  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_tree (void)
{
  g_autoptr (PlaitFields) fields = fields_of_record (STAFF);

  add_record (fields, "{'late':true,'firm':null}");
  assert_tree (fields, "firm(text, null) staff(array) staff.0.id(text, number) staff.0.tags(array) "
                       "staff.0.tags.0.n(text) staff.0.`No.`(null) at(object) at.Day(number) "
                       "late(boolean)");
  g_assert_cmpstr (plait_fields_find_row (fields, "staff")->first_row, ==,
                   "{\"id\":1,\"tags\":[{\"n\":\"x\"}]}");
  g_assert_null (plait_fields_find_row (fields, "firm"));
  g_assert_nonnull (plait_field_find (fields->root, "AT.day"));
}

static void
test_array_rows (void)
{
  g_autoptr (PlaitFields) table = fields_of_record ("['a',1]");
  g_autoptr (PlaitFields) wrapped = fields_of_record ("{'rows':[['a'],['b',2]]}");

  assert_tree (table, "0(text) 1(number)");
  assert_tree (wrapped, "rows(array) rows.0.0(text) rows.0.1(number)");
}

static void
test_samples (void)
{
  g_autoptr (PlaitFields) fields = fields_of_record ("{'v':['',1.10,1.10,null,'007','c','d']}");
  const char *expected[] = { "1.10", "007", "c", NULL };

  g_assert_cmpstrv (plait_fields_find_row (fields, "v")->samples, expected);
}

static void
test_columns_and_spool (void)
{
  g_autoptr (PlaitColumns) columns =
      plait_columns_new (PLAIT_SPAN ("{\"id\":null,\"to\":{\"city\":null}}"), TRUE);
  g_autoptr (PlaitBudget) budget = plait_budget_new (0, 0);
  g_autoptr (PlaitSpool) spool = plait_spool_new (budget);
  g_autoptr (PlaitBatchBuilder) builder = plait_batch_builder_new (0);
  g_autoptr (PlaitFields) fields = plait_fields_new ();
  const char *records[] = { "{\"id\":1}", "{\"id\":\"2\"}" };

  for (guint i = 0; i < G_N_ELEMENTS (records); i++)
    {
      g_autoptr (PlaitBatch) batch = NULL;

      plait_batch_builder_add (builder, plait_span_of_text (records[i]));
      batch = plait_batch_builder_finish (builder);
      g_assert_true (plait_spool_append (spool, batch, NULL));
    }

  g_assert_true (plait_fields_add_spool (fields, spool, NULL));
  plait_fields_add_columns (fields, columns);
  assert_tree (fields, "id(text, number) to() to.city()");
}

static void
test_bounded (void)
{
  g_autoptr (PlaitFields) fields = plait_fields_new ();

  for (guint i = 0; i < 100000; i++)
    {
      g_autofree char *record = g_strdup_printf ("{\"k%u\":1}", i);

      plait_fields_add_record (fields, plait_span_of_text (record));
    }

  g_assert_cmpuint (fields->n_fields, ==, 32768);
}

static void
assert_split (const char *text, const char *expected_rows, const char *expected_path)
{
  g_autoptr (PlaitFields) fields = fields_of_record (STAFF);
  g_autofree char *rows = NULL;
  g_autofree char *path = NULL;

  g_assert_cmpint (plait_fields_split_path (fields, text, &rows, &path), ==, expected_rows != NULL);
  g_assert_cmpstr (rows, ==, expected_rows);
  g_assert_cmpstr (path, ==, expected_path);
}

static void
test_split (void)
{
  assert_split ("staff.id", "staff", "id");
  assert_split ("Staff.`No.`", "staff", "`No.`");
  assert_split ("staff.unseen.yet", "staff", "unseen.yet");
  assert_split ("staff.0.tags.n", "staff.0.tags", "n");
  assert_split ("staff.0.id", NULL, NULL);
  assert_split ("staff", NULL, NULL);
  assert_split ("at.Day", NULL, NULL);
  assert_split ("`open", NULL, NULL);
}

static void
test_schema_references (void)
{
  g_autoptr (PlaitFields) fields = fields_of_schema (
      "{'type':'array','items':{'$ref':'#/$defs/a~1b'},'$defs':{'a/b':{'properties':{"
      "'id':{'type':['integer','null']},'boss':{'$ref':'#/$defs/a~1b'},"
      "'far':{'$ref':'other.json#/x'},"
      "'pets':{'type':'array','items':{'anyOf':[{'properties':{'name':{'type':'string'}}},true]}}"
      "}}}}");

  assert_tree (fields, "id(number, null) boss() far() pets(array) pets.0.name(text)");
}

/* Each level refers to the next twice, so it stands for 2^60 schemas. */
static void
test_schema_that_explodes (void)
{
  g_autoptr (GString) schema = g_string_new ("{'$ref':'#/d0'");
  g_autoptr (PlaitFields) fields = NULL;

  for (guint i = 0; i < 60; i++)
    g_string_append_printf (schema, ",'d%u':{'allOf':[{'$ref':'#/d%u'},{'$ref':'#/d%u'}]}", i,
                            i + 1, i + 1);
  g_string_append (schema, ",'d60':{'properties':{'end':{}}}}");

  fields = fields_of_schema (schema->str);
  assert_tree (fields, "end()");
}

static void
assert_schema_gives (const char *schema, const char *expected)
{
  g_autoptr (PlaitFields) fields = fields_of_schema (schema);

  assert_tree (fields, expected);
}

/* As in a record, a repeated name keeps its first place and its last value. */
static void
test_schema_order (void)
{
  assert_schema_gives ("{'properties':{'z':{'type':'string'},'a':{},'m':{},'z':{'type':'null'}}}",
                       "z(null) a() m()");
  assert_schema_gives ("{'properties':{'a':{}},'properties':{'b':{}}}", "b()");
}

static void
test_schema_numbers (void)
{
  assert_schema_gives ("{'enum':[19.99,9223372036854775808,123456789012345678901234567890,-0,0E+1,"
                       "1e999,-1e-99999999999999999999],'properties':{'n':{'type':'integer'}}}",
                       "n(number)");
}

/* A schema and a record must give the same field for the same name. */
static void
test_schema_escapes (void)
{
  static const char *const names[] = {
    "a\\u0000b",      "\\u001f",   "\\ud83d\\ude00",        "\\uD83D",     "x\\udc00y",
    "\\ud800\\u0041", "\\\\ud800", "\\ud800\\ud83d\\ude00", "\\\\\\udc00", "\\ud83d\\ude00\\ude00",
  };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *record = g_strdup_printf ("{'%s':1}", names[i]);
      g_autofree char *schema = g_strdup_printf ("{'title':'%s','properties':%s}", names[i],
                                                 record);
      g_autoptr (PlaitFields) expected = fields_of_record (record);
      g_autoptr (PlaitFields) fields = fields_of_schema (schema);

      g_assert_cmpuint (fields->n_fields, ==, 1);
      g_assert_cmpstr (((PlaitField *) fields->root->children->pdata[0])->name, ==,
                       ((PlaitField *) expected->root->children->pdata[0])->name);
    }
}

static void
test_schema_of_wrong_kinds (void)
{
  static const char *const values[] = { "null", "7", "true", "'#/x/9'", "[]", "{}" };

  for (guint i = 0; i < G_N_ELEMENTS (values); i++)
    {
      g_autoptr (GString) schema = g_string_new (
          "{'x':?,'properties':{'a':{'type':?,'$ref':?,'properties':?,'items':?,'allOf':?},'b':?}}");

      g_string_replace (schema, "?", values[i], 0);
      assert_schema_gives (schema->str, "a() b()");
      assert_schema_gives (values[i], "");
    }
}

/* The scanner lets nothing deeper through. */
static void
test_schema_at_greatest_depth (void)
{
  g_autoptr (GString) schema = g_string_new ("{}");

  for (guint depth = 2; depth < PLAIT_MAX_DEPTH; depth++)
    g_string_append_c (g_string_prepend (schema, "{'items':"), '}');
  g_string_append_c (g_string_prepend (schema, "{'properties':{'a':{}},'items':"), '}');
  assert_schema_gives (schema->str, "a()");
}

static void
test_schema_from_fields (void)
{
  g_autoptr (PlaitFields) fields = fields_of_record ("{'a':[{'b':'secret'},{'b':null}],'c':[[1]]}");
  g_autofree char *schema = plait_fields_dup_schema (fields);
  g_autofree char *expected = plait_model_json (
      "{'type':'object','properties':{'a':{'type':'array','items':{'type':'object','properties':"
      "{'b':{'type':['string','null']}}}},'c':{'type':'array','items':{'type':'array',"
      "'prefixItems':[{'type':'number'}]}}}}");
  g_autoptr (PlaitFields) again = fields_of_schema (schema);

  g_assert_cmpstr (schema, ==, expected);
  assert_tree (again, "a(array) a.0.b(text, null) c(array) c.0.0(number)");
}

static void
assert_completions (const char *typed, gboolean both_inputs, const char *expected)
{
  g_autoptr (PlaitFields) a = fields_of_record (
      "{'Unit Price':1,'to':{'town':'x'},'null':1,'it':1,'jobs':[{'qty':1,'ways':[{'km':2}]}]}");
  g_autoptr (PlaitFields) b = fields_of_record ("{'total':2}");
  PlaitExpressionRows rows = { .both_inputs = both_inputs, .rows = { a->root, b->root } };
  gssize start = plait_completion_find_word (typed);
  g_autofree char *before = g_strndup (typed, MAX (start, 0));
  g_autoptr (GPtrArray) list = NULL;
  g_autoptr (GString) text = g_string_new (NULL);

  plait_expression_rows_enter_loops (&rows, before);
  if (start >= 0)
    list = plait_completions_list (typed + start, &rows);
  for (guint i = 0; list != NULL && i < list->len; i++)
    g_string_append_printf (text, "%s;", ((PlaitCompletion *) list->pdata[i])->text);
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_completion (void)
{
  assert_completions ("1 + u", FALSE, "`Unit Price`;upper(;");
  assert_completions ("round(`unit p", FALSE, "`Unit Price`;");
  assert_completions ("tow", FALSE, "to.town;");
  assert_completions ("nul", FALSE, "`null`;nullif(;");
  assert_completions ("a.x = to", TRUE, "a.to;a.to.town;b.total;today();to_zone(;");
  assert_completions ("b.", TRUE, "b.total;");
  assert_completions ("x = 'u", FALSE, "");
  assert_completions ("x = 'it''s' and up", FALSE, "upper(;");
  assert_completions ("x = 1.", FALSE, "");
  assert_completions ("date", FALSE, "date(;format_date(;is_date(;");
  assert_completions ("x betw", FALSE, "between;days_between(;seconds_between(;");
}

static void
test_completion_in_arrays (void)
{
  assert_completions ("qt", FALSE, "jobs.0.qty;jobs.*.qty;");
  assert_completions ("2*jobs.*.q", FALSE, "jobs.*.qty;");
  assert_completions ("map(jobs, round(it.q", FALSE, "it.qty;");
  assert_completions ("map(jobs, it", FALSE, "it;it.qty;it.ways;it.ways.0.km;it.ways.*.km;`it`;");
  assert_completions ("map(filter(jobs, true), [1, it.q", FALSE, "it.qty;");
  assert_completions ("map(jobs, filter(it.ways, it.", FALSE, "it.km;");
  assert_completions ("map(jobs.*.ways.0, it.", FALSE, "it.km;");
  assert_completions ("filter(a.jobs, it.q", TRUE, "it.qty;");
  assert_completions ("map(split(to.town, ','), it.", FALSE, "");
  assert_completions ("map(jobs, 1) = it", FALSE, "it;");
  assert_completions ("map(it", FALSE, "it;");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/fields/tree", test_tree);
  g_test_add_func ("/fields/array-rows", test_array_rows);
  g_test_add_func ("/fields/samples", test_samples);
  g_test_add_func ("/fields/columns-and-spool", test_columns_and_spool);
  g_test_add_func ("/fields/bounded", test_bounded);
  g_test_add_func ("/fields/split", test_split);
  g_test_add_func ("/fields/schema/references", test_schema_references);
  g_test_add_func ("/fields/schema/explodes", test_schema_that_explodes);
  g_test_add_func ("/fields/schema/order", test_schema_order);
  g_test_add_func ("/fields/schema/numbers", test_schema_numbers);
  g_test_add_func ("/fields/schema/escapes", test_schema_escapes);
  g_test_add_func ("/fields/schema/wrong-kinds", test_schema_of_wrong_kinds);
  g_test_add_func ("/fields/schema/depth", test_schema_at_greatest_depth);
  g_test_add_func ("/fields/schema/from-fields", test_schema_from_fields);
  g_test_add_func ("/fields/completion", test_completion);
  g_test_add_func ("/fields/completion/in-arrays", test_completion_in_arrays);

  return g_test_run ();
}
