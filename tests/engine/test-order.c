/* The order's byte keys, and the sort of them, must agree with its plain comparison. */
#include "engine/base/span-list.h"
#include "engine/record/numeric-text.h"
#include "engine/record/order.h"

#define N_VALUES 5000

typedef struct
{
  GPtrArray *values;
  gboolean descending;
} Column;

static void
append_random (GString *out, GRand *rand, const char *letters, int count)
{
  for (; count > 0; count--)
    g_string_append_c (out, letters[g_rand_int_range (rand, 0, (int) strlen (letters))]);
}

/* Few letters and digits, so that values often tie or start alike. */
static char *
make_value (GRand *rand)
{
  static const char *const odd[] = { NULL, "null",        "\"\"",        "true", "[1]",
                                     "{}", "\"\\u0000\"", "\"\\u0031\"", "-0",   "\"é\"" };
  static const char *const exponents[] = {
    "", "", "e1", "E-2", "e+125", "e-126", "e99999999999999999999", "e-99999999999999999999"
  };
  int kind = g_rand_int_range (rand, 0, 4);

  if (kind == 0)
    return g_strdup (odd[g_rand_int_range (rand, 0, G_N_ELEMENTS (odd))]);

  GString *value = g_string_new ("\"");

  if (kind == 1)
    {
      g_string_append (value, g_rand_boolean (rand) ? "the same long start " : "");
      append_random (value, rand, "ab", g_rand_int_range (rand, 0, 12));
    }
  else
    {
      append_random (value, rand, "+-", g_rand_int_range (rand, 0, 2));
      append_random (value, rand, "019", g_rand_int_range (rand, 1, 4));
      g_string_append_c (value, '.');
      append_random (value, rand, "0001", g_rand_int_range (rand, 1, kind == 2 ? 3 : 20));
      g_string_append (value, exponents[g_rand_int_range (rand, 0, G_N_ELEMENTS (exponents))]);
    }

  return g_string_free (g_string_append_c (value, '"'), FALSE);
}

static int
compare_at (const Column *column, gsize a, gsize b)
{
  return plait_order_compare (plait_span_of_text (column->values->pdata[a]),
                              plait_span_of_text (column->values->pdata[b]), &plait_no_field.type,
                              column->descending);
}

static void
test_keys_agree (gconstpointer descending)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);
  g_autoptr (GPtrArray) values = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GStringChunk) bytes = g_string_chunk_new (1024);
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_autoptr (GString) key = g_string_new (NULL);
  g_autofree PlaitSpan *keys = g_new (PlaitSpan, N_VALUES);
  Column column = { values, descending != NULL };

  for (gsize i = 0; i < N_VALUES; i++)
    {
      g_ptr_array_add (values, make_value (rand));
      plait_order_append_key (plait_span_of_text (values->pdata[i]), &plait_no_field.type,
                              column.descending, scratch, g_string_truncate (key, 0));
      keys[i] = (PlaitSpan){ g_string_chunk_insert_len (bytes, key->str, (gssize) key->len),
                             key->len };
    }

  g_autofree gsize *order = plait_order_sort_keys (keys, N_VALUES, NULL);

  /* Each index follows the last strictly, so none can be there twice. */
  for (gsize i = 1; i < N_VALUES; i++)
    {
      int relation = compare_at (&column, order[i - 1], order[i]);

      if (relation > 0 || (relation == 0 && order[i - 1] >= order[i]))
        g_error ("%s came before %s", (char *) values->pdata[order[i - 1]],
                 (char *) values->pdata[order[i]]);
    }
}

static gpointer
work (gpointer sort)
{
  plait_key_sort_work (sort);
  return NULL;
}

/* The keys share a long start, and with one value they share everything. */
static void
test_shared_work (gconstpointer n_values)
{
  const gsize count = 100000;
  g_autoptr (GRand) rand = g_rand_new_with_seed (3);
  g_autoptr (PlaitSpanList) keys = plait_span_list_new (count);

  for (gsize i = 0; i < count; i++)
    {
      g_string_append_printf (keys->bytes, "a start that is shared %d.",
                              g_rand_int_range (rand, 0, GPOINTER_TO_INT (n_values)));
      plait_span_list_end_item (keys);
    }

  PlaitKeySort *sort = plait_key_sort_new (keys->items, count, NULL);
  GThread *helper = g_thread_new ("helper", work, sort);

  plait_key_sort_work (sort);
  g_thread_join (helper);

  g_autofree gsize *order = plait_key_sort_finish (sort);

  for (gsize i = 1; i < count; i++)
    {
      int relation = plait_span_compare (keys->items[order[i - 1]], keys->items[order[i]]);

      g_assert_true (relation < 0 || (relation == 0 && order[i - 1] < order[i]));
    }
}

static char *
spell_instant (gint64 seconds, GRand *rand)
{
  static const char *const formats[] = { "\"%FT%T%:z\"", "\"%F %T %z\"",
                                         "\"%Y%m%dT%H%M%S.000%z\"" };
  g_autoptr (GTimeZone) zone = g_time_zone_new_offset (g_rand_int_range (rand, -56, 57) * 15 * 60);
  g_autoptr (GDateTime) utc = g_date_time_new_from_unix_utc (seconds);
  g_autoptr (GDateTime) local = g_date_time_to_timezone (utc, zone);

  return g_date_time_format (local, formats[g_rand_int_range (rand, 0, G_N_ELEMENTS (formats))]);
}

static void
test_instants (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (guint i = 0; i < 20000; i++)
    {
      gint64 seconds = (gint64) g_rand_int (rand) - G_MAXINT32 / 2;
      int apart = g_rand_int_range (rand, -2, 3) * (g_rand_boolean (rand) ? 1 : 40000);
      g_autofree char *a = spell_instant (seconds + apart, rand);
      g_autofree char *b = spell_instant (seconds, rand);
      int order = plait_order_compare (plait_span_of_text (a), plait_span_of_text (b),
                                       &plait_no_field.type, FALSE);

      if (CLAMP (order, -1, 1) != CLAMP (apart, -1, 1))
        g_error ("%s and %s are %d seconds apart, but ordered as %d", a, b, apart, order);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/order/keys-agree/ascending", NULL, test_keys_agree);
  g_test_add_data_func ("/order/keys-agree/descending", "descending", test_keys_agree);
  g_test_add_func ("/order/instants", test_instants);
  g_test_add_data_func ("/order/shared-work/many-values", GINT_TO_POINTER (30000),
                        test_shared_work);
  g_test_add_data_func ("/order/shared-work/one-value", GINT_TO_POINTER (1), test_shared_work);
  return g_test_run ();
}
