/* A listing shows the same whether or not it spills, and makes way for other work. */

#include "engine/base/error.h"
#include "engine/inspect/profile.h"
#include "engine/inspect/save-rows.h"
#include "engine/nodes/registry.h"
#include "tests/support/listings.h"
#include "tests/support/sandbox.h"

#define N_ROWS 20000
#define KIB G_GUINT64_CONSTANT (1024)

/* Rows without "n" fail, and so get notes. */
#define NODES                                                                                      \
  "{'id':'s','type':'source','config':{'path':'s.jsonl'}},"                                        \
  "{'id':'f','type':'filter','inputs':{'in':'s'},"                                                 \
  "'config':{'where':'true','required_fields':['n'],'on_error':'route'}}"

/* Each "n" comes twice, far apart. The least and the greatest also come in a second spelling. */
static PlaitSandbox *
new_sandbox (void)
{
  PlaitSandbox *sandbox = plait_sandbox_new ();
  g_autoptr (GString) text = g_string_new ("{\"n\":9999.0}\n");

  for (guint i = 0; i < N_ROWS; i++)
    {
      g_string_append_printf (text, "{\"n\":%u,\"name\":\"é%u\"}\n", i * 7919 % (N_ROWS / 2), i);
      if (i % 4 == 0)
        g_string_append_printf (text, "{\"name\":\"x%u\"}\n", i % 97);
    }
  g_string_append (text, "{\"n\":0.0}\n{\"n\":5}\n");

  plait_sandbox_write (sandbox, "s.jsonl", text->str);
  return sandbox;
}

static PlaitListing *
list_within (guint64 memory, const PlaitSandbox *sandbox, const char *port, PlaitQuery query)
{
  g_autoptr (PlaitBudget) budget = plait_budget_new (memory, 0);
  g_autoptr (PlaitPortRecords) records = plait_test_port_records_new_within (budget, sandbox->path,
                                                                             NODES, "f", port);

  return plait_test_listing_new (records, query, NULL);
}

/* All of its lines, and then a copy of its second half. */
static char *
describe (PlaitListing *listing)
{
  guint64 n_lines = plait_listing_get_n_lines (listing);
  g_autoptr (PlaitPage) page = plait_page_new (listing, (PlaitPageArea){ 0, G_MAXINT, 0, 9 }, NULL);
  g_autoptr (PlaitRows) half = plait_listing_select (listing, n_lines / 2, n_lines - 1, NULL);
  PlaitSaveRequest request = { plait_node_types (), half, NULL, "csv" };
  g_autofree char *lines = plait_test_page_describe (page);
  g_autofree char *copied = plait_rows_to_text (&request, NULL, NULL);

  g_assert_nonnull (copied);
  return g_strconcat (lines, copied, NULL);
}

static void
assert_same (const char *port, PlaitQuery query, const char *start)
{
  g_autoptr (PlaitSandbox) sandbox = new_sandbox ();
  g_autoptr (PlaitListing) unbound = list_within (0, sandbox, port, query);
  g_autofree char *expected = describe (unbound);
  g_autofree char *expected_start = g_strndup (expected, strlen (start));
  const guint64 budgets[] = { 1, 1024 * KIB };

  g_assert_cmpstr (expected_start, ==, start);
  for (guint i = 0; i < G_N_ELEMENTS (budgets); i++)
    {
      g_autoptr (PlaitListing) bound = list_within (budgets[i], sandbox, port, query);
      g_autofree char *text = describe (bound);

      g_assert_true (g_str_equal (text, expected));
    }
}

static void
test_sort (void)
{
  assert_same ("success", (PlaitQuery){ .sort.name = (char *) "n" },
               "2|0|é0\n10002|0|é10000\n20002|0.0|-\n");
}

static void
test_search (void)
{
  assert_same ("success", (PlaitQuery){ .search = (char *) "É1" }, "3|7919|é1*\n12|9190|é10*\n");
}

static void
test_json (void)
{
  assert_same (
      "success",
      (PlaitQuery){
          .search = (char *) "9", .sort.name = (char *) "n", .descending = TRUE, .as_json = TRUE },
      "1|{\n0|  \"n\": 9999.0*\n");
}

