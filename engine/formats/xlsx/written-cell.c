#include "engine/formats/xlsx/written-cell.h"

#include <float.h>
#include <math.h>

#include "engine/formats/workbook/cell-numbers.h"
#include "engine/formats/xlsx/written-date.h"
#include "engine/formats/xlsx/xlsx-values.h"
#include "engine/record/json.h"
#include "engine/record/number.h"

/* What a spreadsheet can hold exactly, and show. */
#define SMALLEST 1e-307
#define LARGEST 9.99999999999999e307
#define MAX_SHOWN_DIGITS 30

static gsize
count_significant_digits (const PlaitNumber *number, gboolean with_last_zeros)
{
  PlaitSpan whole = plait_digits_skip_zeros (number->whole);
  PlaitSpan fraction = whole.len > 0 ? number->fraction
                                     : plait_digits_skip_zeros (number->fraction);

  while (!with_last_zeros && fraction.len > 0 && fraction.data[fraction.len - 1] == '0')
    fraction.len--;
  while (!with_last_zeros && fraction.len == 0 && whole.len > 0 && whole.data[whole.len - 1] == '0')
    whole.len--;
  return whole.len + fraction.len;
}

static void
set_number (PlaitWrittenCell *cell, const PlaitNumber *number)
{
  cell->kind = PLAIT_WRITTEN_NUMBER;
  cell->n_whole_digits = (guint) number->whole.len;
  cell->n_decimals = (guint) number->fraction.len;
}

/* Whether @number, which has @n_digits, is just how the double @size is spelled with as many. */
static gboolean
spells_double (PlaitNumber number, gsize n_digits, double size)
{
  char format[8];
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  PlaitNumber nearest;

  if (n_digits > DBL_DECIMAL_DIG)
    return FALSE;

  g_snprintf (format, sizeof format, "%%.%ug", (guint) n_digits);
  number.negative = FALSE;
  return plait_number_parse (plait_span_of_text (g_ascii_formatd (text, sizeof text, format, size)),
                             &nearest) &&
         plait_number_compare (&number, &nearest) == 0;
}

static gboolean
has_decimals (const PlaitNumber *number)
{
  return plait_digits_skip_zeros (number->fraction).len > 0;
}

/* In a batch, whatever follows a number is no part of one. */
static double
measure_number (PlaitSpan json)
{
  return fabs (g_ascii_strtod (json.data, NULL));
}

/* For one with more digits than a spreadsheet shows. A whole one may be a key, so it stays text. */
static void
read_long_number (PlaitWrittenCell *cell,
                  const PlaitNumber *number,
                  gsize n_digits,
                  const PlaitColumnType *type)
{
  double size = measure_number (cell->text);

  if (has_decimals (number) && size >= SMALLEST && size <= LARGEST &&
      (type->is_rounded || (size != floor (size) && spells_double (*number, n_digits, size))))
    {
      cell->kind = PLAIT_WRITTEN_SCIENTIFIC;
      cell->n_whole_digits = (guint) MIN (number->whole.len, MAX_SHOWN_DIGITS);
    }
}

static void
read_json_number (PlaitWrittenCell *cell, const PlaitColumnType *type)
{
  PlaitNumber number;

  plait_number_parse (cell->text, &number);

  gsize n_digits = count_significant_digits (&number, FALSE);
  if (n_digits > PLAIT_CELL_DIGITS)
    {
      read_long_number (cell, &number, n_digits, type);
      return;
    }

  if (number.exponent.len == 0 && MAX (number.whole.len, number.fraction.len) <= MAX_SHOWN_DIGITS)
    {
      set_number (cell, &number);
      return;
    }

  double size = measure_number (cell->text);

  if (n_digits == 0 || (size >= SMALLEST && size <= LARGEST))
    cell->kind = PLAIT_WRITTEN_SCIENTIFIC;
}

/* Whether @mark can only stand before the decimals of @number, in a column of @type. */
static gboolean
is_decimal_mark (char mark, const PlaitNumber *number, const PlaitColumnType *type)
{
  gboolean may_part_thousands = number->fraction.len == 3 && number->whole.len <= 3 &&
                                number->whole.data[0] != '0';

  if (type->decimal_mark != 0)
    return mark == type->decimal_mark;
  if (may_part_thousands && plait_column_type_doubts (type, mark))
    return FALSE;
  return mark == '.' || (mark == ',' && type->separator != ',');
}

