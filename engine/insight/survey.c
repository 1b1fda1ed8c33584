#include "engine/insight/survey.h"

#include <glib/gi18n.h>

#include "engine/formats/table.h"
#include "engine/record/build.h"

#define MEASURED_ROWS 200
#define MAX_MEASURED_BYTES 400

enum
{
  NOTE_INPUT,
  NOTE_REASON,
  NOTE_MESSAGE,
  N_NOTES,
};

struct _PlaitSurvey
{
  PlaitTable *table;
  guint64 n_rows;
  PlaitNode *failed_in; /* The node whose failed records these are, or NULL. */
  GArray *columns;
};

struct _PlaitSplitter
{
  PlaitSurvey *survey;
  GString *scratch;
  GString *notes[N_NOTES];
  PlaitSpan cells[];
};

static void
clear_column (gpointer column)
{
  g_free (((PlaitColumn *) column)->name);
}

static void
clear_survey (gpointer data)
{
  PlaitSurvey *survey = data;

  plait_table_free (survey->table);
  g_clear_pointer (&survey->failed_in, plait_node_unref);
  g_array_unref (survey->columns);
}

PlaitSurvey *
plait_survey_ref (PlaitSurvey *survey)
{
  return g_atomic_rc_box_acquire (survey);
}

void
plait_survey_unref (PlaitSurvey *survey)
{
  g_atomic_rc_box_release_full (survey, clear_survey);
}

guint
plait_survey_get_n_columns (const PlaitSurvey *survey)
{
  return survey->columns->len;
}

const PlaitColumn *
plait_survey_get_column (const PlaitSurvey *survey, guint column)
{
  return &g_array_index (survey->columns, PlaitColumn, column);
}

int
plait_survey_find_column (const PlaitSurvey *survey, const PlaitColumn *like)
{
  for (guint i = 0; like->name != NULL && i < survey->columns->len; i++)
    {
      const PlaitColumn *column = plait_survey_get_column (survey, i);

      if (column->is_note == like->is_note && g_str_equal (column->name, like->name))
        return (int) i;
    }

  return -1;
}

PlaitSplitter *
plait_splitter_new (PlaitSurvey *survey)
{
  PlaitSplitter *splitter =
      g_malloc0 (sizeof *splitter + survey->columns->len * sizeof (PlaitSpan));

  splitter->survey = plait_survey_ref (survey);
  splitter->scratch = g_string_new (NULL);
  for (guint i = 0; i < N_NOTES; i++)
    splitter->notes[i] = g_string_new (NULL);

  return splitter;
}

void
plait_splitter_free (PlaitSplitter *splitter)
{
  plait_survey_unref (splitter->survey);
  g_string_free (splitter->scratch, TRUE);
  for (guint i = 0; i < N_NOTES; i++)
    g_string_free (splitter->notes[i], TRUE);
  g_free (splitter);
}

static PlaitSpan
spell_note (PlaitSplitter *splitter, guint note, const char *text)
{
  if (text == NULL)
    return PLAIT_ABSENT;

  plait_build_text (g_string_truncate (splitter->notes[note], 0), plait_span_of_text (text));
  return plait_span_of_string (splitter->notes[note]);
}

static const char *
get_input_label (const PlaitNode *node, guint input)
{
  const GPtrArray *inputs = node->ports.inputs;

  return input < inputs->len ? ((const PlaitPort *) inputs->pdata[input])->label : NULL;
}

const PlaitSpan *
plait_splitter_split (PlaitSplitter *splitter, const PlaitRow *row)
{
  const PlaitSurvey *survey = splitter->survey;
  PlaitSpan *cells = splitter->cells;

  if (survey->failed_in != NULL)
    {
      const char *input = get_input_label (survey->failed_in, row->note.input);

      cells[survey->columns->len - 1] = spell_note (splitter, NOTE_MESSAGE, row->note.message);
      *cells++ = spell_note (splitter, NOTE_INPUT, input);
      *cells++ = spell_note (splitter, NOTE_REASON, plait_reason_get_label (row->note.reason));
    }

  plait_table_split (survey->table, row->json, cells, splitter->scratch);
  return splitter->cells;
}

