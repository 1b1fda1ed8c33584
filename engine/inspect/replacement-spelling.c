#include "engine/inspect/replacement-spelling.h"

#include "engine/inspect/source-columns.h"
#include "engine/pipeline/members.h"
#include "engine/record/date.h"

#define DECIMAL_MARK "decimal_mark"

gboolean
plait_source_has_date_format (const PlaitNode *source)
{
  PlaitJsonIter items = plait_json_iter (plait_config_get (&source->config, PLAIT_COLUMNS_SETTING));

  while (plait_json_iter_next (&items))
    if (!plait_json_is_blank (plait_member_get (items.value, "format")))
      return TRUE;
  return FALSE;
}

PlaitTableSurvey *
plait_source_survey_spelling (const PlaitReadingContext *context, const PlaitNode *source)
{
  if (plait_config_find (&source->config, DECIMAL_MARK) == NULL ||
      (!plait_config_is_set (&source->config, DECIMAL_MARK) &&
       !plait_source_has_date_format (source)))
    return NULL;

  g_autoptr (PlaitNode) bare = plait_source_without_kinds (source);
  g_autoptr (PlaitNode) unmarked = plait_node_with_setting (bare, DECIMAL_MARK, PLAIT_ABSENT);
  g_autoptr (PlaitNode) lenient = plait_source_without_questions (unmarked);
  PlaitTableSurvey *survey = plait_table_survey_new (context, unmarked);

  if (survey->reading != PLAIT_READING_FAILED)
    return survey;

  plait_table_survey_free (survey);
  return plait_table_survey_new (context, lenient);
}

static gboolean
reads_all (const char *format, const PlaitColumnSample *sample)
{
  GHashTableIter iter;
  gpointer value = NULL;
  PlaitDate date;

  g_hash_table_iter_init (&iter, sample->values);
  while (g_hash_table_iter_next (&iter, &value, NULL))
    if (plait_date_read_with_format (value, format, &date) != PLAIT_DATE_READ)
      return FALSE;
  return TRUE;
}

static void
fit_format (PlaitNode **node,
            const PlaitSurveyedColumn *column,
            const PlaitColumnSample *sample,
            gboolean is_like_old)
{
  const PlaitFinding *finding = &column->finding;
  g_autofree char *format = plait_member_dup_text (plait_source_find_column (*node, column->name),
                                                   "format");

  if (format == NULL || sample == NULL || finding->kind != PLAIT_COLUMN_DATE ||
      (reads_all (format, sample) && (finding->doubt == NULL || is_like_old)))
    return;

  plait_node_replace (
      node, plait_source_with_date_format (*node, column->name,
                                           finding->doubt == NULL ? finding->format : NULL));
}

PlaitNode *
plait_source_fit_spelling (PlaitNode *source,
                           const PlaitTableSurvey *survey,
                           const PlaitColumnSamples *columns,
                           gboolean is_like_old)
{
  PlaitNode *node = plait_node_ref (source);
  const char mark[] = { survey->decimal_mark, '\0' };

  if (plait_config_is_set (&node->config, DECIMAL_MARK) && (*mark != '\0' || !is_like_old))
    plait_node_replace (
        &node, plait_node_with_text_setting (node, DECIMAL_MARK, *mark != '\0' ? mark : NULL));

  for (guint i = 0; i < survey->columns->len; i++)
    {
      const PlaitSurveyedColumn *column = &g_array_index (survey->columns, PlaitSurveyedColumn, i);

      fit_format (&node, column, plait_column_samples_find (columns, column->name), is_like_old);
    }

  return node;
}
