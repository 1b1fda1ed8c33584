#include "engine/inspect/table-survey.h"

#include "engine/formats/format.h"

/* Of the texts that kinds would respell, shared out among the columns. */
#define MAX_KEPT_TEXTS 200000
#define MIN_SHARES 20

typedef struct
{
  PlaitTableSurvey *table;
  PlaitNames *names; /* As JSON, numbered as the table's columns. */
  guint max_kept;
} Surveyor;

static void
clear_column (gpointer data)
{
  PlaitSurveyedColumn *column = data;

  g_free (column->name);
  plait_cell_survey_free (column->survey);
}

static PlaitSurveyedColumn *
get_column (const PlaitTableSurvey *table, guint number)
{
  return &g_array_index (table->columns, PlaitSurveyedColumn, number);
}

/* Where there is a header, only a column that it names can be given a kind. */
static PlaitColumnType
find_type (const PlaitColumns *columns, PlaitSpan name)
{
  g_autoptr (PlaitTypeIndex) index = plait_columns_index_types (columns);

  if (plait_columns_know_fields (columns) &&
      plait_span_is_absent (plait_json_member (columns->model, name)))
    return PLAIT_UNKNOWN_TYPE;
  return plait_column_type_parse (plait_type_index_find_member (index, name));
}

static void
add_column (Surveyor *self, PlaitSpan name, const PlaitColumns *columns)
{
  PlaitSurveyedColumn column = { .name = plait_json_dup_text (name) };
  PlaitColumnType type = find_type (columns, plait_span_of_text (column.name));

  /* A later file of a pattern may have semicolons, which leave the most in doubt. */
  if (!columns->settled)
    type.separator = ';';
  if (type.decimal_mark != 0)
    self->table->decimal_mark = type.decimal_mark;

  column.survey = plait_cell_survey_new (type, self->max_kept);
  plait_names_add (self->names, name);
  g_array_append_val (self->table->columns, column);
}

/* NULL for a column past the limit. */
static PlaitCellSurvey *
ensure_survey (Surveyor *self, PlaitSpan name, const PlaitColumns *columns)
{
  guint number = plait_names_find (self->names, name);

  if (number == PLAIT_NO_NAME)
    {
      number = self->table->columns->len;
      if (number == PLAIT_MAX_SURVEYED_COLUMNS)
        return NULL;
      add_column (self, name, columns);
    }

  return get_column (self->table, number)->survey;
}

static gboolean
is_hopeful (const PlaitTableSurvey *table)
{
  for (guint i = 0; i < table->columns->len; i++)
    if (plait_cell_survey_is_hopeful (get_column (table, i)->survey))
      return TRUE;
  return FALSE;
}

static gboolean
add_record (PlaitSpan record, const PlaitColumns *columns, gpointer data)
{
  Surveyor *self = data;
  PlaitJsonIter iter = plait_json_iter (record);

  if (self->max_kept == 0)
    self->max_kept = MAX_KEPT_TEXTS /
                     CLAMP (plait_json_count (record), MIN_SHARES, PLAIT_MAX_SURVEYED_COLUMNS);

  for (guint i = 0; columns != NULL && plait_json_iter_next (&iter); i++)
    {
      char position[16];

      if (!iter.has_names)
        g_snprintf (position, sizeof position, "%u", i);

      PlaitCellSurvey *survey =
          ensure_survey (self, iter.has_names ? iter.name : plait_span_of_text (position), columns);

      if (survey != NULL)
        plait_cell_survey_add (survey, iter.value);
    }

  return is_hopeful (self->table);
}

/* A column of numbers must need the mark, and no cell in any column may need the other. */
static char
decide_mark (const PlaitTableSurvey *table)
{
  PlaitDecimalMarks of_numbers = 0;
  PlaitDecimalMarks of_all = 0;

  for (guint i = 0; i < table->columns->len; i++)
    {
      const PlaitCellSurvey *survey = get_column (table, i)->survey;

      of_all |= plait_cell_survey_get_needed_marks (survey);
      if (plait_cell_survey_is_numeric (survey))
        of_numbers |= plait_cell_survey_get_needed_marks (survey);
    }

  if (of_numbers != of_all)
    return 0;
  return of_all == PLAIT_DECIMAL_POINT ? '.' : of_all == PLAIT_DECIMAL_COMMA ? ',' : 0;
}

PlaitTableSurvey *
plait_table_survey_new (const PlaitReadingContext *context, PlaitNode *source)
{
  const PlaitFormat *format = plait_config_get_format (&source->config);
  PlaitTableSurvey *table = g_new0 (PlaitTableSurvey, 1);
  g_autoptr (PlaitNames) names = plait_names_new ();

  table->columns = g_array_new (FALSE, FALSE, sizeof (PlaitSurveyedColumn));
  g_array_set_clear_func (table->columns, clear_column);
  if (format->is_table && format->binary == NULL)
    table->reading = plait_read_source (context, source, add_record,
                                        &(Surveyor){ .table = table, .names = names });
  if (table->reading != PLAIT_READING_DONE)
    g_array_set_size (table->columns, 0);

  if (table->decimal_mark == 0)
    table->decimal_mark = decide_mark (table);
  for (guint i = 0; i < table->columns->len; i++)
    get_column (table, i)->finding = plait_cell_survey_conclude (get_column (table, i)->survey,
                                                                 table->decimal_mark);
  return table;
}

void
plait_table_survey_free (PlaitTableSurvey *table)
{
  g_array_unref (table->columns);
  g_free (table);
}
