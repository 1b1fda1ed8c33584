#include "engine/record/numeric-text.h"

#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/base/message.h"
#include "engine/record/clue.h"

const PlaitTypedField plait_no_field = { .name = NULL };

/* Rules out most words and dates within a few bytes, so that they sort as fast as numbers do. */
static gboolean
may_spell_number (PlaitSpan json)
{
  for (gsize i = 0; i < json.len && json.data[i] != '\\'; i++)
    {
      char byte = json.data[i];

      if (byte == '-' ? i > 0 && g_ascii_isdigit (json.data[i - 1])
                      : byte == '/' || byte == ':' ||
                            (g_ascii_isalpha (byte) && (i == 0 || g_ascii_tolower (byte) != 'e')))
        return FALSE;
    }

  return TRUE;
}

PlaitNumberSpelling
plait_numeric_text_respell (PlaitSpan value,
                            const PlaitColumnType *type,
                            GString **scratch,
                            PlaitNumber *number)
{
  PlaitSpan text = plait_json_inside (value);
  g_autoptr (GString) unescaped = NULL;

  if (!may_spell_number (text))
    return PLAIT_SPELLS_NO_NUMBER;

  if (memchr (text.data, '\\', text.len) != NULL)
    {
      unescaped = g_string_new (NULL);
      text = plait_json_text (value, unescaped);
    }
  if (*scratch == NULL)
    *scratch = g_string_new (NULL);

  PlaitNumberSpelling spelling = plait_spelled_number_read (text, type,
                                                            g_string_truncate (*scratch, 0));

  if (spelling == PLAIT_SPELLS_ONE_NUMBER)
    plait_number_parse (plait_span_of_string (*scratch), number);
  return spelling;
}

static char *
show_value (PlaitSpan value)
{
  g_autoptr (GString) scratch = g_string_new (NULL);

  return plait_message_excerpt (plait_json_text (value, scratch));
}

/* Returns FALSE. No source's setting helps where the column is declared as text, or has several. */
static gboolean
add_clue (GError **error, PlaitSpan value, const PlaitTypedField *field)
{
  g_autoptr (GString) scratch = g_string_new (NULL);

  if (field->type.kind != PLAIT_COLUMN_TEXT && !field->type.is_mixed)
    plait_error_take_clue (error, plait_clue_new_for_value (PLAIT_CLUE_NUMBER, field->name,
                                                            plait_json_text (value, scratch)));
  return FALSE;
}

gboolean
plait_set_two_numbers_error (GError **error, PlaitSpan value, const PlaitTypedField *field)
{
  g_autofree char *shown = show_value (value);

  if (field->name == NULL)
    return plait_set_error (error, PLAIT_ERROR_DATA,
                            _ ("“%s” could be two different numbers, and has no source whose "
                               "‘decimal_mark’ says which. Read it with number()."),
                            shown);

  g_autofree char *name = plait_message_excerpt (plait_span_of_text (field->name));

  plait_set_error (
      error, PLAIT_ERROR_DATA,
      field->type.is_mixed
          ? _ ("“%s” in “%s” could be two different numbers, since the values there come from "
               "places that differ in their ‘decimal_mark’. Give the column the kind “number” in "
               "the ‘columns’ of each source, so that it is read before they meet.")
          : _ ("“%s” in “%s” could be two different numbers. Set ‘decimal_mark’ in the source of "
               "its table, or read it with number()."),
      shown, name);
  return add_clue (error, value, field);
}

/* A sentence with one %s, for the name of a field of @type whose JSON text @value is no number. */
static const char *
get_advice (PlaitSpan value, const PlaitColumnType *type)
{
  g_autoptr (GString) scratch = g_string_new (NULL);

  if (type->kind == PLAIT_COLUMN_TEXT)
    return _ ("The source’s ‘columns’ says that “%s” is text. Change its kind there, or read it "
              "with number().");
  if (plait_is_spelled_number (plait_json_text (value, scratch)))
    return _ ("It does not fit the ‘decimal_mark’ that the source of “%s” sets.");
  return _ ("If it means that “%s” has no value, add it to ‘null_values’ in the source of its "
            "table.");
}

gboolean
plait_set_number_error (GError **error,
                        const char *format,
                        PlaitSpan value,
                        const PlaitTypedField *field)
{
  g_autoptr (GString) scratch = NULL;
  PlaitNumber number;

  if (plait_value_read_number (value, &field->type, &scratch, &number) == PLAIT_SPELLS_TWO_NUMBERS)
    return plait_set_two_numbers_error (error, value, field);

  g_autofree char *shown = show_value (value);
  g_autofree char *cause = g_strdup_printf (format, shown);

  if (plait_json_kind (value) != PLAIT_KIND_TEXT)
    return plait_set_error (error, PLAIT_ERROR_DATA, "%s", cause);
  if (field->name == NULL)
    return plait_set_error (error, PLAIT_ERROR_DATA, "%s %s", cause,
                            _ ("A source’s ‘null_values’ lists the texts that mean no value."));

  g_autofree char *name = plait_message_excerpt (plait_span_of_text (field->name));
  g_autofree char *advice = g_strdup_printf (get_advice (value, &field->type), name);

  plait_set_error (error, PLAIT_ERROR_DATA, "%s %s", cause, advice);
  return add_clue (error, value, field);
}
