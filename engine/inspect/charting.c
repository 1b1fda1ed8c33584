#include "engine/inspect/charting.h"

#include <math.h>

#include "engine/record/json.h"

/* The sample is runs of rows from all over, since sorted data starts with one category. */
#define SAMPLED_RUNS 20
#define MAX_SAMPLED_ROWS 2000
#define MAX_SAMPLED_CELLS 500000
#define MAX_DISTINCT 100

/* Values that are longer are told apart by this much of them. */
#define MAX_COMPARED_BYTES 64

/* A column is of a scale if this share of its values are. */
#define LEAST_SHARE 0.8

#define FIRST_YEAR 1900
#define LAST_YEAR 2100

typedef struct
{
  guint counts[PLAIT_N_SCALES];
  PlaitNames *values;
  guint n_years;
  guint n_successors; /* Numbers that are 1 more than the one before. */
  gboolean has_leading_zeros;
  double last;
} Sample;

static void
clear_column (gpointer data)
{
  PlaitChartColumn *column = data;

  g_free (column->name);
  g_free (column->path);
}

static void
add_cell (Sample *sample,
          PlaitChartColumn *column,
          PlaitSpan cell,
          const PlaitColumnType *type,
          GString **scratch)
{
  if (plait_json_is_blank (cell))
    return;

  PlaitChartValue value = plait_chart_value_read (cell, type, scratch);

  column->n_filled++;
  sample->counts[value.scale]++;
  if (plait_names_get_count (sample->values) < MAX_DISTINCT)
    plait_names_add (sample->values, (PlaitSpan){ cell.data, MIN (cell.len, MAX_COMPARED_BYTES) });
  column->has_numbers |= value.scale == PLAIT_SCALE_NUMBER || value.could_be_two_numbers;
  if (value.scale != PLAIT_SCALE_NUMBER)
    return;

  column->greatest = MAX (column->greatest, fabs (value.place));
  column->has_fractions |= value.number.fraction.len > 0;
  sample->n_years += value.place >= FIRST_YEAR && value.place <= LAST_YEAR;
  sample->n_successors += sample->counts[PLAIT_SCALE_NUMBER] > 1 && value.place == sample->last + 1;
  sample->has_leading_zeros |= value.number.whole.len > 1 && value.number.whole.data[0] == '0';
  sample->last = value.place;
}

static void
conclude (const Sample *sample, PlaitChartColumn *column)
{
  guint n_numbers = sample->counts[PLAIT_SCALE_NUMBER];

  for (PlaitScale scale = PLAIT_SCALE_NUMBER; scale < PLAIT_N_SCALES; scale++)
    if (column->n_filled > 0 && sample->counts[scale] >= LEAST_SHARE * column->n_filled)
      column->scale = scale;

  column->n_distinct = plait_names_get_count (sample->values);
  column->is_label = column->scale == PLAIT_SCALE_NUMBER && !column->has_fractions &&
                     (sample->has_leading_zeros || sample->n_years == n_numbers ||
                      (n_numbers > 3 && sample->n_successors >= LEAST_SHARE * (n_numbers - 1)));
}

/* A path falls back on the field of its whole name, so dots need no backticks. */
static char *
spell_path (const char *name)
{
  g_autoptr (PlaitPath) path = plait_path_parse (name, NULL);

  return path != NULL && g_str_equal (path->whole_name, name) ? g_strdup (name)
                                                              : plait_path_quote_name (name);
}

static gboolean
take_sample (const PlaitListing *listing,
             Sample *samples,
             GArray *columns,
             GCancellable *cancellable,
             GError **error)
{
  g_autoptr (PlaitRowReader) reader = plait_row_reader_new (listing->all_rows, cancellable);
  g_autoptr (PlaitSplitter) splitter = plait_splitter_new (listing->columns);
  g_autoptr (GString) scratch = g_string_new (NULL);
  guint64 n_rows = plait_rows_get_count (listing->all_rows);
  guint64 run_length = MIN (MAX_SAMPLED_ROWS, MAX_SAMPLED_CELLS / MAX (columns->len, 1)) /
                       SAMPLED_RUNS;
  guint64 stride = MAX (n_rows / SAMPLED_RUNS, run_length);

  for (guint64 start = 0; start < n_rows; start += stride)
    for (guint64 position = start; position < MIN (start + run_length, n_rows); position++)
      {
        PlaitRow row;

        if (!plait_row_reader_get (reader, position, &row, error))
          return FALSE;

        const PlaitSpan *cells = plait_splitter_split (splitter, &row);

        for (guint i = 0; i < columns->len; i++)
          add_cell (&samples[i], &g_array_index (columns, PlaitChartColumn, i), cells[i],
                    &plait_column_list_get (listing->columns, i)->type, &scratch);
      }

  return TRUE;
}

