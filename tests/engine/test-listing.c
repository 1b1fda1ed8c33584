/* What the preview shows of a port: columns, cells, JSON lines, search and sort. */

#include "engine/inspect/detail.h"
#include "engine/inspect/profile.h"
#include "engine/inspect/save-rows.h"
#include "engine/nodes/registry.h"
#include "tests/support/listings.h"
#include "tests/support/sandbox.h"

#define SOURCE "{'id':'s','type':'source','config':{'path':'s.jsonl'}}"

static const char people[] =
    "{\"n\":10,\"name\":\"Zoë\",\"home\":{\"city\":\"ZÜRICH\"}}\n"
    "{\"n\":9.50,\"name\":\"\",\"tags\":[\"a\"]}\n"
    "{\"n\":null,\"name\":\" Al\\n \",\"home\":{\"city\":\"Z\\u00fcrich\"}}\n"
    "{\"n\":10,\"name\":\"=1+1\"}\n";

static PlaitListing *
list_records (const char *lines, PlaitQuery query)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autoptr (PlaitPortRecords) records = NULL;

  plait_sandbox_write (sandbox, "s.jsonl", lines);
  records = plait_test_port_records_new (sandbox->path, SOURCE, "s", "success");

  return plait_test_listing_new (records, query, NULL);
}

static void
assert_area (PlaitListing *listing, PlaitPageArea area, const char *expected)
{
  g_autoptr (PlaitPage) page = plait_page_new (listing, area, NULL);
  g_autofree char *text = plait_test_page_describe (page);

  g_assert_cmpstr (text, ==, expected);
}

static void
assert_shows (const char *records, PlaitQuery query, const char *expected)
{
  g_autoptr (PlaitListing) listing = list_records (records, query);

  assert_area (listing, (PlaitPageArea){ 0, 100, 0, 100 }, expected);
}

static void
test_cells (void)
{
  assert_shows (people, (PlaitQuery){ 0 },
                "1|10|Zoë|ZÜRICH|-\n"
                "2|9.50||-|[\"a\"]\n"
                "3|null|␣Al\\n␣|Zürich|-\n"
                "4|10|=1+1|-|-\n");
  assert_shows ("{\"code\":\"\\u00a0a\\u00a0b\\u3000\"}", (PlaitQuery){ 0 }, "1|␣a\u00a0b␣\n");
}

static void
test_order_of_headers (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autoptr (PlaitPortRecords) records = NULL;
  g_autoptr (PlaitListing) listing = NULL;

  plait_sandbox_write (sandbox, "a.csv", "id,name\n1\n2,Al\n");
  plait_sandbox_write (sandbox, "b.csv", "id,team\n1,red\n2,blue\n");
  records = plait_test_port_records_new (
      sandbox->path,
      "{'id':'a','type':'source','config':{'path':'a.csv'}},"
      "{'id':'b','type':'source','config':{'path':'b.csv'}},"
      "{'id':'m','type':'merge','inputs':{'a':'a','b':'b'},'config':{'keys_a':'id'}}",
      "m", "success");
  listing = plait_test_listing_new (records, (PlaitQuery){ 0 }, NULL);

  assert_area (listing, (PlaitPageArea){ 0, 9, 0, 9 }, "1|1|-|red\n2|2|Al|blue\n");
}

static void
test_search (void)
{
  assert_shows (people, (PlaitQuery){ .search = (char *) "zür" },
                "1|10|Zoë|ZÜRICH*|-\n"
                "3|null|␣Al\\n␣|Zürich*|-\n");
  assert_shows (people, (PlaitQuery){ .search = (char *) "city" }, "");
}

static void
test_sort (void)
{
  PlaitQuery query = { .sort.name = (char *) "n" };
  g_autoptr (PlaitListing) up = list_records (people, query);
  g_autoptr (PlaitListing) down = NULL;
  g_autoptr (PlaitListing) found = NULL;

  assert_area (up, (PlaitPageArea){ 0, 9, 0, 1 }, "2|9.50\n1|10\n4|10\n3|null\n");

  query.descending = TRUE;
  down = plait_test_listing_new (up->records, query, up);
  assert_area (down, (PlaitPageArea){ 0, 9, 0, 1 }, "1|10\n4|10\n2|9.50\n3|null\n");

  query.search = (char *) "a";
  found = plait_test_listing_new (up->records, query, down);
  assert_area (found, (PlaitPageArea){ 0, 9, 0, 1 }, "2|9.50\n3|null\n");
}

static void
test_sort_is_alphabetical (void)
{
  g_autoptr (PlaitListing) listing =
      list_records ("{\"n\":\"Zoe\"}\n{\"n\":\"Émile\"}\n{\"n\":\"ada\"}\n",
                    (PlaitQuery){ .sort.name = (char *) "n" });

  assert_area (listing, (PlaitPageArea){ 0, 9, 0, 1 }, "3|ada\n2|Émile\n1|Zoe\n");
}

