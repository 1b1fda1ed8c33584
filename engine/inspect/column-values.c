#include "engine/inspect/column-values.h"

#include "engine/base/span-list.h"
#include "engine/inspect/frequencies.h"
#include "engine/inspect/page.h"
#include "engine/inspect/search.h"
#include "engine/record/numeric-text.h"
#include "engine/record/order.h"

typedef struct
{
  char *json;
  guint64 count;
  guint64 rank;
} Candidate;

typedef struct
{
  const PlaitColumnType *type;
  PlaitSearch *search; /* NULL if there is none. */
  guint64 n_found;
  GArray *candidates;
  Candidate worst; /* Once some have been cut, none that is less common than this can be listed. */
  GString *least;
  GString *greatest;
} Gatherer;

void
plait_column_values_free (PlaitColumnValues *values)
{
  g_free (values->least);
  g_free (values->greatest);
  g_array_unref (values->values);
  g_free (values);
}

static void
clear_value (gpointer data)
{
  PlaitColumnValue *value = data;

  g_free (value->json);
  g_free (value->text);
}

static void
clear_candidate (gpointer candidate)
{
  g_free (((Candidate *) candidate)->json);
}

static int
compare_commonness (gconstpointer first, gconstpointer second)
{
  const Candidate *a = first;
  const Candidate *b = second;

  return a->count != b->count ? PLAIT_COMPARE (b->count, a->count)
                              : PLAIT_COMPARE (a->rank, b->rank);
}

static void
keep_most_common (Gatherer *gatherer)
{
  if (gatherer->candidates->len <= PLAIT_MAX_LISTED_VALUES)
    return;

  g_array_sort (gatherer->candidates, compare_commonness);
  g_array_set_size (gatherer->candidates, PLAIT_MAX_LISTED_VALUES);
  gatherer->worst = g_array_index (gatherer->candidates, Candidate, PLAIT_MAX_LISTED_VALUES - 1);
}

static void
update_extreme (GString *extreme, PlaitSpan value, const PlaitColumnType *type, gboolean descending)
{
  if (extreme->len == 0 ||
      plait_order_compare (value, plait_span_of_string (extreme), type, descending) < 0)
    plait_append (g_string_truncate (extreme, 0), value);
}

static void
gather (const PlaitCounted *counted, gpointer data)
{
  Gatherer *gatherer = data;
  Candidate candidate = { .count = counted->count, .rank = counted->rank };

  update_extreme (gatherer->least, counted->value, gatherer->type, FALSE);
  update_extreme (gatherer->greatest, counted->value, gatherer->type, TRUE);
  if (gatherer->search != NULL && !plait_search_finds (gatherer->search, counted->value))
    return;

  gatherer->n_found++;
  if (compare_commonness (&candidate, &gatherer->worst) > 0)
    return;

  candidate.json = plait_span_dup (counted->value);
  g_array_append_val (gatherer->candidates, candidate);
  if (gatherer->candidates->len == 2 * PLAIT_MAX_LISTED_VALUES)
    keep_most_common (gatherer);
}

static void
list_in_order (const Gatherer *gatherer, GArray *values)
{
  guint count = gatherer->candidates->len;
  g_autoptr (PlaitSpanList) keys = plait_span_list_new (count);
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_autofree gsize *order = NULL;

  for (guint i = 0; i < count; i++)
    {
      plait_order_append_key (
          plait_span_of_text (g_array_index (gatherer->candidates, Candidate, i).json),
          gatherer->type, PLAIT_ORDER_ALPHABETICAL, scratch, keys->bytes);
      plait_span_list_end_item (keys);
    }

  order = plait_order_sort_keys (keys->items, count, NULL);
  for (guint i = 0; i < count; i++)
    {
      Candidate *candidate = &g_array_index (gatherer->candidates, Candidate, order[i]);
      PlaitColumnValue value = { .count = candidate->count };

      value.text = plait_cell_spell (plait_span_of_text (candidate->json));
      value.json = g_steal_pointer (&candidate->json);
      g_array_append_val (values, value);
    }
}

static gboolean
sum_up (PlaitColumnValues *values,
        PlaitFrequencies *counts,
        const PlaitColumnType *type,
        const char *text,
        GError **error)
{
  g_autoptr (PlaitSearch) search = text != NULL ? plait_search_new (text) : NULL;
  g_autoptr (GArray) candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));
  g_autoptr (GString) least = g_string_new (NULL);
  g_autoptr (GString) greatest = g_string_new (NULL);
  Gatherer gatherer = {
    .type = type, .search = search, .candidates = candidates, .least = least, .greatest = greatest
  };

  g_array_set_clear_func (candidates, clear_candidate);
  if (!plait_frequencies_drain (counts, gather, &gatherer, error))
    return FALSE;

  keep_most_common (&gatherer);
  list_in_order (&gatherer, values->values);
  values->n_found = gatherer.n_found;
  if (least->len > 0)
    {
      values->least = plait_cell_spell (plait_span_of_string (least));
      values->greatest = plait_cell_spell (plait_span_of_string (greatest));
    }

  return TRUE;
}

