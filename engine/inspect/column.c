#include "engine/inspect/column.h"

#include <glib/gi18n.h>

#include "engine/expr/decimal.h"
#include "engine/inspect/cell-survey.h"
#include "engine/record/build.h"
#include "engine/record/date.h"
#include "engine/record/instant.h"
#include "engine/record/numeric-text.h"

#define MAX_MEASURED_BYTES 400
#define MAX_READ_CELLS 40

void
plait_column_clear (PlaitColumn *column)
{
  g_free (column->name);
  g_free (column->path);
}

static const char *
get_word_of_values (guint kinds)
{
  static const char *const words[] = {
    [PLAIT_KIND_BOOLEAN] = NC_ ("column kind", "true/false"),
    [PLAIT_KIND_NUMBER] = NC_ ("column kind", "number"),
    [PLAIT_KIND_TEXT] = NC_ ("column kind", "text"),
    [PLAIT_KIND_ARRAY] = NC_ ("column kind", "array"),
    [PLAIT_KIND_OBJECT] = NC_ ("column kind", "object"),
  };

  for (guint kind = 0; kind < G_N_ELEMENTS (words); kind++)
    if (kinds == 1U << kind)
      return words[kind];
  return kinds != 0 ? NC_ ("column kind", "mixed") : NULL;
}

const char *
plait_column_get_kind_word (const PlaitColumn *column)
{
  static const char *const words[] = {
    [PLAIT_COLUMN_TEXT] = NC_ ("column kind", "text"),
    [PLAIT_COLUMN_NUMBER] = NC_ ("column kind", "number"),
    [PLAIT_COLUMN_DATE] = NC_ ("column kind", "date"),
    [PLAIT_COLUMN_BOOLEAN] = NC_ ("column kind", "true/false"),
  };
  const char *word = words[column->type.kind] != NULL ? words[column->type.kind]
                                                      : get_word_of_values (column->kinds);

  return word != NULL && !column->is_note ? g_dpgettext2 (NULL, "column kind", word) : NULL;
}

static gboolean
read_number (const PlaitColumn *column, PlaitSpan cell, GString *scratch, PlaitNumber *number)
{
  return plait_value_read_number (cell, &column->type, &scratch, number) ==
             PLAIT_SPELLS_ONE_NUMBER &&
         plait_decimal_check (number, NULL);
}

/* The dates of a column of that kind need no second look. */
static gboolean
is_date (const PlaitColumn *column, PlaitSpan cell, GString *scratch)
{
  return plait_json_kind (cell) == PLAIT_KIND_TEXT &&
         ((column->type.kind == PLAIT_COLUMN_DATE && !column->type.has_stray_text) ||
          plait_text_is_date (plait_json_text (cell, scratch)));
}

PlaitCellState
plait_column_read (const PlaitColumn *column, PlaitSpan cell, GString *scratch, PlaitNumber *number)
{
  gboolean is_read = TRUE;

  if (plait_json_is_blank (cell))
    return PLAIT_CELL_BLANK;

  if (column->reads_as == PLAIT_COLUMN_NUMBER)
    is_read = read_number (column, cell, scratch, number);
  else if (column->reads_as == PLAIT_COLUMN_DATE)
    is_read = is_date (column, cell, scratch);
  else if (column->reads_as == PLAIT_COLUMN_BOOLEAN)
    is_read = plait_json_kind (cell) == PLAIT_KIND_BOOLEAN || column->type.is_quoted;

  return is_read ? PLAIT_CELL_FILLED : PLAIT_CELL_UNREADABLE;
}

static PlaitColumnKind
judge_reading (const PlaitColumn *column, const PlaitSpan *cells, guint count)
{
  g_autoptr (GString) scratch = g_string_new (NULL);
  guint n_filled = 0;
  guint n_numbers = 0;
  guint n_dates = 0;

  if (column->type.kind >= PLAIT_COLUMN_TEXT || column->is_note)
    return column->type.kind;

  for (guint i = 0; i < count && n_filled < MAX_READ_CELLS; i++)
    {
      PlaitNumber number;

      if (plait_json_is_blank (cells[i]))
        continue;
      /* A code has no total. */
      if (plait_text_is_code (plait_json_text (cells[i], scratch)))
        return PLAIT_COLUMN_UNKNOWN;

      n_filled++;
      if (read_number (column, cells[i], scratch, &number))
        n_numbers++;
      else
        n_dates += is_date (column, cells[i], scratch);
    }

  if (n_filled == 0 || 4 * MAX (n_numbers, n_dates) < 3 * n_filled)
    return PLAIT_COLUMN_UNKNOWN;
  return n_numbers > n_dates ? PLAIT_COLUMN_NUMBER : PLAIT_COLUMN_DATE;
}

static gboolean
is_ordered_date (PlaitSpan text)
{
  PlaitInstant instant;

  return (text.len > 4 && text.data[4] == '-' && g_ascii_isdigit (text.data[3])) ||
         !plait_span_is_absent (plait_instant_read_dotted (text, &instant));
}

PlaitColumnKind
plait_texts_read_as (PlaitColumnType type, const char *const *texts)
{
  g_autoptr (GPtrArray) quoted = g_ptr_array_new_with_free_func (g_free);
  PlaitSpan cells[MAX_READ_CELLS] = { 0 };

  for (guint i = 0; i < MAX_READ_CELLS && texts[i] != NULL; i++)
    {
      g_ptr_array_add (quoted, plait_build_quote (texts[i]));
      cells[i] = plait_span_of_text (quoted->pdata[i]);
    }

  return judge_reading (&(PlaitColumn){ .type = type }, cells, quoted->len);
}

void
plait_column_judge (PlaitColumn *column, const PlaitSpan *cells, guint count)
{
  g_autoptr (GString) scratch = g_string_new (NULL);
  PlaitSpan first = PLAIT_ABSENT;

  for (guint i = 0; i < count; i++)
    {
      if (plait_json_is_blank (cells[i]))
        continue;

      PlaitSpan text = plait_json_text (cells[i], scratch);
      glong width = g_utf8_strlen (text.data, (gssize) MIN (text.len, MAX_MEASURED_BYTES));

      column->repeats |= column->kinds != 0 && plait_span_equal (cells[i], first);
      if (column->kinds == 0)
        first = cells[i];
      column->numeric = plait_json_kind (first) == PLAIT_KIND_NUMBER;
      column->kinds |= 1U << plait_json_kind (cells[i]);
      column->width = MAX (column->width, (guint) width);
    }

  column->reads_as = judge_reading (column, cells, count);
  for (guint i = 0; column->reads_as == PLAIT_COLUMN_DATE && i < count; i++)
    column->has_text_dates |= is_date (column, cells[i], scratch) &&
                              !is_ordered_date (plait_json_text (cells[i], scratch));
}