/* Takes only what a spreadsheet would show just as it is spelled. */
static gboolean
read_plain_number (PlaitWrittenCell *cell, const PlaitColumnType *type)
{
  const char *end = plait_span_end (cell->text);
  PlaitNumber number = { .negative = cell->text.data[0] == '-' };
  const char *at = cell->text.data + number.negative;
  char mark = 0;

  number.whole = plait_take_digits (&at, end);
  if (number.whole.len == 0 || (number.whole.len > 1 && number.whole.data[0] == '0'))
    return FALSE;

  if (at < end)
    {
      mark = *at++;
      number.fraction = plait_take_digits (&at, end);
      if (at < end || number.fraction.len == 0 || !is_decimal_mark (mark, &number, type))
        return FALSE;
    }

  gsize n_digits = count_significant_digits (&number, TRUE);
  if (n_digits > PLAIT_CELL_DIGITS || number.fraction.len > MAX_SHOWN_DIGITS ||
      (n_digits == 0 && number.negative))
    return FALSE;

  set_number (cell, &number);
  cell->decimal_mark = mark;
  return TRUE;
}

/* The kind of the value that has @text as its JSON, if that is a number or a boolean. */
static PlaitKind
find_quoted_kind (PlaitSpan text)
{
  PlaitNumber number;

  if (plait_span_equal (text, PLAIT_SPAN ("true")) || plait_span_equal (text, PLAIT_SPAN ("false")))
    return PLAIT_KIND_BOOLEAN;
  if (!plait_number_parse (text, &number) || number.whole.data != text.data + number.negative ||
      !g_ascii_isdigit (text.data[text.len - 1]))
    return PLAIT_KIND_TEXT;
  return number.whole.len == 1 || (number.whole.len > 1 && number.whole.data[0] != '0')
             ? PLAIT_KIND_NUMBER
             : PLAIT_KIND_TEXT;
}

PlaitWrittenCell
plait_written_cell_read (PlaitSpan value, const PlaitTextReading *reading, GString *scratch)
{
  PlaitWrittenCell cell = { .kind = PLAIT_WRITTEN_TEXT, .text = plait_json_text (value, scratch) };
  PlaitKind kind = plait_json_kind (value);
  gboolean is_quoted = reading->type.is_quoted;

  if (kind == PLAIT_KIND_TEXT && is_quoted)
    kind = find_quoted_kind (cell.text);

  if (kind == PLAIT_KIND_BOOLEAN)
    cell.kind = PLAIT_WRITTEN_BOOLEAN;
  else if (kind == PLAIT_KIND_NUMBER)
    read_json_number (&cell, &reading->type);
  else if (kind == PLAIT_KIND_TEXT &&
           !(reading->reads_numbers && !is_quoted && read_plain_number (&cell, &reading->type)) &&
           reading->reads_dates)
    plait_written_date_read (&cell, reading->type.kind == PLAIT_COLUMN_DATE);
  return cell;
}

static void
append_inline_text (PlaitSpan text, GString *out)
{
  gboolean has_outer_space = text.len > 0 && (g_ascii_isspace (text.data[0]) ||
                                              g_ascii_isspace (text.data[text.len - 1]));

  plait_append (out, PLAIT_SPAN (" t=\"inlineStr\"><is>"));
  plait_append (out,
                has_outer_space ? PLAIT_SPAN ("<t xml:space=\"preserve\">") : PLAIT_SPAN ("<t>"));
  plait_xlsx_escape (text, out);
  plait_append (out, PLAIT_SPAN ("</t></is></c>"));
}

static void
append_value (const PlaitWrittenCell *cell, GString *out)
{
  if (cell->kind == PLAIT_WRITTEN_BOOLEAN)
    plait_append (out, PLAIT_SPAN (" t=\"b\""));
  plait_append (out, PLAIT_SPAN ("><v>"));

  if (cell->kind == PLAIT_WRITTEN_BOOLEAN)
    g_string_append_c (out, cell->text.data[0] == 't' ? '1' : '0');
  else if (cell->kind >= PLAIT_WRITTEN_DAY)
    plait_written_date_append (cell, out);
  else
    plait_append (out, cell->text);

  if (cell->decimal_mark != 0)
    out->str[out->len - cell->n_decimals - 1] = '.';
  plait_append (out, PLAIT_SPAN ("</v></c>"));
}

void
plait_written_cell_append (const PlaitWrittenCell *cell,
                           PlaitSpan column,
                           PlaitSpan row,
                           guint style,
                           GString *out)
{
  plait_append (out, PLAIT_SPAN ("<c r=\""));
  plait_append (out, column);
  plait_append (out, row);
  if (style != 0)
    {
      plait_append (out, PLAIT_SPAN ("\" s=\""));
      plait_digits_append (style, 1, out);
    }
  g_string_append_c (out, '"');

  if (cell->kind <= PLAIT_WRITTEN_DATE_AS_TEXT)
    append_inline_text (cell->text, out);
  else
    append_value (cell, out);
}