/* A condition takes 1.5 and 1.50 for one value, and with them the text "1.5". So text is read too
 * in a column that has numbers, whose type is then given. */
static PlaitSpan
respell_number (PlaitSpan value, const PlaitColumnType *type_with_numbers, GString *out)
{
  g_autoptr (GString) scratch = NULL;
  PlaitNumber number;

  if ((plait_json_kind (value) != PLAIT_KIND_NUMBER && type_with_numbers == NULL) ||
      plait_value_read_number (value, type_with_numbers, &scratch, &number) !=
          PLAIT_SPELLS_ONE_NUMBER)
    return value;

  plait_number_append_canonical (&number, g_string_truncate (out, 0));
  return plait_span_of_string (out);
}

static PlaitColumnValues *
values_new (void)
{
  PlaitColumnValues *values = g_new0 (PlaitColumnValues, 1);

  values->values = g_array_new (FALSE, FALSE, sizeof (PlaitColumnValue));
  g_array_set_clear_func (values->values, clear_value);
  return values;
}

static gboolean
count_cell (PlaitColumnValues *values,
            PlaitFrequencies *counts,
            PlaitSpan cell,
            const PlaitColumnType *type_with_numbers,
            GString *scratch,
            GError **error)
{
  values->rows++;
  values->blank += plait_json_is_blank (cell);
  return plait_json_is_blank (cell) ||
         plait_frequencies_add (counts, respell_number (cell, type_with_numbers, scratch), error);
}

PlaitColumnValues *
plait_column_values_new (const PlaitListing *listing,
                         guint column,
                         const char *search,
                         GCancellable *cancellable,
                         GError **error)
{
  g_return_val_if_fail (column < plait_column_list_get_count (listing->columns), NULL);

  PlaitWorkspace workspace = plait_rows_make_workspace (listing->all_rows, cancellable);
  g_autoptr (PlaitFrequencies) counts = plait_frequencies_new (&workspace);
  g_autoptr (PlaitColumnValues) values = values_new ();
  g_autoptr (PlaitRowReader) reader = plait_row_reader_new (listing->all_rows, cancellable);
  g_autoptr (PlaitSplitter) splitter = plait_splitter_new (listing->columns);
  g_autoptr (GString) scratch = g_string_new (NULL);
  const PlaitColumn *own = plait_column_list_get (listing->columns, column);
  gboolean has_numbers = (own->kinds & 1U << PLAIT_KIND_NUMBER) != 0;
  PlaitRow row;

  for (guint64 position = 0; position < plait_rows_get_count (listing->all_rows); position++)
    if (!plait_row_reader_get (reader, position, &row, error) ||
        !count_cell (values, counts, plait_splitter_split (splitter, &row)[column],
                     has_numbers ? &own->type : NULL, scratch, error))
      return NULL;

  return sum_up (values, counts, &own->type, search, error) ? g_steal_pointer (&values) : NULL;
}

PlaitColumnValues *
plait_column_values_new_for_path (PlaitPortRecords *records,
                                  const PlaitPath *array,
                                  const PlaitPath *path,
                                  const char *search,
                                  GCancellable *cancellable,
                                  GError **error)
{
  g_autoptr (PlaitRows) rows = plait_rows_new (records, records->n_records);
  PlaitWorkspace workspace = plait_rows_make_workspace (rows, cancellable);
  g_autoptr (PlaitFrequencies) counts = plait_frequencies_new (&workspace);
  g_autoptr (PlaitColumnValues) values = values_new ();
  g_autoptr (PlaitRowReader) reader = plait_row_reader_new (rows, cancellable);
  g_autoptr (GString) scratch = g_string_new (NULL);
  PlaitColumnType type = plait_columns_get_type (array == NULL ? records->columns : NULL, path);
  PlaitRow row;

  for (guint64 position = 0; position < plait_rows_get_count (rows); position++)
    {
      if (!plait_row_reader_get (reader, position, &row, error) ||
          (array == NULL &&
           !count_cell (values, counts, plait_path_read (path, row.json), NULL, scratch, error)))
        return NULL;

      for (PlaitJsonIter iter =
               plait_json_iter (array != NULL ? plait_path_read (array, row.json) : PLAIT_ABSENT);
           plait_json_iter_next (&iter);)
        if (!count_cell (values, counts, plait_path_read (path, iter.value), NULL, scratch, error))
          return NULL;
    }

  return sum_up (values, counts, &type, search, error) ? g_steal_pointer (&values) : NULL;
}
