/* Holds sort, dedupe, group and compare against plain loops, on seeded rows. Each row has an id of
 * its own and every output is compared whole, so no row can go missing or come twice. */
#include "tests/support/cli.h"

#define N_SEEDS 12
#define BLANK (-1)

/* A key as JSON, with what it equals and where it sorts, both worked out beforehand. */
typedef struct
{
  const char *json;
  int identity;
  int rank;
} Key;

static const Key keys[] = {
  { "-3", 0, 0 },           { "7", 1, 1 },           { "7.0", 1, 1 },    { "\"7\"", 1, 1 },
  { "\"007\"", 2, 1 },      { "\"10\"", 3, 2 },      { "1e1", 3, 2 },    { "\"B\"", 4, 3 },
  { "\"a\"", 5, 4 },        { "\"\\u0061\"", 5, 4 }, { "\"ab\"", 6, 5 }, { "null", BLANK, BLANK },
  { "\"\"", BLANK, BLANK },
};

typedef struct
{
  const Key *key;
  int amount; /* 0 stands for text that is no number. */
  char json[64];
  gboolean is_taken;
} Row;

typedef struct
{
  PlaitSandbox *sandbox;
  GArray *a;
  GArray *b;
} Fixture;

static Row *
row_at (GArray *rows, guint index)
{
  return &g_array_index (rows, Row, index);
}

static void
add_line (GString *lines, const Row *row)
{
  g_string_append_printf (lines, "%s\n", row->json);
}

static char *
spell_amount (const Row *row)
{
  return row->amount != 0 ? g_strdup_printf ("%d", row->amount) : g_strdup ("\"n/a\"");
}

static GArray *
write_rows (const PlaitSandbox *sandbox, const char *name, GRand *rand)
{
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (Row));
  g_autoptr (GString) lines = g_string_new (NULL);
  int count = g_rand_int_range (rand, 0, g_rand_boolean (rand) ? 12 : 2500);

  for (int id = 0; id < count; id++)
    {
      Row row = { .key = &keys[g_rand_int_range (rand, 0, G_N_ELEMENTS (keys))] };

      row.amount = g_rand_int_range (rand, -2, 4);

      g_autofree char *amount = spell_amount (&row);

      g_snprintf (row.json, sizeof row.json, "{\"id\":%d,\"k\":%s,\"n\":%s}", id, row.key->json,
                  amount);
      g_array_append_val (rows, row);
      add_line (lines, &row);
    }

  plait_sandbox_write (sandbox, name, lines->str);
  return rows;
}

static void
set_up (Fixture *fixture, gconstpointer seed)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (GPOINTER_TO_UINT (seed));

  fixture->sandbox = plait_sandbox_new ();
  fixture->a = write_rows (fixture->sandbox, "a.jsonl", rand);
  fixture->b = write_rows (fixture->sandbox, "b.jsonl", rand);
}

static void
tear_down (Fixture *fixture, gconstpointer seed)
{
  plait_sandbox_free (fixture->sandbox);
  g_array_unref (fixture->a);
  g_array_unref (fixture->b);
}

/* @node is all of the node "m" but its id, with ' for ". Odd seeds get small batches. */
static void
write_pipeline (const Fixture *fixture, gconstpointer seed, const char *node)
{
  g_autofree char *text = g_strdup_printf (
      "{'plait':1,'capacity':%d,'nodes':[{'id':'a','type':'source','config':{'path':'a.jsonl'}},"
      "{'id':'b','type':'source','config':{'path':'b.jsonl'}},{'id':'m',%s}]}",
      GPOINTER_TO_UINT (seed) % 2 == 1 ? 7 : 1024, node);

  plait_sandbox_write (fixture->sandbox, "p.plait.json", g_strdelimit (text, "'", '"'));
}

static void
assert_port (const Fixture *fixture, const char *port, const GString *expected)
{
  g_autofree char *arguments = g_strconcat ("preview p.plait.json --jobs 4 m.", port, NULL);
  g_autoptr (PlaitOutcome) outcome = plait_cli_run (fixture->sandbox, arguments, NULL);

  g_assert_cmpint (outcome->status, ==, 0);
  g_assert_cmpstr (outcome->output, ==, expected->str);
}

static void
test_sort (Fixture *fixture, gconstpointer seed)
{
  g_autoptr (GString) sorted = g_string_new (NULL);

  for (int rank = (int) G_N_ELEMENTS (keys); rank >= BLANK; rank--)
    for (guint i = 0; i < fixture->a->len; i++)
      if (row_at (fixture->a, i)->key->rank == rank)
        add_line (sorted, row_at (fixture->a, i));

  write_pipeline (
      fixture, seed,
      "'type':'sort','inputs':{'in':'a'},'config':{'by':[{'field':'k','descending':true}]}");
  assert_port (fixture, "success", sorted);
}

static gboolean
keys_match (const Row *a, const Row *b)
{
  return a->key->identity == b->key->identity && a->key->identity != BLANK;
}

