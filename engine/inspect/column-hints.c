#include "engine/inspect/column-hints.h"

#include <glib/gi18n.h>

#include "engine/record/key-rules.h"
#include "engine/record/spellings.h"

#define SAMPLED_ROWS 2000

/* In a tie, the earlier wins. A space comes last, as most text has one. */
static const PlaitSplitHint separators[] = {
  { ", ", N_ ("Comma and space"), 0 },
  { "; ", N_ ("Semicolon and space"), 0 },
  { " - ", N_ ("Hyphen between spaces"), 0 },
  { " / ", N_ ("Slash between spaces"), 0 },
  { ",", N_ ("Comma"), 0 },
  { ";", N_ ("Semicolon"), 0 },
  { "|", N_ ("Vertical bar"), 0 },
  { "/", N_ ("Slash"), 0 },
  { "-", N_ ("Hyphen"), 0 },
  { ":", N_ ("Colon"), 0 },
  { "_", N_ ("Underscore"), 0 },
  { "@", N_ ("At sign"), 0 },
  { " ", N_ ("Space"), 0 },
};

#define N_SEPARATORS G_N_ELEMENTS (separators)

typedef void (*RowFunc) (const PlaitSpan *cells, gpointer data);

static gboolean
walk_sample (const PlaitListing *listing,
             RowFunc func,
             gpointer data,
             GCancellable *cancellable,
             GError **error)
{
  g_autoptr (PlaitRowReader) reader = plait_row_reader_new (listing->all_rows, cancellable);
  g_autoptr (PlaitSplitter) splitter = plait_splitter_new (listing->columns);
  guint64 count = MIN (plait_rows_get_count (listing->all_rows), SAMPLED_ROWS);

  for (guint64 position = 0; position < count; position++)
    {
      PlaitRow row;

      if (!plait_row_reader_get (reader, position, &row, error))
        return FALSE;
      func (plait_splitter_split (splitter, &row), data);
    }

  return TRUE;
}

typedef struct
{
  guint column;
  guint n_cells[N_SEPARATORS];
  guint n_pieces[N_SEPARATORS];
} Splits;

static void
count_pieces (const PlaitSpan *cells, gpointer data)
{
  Splits *splits = data;
  g_autofree char *text = plait_json_dup_text (cells[splits->column]);

  for (guint i = 0; text != NULL && i < N_SEPARATORS; i++)
    {
      g_auto (GStrv) pieces = g_strsplit (text, separators[i].separator, PLAIT_MAX_PROPOSED_PIECES);
      guint count = g_strv_length (pieces);

      splits->n_cells[i] += count > 1;
      splits->n_pieces[i] = MAX (splits->n_pieces[i], count);
    }
}

GArray *
plait_listing_hint_splits (const PlaitListing *listing,
                           guint column,
                           GCancellable *cancellable,
                           GError **error)
{
  Splits splits = { .column = column };

  if (!walk_sample (listing, count_pieces, &splits, cancellable, error))
    return NULL;

  GArray *hints = g_array_new (FALSE, FALSE, sizeof (PlaitSplitHint));

  for (;;)
    {
      guint best = 0;

      for (guint i = 1; i < N_SEPARATORS; i++)
        best = splits.n_cells[i] > splits.n_cells[best] ? i : best;
      if (splits.n_cells[best] == 0)
        return hints;

      g_array_append_vals (hints, &separators[best], 1);
      g_array_index (hints, PlaitSplitHint, hints->len - 1).n_pieces = splits.n_pieces[best];
      splits.n_cells[best] = 0;
    }
}

typedef struct
{
  guint column;
  PlaitNames *values; /* Of that column. */
  guint n_others;
  GHashTable **shared; /* For each column of the other listing, the numbers of those that it has. */
  GString *text;
  GString *folded;
} Overlap;

/* Keys that differ in case or spacing still show which column is meant. */
static PlaitSpan
fold (Overlap *overlap, PlaitSpan cell)
{
  return plait_fold_name (plait_text_trim (plait_json_text (cell, overlap->text)), overlap->folded);
}

static void
note_value (const PlaitSpan *cells, gpointer data)
{
  Overlap *overlap = data;

  if (!plait_json_is_blank (cells[overlap->column]))
    plait_names_add (overlap->values, fold (overlap, cells[overlap->column]));
}

static void
note_shared (const PlaitSpan *cells, gpointer data)
{
  Overlap *overlap = data;

  for (guint i = 0; i < overlap->n_others; i++)
    {
      guint number = plait_json_is_blank (cells[i])
                         ? PLAIT_NO_NAME
                         : plait_names_find (overlap->values, fold (overlap, cells[i]));

      if (number != PLAIT_NO_NAME)
        g_hash_table_add (overlap->shared[i], GUINT_TO_POINTER (number));
    }
}

gboolean
plait_listing_hint_partner (const PlaitListing *listing,
                            guint column,
                            const PlaitListing *other,
                            PlaitPartnerHint *partner,
                            GCancellable *cancellable,
                            GError **error)
{
  const char *name = plait_column_list_get (listing->columns, column)->name;
  guint n_others = plait_column_list_get_count (other->columns);
  g_autoptr (GPtrArray) shared =
      g_ptr_array_new_with_free_func ((GDestroyNotify) g_hash_table_unref);
  g_autoptr (PlaitNames) values = plait_names_new ();
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GString) folded = g_string_new (NULL);

  for (guint i = 0; i < n_others; i++)
    g_ptr_array_add (shared, g_hash_table_new (NULL, NULL));

  Overlap overlap = { column, values, n_others, (GHashTable **) shared->pdata, text, folded };

  if (!walk_sample (listing, note_value, &overlap, cancellable, error) ||
      !walk_sample (other, note_shared, &overlap, cancellable, error))
    return FALSE;

  *partner = (PlaitPartnerHint){ 0 };
  for (guint i = 0; i < n_others; i++)
    {
      const char *other_name = plait_column_list_get (other->columns, i)->name;
      guint score = 2 * g_hash_table_size (overlap.shared[i]) +
                    (g_ascii_strcasecmp (name, other_name) == 0);

      if (score > partner->score)
        *partner = (PlaitPartnerHint){ i, score };
    }

  return TRUE;
}
