#include "engine/chart/categories.h"

#include <glib/gi18n.h>
#include <math.h>

#include "engine/base/message.h"
#include "engine/record/build.h"
#include "engine/record/order.h"
#include "engine/store/sorter.h"

/* It does not depend on the budget, so sums are rounded alike in every run. */
#define MAX_TABLE_VALUES 16384

/* A longer value is known by this much of it, and a checksum. */
#define MAX_KEY_BYTES 200
G_STATIC_ASSERT (MAX_KEY_BYTES >= 4 * PLAIT_MAX_CHART_LABEL_CHARACTERS);

typedef struct
{
  double sum;
  guint64 rows;
  guint64 first_row;
} Weight;

typedef struct
{
  GString *key;
  Weight weight;
} Leader;

struct _PlaitCategories
{
  const PlaitWorkspace *workspace;
  const PlaitColumnType *type;
  PlaitChartOp op;
  guint most;
  guint kept;

  PlaitNames *keys; /* Those of the table, and in the end those of the places. */
  GArray *weights;
  PlaitSorter *sorter; /* NULL until the table has been emptied. */
  GError *error;

  GArray *leaders; /* The weightiest first, until they are arranged. */
  guint64 n_rows;
  guint64 n_runs; /* Of rows with one value. */
  guint64 n_values;

  GString *text;
  GString *key;
  GString *last_key;
};

static void
clear_leader (gpointer leader)
{
  g_string_free (((Leader *) leader)->key, TRUE);
}

PlaitCategories *
plait_categories_new (const PlaitWorkspace *workspace,
                      const PlaitColumnType *type,
                      PlaitChartOp op,
                      guint most,
                      guint kept)
{
  PlaitCategories *self = g_new (PlaitCategories, 1);

  *self = (PlaitCategories){
    .workspace = workspace,
    .type = type,
    .op = op,
    .most = most,
    .kept = kept,
    .keys = plait_names_new (),
    .weights = g_array_new (FALSE, FALSE, sizeof (Weight)),
    .leaders = g_array_new (FALSE, FALSE, sizeof (Leader)),
    .text = g_string_new (NULL),
    .key = g_string_new (NULL),
    .last_key = g_string_new (NULL),
  };
  g_array_set_clear_func (self->leaders, clear_leader);
  return self;
}

void
plait_categories_free (PlaitCategories *self)
{
  plait_names_free (self->keys);
  g_array_unref (self->weights);
  g_clear_pointer (&self->sorter, plait_sorter_free);
  g_clear_error (&self->error);
  g_array_unref (self->leaders);
  g_string_free (self->text, TRUE);
  g_string_free (self->key, TRUE);
  g_string_free (self->last_key, TRUE);
  g_free (self);
}

/* It starts with its length, so that no key is the start of another. */
static PlaitSpan
make_key (PlaitCategories *self, PlaitSpan value)
{
  PlaitSpan text = plait_json_is_blank (value) ? PLAIT_SPAN ("")
                                               : plait_json_text (value, self->text);

  g_string_append_c (g_string_truncate (self->key, 0), '\0');
  plait_append (self->key, (PlaitSpan){ text.data, MIN (text.len, MAX_KEY_BYTES) });
  if (text.len > MAX_KEY_BYTES)
    {
      g_autofree char *checksum =
          g_compute_checksum_for_data (G_CHECKSUM_SHA1, (const guchar *) text.data, text.len);

      g_string_append (self->key, checksum);
    }

  self->key->str[0] = (char) self->key->len;
  return plait_span_of_string (self->key);
}

static PlaitSpan
get_text (const Leader *leader)
{
  return (PlaitSpan){ leader->key->str + 1, leader->key->len - 1 };
}

static void
forget_table (PlaitCategories *self)
{
  g_array_set_size (self->weights, 0);
  plait_names_free (self->keys);
  self->keys = plait_names_new ();
}