static void
test_decimal_mark (void)
{
  g_autoptr (PlaitPortRecords) records = plait_test_port_records_new (
      "/",
      "{'id':'a','type':'source','config':{'format':'csv','decimal_mark':',',"
      "'text':'id;kg\\na;1.200\\nb;30\\nc;4,5'}}",
      "a", "success");
  g_autoptr (PlaitListing) listing =
      plait_test_listing_new (records, (PlaitQuery){ .sort.name = (char *) "kg" }, NULL);
  g_autoptr (PlaitProfile) profile = plait_profile_new (listing, 1, NULL, NULL);

  assert_area (listing, (PlaitPageArea){ 0, 9, 0, 1 }, "3|c\n2|b\n1|a\n");
  g_assert_cmpstr (profile->least, ==, "4,5");
  g_assert_cmpstr (profile->greatest, ==, "1.200");
}

static void
test_json_lines (void)
{
  assert_shows ("{\"a\":{\"b:\":[1,\"],\\\"\",{}]},\"c\":[]}\n7\n", (PlaitQuery){ .as_json = TRUE },
                "1|{\n"
                "0|  \"a\": {\n"
                "0|    \"b:\": [\n"
                "0|      1,\n"
                "0|      \"],\\\"\",\n"
                "0|      {}\n"
                "0|    ]\n"
                "0|  },\n"
                "0|  \"c\": []\n"
                "0|}\n"
                "2|7\n");
}

static void
test_wrapped_array (void)
{
  static const char wrapper[] = "{\"data\":{\"count\":2,\"staff\":[{\"id\":1},{\"id\":2}]}}\n";
  g_autoptr (PlaitListing) listing = list_records (wrapper, (PlaitQuery){ 0 });

  g_assert_cmpstr (listing->wrapped_path, ==, "data.staff");
  assert_shows (wrapper, (PlaitQuery){ 0 }, "1|1\n2|2\n");
  assert_shows (wrapper, (PlaitQuery){ .whole_record = TRUE }, "1|2|[{\"id\":1},{\"id\":2}]\n");
  assert_shows ("{\"ids\":[4,5]}\n", (PlaitQuery){ 0 }, "1|4\n2|5\n");
  assert_shows ("{\"a\":[{}],\"b\":[{}]}\n", (PlaitQuery){ 0 }, "1|[{}]|[{}]\n");
  assert_shows ("{\"ids\":[4]}\n{\"ids\":[5]}\n", (PlaitQuery){ 0 }, "1|[4]\n2|[5]\n");
}

static void
test_all_of_the_data (void)
{
  g_autoptr (GString) records = g_string_new (NULL);
  g_autoptr (PlaitListing) table = NULL;
  g_autoptr (PlaitListing) first_step = NULL;
  g_autoptr (PlaitListing) json = NULL;
  g_autoptr (PlaitDetail) detail = NULL;

  for (int i = 1; i < 20000; i++)
    g_string_append_printf (records, "{\"n\":%d}\n", i);
  g_string_append (records, "{\"late\":true}\n");

  table = list_records (records->str, (PlaitQuery){ 0 });
  assert_area (table, (PlaitPageArea){ 19998, 9, 0, 9 }, "19999|19999|-\n20000|-|true\n");

  first_step = plait_listing_new (table->records, &(PlaitQuery){ 0 }, NULL, NULL, NULL);
  g_assert_false (first_step->caught_up);
  assert_area (first_step, (PlaitPageArea){ 0, 1, 0, 9 }, "1|1\n");

  json = plait_test_listing_new (table->records, (PlaitQuery){ .as_json = TRUE }, NULL);
  g_assert_cmpuint (plait_listing_get_n_lines (json), ==, 60000);
  assert_area (json, (PlaitPageArea){ 59996, 9, 0, 1 }, "0|}\n20000|{\n0|  \"late\": true\n0|}\n");

  detail = plait_detail_new (json, 3 * 1024 + 1, NULL);
  g_assert_cmpuint (detail->number, ==, 1025);
  g_assert_cmpstr (g_array_index (detail->fields, PlaitDetailField, 0).text, ==, "1025");
}

