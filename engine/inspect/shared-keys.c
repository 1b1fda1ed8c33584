#include "engine/inspect/shared-keys.h"

typedef struct
{
  PlaitNames *sought; /* Texts and shapes. */
  PlaitNames *met;
  GString *text;
  GString *shape;
} Search;

static void
look_up (Search *search, PlaitSpan text)
{
  if (plait_names_find (search->sought, text) != PLAIT_NO_NAME)
    plait_names_add (search->met, text);
}

static void
search_value (Search *search, PlaitSpan value, const PlaitJsonIter *outer)
{
  if (plait_json_kind (value) != PLAIT_KIND_TEXT)
    {
      g_auto (PlaitJsonIter) iter = plait_json_iter_within (outer, value);

      while (plait_json_iter_next (&iter))
        search_value (search, iter.value, &iter);
      return;
    }

  PlaitSpan text = plait_json_text (value, search->text);

  if (text.len <= PLAIT_MAX_SURVEYED_BYTES)
    {
      look_up (search, text);
      look_up (search, plait_text_get_shape (text, search->shape));
    }
}

static gboolean
search_record (PlaitSpan record, const PlaitColumns *columns, gpointer search)
{
  search_value (search, record, NULL);
  return TRUE;
}

/* The PlaitSurveyedColumns that are to get a kind. */
static GPtrArray *
list_typed_columns (const GPtrArray *tables)
{
  GPtrArray *typed = g_ptr_array_new ();

  for (guint i = 0; i < tables->len; i++)
    {
      GArray *columns = ((PlaitTableSurvey *) tables->pdata[i])->columns;

      for (guint j = 0; j < columns->len; j++)
        if (plait_surveyed_column_gets_kind (&g_array_index (columns, PlaitSurveyedColumn, j)))
          g_ptr_array_add (typed, &g_array_index (columns, PlaitSurveyedColumn, j));
    }

  return typed;
}

static void
add_all (PlaitNames *to, const PlaitNames *from)
{
  for (guint i = 0; i < plait_names_get_count (from); i++)
    plait_names_add (to, plait_names_get (from, i));
}

static gboolean
have_any_in_common (const PlaitNames *a, const PlaitNames *b)
{
  for (guint i = 0; i < plait_names_get_count (a); i++)
    if (plait_names_find (b, plait_names_get (a, i)) != PLAIT_NO_NAME)
      return TRUE;
  return FALSE;
}

gboolean
plait_hold_back_shared_keys (const PlaitReadingContext *context,
                             PlaitNode *other,
                             const GPtrArray *tables)
{
  g_autoptr (GPtrArray) typed = list_typed_columns (tables);
  g_autoptr (PlaitNames) sought = plait_names_new ();
  g_autoptr (PlaitNames) met = plait_names_new ();
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GString) shape = g_string_new (NULL);

  for (guint i = 0; i < typed->len; i++)
    add_all (sought,
             plait_cell_survey_get_respelled (((PlaitSurveyedColumn *) typed->pdata[i])->survey));

  /* A source that cannot be read to its end is judged by what it gave. */
  if (plait_names_get_count (sought) > 0)
    plait_read_source (context, other, search_record, &(Search){ sought, met, text, shape });

  for (guint i = 0; i < typed->len; i++)
    {
      PlaitSurveyedColumn *column = typed->pdata[i];

      column->is_held_back = have_any_in_common (plait_cell_survey_get_respelled (column->survey),
                                                 met);
    }

  return plait_names_get_count (met) > 0;
}
