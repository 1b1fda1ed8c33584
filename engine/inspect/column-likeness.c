#include "engine/inspect/column-likeness.h"

#include "engine/inspect/column.h"
#include "engine/record/key-rules.h"

#define MAX_NAME_BYTES 64
#define MIN_ABBREVIATION 3

/* Many columns look alike, so that says less than shared values do. */
#define LOOK_WEIGHT 0.4

char *
plait_column_name_fold (const char *name)
{
  g_autoptr (GString) scratch = g_string_new (NULL);
  PlaitSpan plain = plait_key_rules_apply (PLAIT_KEY_TRIM | PLAIT_KEY_IGNORE_CASE |
                                               PLAIT_KEY_IGNORE_ACCENTS,
                                           plait_span_of_text (name), scratch);
  GString *folded = g_string_new (NULL);

  for (gsize i = 0; i < plain.len; i++)
    if (!g_ascii_isspace (plain.data[i]) && strchr ("_-.:", plain.data[i]) == NULL)
      g_string_append_c (folded, plain.data[i]);
  return g_string_free (folded, FALSE);
}

static char *
fold_start (const char *name)
{
  g_autofree char *start = g_utf8_make_valid (name, (gssize) strnlen (name, MAX_NAME_BYTES));

  return plait_column_name_fold (start);
}

static gboolean
abbreviates (const char *shorter, const char *longer)
{
  if (strlen (shorter) < MIN_ABBREVIATION)
    return g_str_has_suffix (longer, shorter);
  if (*shorter != *longer)
    return strstr (longer, shorter) != NULL;

  for (; *longer != '\0'; longer++)
    shorter += *shorter == *longer;
  return *shorter == '\0';
}

static guint
count_shared_pairs (const char *shorter, const char *longer)
{
  guint count = 0;

  for (; shorter[1] != '\0'; shorter++)
    count += strstr (longer, (char[]){ shorter[0], shorter[1], '\0' }) != NULL;
  return count;
}

double
plait_likeness_of_names (const char *a, const char *b)
{
  g_autofree char *one = fold_start (a);
  g_autofree char *other = fold_start (b);
  const char *shorter = strlen (one) <= strlen (other) ? one : other;
  const char *longer = shorter == one ? other : one;

  if (*shorter == '\0')
    return 0;
  if (abbreviates (shorter, longer))
    return 0.65 + 0.35 * (double) strlen (shorter) / (double) strlen (longer);
  return 2.0 * count_shared_pairs (shorter, longer) / (double) (strlen (one) + strlen (other));
}

double
plait_likeness_of_values (const PlaitColumnSample *a, const PlaitColumnSample *b)
{
  GHashTableIter iter;
  gpointer key = NULL;
  gpointer count = NULL;
  double shared = 0;
  double alike = 0;

  if (a->n_filled == 0 || b->n_filled == 0)
    return 0;

  g_hash_table_iter_init (&iter, a->values);
  while (g_hash_table_iter_next (&iter, &key, NULL))
    shared += g_hash_table_contains (b->values, key);
  shared /= MAX (g_hash_table_size (a->values), g_hash_table_size (b->values));

  g_hash_table_iter_init (&iter, a->looks);
  while (g_hash_table_iter_next (&iter, &key, &count))
    alike += MIN ((double) GPOINTER_TO_UINT (count) / a->n_filled,
                  (double) GPOINTER_TO_UINT (g_hash_table_lookup (b->looks, key)) / b->n_filled);

  return LOOK_WEIGHT * alike + (1 - LOOK_WEIGHT) * shared;
}

/* "" past either end. */
static const char *
get_name_at (const PlaitColumnSamples *columns, guint place)
{
  return place < columns->list->len
             ? ((const PlaitColumnSample *) columns->list->pdata[place])->name
             : "";
}

double
plait_likeness_of_places (const PlaitColumnSamples *old,
                          const PlaitColumnSample *a,
                          const PlaitColumnSamples *new,
                          const PlaitColumnSample *b)
{
  int n_neighbours = g_str_equal (get_name_at (old, a->place - 1),
                                  get_name_at (new, b->place - 1)) +
                     g_str_equal (get_name_at (old, a->place + 1), get_name_at (new, b->place + 1));

  return a->place == b->place ? 1 : n_neighbours / 2.0;
}

gboolean
plait_column_looks_like (const PlaitColumnSample *column, PlaitColumnKind kind)
{
  g_autofree gpointer *values = g_hash_table_get_keys_as_array (column->values, NULL);

  /* Between commas no number is in doubt, and which one it is does not matter here. */
  return plait_texts_read_as ((PlaitColumnType){ .separator = ',' },
                              (const char *const *) values) == kind;
}