static void
test_cancel (void)
{
  g_autoptr (PlaitListing) listing = list_records (people, (PlaitQuery){ 0 });
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) listing_error = NULL;
  g_autoptr (GError) profile_error = NULL;

  g_cancellable_cancel (cancellable);
  g_assert_null (
      plait_listing_new (listing->records, &listing->query, NULL, cancellable, &listing_error));
  g_assert_error (listing_error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_null (plait_profile_new (listing, 0, cancellable, &profile_error));
  g_assert_error (profile_error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
test_profile (void)
{
  g_autoptr (PlaitListing) listing = list_records (people, (PlaitQuery){ 0 });
  g_autoptr (PlaitProfile) numbers = plait_profile_new (listing, 0, NULL, NULL);
  g_autoptr (PlaitProfile) names = plait_profile_new (listing, 1, NULL, NULL);
  g_autoptr (PlaitProfile) tags = plait_profile_new (listing, 3, NULL, NULL);

  g_assert_cmpuint (numbers->rows, ==, 4);
  g_assert_cmpuint (numbers->kinds[PLAIT_KIND_NUMBER], ==, 3);
  g_assert_cmpuint (numbers->kinds[PLAIT_KIND_NULL], ==, 1);
  g_assert_cmpuint (numbers->distinct, ==, 2);
  g_assert_cmpstr (numbers->least, ==, "9.50");
  g_assert_cmpstr (numbers->greatest, ==, "10");
  g_assert_cmpuint (numbers->n_common, ==, 1);
  g_assert_cmpstr (numbers->common[0].text, ==, "10");
  g_assert_cmpuint (numbers->common[0].count, ==, 2);

  g_assert_cmpuint (names->empty, ==, 1);
  g_assert_cmpuint (names->kinds[PLAIT_KIND_TEXT], ==, 3);
  g_assert_cmpuint (tags->kinds[PLAIT_KIND_ABSENT], ==, 3);
}

static void
test_detail (void)
{
  g_autofree char *long_text = g_strnfill (PLAIT_MAX_DETAIL_BYTES + 1, 'x');
  g_autofree char *record = g_strdup_printf ("{\"a\":\"1\\n2\",\"b\":[1],\"c\":\"%s\"}\n",
                                             long_text);
  g_autoptr (PlaitListing) listing = list_records (record, (PlaitQuery){ 0 });
  g_autoptr (PlaitDetail) detail = plait_detail_new (listing, 0, NULL);
  g_autofree char *whole = plait_detail_dup_value (listing, 0, 2, NULL);
  const PlaitDetailField *fields = &g_array_index (detail->fields, PlaitDetailField, 0);

  g_assert_cmpstr (fields[0].text, ==, "1\n2");
  g_assert_cmpstr (fields[1].text, ==, "[\n  1\n]");
  g_assert_true (g_str_has_suffix (fields[2].text, "x…"));
  g_assert_cmpstr (whole, ==, long_text);
}

static void
test_save (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autoptr (PlaitListing) listing =
      list_records (people, (PlaitQuery){ .search = (char *) "10", .sort.name = (char *) "name" });
  PlaitSaveRequest request = { plait_node_types (), listing->rows, NULL, "jsonl" };
  g_autofree char *path = plait_sandbox_dup_path (sandbox, "${odd}.CSV");
  g_autofree char *bad_path = plait_sandbox_dup_path (sandbox, "${odd}.CSV/below.csv");
  g_autofree char *warnings = plait_rows_save (&request, path, NULL, NULL);
  g_autofree char *saved = plait_sandbox_read (sandbox, "${odd}.CSV", NULL);
  g_autoptr (PlaitRows) last = plait_listing_select (listing, 1, 1, NULL);
  g_autoptr (GError) error = NULL;
  g_autofree char *copied = NULL;

  g_assert_cmpstr (saved, ==, "n,name,home.city\n10,'=1+1,\n10,Zoë,ZÜRICH\n");
  g_assert_cmpstr (warnings, !=, "");

  g_assert_null (plait_rows_save (&request, bad_path, NULL, &error));
  g_assert_nonnull (strstr (error->message, "below.csv"));

  request.rows = last;
  copied = plait_rows_to_text (&request, NULL, NULL);
  g_assert_cmpstr (copied, ==, "{\"n\":10,\"name\":\"Zoë\",\"home\":{\"city\":\"ZÜRICH\"}}\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/listing/cells", test_cells);
  g_test_add_func ("/listing/order-of-headers", test_order_of_headers);
  g_test_add_func ("/listing/search", test_search);
  g_test_add_func ("/listing/sort", test_sort);
  g_test_add_func ("/listing/sort-is-alphabetical", test_sort_is_alphabetical);
  g_test_add_func ("/listing/decimal-mark", test_decimal_mark);
  g_test_add_func ("/listing/json-lines", test_json_lines);
  g_test_add_func ("/listing/wrapped-array", test_wrapped_array);
  g_test_add_func ("/listing/all-of-the-data", test_all_of_the_data);
  g_test_add_func ("/listing/cancel", test_cancel);
  g_test_add_func ("/listing/profile", test_profile);
  g_test_add_func ("/listing/detail", test_detail);
  g_test_add_func ("/listing/save", test_save);
  return g_test_run ();
}
