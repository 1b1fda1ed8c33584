/* Which key is suggested first, where names, values and chance pull different ways. */

#include "tests/support/explaining.h"

#define N_ROWS 200

typedef struct
{
  GString *a;
  GString *b;
} Tables;

static void
set_up (Tables *tables, gconstpointer data)
{
  tables->a = g_string_new (NULL);
  tables->b = g_string_new (NULL);
}

static void
tear_down (Tables *tables, gconstpointer data)
{
  g_string_free (tables->a, TRUE);
  g_string_free (tables->b, TRUE);
}

/* Appends a row of texts, each after its name, up to a NULL. It takes the texts. */
static G_GNUC_NULL_TERMINATED void
add_row (GString *table, ...)
{
  va_list members;
  char separator = '{';

  va_start (members, table);
  for (const char *name; (name = va_arg (members, const char *)) != NULL; separator = ',')
    {
      g_autofree char *text = va_arg (members, char *);

      g_string_append_printf (table, "%c\"%s\":\"%s\"", separator, name, text);
    }
  va_end (members);
  g_string_append (table, "}\n");
}

/* A word for each number, which shares nothing with the words of another @kind. */
static char *
word (const char *kind, guint n)
{
  return g_strdup_printf ("%s%c%c%c", kind, 'a' + n % 26, 'a' + n / 26 % 26, 'a' + n / 676 % 26);
}

/* The same, but misspelled in every tenth row. */
static char *
slipped (const char *kind, guint n)
{
  return word (n % 10 == 3 ? "slip" : kind, n);
}

static char *
number (guint n)
{
  return g_strdup_printf ("%u", n);
}

static guint
shuffle (guint row)
{
  return (row * 37 + 11) % N_ROWS;
}

static char *
dup_best (const GString *a, const GString *b, guint side)
{
  g_autoptr (PlaitPipeline) pipeline = plait_test_load_join (a->str, b->str, "");
  g_autoptr (PlaitExplanation) explanation = plait_test_explain (pipeline, (PlaitRunOptions){ 0 });

  g_assert_cmpuint (explanation->suggestions->len, >, 0);

  const PlaitSuggestion *best = &g_array_index (explanation->suggestions, PlaitSuggestion, 0);
  g_autofree char *first = g_strjoinv ("+", best->keys[side]);
  g_autofree char *second = g_strjoinv ("+", best->keys[!side]);

  return g_strdup_printf ("%s = %s", first, second);
}

/* It must not matter which table is A. */
static void
assert_best (const Tables *tables, const char *expected)
{
  g_autofree char *forwards = dup_best (tables->a, tables->b, PLAIT_A);
  g_autofree char *backwards = dup_best (tables->b, tables->a, PLAIT_B);

  g_assert_cmpstr (forwards, ==, expected);
  g_assert_cmpstr (backwards, ==, expected);
}

/* The number @n in one of the shapes that keys have. */
static char *
spell_key (const char *shape, guint n)
{
  if (g_str_equal (shape, "word"))
    return word ("K", n);
  if (g_str_equal (shape, "phrase"))
    return word ("The house of ", n);
  if (g_str_equal (shape, "serial"))
    return g_strdup_printf ("K-%04u", n);
  if (g_str_equal (shape, "date"))
    return g_strdup_printf ("2031-%02u-%02u", n / 28 + 1, n % 28 + 1);
  return number (g_str_equal (shape, "counter") ? n + 1 : 40000000 + n * 7919);
}

static void
test_over_combination (Tables *tables, gconstpointer shape)
{
  for (guint row = 0; row < N_ROWS; row++)
    {
      guint n = shuffle (row);

      add_row (tables->a, "tag", spell_key (shape, row), "isle", word ("I", row % 8), "port",
               word ("P", row / 8), NULL);
      add_row (tables->b, "Mark", spell_key (shape, n), "Isle", word ("I", n % 8), "Port",
               word (n % 10 == 3 ? "slip" : "P", n / 8), NULL);
    }

  assert_best (tables, "tag = Mark");
}

static void
test_over_alike_names (Tables *tables, gconstpointer shape)
{
  for (guint row = 0; row < N_ROWS; row++)
    {
      guint n = shuffle (row);

      add_row (tables->a, "tag", spell_key (shape, row), "email", word ("E", row), NULL);
      add_row (tables->b, "Mark", spell_key (shape, n), "Email", slipped ("E", n), NULL);
    }

  assert_best (tables, "tag = Mark");
}

static void
test_many_to_one (Tables *tables, gconstpointer shape)
{
  for (guint row = 0; row < 3 * N_ROWS; row++)
    add_row (tables->a, "buyer", spell_key (shape, shuffle (row)), "name",
             slipped ("N", shuffle (row)), NULL);
  for (guint row = 0; row < N_ROWS; row++)
    add_row (tables->b, "account", spell_key (shape, row), "name", word ("N", row), NULL);

  assert_best (tables, "buyer = account");
}

/* More fields have the same names than are measured row by row. */
static void
test_among_many_alike_names (Tables *tables, gconstpointer shape)
{
  for (guint row = 0; row < N_ROWS; row++)
    {
      guint n = shuffle (row);

      add_row (tables->a, "tag", spell_key (shape, row), NULL);
      add_row (tables->b, "Mark", spell_key (shape, n), NULL);
      for (guint i = 0; i < 40; i++)
        {
          g_autofree char *name = word ("", i);
          g_autofree char *in_a = word (name, row);
          g_autofree char *in_b = slipped (name, n);

          g_string_append_printf (g_string_truncate (tables->a, tables->a->len - 2),
                                  ",\"%s\":\"%s\"}\n", name, in_a);
          g_string_append_printf (g_string_truncate (tables->b, tables->b->len - 2),
                                  ",\"%s\":\"%s\"}\n", name, in_b);
        }
    }

  assert_best (tables, "tag = Mark");
}