GArray *
plait_listing_survey_for_chart (const PlaitListing *listing,
                                GCancellable *cancellable,
                                GError **error)
{
  guint count = plait_column_list_get_count (listing->columns);
  g_autoptr (GArray) columns = g_array_new (FALSE, TRUE, sizeof (PlaitChartColumn));
  g_autofree Sample *samples = g_new0 (Sample, count);

  g_array_set_clear_func (columns, clear_column);
  g_array_set_size (columns, count);
  for (guint i = 0; i < count; i++)
    samples[i].values = plait_names_new ();

  gboolean is_taken = take_sample (listing, samples, columns, cancellable, error);

  for (guint i = count; i-- > 0;)
    {
      const PlaitColumn *listed = plait_column_list_get (listing->columns, i);
      PlaitChartColumn *column = &g_array_index (columns, PlaitChartColumn, i);

      column->name = g_strdup (listed->name);
      column->path = spell_path (listed->name);
      conclude (&samples[i], column);
      plait_names_free (samples[i].values);
      if (listed->is_note)
        g_array_remove_index (columns, i);
    }

  return is_taken ? g_steal_pointer (&columns) : NULL;
}

const PlaitChartColumn *
plait_chart_columns_find (const GArray *columns, const char *path)
{
  for (guint i = 0; path != NULL && i < columns->len; i++)
    if (g_str_equal (g_array_index (columns, PlaitChartColumn, i).path, path))
      return &g_array_index (columns, PlaitChartColumn, i);
  return NULL;
}

void
plait_chart_spec_fit_listing (PlaitChartSpec *spec, const PlaitListing *listing)
{
  g_free (spec->array);
  spec->array = listing->unwrapped ? g_strdup (listing->wrapped_path) : NULL;
}

typedef struct
{
  PlaitRowReader *reader;
  guint64 count;
  const PlaitChartFields *fields;
  gboolean has_elements; /* Its rows are those of the chart's array already. */
} Source;

static gboolean
walk_rows (gpointer source, PlaitChartRowFunc func, gpointer data, GError **error)
{
  const Source *self = source;

  for (guint64 position = 0; position < self->count; position++)
    {
      PlaitRow row;

      if (!plait_row_reader_get (self->reader, position, &row, error))
        return FALSE;
      if (self->has_elements)
        plait_chart_fields_visit_row (self->fields, row.json, func, data);
      else
        plait_chart_fields_visit_record (self->fields, row.json, func, data);
    }

  return TRUE;
}

PlaitChart *
plait_listing_make_chart (const PlaitListing *listing,
                          const PlaitChartSpec *spec,
                          GCancellable *cancellable,
                          GError **error)
{
  g_autoptr (PlaitChartFields) fields = plait_chart_fields_new (spec, listing->records->columns,
                                                                error);

  if (fields == NULL)
    return NULL;

  gboolean has_elements = listing->unwrapped && g_strcmp0 (spec->array, listing->wrapped_path) == 0;
  g_autoptr (PlaitRows) rows =
      listing->unwrapped && !has_elements
          ? plait_rows_new (listing->records, listing->records->n_records)
          : plait_rows_ref (listing->query.search != NULL ? listing->rows : listing->all_rows);
  g_autoptr (PlaitRowReader) reader = plait_row_reader_new (rows, cancellable);
  PlaitWorkspace workspace = plait_rows_make_workspace (rows, cancellable);
  Source source = { reader, plait_rows_get_count (rows), fields, has_elements };

  return plait_chart_new (spec, fields, walk_rows, &source, &workspace, error);
}
