#include "ui/table/value-filter.h"

#include "engine/expr/condition-rows.h"
#include "engine/expr/vocabulary.h"
#include "engine/inspect/condition-values.h"
#include "engine/record/json.h"
#include "engine/record/key-rules.h"

struct _PlaitValueFilter
{
  const PlaitColumn *column;
  gboolean has_unreadable;
  PlaitColumnValues *values;
  PlaitColumnValue blank;
  char *search;

  /* Whether a value is kept, unless it is an exception. So a value that is new next month is kept
   * by someone who took ticks away, and not by someone who gave them. */
  gboolean keeps_others;
  GTree *exceptions; /* JSON to the count of its rows. */
  gboolean is_touched;

  char *bounds[2]; /* The lower and the upper, as JSON or NULL. */
};

static int
compare_values (gconstpointer a, gconstpointer b, gpointer data)
{
  return strcmp (a, b);
}

PlaitValueFilter *
plait_value_filter_new (const PlaitColumn *column, gboolean has_unreadable)
{
  PlaitValueFilter *filter = g_new0 (PlaitValueFilter, 1);

  filter->column = column;
  filter->has_unreadable = has_unreadable;
  filter->blank.json = (char *) "null";
  filter->keeps_others = TRUE;
  filter->exceptions = g_tree_new_full (compare_values, NULL, g_free, NULL);
  return filter;
}

void
plait_value_filter_free (PlaitValueFilter *filter)
{
  g_clear_pointer (&filter->values, plait_column_values_free);
  g_free (filter->search);
  g_tree_unref (filter->exceptions);
  g_free (filter->bounds[0]);
  g_free (filter->bounds[1]);
  g_free (filter);
}

static guint
count_blank_entries (const PlaitValueFilter *filter)
{
  return filter->blank.count > 0 && filter->search == NULL;
}

guint
plait_value_filter_get_n_entries (const PlaitValueFilter *filter)
{
  return filter->values != NULL ? filter->values->values->len + count_blank_entries (filter) : 0;
}

const PlaitColumnValue *
plait_value_filter_get_entry (const PlaitValueFilter *filter, guint entry)
{
  if (entry < count_blank_entries (filter))
    return &filter->blank;
  return &g_array_index (filter->values->values, PlaitColumnValue,
                         entry - count_blank_entries (filter));
}

gboolean
plait_value_filter_is_ticked (const PlaitValueFilter *filter, guint entry)
{
  const char *json = plait_value_filter_get_entry (filter, entry)->json;

  return filter->keeps_others != g_tree_lookup_extended (filter->exceptions, json, NULL, NULL);
}

void
plait_value_filter_tick (PlaitValueFilter *filter, guint entry, gboolean is_ticked)
{
  const PlaitColumnValue *value = plait_value_filter_get_entry (filter, entry);

  filter->is_touched = TRUE;
  if (is_ticked == filter->keeps_others)
    g_tree_remove (filter->exceptions, value->json);
  else
    g_tree_insert (filter->exceptions, g_strdup (value->json), GSIZE_TO_POINTER (value->count));
}

void
plait_value_filter_tick_all (PlaitValueFilter *filter, gboolean is_ticked)
{
  for (guint i = 0; filter->search != NULL && i < plait_value_filter_get_n_entries (filter); i++)
    plait_value_filter_tick (filter, i, is_ticked);
  if (filter->search != NULL)
    return;

  filter->is_touched = !is_ticked;
  filter->keeps_others = is_ticked;
  g_tree_remove_all (filter->exceptions);
}

gboolean
plait_value_filter_keeps_others (const PlaitValueFilter *filter)
{
  return filter->keeps_others;
}

void
plait_value_filter_set_keeps_others (PlaitValueFilter *filter, gboolean keeps_others)
{
  guint n_entries = plait_value_filter_get_n_entries (filter);
  g_autofree gboolean *ticks = g_new (gboolean, n_entries + 1);

  for (guint i = 0; i < n_entries; i++)
    ticks[i] = plait_value_filter_is_ticked (filter, i);

  filter->keeps_others = keeps_others;
  g_tree_remove_all (filter->exceptions);
  for (guint i = 0; i < n_entries; i++)
    plait_value_filter_tick (filter, i, ticks[i]);
}

void
plait_value_filter_take_values (PlaitValueFilter *filter,
                                PlaitColumnValues *values,
                                const char *search)
{
  g_clear_pointer (&filter->values, plait_column_values_free);
  g_free (filter->search);
  filter->values = values;
  filter->search = g_strdup (search);
  filter->blank.count = values->blank;
  if (filter->is_touched)
    return;

  filter->keeps_others = search == NULL;
  g_tree_remove_all (filter->exceptions);
  plait_value_filter_tick_all (filter, TRUE);
  filter->is_touched = FALSE;
}