/* Every row number matches, and a fifth of the foreign keys do not. */
static void
test_row_numbers (Tables *tables, gconstpointer data)
{
  const char *const *names = data;
  guint first = (guint) g_ascii_strtoull (names[2], NULL, 10);

  for (guint row = 0; row < N_ROWS; row++)
    {
      guint n = row % 5 == 0 ? N_ROWS + row : shuffle (row / 2);

      add_row (tables->a, names[0], number (first + row), "part_code", word ("P", n), NULL);
      add_row (tables->b, names[1], number (first + row), "part_code", word ("P", row), NULL);
    }

  assert_best (tables, "part_code = part_code");
}

/* The foreign key is itself one of the other table's row numbers, and is named after that table. */
static void
test_numbered_foreign_key (Tables *tables, gconstpointer shape)
{
  for (guint row = 0; row < N_ROWS; row++)
    {
      guint n = row % 5 == 0 ? N_ROWS + row : shuffle (row / 2);

      add_row (tables->a, "id", spell_key (shape, row), "b_id", spell_key (shape, n), NULL);
      add_row (tables->b, "id", spell_key (shape, row), NULL);
    }

  g_autofree char *to_list = dup_best (tables->a, tables->b, PLAIT_A);

  g_string_replace (tables->a, "b_id", "a_id", 0);

  g_autofree char *from_list = dup_best (tables->b, tables->a, PLAIT_B);

  g_assert_cmpstr (to_list, ==, "b_id = id");
  g_assert_cmpstr (from_list, ==, "a_id = id");
}

/* Two lists that start alike: their line numbers agree with the key only until they part. */
static void
test_same_order (Tables *tables, gconstpointer data)
{
  for (guint row = 0; row < N_ROWS; row++)
    {
      add_row (tables->a, "line", number (row + 1), "sku", word ("S", row), NULL);
      add_row (tables->b, "row", number (row + 1), "sku", word (row < 170 ? "S" : "T", row), NULL);
    }

  assert_best (tables, "sku = sku");
}

/* Numbers that the other key bears out are no accident. */
static void
test_true_ids (Tables *tables, gconstpointer data)
{
  for (guint row = 0; row < N_ROWS; row++)
    {
      add_row (tables->a, "id", number (row + 1), "email", word ("E", row), "boss_id",
               number (row / 10 + 1), NULL);
      add_row (tables->b, "id", number (row + 1), "email", slipped ("E", row), NULL);
    }

  assert_best (tables, "id = id");
}

static void
test_dates_and_amounts (Tables *tables, gconstpointer data)
{
  for (guint row = 0; row < N_ROWS; row++)
    {
      add_row (tables->a, "invoice_no", slipped ("V", row), "paid",
               spell_key ("date", shuffle (row)), "sum", g_strdup_printf ("%u.50", row * 31), NULL);
      add_row (tables->b, "invoice_no", word ("V", row), "issued", spell_key ("date", row), "total",
               g_strdup_printf ("%u.50", row * 31), NULL);
    }

  assert_best (tables, "invoice_no = invoice_no");
}

/* Five orders happen to be for five different lands, each of which many customers live in. */
static void
test_unique_by_luck (Tables *tables, gconstpointer data)
{
  for (guint row = 0; row < 5; row++)
    add_row (tables->a, "customer_no", slipped ("C", row), "to", word ("L", row), NULL);
  for (guint row = 0; row < N_ROWS; row++)
    add_row (tables->b, "customer_no", word ("C", row), "land", word ("L", row % 20), NULL);

  assert_best (tables, "customer_no = customer_no");
}

static void
add_test (const char *name,
          const char *variant,
          gconstpointer data,
          void (*test) (Tables *, gconstpointer))
{
  g_autofree char *path = g_strjoin ("/", "/suggested-keys", name, variant, NULL);

  g_test_add (path, Tables, data, set_up, test, tear_down);
}

int
main (int argc, char **argv)
{
  static const char *const shapes[] = { "word", "phrase", "serial", "date", "counter", "sparse" };
  static const char *const row_numbers[][3] = {
    { "id", "id", "1" },
    { "line", "row", "0" },
    { "no", "nr", "500001" },
  };

  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (shapes); i++)
    {
      add_test ("over-combination", shapes[i], shapes[i], test_over_combination);
      add_test ("over-alike-names", shapes[i], shapes[i], test_over_alike_names);
      add_test ("many-to-one", shapes[i], shapes[i], test_many_to_one);
      add_test ("among-many-alike-names", shapes[i], shapes[i], test_among_many_alike_names);
    }
  for (guint i = 0; i < G_N_ELEMENTS (row_numbers); i++)
    add_test ("row-numbers", row_numbers[i][0], row_numbers[i], test_row_numbers);

  add_test ("numbered-foreign-key", "counter", "counter", test_numbered_foreign_key);
  add_test ("numbered-foreign-key", "serial", "serial", test_numbered_foreign_key);
  add_test ("same-order", NULL, NULL, test_same_order);
  add_test ("true-ids", NULL, NULL, test_true_ids);
  add_test ("dates-and-amounts", NULL, NULL, test_dates_and_amounts);
  add_test ("unique-by-luck", NULL, NULL, test_unique_by_luck);
  return g_test_run ();
}