static void
add_note_column (PlaitSurvey *survey, const char *name)
{
  PlaitColumn column = { .name = g_strdup (name), .is_note = TRUE, .input = PLAIT_NO_INPUT };

  if (survey->failed_in != NULL)
    g_array_append_val (survey->columns, column);
  else
    clear_column (&column);
}

static void
list_columns (PlaitSurvey *survey, const PlaitOrigins *origins)
{
  plait_table_settle (survey->table);

  add_note_column (survey, _ ("Input"));
  add_note_column (survey, _ ("Reason"));
  for (guint i = 0; i < plait_table_get_n_columns (survey->table); i++)
    {
      PlaitSpan name = plait_table_get_name (survey->table, i);
      PlaitColumn column = {
        .name = plait_span_dup (name),
        .input = plait_origins_find (origins, name),
      };

      g_array_append_val (survey->columns, column);
    }
  add_note_column (survey, _ ("Message"));
}

/* A column is numeric if its first value that is not blank is a number. */
static void
measure_cell (PlaitColumn *column, PlaitSpan cell, GString *scratch)
{
  PlaitSpan text;

  if (plait_json_is_blank (cell))
    return;

  if (column->width == 0)
    column->numeric = plait_json_kind (cell) == PLAIT_KIND_NUMBER;

  text = plait_json_text (cell, scratch);
  column->width = MAX (column->width, (guint) g_utf8_strlen (
                                          text.data, (gssize) MIN (text.len, MAX_MEASURED_BYTES)));
}

static gboolean
measure_columns (PlaitSurvey *survey, PlaitRowReader *reader, GError **error)
{
  g_autoptr (PlaitSplitter) splitter = plait_splitter_new (survey);
  g_autoptr (GString) scratch = g_string_new (NULL);

  for (guint64 position = 0; position < MIN (survey->n_rows, MEASURED_ROWS); position++)
    {
      const PlaitSpan *cells;
      PlaitRow row;

      if (!plait_row_reader_get (reader, position, &row, error))
        return FALSE;

      cells = plait_splitter_split (splitter, &row);
      for (guint i = 0; i < survey->columns->len; i++)
        measure_cell (&g_array_index (survey->columns, PlaitColumn, i), cells[i], scratch);
    }

  return TRUE;
}

PlaitSurvey *
plait_survey_new (PlaitFeed *feed,
                  PlaitRows *rows,
                  const PlaitOrigins *origins,
                  const PlaitSurvey *earlier,
                  GCancellable *cancellable,
                  GError **error)
{
  g_autoptr (PlaitSurvey) survey = g_atomic_rc_box_new0 (PlaitSurvey);
  g_autoptr (PlaitRowReader) reader = plait_row_reader_new (rows, cancellable);

  survey->table = plait_table_new ();
  survey->n_rows = plait_rows_get_count (rows);
  survey->columns = g_array_new (FALSE, FALSE, sizeof (PlaitColumn));
  g_array_set_clear_func (survey->columns, clear_column);
  if (feed->port->role == PLAIT_PORT_FAIL)
    survey->failed_in = plait_node_ref (feed->node);

  if (earlier != NULL && !plait_table_add_table (survey->table, earlier->table, error))
    return NULL;

  for (guint64 position = earlier != NULL ? earlier->n_rows : 0; position < survey->n_rows;
       position++)
    {
      PlaitRow row;

      if (!plait_row_reader_get (reader, position, &row, error) ||
          !plait_table_add_record (survey->table, row.json, error))
        return NULL;
    }

  list_columns (survey, origins);
  return measure_columns (survey, reader, error) ? g_steal_pointer (&survey) : NULL;
}
