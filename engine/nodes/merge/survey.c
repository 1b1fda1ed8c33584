#include "engine/nodes/merge/survey.h"

#include "engine/base/limits.h"
#include "engine/record/build.h"
#include "engine/record/slicer.h"
#include "engine/record/tree.h"

PlaitSurvey *
plait_survey_new (void)
{
  PlaitSurvey *survey = g_new0 (PlaitSurvey, 1);

  survey->names = plait_names_new ();
  return survey;
}

void
plait_survey_free (PlaitSurvey *survey)
{
  plait_names_free (survey->names);
  g_free (survey);
}

gboolean
plait_survey_is_full (const PlaitSurvey *survey)
{
  return plait_names_get_count (survey->names) > PLAIT_MAX_COLUMNS;
}

static void
add_name (PlaitSurvey *survey, PlaitSpan name)
{
  if (!plait_survey_is_full (survey) ||
      (survey->wanted != NULL && plait_names_find (survey->wanted, name) != PLAIT_NO_NAME))
    plait_names_add (survey->names, name);
}

void
plait_survey_add_rows (PlaitSurvey *survey, const PlaitBatch *rows)
{
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_autoptr (PlaitSlicer) slicer = plait_slicer_new ();

  for (guint i = 0; i < rows->n_records; i++)
    {
      PlaitSpan row = plait_batch_get (rows, i);

      if (plait_json_kind (row) == PLAIT_KIND_OBJECT)
        {
          survey->has_objects = TRUE;
          plait_slicer_split (slicer, row);
          for (guint j = 0; !slicer->has_same_names && j < slicer->n_members; j++)
            add_name (survey, plait_json_text (plait_slicer_get_name (slicer, j), scratch));
        }
      else
        {
          gsize width = plait_json_count (row);

          survey->width = MAX (survey->width, width);
        }
    }
}

gpointer
plait_survey_prepare (gconstpointer state, const PlaitBatch *rows)
{
  PlaitSurvey *survey = plait_survey_new ();

  plait_survey_add_rows (survey, rows);
  return survey;
}

void
plait_survey_add_survey (PlaitSurvey *survey, const PlaitSurvey *later)
{
  survey->has_objects |= later->has_objects;
  survey->width = MAX (survey->width, later->width);
  for (guint i = 0; i < plait_names_get_count (later->names); i++)
    add_name (survey, plait_names_get (later->names, i));
}

void
plait_survey_add_columns (PlaitSurvey *survey, const PlaitColumns *columns)
{
  g_autoptr (GString) scratch = g_string_new (NULL);

  if (columns != NULL)
    plait_names_add_members (survey->names, columns->model, scratch);
}

void
plait_survey_follow_columns (PlaitSurvey *survey, guint first, const PlaitColumns *columns)
{
  if (columns == NULL || !columns->ordered)
    {
      plait_survey_add_columns (survey, columns);
      return;
    }

  g_autoptr (PlaitNames) seen = survey->names;

  survey->names = plait_names_new ();
  for (guint i = 0; i < first; i++)
    plait_names_add (survey->names, plait_names_get (seen, i));
  plait_survey_add_columns (survey, columns);
  for (guint i = first; i < plait_names_get_count (seen); i++)
    plait_names_add (survey->names, plait_names_get (seen, i));
}

guint *
plait_survey_find_paths (const PlaitSurvey *survey, const GPtrArray *paths)
{
  g_autoptr (GString) row = g_string_new ("{");
  g_autoptr (PlaitTree) tree = plait_tree_new ();
  guint *numbers = g_new (guint, paths->len);

  /* Reading a row that has every name forgives just what reading a real row does. */
  for (guint i = 0; i < plait_names_get_count (survey->names); i++)
    {
      plait_build_name_span (row, plait_names_get (survey->names, i));
      g_string_append_printf (row, "%u", i);
    }

  plait_tree_set_record (tree, plait_span_of_string (g_string_append_c (row, '}')));
  for (guint i = 0; i < paths->len; i++)
    {
      PlaitSpan found = plait_tree_read (tree, paths->pdata[i]);

      numbers[i] = plait_span_is_absent (found) ? PLAIT_NO_NAME
                                                : (guint) g_ascii_strtoull (found.data, NULL, 10);
    }

  return numbers;
}
