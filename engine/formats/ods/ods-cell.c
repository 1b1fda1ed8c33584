#include "engine/formats/ods/ods-cell.h"

#include "engine/formats/workbook/cell-numbers.h"
#include "engine/formats/workbook/serial-dates.h"

#define DAY_0 "1899-12-30T"
#define MOMENT_LENGTH (sizeof "2026-03-04T09:15:07" - 1)
#define HOURS_PER_YEAR 8784

static gboolean
set_boolean (PlaitOdsCell *cell, gboolean value)
{
  cell->type = PLAIT_CELL_TYPE_BOOLEAN;
  cell->format = NULL;
  g_string_assign (cell->value, value ? "true" : "false");
  return TRUE;
}

static gboolean
is_zero (const PlaitOdsCell *cell)
{
  return g_str_equal (cell->value->str, "0");
}

static gboolean
pad_number (PlaitOdsCell *cell)
{
  g_autoptr (GString) padded = g_string_new (NULL);

  if (plait_number_format_append_padded (cell->format, plait_span_of_string (cell->value), padded))
    {
      cell->type = PLAIT_CELL_TYPE_TEXT;
      g_string_assign (cell->value, padded->str);
    }
  return TRUE;
}

static gboolean
read_number (PlaitOdsCell *cell, PlaitSpan text, const PlaitOdsFormat *format)
{
  gboolean shows_number = format->shown_as == PLAIT_SHOWN_AS_NUMBER ||
                          format->shown_as == PLAIT_SHOWN_AS_PADDED;

  cell->type = PLAIT_CELL_TYPE_DATE;
  if (!shows_number && plait_cell_append_serial (text, format->shown_as, FALSE, cell->value))
    return TRUE;

  cell->type = PLAIT_CELL_TYPE_NUMBER;
  if (!plait_cell_append_number (text, cell->value))
    return FALSE;
  if (format->is_boolean)
    return set_boolean (cell, !is_zero (cell));

  cell->may_be_boolean = cell->is_formula && format->code == NULL &&
                         (is_zero (cell) || g_str_equal (cell->value->str, "1"));
  return format->shown_as != PLAIT_SHOWN_AS_PADDED || pad_number (cell);
}

/* LibreOffice saves a moment that is shown as a time of day as the hours since its day 0. */
static void
restore_moment (PlaitOdsCell *cell)
{
  char days[G_ASCII_DTOSTR_BUF_SIZE];
  char *at;
  double hours = g_ascii_strtod (cell->value->str, &at);

  if (hours < HOURS_PER_YEAR || *at != ':')
    return;

  hours += g_ascii_strtod (at + 1, &at) / 60;
  hours += g_ascii_strtod (at + 1, NULL) / 3600;
  g_ascii_dtostr (days, sizeof days, hours / 24);

  gsize length = cell->value->len;
  if (plait_cell_append_serial (plait_span_of_text (days), PLAIT_SHOWN_AS_TIME, FALSE, cell->value))
    g_string_erase (cell->value, 0, (gssize) length);
}

static gboolean
read_date (PlaitOdsCell *cell, PlaitSpan text, PlaitShownAs shown_as)
{
  gboolean is_only_time = text.len > strlen (DAY_0) &&
                          memcmp (text.data, DAY_0, strlen (DAY_0)) == 0;

  cell->type = PLAIT_CELL_TYPE_DATE;
  if (!plait_cell_append_iso (text, is_only_time ? PLAIT_SHOWN_AS_TIME : shown_as, cell->value))
    return FALSE;

  if (shown_as == PLAIT_SHOWN_AS_TIME)
    restore_moment (cell);
  return TRUE;
}

static gboolean
read_boolean (PlaitOdsCell *cell, PlaitSpan text)
{
  gboolean is_true = plait_span_equal (text, PLAIT_SPAN ("true")) ||
                     plait_span_equal (text, PLAIT_SPAN ("1"));

  return !plait_span_is_absent (text) && set_boolean (cell, is_true);
}

