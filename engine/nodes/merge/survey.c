#include "engine/nodes/merge/survey.h"

#include "engine/record/build.h"
#include "engine/record/slicer.h"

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
  if (survey == NULL)
    return;

  plait_names_free (survey->names);
  g_free (survey);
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
          if (!slicer->has_same_names)
            plait_names_add_members (survey->names, row, scratch);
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
    plait_names_add (survey->names, plait_names_get (later->names, i));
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

void
plait_append_model (GString *out, const PlaitNames *names)
{
  g_string_append_c (out, '{');
  for (guint i = 0; i < plait_names_get_count (names); i++)
    {
      plait_build_name_span (out, plait_names_get (names, i));
      g_string_append (out, "null");
    }
  g_string_append_c (out, '}');
}

guint
plait_survey_find_path (const PlaitSurvey *survey, const PlaitPath *path)
{
  g_autoptr (GString) model = g_string_new (NULL);

  /* Reading a row that has every name forgives just what reading a real row does. */
  plait_append_model (model, survey->names);

  PlaitSpan found = plait_path_read (path, plait_span_of_string (model));
  PlaitJsonIter iter = plait_json_iter (plait_span_of_string (model));

  for (guint number = 0; plait_json_iter_next (&iter); number++)
    if (iter.value.data == found.data)
      return number;
  return PLAIT_NO_NAME;
}