gboolean
plait_value_filter_set_bound (PlaitValueFilter *filter, gboolean is_upper, const char *text)
{
  const PlaitColumn *column = filter->column;
  PlaitFieldTraits traits = { column->numeric ? PLAIT_HOLDS_NUMBERS : PLAIT_HOLDS_NUMERIC_TEXT,
                              .type = column->type };
  char **bound = &filter->bounds[is_upper ? 1 : 0];

  if (column->reads_as == PLAIT_COLUMN_DATE)
    traits.holds = PLAIT_HOLDS_DATES;

  g_free (*bound);
  *bound = plait_condition_read_bound (text, is_upper, &traits);
  return *bound != NULL || plait_text_trim (plait_span_of_text (text)).len == 0;
}

static gboolean
has_range (const PlaitValueFilter *filter)
{
  return filter->bounds[0] != NULL || filter->bounds[1] != NULL;
}

/* More values hold the search text than can be listed, so the text itself is the condition. */
static gboolean
goes_by_search (const PlaitValueFilter *filter)
{
  return filter->values != NULL && filter->search != NULL && !filter->is_touched &&
         filter->values->n_found > filter->values->values->len;
}

static guint64
count_ticked (const PlaitValueFilter *filter)
{
  guint64 count = 0;

  for (GTreeNode *node = g_tree_node_first (filter->exceptions); node != NULL;
       node = g_tree_node_next (node))
    count += GPOINTER_TO_SIZE (g_tree_node_value (node));
  return filter->keeps_others ? filter->values->rows - count : count;
}

gboolean
plait_value_filter_count (const PlaitValueFilter *filter, guint64 *count)
{
  if (filter->values == NULL || has_range (filter) || goes_by_search (filter))
    return FALSE;

  *count = count_ticked (filter);
  return TRUE;
}

static void
add_row (PlaitConditionRows *rows,
         const PlaitColumn *column,
         PlaitComparison comparison,
         const char *value)
{
  g_autofree char *values = value != NULL ? g_strdup_printf ("[%s]", value) : NULL;

  plait_condition_rows_add (rows, column->path, comparison, values);
}

static void
add_ticks (const PlaitValueFilter *filter, PlaitConditionRows *rows)
{
  static const PlaitComparison comparisons[2][2] = {
    { PLAIT_COMPARISON_IS, PLAIT_COMPARISON_ONE_OF },
    { PLAIT_COMPARISON_IS_NOT, PLAIT_COMPARISON_NONE_OF },
  };
  g_autoptr (GString) list = g_string_new (NULL);

  for (GTreeNode *node = g_tree_node_first (filter->exceptions); node != NULL;
       node = g_tree_node_next (node))
    g_string_append (g_string_append (list, list->len > 0 ? "," : ""), g_tree_node_key (node));
  if (list->len > 0)
    add_row (rows, filter->column,
             comparisons[filter->keeps_others][g_tree_nnodes (filter->exceptions) > 1], list->str);
}

static void
add_range (const PlaitValueFilter *filter, PlaitConditionRows *rows)
{
  if (has_range (filter) && filter->has_unreadable)
    add_row (rows, filter->column,
             filter->column->reads_as == PLAIT_COLUMN_DATE ? PLAIT_COMPARISON_IS_DATE
                                                           : PLAIT_COMPARISON_IS_NUMBER,
             NULL);

  for (guint i = 0; i < G_N_ELEMENTS (filter->bounds); i++)
    if (filter->bounds[i] != NULL)
      add_row (rows, filter->column, i == 0 ? PLAIT_COMPARISON_AT_LEAST : PLAIT_COMPARISON_AT_MOST,
               filter->bounds[i]);
}

static char *
spell_search (const PlaitValueFilter *filter, const char *range)
{
  g_autofree char *field = plait_expression_spell_field (filter->column->path);
  g_autofree char *text = plait_expression_spell_text (filter->search);

  return g_strdup_printf ("%s%scontains(lower(%s), lower(%s))", range,
                          *range != '\0' ? " and " : "", field, text);
}

char *
plait_value_filter_dup_condition (const PlaitValueFilter *filter)
{
  g_autoptr (PlaitConditionRows) rows = plait_condition_rows_new ();
  g_autofree char *condition = NULL;

  if (filter->values != NULL && count_ticked (filter) == 0)
    return NULL;

  add_range (filter, rows);
  if (!goes_by_search (filter))
    add_ticks (filter, rows);

  condition = plait_condition_rows_format (rows);
  if (goes_by_search (filter))
    return spell_search (filter, condition);
  return *condition != '\0' ? g_steal_pointer (&condition) : NULL;
}

char *
plait_column_dup_like_condition (const PlaitColumn *column, const char *value, gboolean keeps)
{
  g_autoptr (PlaitConditionRows) rows = plait_condition_rows_new ();

  if (value == NULL || plait_json_is_blank (plait_span_of_text (value)))
    add_row (rows, column, keeps ? PLAIT_COMPARISON_BLANK : PLAIT_COMPARISON_NOT_BLANK, NULL);
  else
    add_row (rows, column, keeps ? PLAIT_COMPARISON_IS : PLAIT_COMPARISON_IS_NOT, value);
  return plait_condition_rows_format (rows);
}