static void
empty_table (PlaitCategories *self)
{
  if (self->sorter == NULL)
    self->sorter = plait_sorter_new (self->workspace, TRUE);

  for (guint i = 0; i < self->weights->len && self->error == NULL; i++)
    plait_sorter_add (
        self->sorter, plait_names_get (self->keys, i),
        (PlaitSpan){ (const char *) &g_array_index (self->weights, Weight, i), sizeof (Weight) },
        &self->error);
  forget_table (self);
}

void
plait_categories_add (PlaitCategories *self, PlaitSpan value, double y)
{
  PlaitSpan key = make_key (self, value);
  guint number = plait_names_add (self->keys, key);

  if (number == self->weights->len)
    g_array_append_vals (self->weights, &(Weight){ .first_row = self->n_rows }, 1);
  g_array_index (self->weights, Weight, number).sum += y;
  g_array_index (self->weights, Weight, number).rows++;

  self->n_rows++;
  self->n_runs += !plait_span_equal (key, plait_span_of_string (self->last_key));
  plait_append (g_string_truncate (self->last_key, 0), key);
  if (self->weights->len == MAX_TABLE_VALUES)
    empty_table (self);
}

static gboolean
outweighs (const PlaitCategories *self, const Weight *a, const Weight *b)
{
  int order = self->op == PLAIT_CHART_SUM ? PLAIT_COMPARE (fabs (a->sum), fabs (b->sum))
                                          : PLAIT_COMPARE (a->rows, b->rows);

  return order != 0 ? order > 0 : a->first_row < b->first_row;
}

static void
offer (PlaitCategories *self, PlaitSpan key, Weight weight)
{
  guint place = self->leaders->len;

  self->n_values++;
  while (place > 0 &&
         outweighs (self, &weight, &g_array_index (self->leaders, Leader, place - 1).weight))
    place--;
  if (place == self->most)
    return;

  Leader leader = { g_string_new_len (key.data, (gssize) key.len), weight };

  g_array_insert_val (self->leaders, place, leader);
  g_array_set_size (self->leaders, MIN (self->leaders->len, self->most));
}

static void
offer_sorted (PlaitCategories *self)
{
  guint64 place = 0;
  PlaitEntry entry;

  for (gboolean has_entry = plait_sorter_get (self->sorter, place, &entry); has_entry;)
    {
      Weight total = { .first_row = G_MAXUINT64 };
      Weight part;

      plait_append (g_string_truncate (self->key, 0), entry.key);
      while (has_entry && plait_span_equal (entry.key, plait_span_of_string (self->key)))
        {
          memcpy (&part, entry.value.data, sizeof part);
          total = (Weight){ total.sum + part.sum, total.rows + part.rows,
                            MIN (total.first_row, part.first_row) };
          has_entry = plait_sorter_get (self->sorter, ++place, &entry);
        }
      offer (self, plait_span_of_string (self->key), total);
    }

  plait_sorter_check (self->sorter, &self->error);
}

gboolean
plait_categories_settle (PlaitCategories *self, GError **error)
{
  if (self->sorter != NULL)
    empty_table (self);
  if (self->sorter != NULL && self->error == NULL &&
      plait_sorter_finish (self->sorter, &self->error))
    offer_sorted (self);
  for (guint i = 0; i < self->weights->len; i++)
    offer (self, plait_names_get (self->keys, i), g_array_index (self->weights, Weight, i));

  g_clear_pointer (&self->sorter, plait_sorter_free);
  forget_table (self);
  if (self->n_values > self->most)
    g_array_set_size (self->leaders, self->kept);
  if (self->error == NULL)
    return TRUE;

  g_propagate_error (error, g_steal_pointer (&self->error));
  return FALSE;
}

gboolean
plait_categories_look_ordered (const PlaitCategories *self, guint n_series)
{
  return self->n_runs == self->n_values || self->n_rows <= self->n_values * n_series;
}

static int
compare_as_seen (gconstpointer a, gconstpointer b, gpointer data)
{
  return PLAIT_COMPARE (((const Leader *) a)->weight.first_row,
                        ((const Leader *) b)->weight.first_row);
}

