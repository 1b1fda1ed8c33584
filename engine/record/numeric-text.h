/* Takes a value for a number, as arithmetic, ordering and sums all do: a number as it is, and text
 * by the way that its column spells numbers. */
#pragma once

#include "engine/record/json.h"
#include "engine/record/number.h"
#include "engine/record/spelled-number.h"

/* The field that a value came from. */
typedef struct
{
  const char *name; /* For messages. NULL for a value that came from no field. */
  PlaitColumnType type;
} PlaitTypedField;

extern const PlaitTypedField plait_no_field;

/* For plait_value_read_number() alone. */
PlaitNumberSpelling plait_numeric_text_respell (PlaitSpan value,
                                                const PlaitColumnType *type,
                                                GString **scratch,
                                                PlaitNumber *number);

/* Whether text that was parsed as @number is sure to mean just that in a column of @type. */
static inline gboolean
plait_number_is_plain_in (const PlaitNumber *number, const PlaitColumnType *type)
{
  if (type->kind == PLAIT_COLUMN_TEXT)
    return FALSE;
  if (type->decimal_mark != 0)
    return type->decimal_mark == '.' || number->fraction.len == 0;
  return number->fraction.len != 3 || !plait_column_type_doubts (type, '.');
}

/* Whether a JSON @value is text that may not be compared with a number, by its column's @type. */
static inline gboolean
plait_value_is_declared_text (PlaitSpan value, const PlaitColumnType *type)
{
  return type->kind == PLAIT_COLUMN_TEXT && plait_json_kind (value) == PLAIT_KIND_TEXT &&
         !plait_json_is_blank (value);
}

/* Reads any JSON @value. @number points into that, or else into *@scratch, which then holds it as a
 * JSON number. *@scratch may start as NULL, since it is seldom needed; the caller frees it. */
static inline PlaitNumberSpelling
plait_value_read_number (PlaitSpan value,
                         const PlaitColumnType *type,
                         GString **scratch,
                         PlaitNumber *number)
{
  if (plait_json_kind (value) != PLAIT_KIND_TEXT)
    return plait_number_parse (value, number) ? PLAIT_SPELLS_ONE_NUMBER : PLAIT_SPELLS_NO_NUMBER;

  /* ISO dates are ordered as often as numbers are, so they are ruled out first. */
  if (value.len > sizeof "\"2026-" && value.data[5] == '-' && g_ascii_isdigit (value.data[4]))
    return PLAIT_SPELLS_NO_NUMBER;
  if (plait_number_parse (plait_json_inside (value), number) &&
      plait_number_is_plain_in (number, type))
    return PLAIT_SPELLS_ONE_NUMBER;
  return plait_numeric_text_respell (value, type, scratch, number);
}

/* These say why a JSON @value of @field was not read, and what to set. They return FALSE. */

/* For one that could be two numbers. */
gboolean
plait_set_two_numbers_error (GError **error, PlaitSpan value, const PlaitTypedField *field);

/* For any. Unless it could be two numbers, the message starts with the translated sentence @format,
 * whose one %s is the value. */
gboolean plait_set_number_error (GError **error,
                                 const char *format,
                                 PlaitSpan value,
                                 const PlaitTypedField *field);