static void
check_dedupe (Fixture *fixture, gconstpointer seed, gboolean keeps_last)
{
  g_autoptr (GString) kept = g_string_new (NULL);
  g_autoptr (GString) duplicates = g_string_new (NULL);
  g_autofree char *node =
      g_strdup_printf ("'type':'dedupe','inputs':{'in':'a'},'config':{'by':'k','keep':'%s'}",
                       keeps_last ? "last" : "first");

  for (guint i = 0; i < fixture->a->len; i++)
    {
      guint end = keeps_last ? fixture->a->len : i;
      guint other = keeps_last ? i + 1 : 0;

      while (other < end && !keys_match (row_at (fixture->a, i), row_at (fixture->a, other)))
        other++;
      add_line (other < end ? duplicates : kept, row_at (fixture->a, i));
    }

  write_pipeline (fixture, seed, node);
  assert_port (fixture, "success", kept);
  assert_port (fixture, "duplicates", duplicates);
}

static void
test_dedupe (Fixture *fixture, gconstpointer seed)
{
  check_dedupe (fixture, seed, FALSE);
  check_dedupe (fixture, seed, TRUE);
}

/* Adds the group that the row at @first opens, and marks its rows. */
static void
add_group (GString *groups, GArray *rows, guint first)
{
  const Key *key = row_at (rows, first)->key;
  g_autoptr (GString) ids = g_string_new (NULL);
  int sum = 0;
  int least = G_MAXINT;

  for (guint i = first; i < rows->len; i++)
    {
      Row *row = row_at (rows, i);

      if (row->key->identity != key->identity || row->amount == 0)
        continue;

      row->is_taken = TRUE;
      sum += row->amount;
      least = MIN (least, row->amount);
      g_string_append_printf (ids, ",%u", i);
    }

  g_string_append_printf (groups, "{\"k\":%s,\"sum\":%d,\"min\":%d,\"ids\":[%s]}\n", key->json, sum,
                          least, ids->str + 1);
}

static void
test_group (Fixture *fixture, gconstpointer seed)
{
  g_autoptr (GString) groups = g_string_new (NULL);
  g_autoptr (GString) failed = g_string_new (NULL);

  for (guint i = 0; i < fixture->a->len; i++)
    if (row_at (fixture->a, i)->amount == 0)
      add_line (failed, row_at (fixture->a, i));
    else if (!row_at (fixture->a, i)->is_taken)
      add_group (groups, fixture->a, i);

  write_pipeline (
      fixture, seed,
      "'type':'group','inputs':{'in':'a'},'config':{'by':'k','on_error':'route',"
      "'aggregates':[{'name':'sum','op':'sum','value':'n'},"
      "{'name':'min','op':'min','value':'n'},{'name':'ids','op':'collect','value':'id'}]}");
  assert_port (fixture, "success", groups);
  assert_port (fixture, "fail", failed);
}

static const Row *
take_partner (GArray *rows, const Row *row)
{
  for (guint i = 0; i < rows->len; i++)
    if (!row_at (rows, i)->is_taken && keys_match (row, row_at (rows, i)))
      {
        row_at (rows, i)->is_taken = TRUE;
        return row_at (rows, i);
      }

  return NULL;
}

static void
add_change (GString *changed, const Row *a, const Row *b)
{
  g_autofree char *before = spell_amount (a);
  g_autofree char *after = spell_amount (b);

  g_string_append_printf (changed, "{\"key\":{\"k\":%s},\"changes\":{\"n\":{\"a\":%s,\"b\":%s}}}\n",
                          a->key->json, before, after);
}

static void
test_compare (Fixture *fixture, gconstpointer seed)
{
  g_autoptr (GString) same = g_string_new (NULL);
  g_autoptr (GString) changed = g_string_new (NULL);
  g_autoptr (GString) only_a = g_string_new (NULL);
  g_autoptr (GString) only_b = g_string_new (NULL);

  for (guint i = 0; i < fixture->a->len; i++)
    {
      const Row *row = row_at (fixture->a, i);
      const Row *partner = take_partner (fixture->b, row);

      if (partner != NULL && partner->amount != row->amount)
        add_change (changed, row, partner);
      else
        add_line (partner != NULL ? same : only_a, row);
    }

  for (guint i = 0; i < fixture->b->len; i++)
    if (!row_at (fixture->b, i)->is_taken)
      add_line (only_b, row_at (fixture->b, i));

  write_pipeline (
      fixture, seed,
      "'type':'compare','inputs':{'a':'a','b':'b'},'config':{'keys_a':'k','ignore':['id']}");
  assert_port (fixture, "same", same);
  assert_port (fixture, "changed", changed);
  assert_port (fixture, "only_a", only_a);
  assert_port (fixture, "only_b", only_b);
}

static void
add_seeded (const char *name, void (*test) (Fixture *fixture, gconstpointer seed))
{
  for (guint seed = 1; seed <= N_SEEDS; seed++)
    {
      g_autofree char *path = g_strdup_printf ("/shaping/%s/%u", name, seed);

      g_test_add (path, Fixture, GUINT_TO_POINTER (seed), set_up, test, tear_down);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_seeded ("sort", test_sort);
  add_seeded ("dedupe", test_dedupe);
  add_seeded ("group", test_group);
  add_seeded ("compare", test_compare);
  return g_test_run ();
}
