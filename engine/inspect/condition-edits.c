#include "engine/inspect/condition-edits.h"

#include "engine/record/build.h"

/* Closes the array that is open in @values. A row without values is not filled in. */
static void
set_values (PlaitConditionRow *row, const GString *values)
{
  g_free (row->values);
  row->values = values->len > 1 ? g_strconcat (values->str, "]", NULL) : NULL;
}

void
plait_condition_row_set_value (PlaitConditionRow *row, guint index, const char *json)
{
  gboolean has_two = plait_comparison_takes (row->comparison) == PLAIT_TAKES_TWO;
  g_autoptr (GString) values = g_string_new ("[");

  for (guint i = 0; i < (has_two ? 2 : 1); i++)
    {
      PlaitSpan value = i == index ? plait_span_of_text (json)
                                   : plait_json_element (plait_span_of_text (row->values), i);

      if (!plait_json_is_blank (value))
        plait_build_element (values, value);
      else if (has_two)
        plait_build_element (values, PLAIT_SPAN ("\"\""));
    }

  set_values (row, values);
}

void
plait_condition_row_toggle_value (PlaitConditionRow *row, const char *json)
{
  g_autoptr (GString) values = g_string_new ("[");
  gboolean was_there = FALSE;

  for (PlaitJsonIter iter = plait_json_iter (plait_span_of_text (row->values));
       plait_json_iter_next (&iter);)
    if (plait_span_equal (iter.value, plait_span_of_text (json)))
      was_there = TRUE;
    else
      plait_build_element (values, iter.value);

  if (!was_there)
    plait_build_element (values, plait_span_of_text (json));
  set_values (row, values);
}

/* Reads its one or two values as if they were typed. */
static void
read_again (PlaitConditionRow *row, const PlaitFieldTraits *traits)
{
  PlaitComparisonTakes takes = plait_comparison_takes (row->comparison);
  guint count = takes == PLAIT_TAKES_TWO ? 2 : takes == PLAIT_TAKES_ONE;

  for (guint i = 0; i < count; i++)
    {
      PlaitSpan value = plait_json_element (plait_span_of_text (row->values), i);
      g_autofree char *text = plait_json_is_blank (value) ? NULL : plait_json_dup_text (value);
      PlaitFieldTraits own = *traits;

      /* A number has a point, however its column spells them. */
      if (plait_json_kind (value) == PLAIT_KIND_NUMBER)
        own.type.decimal_mark = '.';

      g_autofree char *json = text != NULL
                                  ? plait_condition_read_value (text, row->comparison, i, &own)
                                  : NULL;

      plait_condition_row_set_value (row, i, json);
    }
}

/* A whole day is held as its last instant, which another comparison would misread. */
static void
restore_days (PlaitConditionRow *row)
{
  for (guint i = 0; i < 2; i++)
    {
      PlaitSpan value = plait_json_element (plait_span_of_text (row->values), i);
      g_autofree char *text = plait_condition_row_spell_value_briefly (row, i);
      g_autofree char *json = plait_json_kind (value) == PLAIT_KIND_TEXT ? plait_build_quote (text)
                                                                         : NULL;

      if (json != NULL)
        plait_condition_row_set_value (row, i, json);
    }
}

void
plait_condition_row_set_comparison (PlaitConditionRow *row,
                                    PlaitComparison comparison,
                                    const PlaitFieldTraits *traits)
{
  PlaitComparisonTakes takes = plait_comparison_takes (comparison);
  gboolean means_the_same = plait_comparison_tests (row->comparison) == PLAIT_TESTS_EQUALITY &&
                            plait_comparison_tests (comparison) == PLAIT_TESTS_EQUALITY;
  gboolean keeps_all = takes == plait_comparison_takes (row->comparison);
  g_autofree char *first = NULL;

  if (plait_comparison_tests (row->comparison) == PLAIT_TESTS_ORDER)
    restore_days (row);
  for (PlaitJsonIter iter = plait_json_iter (plait_span_of_text (row->values));
       first == NULL && plait_json_iter_next (&iter);)
    first = plait_json_is_blank (iter.value) ? NULL : plait_span_dup (iter.value);

  row->comparison = comparison;
  if (takes != PLAIT_TAKES_ONE)
    g_clear_pointer (&row->other_field, g_free);
  if (!keeps_all)
    {
      g_clear_pointer (&row->values, g_free);
      plait_condition_row_set_value (row, 0, first);
    }
  if (!means_the_same)
    read_again (row, traits);
}