static int
compare_values (gconstpointer a, gconstpointer b, gpointer data)
{
  PlaitCategories *self = data;

  plait_build_text (g_string_truncate (self->text, 0), get_text (a));
  plait_build_text (g_string_truncate (self->key, 0), get_text (b));
  return plait_order_compare (plait_span_of_string (self->text), plait_span_of_string (self->key),
                              self->type, FALSE);
}

static double
get_height (const PlaitCategories *self, const Leader *leader)
{
  if (self->op == PLAIT_CHART_COUNT)
    return (double) leader->weight.rows;
  return leader->weight.sum / (self->op == PLAIT_CHART_MEAN ? (double) leader->weight.rows : 1);
}

static int
compare_heights (gconstpointer a, gconstpointer b, gpointer self)
{
  return PLAIT_COMPARE (get_height (self, b), get_height (self, a));
}

static gboolean
is_code (PlaitSpan text)
{
  return plait_span_take_digits (&text).len > 0 && text.len == 1 && g_ascii_isalpha (text.data[0]);
}

static int
compare_codes (gconstpointer a, gconstpointer b, gpointer data)
{
  PlaitSpan one = get_text (a);
  PlaitSpan other = get_text (b);

  return one.len != other.len ? PLAIT_COMPARE (one.len, other.len)
                              : g_ascii_strncasecmp (one.data, other.data, one.len);
}

/* Either way round. */
static gboolean
is_sorted (PlaitCategories *self, const GArray *leaders, GCompareDataFunc compare)
{
  gboolean rises = FALSE;
  gboolean falls = FALSE;

  for (guint i = 1; i < leaders->len; i++)
    {
      int order = compare (&g_array_index (leaders, Leader, i - 1),
                           &g_array_index (leaders, Leader, i), self);

      rises |= order < 0;
      falls |= order > 0;
    }

  return !rises || !falls;
}

gboolean
plait_categories_are_loose_codes (PlaitCategories *self)
{
  for (guint i = 0; i < self->leaders->len; i++)
    if (!is_code (get_text (&g_array_index (self->leaders, Leader, i))))
      return FALSE;

  g_autoptr (GArray) seen = g_array_new (FALSE, FALSE, sizeof (Leader));

  g_array_append_vals (seen, self->leaders->data, self->leaders->len);
  g_array_sort_with_data (seen, compare_as_seen, self);
  return self->n_runs > self->n_values ||
         (!is_sorted (self, seen, compare_codes) && !is_sorted (self, seen, compare_heights));
}

guint64
plait_categories_count_others (const PlaitCategories *self)
{
  return self->n_values - self->leaders->len;
}

GPtrArray *
plait_categories_arrange (PlaitCategories *self, PlaitCategoryOrder order)
{
  static const GCompareDataFunc comparisons[] = {
    [PLAIT_CATEGORIES_AS_SEEN] = compare_as_seen,
    [PLAIT_CATEGORIES_BY_VALUE] = compare_values,
    [PLAIT_CATEGORIES_BY_CODE] = compare_codes,
    [PLAIT_CATEGORIES_LARGEST_FIRST] = compare_heights,
  };
  GPtrArray *labels = g_ptr_array_new_with_free_func (g_free);

  g_array_sort_with_data (self->leaders, comparisons[order], self);
  for (guint i = 0; i < self->leaders->len; i++)
    {
      const Leader *leader = &g_array_index (self->leaders, Leader, i);

      plait_names_add (self->keys, plait_span_of_string (leader->key));
      g_ptr_array_add (
          labels, get_text (leader).len > 0
                      ? plait_message_shorten (get_text (leader), PLAIT_MAX_CHART_LABEL_CHARACTERS)
                      : g_strdup (_ ("(Blank)")));
    }

  if (plait_categories_count_others (self) > 0)
    /* Translators: a bar for the values that have none of their own, and how many those are. */
    g_ptr_array_add (labels,
                     plait_count_format (_ ("Other (%s)"), plait_categories_count_others (self)));
  return labels;
}

guint
plait_categories_find (PlaitCategories *self, PlaitSpan value)
{
  guint place = plait_names_find (self->keys, make_key (self, value));

  return place != PLAIT_NO_NAME ? place : self->leaders->len;
}
