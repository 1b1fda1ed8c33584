#include "engine/inspect/table-summary.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/base/ref-counting.h"
#include "engine/expr/decimal.h"

static void
clear_summary (gpointer data)
{
  PlaitTableSummary *summary = data;

  for (guint i = 0; i < plait_column_list_get_count (summary->listing->columns); i++)
    g_free (summary->columns[i].sum);
  g_free (summary->columns);
  plait_listing_unref (summary->listing);
}

PLAIT_DEFINE_REF_COUNTING (PlaitTableSummary, plait_table_summary, clear_summary)

static gboolean
count_cells (PlaitTableSummary *summary,
             PlaitDecimal *sums,
             GCancellable *cancellable,
             GError **error)
{
  const PlaitListing *listing = summary->listing;
  g_autoptr (PlaitRowReader) reader = plait_row_reader_new (listing->rows, cancellable);
  g_autoptr (PlaitSplitter) splitter = plait_splitter_new (listing->columns);
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_auto (PlaitDecimal) term;

  plait_decimal_init (&term);
  for (guint64 position = 0; position < plait_rows_get_count (listing->rows); position++)
    {
      const PlaitSpan *cells;
      PlaitRow row;

      if (!plait_row_reader_get (reader, position, &row, error))
        return FALSE;

      cells = plait_splitter_split (splitter, &row);
      for (guint i = 0; i < plait_column_list_get_count (listing->columns); i++)
        {
          const PlaitColumn *column = plait_column_list_get (listing->columns, i);
          PlaitNumber number;
          PlaitCellState state = plait_column_read (column, cells[i], scratch, &number);

          summary->columns[i].counts[state]++;
          if (state != PLAIT_CELL_FILLED || column->reads_as != PLAIT_COLUMN_NUMBER)
            continue;

          plait_decimal_set_unchecked (&term, &number);
          plait_decimal_add (&sums[i], &term);
        }
    }

  return TRUE;
}

PlaitTableSummary *
plait_table_summary_new (PlaitListing *listing, GCancellable *cancellable, GError **error)
{
  guint n_columns = plait_column_list_get_count (listing->columns);
  g_autoptr (PlaitTableSummary) summary = g_atomic_rc_box_new0 (PlaitTableSummary);
  g_autofree PlaitDecimal *sums = g_new (PlaitDecimal, n_columns);
  gboolean is_complete;

  summary->listing = plait_listing_ref (listing);
  summary->columns = g_new0 (PlaitColumnSummary, n_columns);
  for (guint i = 0; i < n_columns; i++)
    plait_decimal_init (&sums[i]);

  is_complete = count_cells (summary, sums, cancellable, error);
  for (guint i = 0; i < n_columns; i++)
    {
      if (plait_column_list_get (listing->columns, i)->reads_as == PLAIT_COLUMN_NUMBER)
        summary->columns[i].sum = plait_decimal_to_text (&sums[i]);
      plait_decimal_clear (&sums[i]);
    }

  return is_complete ? g_steal_pointer (&summary) : NULL;
}

static const char *
word_count (PlaitCellState state, PlaitColumnKind reads_as, guint64 count)
{
  if (state == PLAIT_CELL_FILLED)
    return ngettext ("%s filled", "%s filled", count);
  if (state == PLAIT_CELL_BLANK)
    return ngettext ("%s blank", "%s blank", count);
  if (reads_as == PLAIT_COLUMN_NUMBER)
    return ngettext ("%s not a number", "%s not numbers", count);
  if (reads_as == PLAIT_COLUMN_DATE)
    return ngettext ("%s not a date", "%s not dates", count);
  return ngettext ("%s neither true nor false", "%s neither true nor false", count);
}

char *
plait_column_summary_describe (const PlaitColumnSummary *summary, const PlaitColumn *column)
{
  GString *text = g_string_new (NULL);

  for (PlaitCellState state = 0; state < PLAIT_N_CELL_STATES; state++)
    {
      guint64 count = summary->counts[state];
      g_autofree char *part = plait_count_format (word_count (state, column->reads_as, count),
                                                  count);

      if (count > 0 || state == PLAIT_CELL_FILLED)
        g_string_append (g_string_append (text, text->len > 0 ? ", " : ""), part);
    }

  return g_string_free (text, FALSE);
}
