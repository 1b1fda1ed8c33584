#include "engine/inspect/kind-readings.h"

#include "engine/inspect/page.h"
#include "engine/record/kind-change.h"

/* There are many date formats, so these cells choose the few that are tried on all the rest. */
#define SAMPLED_CELLS 500

typedef struct
{
  const PlaitListing *listing;
  const GArray *columns;
  PlaitColumnKind kind;
  GCancellable *cancellable;
  GPtrArray *readings;
  guint64 n_cells;
  GString *scratch;
  GString *value;
} Trial;

/* Takes a cell that is not blank. Returns whether to go on. */
typedef gboolean (*CellFunc) (Trial *trial, PlaitSpan cell, const PlaitColumn *column);

static void
free_reading (gpointer data)
{
  PlaitKindReading *reading = data;

  g_free (reading->date_format);
  g_free (reading->example);
  g_free (reading->result);
  g_ptr_array_unref (reading->unreadable);
  g_free (reading);
}

/* Takes over @date_format. */
static void
add_reading (GPtrArray *readings, char *date_format, char decimal_mark)
{
  PlaitKindReading *reading = g_new0 (PlaitKindReading, 1);

  reading->date_format = date_format;
  reading->decimal_mark = decimal_mark;
  reading->unreadable = g_ptr_array_new_with_free_func (g_free);
  g_ptr_array_add (readings, reading);
}

static void
add_date_formats (GPtrArray *readings)
{
  static const char *const days[] = { "%d/%m/%Y", "%m/%d/%Y", "%d/%m/%y", "%m/%d/%y",
                                      "%y/%m/%d", "%d/%b/%y", NULL };

  for (const char *const *day = days; *day != NULL; day++)
    for (const char *mark = "/-. "; *mark != '\0'; mark++)
      add_reading (readings, g_strdelimit (g_strdup (*day), "/", *mark), 0);
}

static PlaitKindReading *
get_reading (const Trial *trial, guint index)
{
  return g_ptr_array_index (trial->readings, index);
}

/* The first reading is the one that has no settings, for as long as that is among the best. */
static gboolean
is_plain (const PlaitKindReading *reading)
{
  return reading->date_format == NULL && reading->decimal_mark == 0;
}

static gboolean
walk (Trial *trial, CellFunc func, GError **error)
{
  const PlaitListing *listing = trial->listing;
  g_autoptr (PlaitRowReader) reader = plait_row_reader_new (listing->all_rows, trial->cancellable);
  g_autoptr (PlaitSplitter) splitter = plait_splitter_new (listing->columns);

  for (guint64 position = 0; position < plait_rows_get_count (listing->all_rows); position++)
    {
      const PlaitSpan *cells;
      PlaitRow row;

      if (!plait_row_reader_get (reader, position, &row, error))
        return FALSE;

      cells = plait_splitter_split (splitter, &row);
      for (guint i = 0; i < trial->columns->len; i++)
        {
          guint column = g_array_index (trial->columns, guint, i);

          if (!plait_json_is_blank (cells[column]) &&
              !func (trial, cells[column], plait_column_list_get (listing->columns, column)))
            return TRUE;
        }
    }

  return TRUE;
}

/* Leaves the result in the trial's @value. */
static gboolean
read_cell (Trial *trial, const PlaitKindReading *reading, PlaitSpan cell, const PlaitColumn *column)
{
  PlaitKindChange change = { trial->kind, reading->date_format, reading->decimal_mark, NULL };

  return plait_kind_change_apply (&change, cell, column->type, trial->scratch,
                                  g_string_truncate (trial->value, 0)) == PLAIT_KIND_CHANGED;
}

static void
note_unreadable (PlaitKindReading *reading, PlaitSpan cell)
{
  g_autofree char *text = NULL;

  reading->n_unreadable++;
  if (reading->unreadable->len > PLAIT_MAX_UNREADABLE_TEXTS)
    return;

  text = plait_json_dup_text (cell);
  if (!g_ptr_array_find_with_equal_func (reading->unreadable, text, g_str_equal, NULL))
    g_ptr_array_add (reading->unreadable, g_steal_pointer (&text));
}

