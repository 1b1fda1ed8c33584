/* The limits of the JSON Schema checker, which take more text than a case can hold. */
#include "engine/schema/schema.h"
#include "tests/support/cli.h"
#include "tests/support/copying.h"

static void
assert_refused (const GString *json, guint n_problems, const char *message)
{
  g_autoptr (GPtrArray) problems = NULL;

  g_assert_null (plait_schema_compile (plait_span_of_string (json), &problems));
  g_assert_cmpuint (problems->len, ==, n_problems);
  plait_assert_holds (((const PlaitSchemaRemark *) problems->pdata[0])->message, message);
}

/* Returns the message, or NULL if the record is accepted. */
static char *
check (const char *json, const char *record)
{
  g_autoptr (PlaitSchema) schema = plait_schema_compile (plait_span_of_text (json), NULL);
  g_autoptr (PlaitSchemaChecker) checker = plait_schema_checker_new (schema);
  GString *message;

  if (plait_schema_checker_accepts (checker, plait_span_of_text (record)))
    return NULL;

  message = g_string_new (NULL);
  plait_schema_checker_explain (checker, plait_span_of_text (record), message);
  return g_strchomp (g_string_free (message, FALSE));
}

/* @middle, within @count of @start and @end. */
static char *
nest (const char *start, const char *middle, const char *end, gsize count)
{
  g_autofree char *starts = plait_repeat (start, count);
  g_autofree char *ends = plait_repeat (end, count);

  return g_strconcat (starts, middle, ends, NULL);
}

/* An array of @count of the same @element. */
static char *
list (const char *element, gsize count)
{
  g_autofree char *with_comma = g_strconcat (element, ",", NULL);
  g_autofree char *others = plait_repeat (with_comma, count - 1);

  return g_strconcat ("[", others, element, "]", NULL);
}

static GString *
make_all_of (const char *part, gsize count)
{
  g_autofree char *parts = list (part, count);

  return g_string_append_c (g_string_append (g_string_new ("{\"allOf\":"), parts), '}');
}

static void
test_parts (void)
{
  g_autoptr (GString) most = make_all_of ("true", 199999);
  g_autoptr (GString) too_many = make_all_of ("true", 300000);
  g_autoptr (GString) all_wrong = make_all_of ("{\"x\":1}", 1000);

  g_assert_null (check (most->str, "1"));
  assert_refused (too_many, 1, "more than 200000 parts");
  assert_refused (all_wrong, 20, "the keyword “x”");
}

/* Part 0 has no reference, and each of the others leads to the one before it. */
static GString *
make_chain (guint length, gboolean is_reversed)
{
  GString *json = g_string_new ("{\"$defs\":{\"0\":true");

  for (guint i = 1; i < length; i++)
    {
      guint number = is_reversed ? length - i : i;

      g_string_append_printf (json, ",\"%u\":{\"$ref\":\"#/$defs/%u\"}", number, number - 1);
    }

  return g_string_append (json, "}}");
}

static void
test_chain (void)
{
  for (gboolean is_reversed = FALSE; is_reversed <= TRUE; is_reversed++)
    {
      g_autoptr (GString) longest = make_chain (256, is_reversed);
      g_autoptr (GString) longer = make_chain (257, is_reversed);
      g_autoptr (GString) endless = make_chain (100000, is_reversed);

      g_assert_null (check (longest->str, "1"));
      assert_refused (longer, 1, "More than 256 parts");
      assert_refused (endless, 1, "More than 256 parts");
    }
}

static void
test_depth (void)
{
  const char *recursive = "{\"anyOf\":[{\"type\":\"null\"},{\"items\":{\"$ref\":\"#\"}}]}";
  g_autofree char *roundabout = nest ("{\"not\":{\"not\":", "{\"items\":{\"$ref\":\"#\"}}", "}}",
                                      50);
  g_autofree char *record = nest ("[", "null", "]", 512);
  g_autofree char *message = check (roundabout, record);

  g_assert_null (check (recursive, record));
  plait_assert_holds (message, "could not be checked. It is nested too deeply for this schema.");
}

static void
test_breaches (void)
{
  g_autofree char *most = list ("1", 1000);
  g_autofree char *more = list ("1", 1001);
  g_autofree char *whole = check ("{\"items\":false}", most);
  g_autofree char *cut = check ("{\"items\":false}", more);

  g_assert_true (g_str_has_suffix (whole, "“999” is not allowed."));
  g_assert_true (g_str_has_prefix (cut, whole));
  g_assert_cmpstr (cut + strlen (whole), ==,
                   " Only the first 1000 breaches of the schema are listed.");
}

/* Unless it is cancelled, this takes forty billion steps. */
static void
test_cancelling (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GString) json = make_all_of ("{\"items\":true}", 40000);
  g_autofree char *record = list ("1", 1000000);

  g_cancellable_cancel (cancellable);
  g_cancellable_push_current (cancellable);
  g_free (check (json->str, record));
  g_cancellable_pop_current (cancellable);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/schema/parts", test_parts);
  g_test_add_func ("/schema/chain", test_chain);
  g_test_add_func ("/schema/depth", test_depth);
  g_test_add_func ("/schema/breaches", test_breaches);
  g_test_add_func ("/schema/cancelling", test_cancelling);
  return g_test_run ();
}
