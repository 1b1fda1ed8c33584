#include "engine/inspect/condition-words.h"

#include <glib/gi18n.h>

#include "engine/inspect/condition-values.h"
#include "engine/inspect/page.h"

/* A card asks for its line often, so a longer condition is not worth parsing. */
#define MAX_LENGTH 4096

/* A sign is shorter than its words, and suits numbers and dates alike. */
static const char *
get_verb (PlaitComparison comparison)
{
  static const char *const signs[PLAIT_N_COMPARISONS] = {
    [PLAIT_COMPARISON_LESS] = "<",
    [PLAIT_COMPARISON_AT_MOST] = "≤",
    [PLAIT_COMPARISON_GREATER] = ">",
    [PLAIT_COMPARISON_AT_LEAST] = "≥",
  };

  return signs[comparison] != NULL ? signs[comparison]
                                   : plait_comparison_get_label (comparison, PLAIT_HOLDS_ANYTHING);
}

static void
append_row (GString *line, const PlaitConditionRow *row)
{
  PlaitJsonIter values = plait_json_iter (plait_span_of_text (row->values));
  gboolean is_bound = plait_comparison_tests (row->comparison) == PLAIT_TESTS_ORDER;
  const char *separator = " ";

  g_string_append_printf (line, "%s %s", row->field, get_verb (row->comparison));
  if (row->other_field != NULL)
    g_string_append_printf (line, " %s", row->other_field);

  for (guint i = 0; plait_json_iter_next (&values); i++)
    {
      g_autofree char *value = is_bound ? plait_condition_row_spell_value_briefly (row, i)
                                        : plait_cell_spell (values.value);

      g_string_append (line, separator);
      /* Translators: it stands for an empty cell in a list of values. */
      g_string_append (line, plait_json_is_blank (values.value) ? _ ("(blank)") : value);
      separator = row->comparison == PLAIT_COMPARISON_BETWEEN ? " – " : ", ";
    }
}

char *
plait_condition_describe (const char *expression)
{
  g_autoptr (PlaitConditionRows) rows = strlen (expression) <= MAX_LENGTH
                                            ? plait_condition_rows_parse (expression)
                                            : NULL;
  GString *line = g_string_new (rows == NULL ? expression : NULL);

  for (guint i = 0; rows != NULL && i < rows->rows->len; i++)
    {
      if (i > 0)
        /* Translators: these two stand between conditions. */
        g_string_append_printf (line, " %s ", rows->needs_any ? _ ("or") : _ ("and"));
      append_row (line, g_ptr_array_index (rows->rows, i));
    }

  return g_strdelimit (g_string_free (line, FALSE), "\r\n\t", ' ');
}