static void
keep_best (Trial *trial)
{
  guint64 fewest = G_MAXUINT64;

  for (guint i = 0; i < trial->readings->len; i++)
    fewest = MIN (fewest, get_reading (trial, i)->n_unreadable);
  for (guint i = trial->readings->len; i-- > 0;)
    if (get_reading (trial, i)->n_unreadable > fewest)
      g_ptr_array_remove_index (trial->readings, i);
}

/* Every format reads the dates that need none, so those tell nothing apart. Dotted ones may. */
static gboolean
tells_apart (Trial *trial, PlaitSpan cell, const PlaitColumn *column)
{
  return trial->kind != PLAIT_COLUMN_DATE ||
         memchr (cell.data, '.', MIN (cell.len, sizeof "\"31.")) != NULL ||
         !read_cell (trial, &(PlaitKindReading){ 0 }, cell, column);
}

static gboolean
try_readings (Trial *trial, PlaitSpan cell, const PlaitColumn *column)
{
  if (!tells_apart (trial, cell, column))
    return TRUE;

  for (guint i = 0; i < trial->readings->len; i++)
    if (!read_cell (trial, get_reading (trial, i), cell, column))
      note_unreadable (get_reading (trial, i), cell);

  if (++trial->n_cells == SAMPLED_CELLS && trial->kind == PLAIT_COLUMN_DATE)
    keep_best (trial);
  return TRUE;
}

/* Gives each reading its example, at the first cell that they do not all read alike. */
static gboolean
look_for_difference (Trial *trial, PlaitSpan cell, const PlaitColumn *column)
{
  gboolean differ = FALSE;

  for (guint i = 0; i < trial->readings->len; i++)
    {
      PlaitKindReading *reading = get_reading (trial, i);
      gboolean is_read = read_cell (trial, reading, cell, column);

      g_free (reading->result);
      reading->result = is_read ? plait_cell_spell (plait_span_of_string (trial->value)) : NULL;
      differ |= g_strcmp0 (reading->result, get_reading (trial, 0)->result) != 0;
    }

  for (guint i = 0; differ && i < trial->readings->len; i++)
    get_reading (trial, i)->example = plait_cell_spell (cell);
  return !differ;
}

/* Without settings, a date is never guessed, and a number goes by the mark that its source has. */
static gboolean
is_settled (const Trial *trial)
{
  gboolean have_marks = TRUE;

  for (guint i = 0; i < trial->columns->len; i++)
    have_marks &= plait_column_list_get (trial->listing->columns,
                                         g_array_index (trial->columns, guint, i))
                      ->type.decimal_mark != 0;

  return trial->readings->len == 1 ||
         (is_plain (get_reading (trial, 0)) && (trial->kind == PLAIT_COLUMN_DATE || have_marks));
}

GPtrArray *
plait_kind_readings_find (const PlaitListing *listing,
                          const GArray *columns,
                          PlaitColumnKind kind,
                          GCancellable *cancellable,
                          GError **error)
{
  g_autoptr (GPtrArray) readings = g_ptr_array_new_with_free_func (free_reading);
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_autoptr (GString) value = g_string_new (NULL);
  Trial trial = { listing, columns, kind, cancellable, readings, 0, scratch, value };

  add_reading (readings, NULL, 0);
  if (kind == PLAIT_COLUMN_DATE)
    add_date_formats (readings);
  for (const char *mark = ".,"; kind == PLAIT_COLUMN_NUMBER && *mark != '\0'; mark++)
    add_reading (readings, NULL, *mark);

  if (!walk (&trial, try_readings, error))
    return NULL;

  keep_best (&trial);
  if (!is_settled (&trial) && !walk (&trial, look_for_difference, error))
    return NULL;

  if (get_reading (&trial, 0)->example == NULL)
    g_ptr_array_set_size (readings, 1);
  else if (is_plain (get_reading (&trial, 0)))
    g_ptr_array_remove_index (readings, 0);

  if (readings->len == 1)
    {
      g_clear_pointer (&get_reading (&trial, 0)->example, g_free);
      g_clear_pointer (&get_reading (&trial, 0)->result, g_free);
    }
  return g_steal_pointer (&readings);
}