static void
test_notes (void)
{
  assert_same ("fail", (PlaitQuery){ .sort.name = (char *) "name", .descending = TRUE },
               "25|In|Missing field|x96|A record lacks “n”");
}

static void
test_profile (gconstpointer memory)
{
  g_autoptr (PlaitSandbox) sandbox = new_sandbox ();
  g_autoptr (PlaitListing) listing = list_within (GPOINTER_TO_SIZE (memory), sandbox, "success",
                                                  (PlaitQuery){ 0 });
  g_autoptr (PlaitProfile) profile = plait_profile_new (listing, 0, NULL, NULL);
  g_autoptr (GString) common = g_string_new (NULL);

  for (guint i = 0; i < profile->n_common; i++)
    g_string_append_printf (common, "%s×%u ", profile->common[i].text,
                            (guint) profile->common[i].count);

  g_assert_cmpuint (profile->distinct, ==, N_ROWS / 2 + 2);
  g_assert_cmpstr (profile->least, ==, "0");
  g_assert_cmpstr (profile->numbers.median, ==, "4999");
  g_assert_cmpstr (profile->greatest, ==, "9999.0");
  g_assert_cmpstr (common->str, ==, "5×3 0×2 7919×2 5838×2 3757×2 ");
}

/* Which also shows that the tests above do spill. */
static void
test_temp_space (void)
{
  g_autoptr (PlaitSandbox) sandbox = new_sandbox ();
  g_autoptr (PlaitBudget) budget = plait_budget_new (1, 2048 * KIB);
  g_autoptr (PlaitPortRecords) records = plait_test_port_records_new_within (budget, sandbox->path,
                                                                             NODES, "f", "success");
  g_autoptr (PlaitListing) listing = plait_test_listing_new (records, (PlaitQuery){ 0 }, NULL);
  const PlaitQuery queries[] = { { .sort.name = (char *) "n" }, { .search = (char *) "1" } };
  g_autoptr (GError) profile_error = NULL;

  g_assert_cmpint (records->state, ==, PLAIT_RESULT_READY);
  while (plait_budget_take_space (budget, KIB, NULL))
    continue;

  for (guint i = 0; i < G_N_ELEMENTS (queries); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (plait_listing_new (records, &queries[i], listing, NULL, &error));
      g_assert_error (error, PLAIT_ERROR, PLAIT_ERROR_LIMIT);
    }

  g_assert_null (plait_profile_new (listing, 0, NULL, &profile_error));
  g_assert_error (profile_error, PLAIT_ERROR, PLAIT_ERROR_LIMIT);
}

static void
test_previews_make_way (void)
{
  g_autoptr (PlaitSandbox) sandbox = new_sandbox ();
  g_autoptr (PlaitListing) listing = list_within (2048 * KIB, sandbox, "success",
                                                  (PlaitQuery){ .sort.name = (char *) "n" });
  g_autofree char *before = describe (listing);
  g_autofree char *after = NULL;
  PlaitClaim join = { .budget = listing->records->budget };
  guint64 all = 2048 * KIB - plait_budget_get_working_memory (join.budget);

  g_assert_false (plait_claim_try (&join, all + 1));
  g_assert_false (plait_claim_try_free (&join, all / 2));
  g_assert_true (plait_claim_try (&join, all));

  after = describe (listing);
  g_assert_true (g_str_equal (after, before));
  plait_claim_set (&join, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/listing-spilling/sort", test_sort);
  g_test_add_func ("/listing-spilling/search", test_search);
  g_test_add_func ("/listing-spilling/json", test_json);
  g_test_add_func ("/listing-spilling/notes", test_notes);
  g_test_add_data_func ("/listing-spilling/profile-in-memory", GSIZE_TO_POINTER (0), test_profile);
  g_test_add_data_func ("/listing-spilling/profile-spilled", GSIZE_TO_POINTER (1), test_profile);
  g_test_add_func ("/listing-spilling/temp-space", test_temp_space);
  g_test_add_func ("/listing-spilling/previews-make-way", test_previews_make_way);
  return g_test_run ();
}