/* An error has an empty one, and shows its name as text. */
static gboolean
read_string (PlaitOdsCell *cell, const PlaitXmlElement *element)
{
  g_autofree char *text = plait_xml_dup (element, "string-value");

  cell->type = PLAIT_CELL_TYPE_TEXT;
  g_string_assign (cell->value, text != NULL ? text : "");
  return cell->value->len > 0;
}

static gboolean
read_value (PlaitOdsCell *cell, const PlaitXmlElement *element, const PlaitOdsFormat *format)
{
  PlaitSpan type = plait_xml_get (element, "value-type");

  if (plait_span_equal (type, PLAIT_SPAN ("float")) ||
      plait_span_equal (type, PLAIT_SPAN ("currency")) ||
      plait_span_equal (type, PLAIT_SPAN ("percentage")))
    return plait_xml_get (element, "value").len > 0 &&
           read_number (cell, plait_xml_get (element, "value"), format);
  if (plait_span_equal (type, PLAIT_SPAN ("date")))
    return read_date (cell, plait_xml_get (element, "date-value"), format->shown_as);
  if (plait_span_equal (type, PLAIT_SPAN ("time")))
    return read_date (cell, plait_xml_get (element, "time-value"), format->shown_as);
  if (plait_span_equal (type, PLAIT_SPAN ("boolean")))
    return read_boolean (cell, plait_xml_get (element, "boolean-value"));
  return read_string (cell, element);
}

void
plait_ods_cell_start (PlaitOdsCell *cell,
                      const PlaitXmlElement *element,
                      const PlaitOdsFormat *format)
{
  static const PlaitOdsFormat general = { 0 };

  format = format != NULL ? format : &general;
  *cell = (PlaitOdsCell){
    .format = format->code,
    .value = g_string_truncate (cell->value, 0),
    .is_formula = !plait_span_is_absent (plait_xml_get (element, "formula")),
  };

  cell->has_value = read_value (cell, element, format);
  if (!cell->has_value)
    cell->type = PLAIT_CELL_TYPE_TEXT;
}

void
plait_ods_cell_start_paragraph (PlaitOdsCell *cell)
{
  if (cell->n_paragraphs++ > 0 && !cell->has_value)
    g_string_append_c (cell->value, '\n');
}

/* LibreOffice saves a moment to the hundredth of a second, but the text that it shows in full. */
static void
take_milliseconds (GString *moment, PlaitSpan text)
{
  const char *seconds = moment->str + MOMENT_LENGTH - strlen (":07");

  for (const char *at = text.data; (gsize) (plait_span_end (text) - at) >= strlen (":07.251"); at++)
    if (memcmp (at, seconds, 3) == 0 && (at[3] == '.' || at[3] == ',') && g_ascii_isdigit (at[4]) &&
        g_ascii_isdigit (at[5]) && g_ascii_isdigit (at[6]) && at[6] != '0')
      {
        g_string_append_printf (g_string_truncate (moment, MOMENT_LENGTH), ".%.3s", at + 4);
        return;
      }
}

void
plait_ods_cell_add_text (PlaitOdsCell *cell, PlaitSpan text)
{
  if (!cell->has_value)
    plait_append (cell->value, text);
  else if (cell->type == PLAIT_CELL_TYPE_DATE && cell->value->len >= MOMENT_LENGTH)
    take_milliseconds (cell->value, text);

  /* LibreOffice saves the result of a comparison as a number, and shows it as a word. */
  if (cell->may_be_boolean && text.len > 0 &&
      g_unichar_isalpha (g_utf8_get_char_validated (text.data, (gssize) text.len)))
    set_boolean (cell, !is_zero (cell));
  cell->may_be_boolean = FALSE;
}

gboolean
plait_ods_cell_is_uncalculated (const PlaitOdsCell *cell)
{
  return cell->is_formula && !cell->has_value && cell->n_paragraphs == 0;
}
