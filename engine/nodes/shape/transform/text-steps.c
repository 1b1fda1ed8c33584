#include "engine/nodes/shape/transform/text-steps.h"

#include "engine/expr/vocabulary.h"
#include "engine/record/scan.h"

/* Numbers, arrays and the like stay what they are. */
#define ON_TEXT(call) "if(type(it) = 'text', " call ", it)"

/* Whether it could stand in JSON as it is: 0 and -1.50, but not 007 or +1. 12E3 may be a code. */
static gboolean
is_json_number (const char *text)
{
  g_autofree char *json = plait_scan_document (plait_span_of_text (text), NULL);

  return g_strcmp0 (json, text) == 0 && strpbrk (text, "eE") == NULL &&
         plait_json_kind (plait_span_of_text (json)) == PLAIT_KIND_NUMBER;
}

/* A whole value becomes null if there is no new one, and a number if it was not text. */
static char *
spell_new_value (const char *new_text)
{
  g_autofree char *literal = plait_expression_spell_text (new_text);

  if (*new_text == '\0')
    return g_strdup ("null");
  if (is_json_number (new_text))
    return g_strdup_printf ("if(type(it) = 'text', %s, %s)", literal, new_text);
  return g_steal_pointer (&literal);
}

static char *
dup_text_or_empty (const PlaitConfig *item, const char *name)
{
  char *text = plait_config_dup_text (item, name);

  return text != NULL ? text : g_strdup ("");
}

static char *
spell_replacement (const PlaitConfig *item)
{
  g_autofree char *old_text = dup_text_or_empty (item, "old");
  g_autofree char *new_text = dup_text_or_empty (item, "new");
  g_autofree char *old_literal = plait_expression_spell_text (old_text);
  g_autofree char *new_literal = plait_expression_spell_text (new_text);
  g_autofree char *new_value = spell_new_value (new_text);

  if (*old_text == '\0')
    return g_strdup_printf ("if(is_blank(it), %s, it)", new_value);
  if (plait_config_get_flag (item, "whole"))
    return g_strdup_printf ("if(text(it) = %s, %s, it)", old_literal, new_value);
  return g_strdup_printf (ON_TEXT ("replace(it, %s, %s)"), old_literal, new_literal);
}

char *
plait_text_step_dup_expression (const PlaitConfig *item)
{
  /* The choices have the names of their functions. */
  g_autofree char *letter_case = plait_config_dup_text (item, "case");

  switch (plait_config_get_choice (item, "op"))
    {
    case PLAIT_TRANSFORM_TRIM:
      return g_strdup (plait_config_get_flag (item, "squeeze") ? ON_TEXT ("squeeze(it)")
                                                               : ON_TEXT ("trim(it)"));
    case PLAIT_TRANSFORM_CHANGE_CASE:
      return g_strdup_printf (ON_TEXT ("%s(it)"), letter_case);
    case PLAIT_TRANSFORM_REPLACE:
      return spell_replacement (item);
    default:
      return NULL;
    }
}
