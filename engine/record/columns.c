#include "engine/record/columns.h"

#include "engine/record/build.h"

PlaitColumns *
plait_columns_new (PlaitSpan model, gboolean complete)
{
  PlaitColumns *columns = g_atomic_rc_box_new (PlaitColumns);

  *columns = (PlaitColumns){
    .model = { plait_span_dup (model), model.len },
    .complete = complete,
    .settled = complete,
    .ordered = complete,
  };
  return columns;
}

PlaitColumns *
plait_columns_ref (PlaitColumns *columns)
{
  return columns != NULL ? g_atomic_rc_box_acquire (columns) : NULL;
}

static void
columns_clear (gpointer data)
{
  g_free ((char *) ((PlaitColumns *) data)->model.data);
}

void
plait_columns_unref (PlaitColumns *columns)
{
  if (columns != NULL)
    g_atomic_rc_box_release_full (columns, columns_clear);
}

gboolean
plait_model_is_nested (PlaitSpan model)
{
  PlaitJsonIter iter = plait_json_iter (model);

  while (plait_json_iter_next (&iter))
    if (plait_json_kind (iter.value) == PLAIT_KIND_OBJECT)
      return TRUE;
  return FALSE;
}

PlaitColumns *
plait_columns_union (const PlaitColumns *a, const PlaitColumns *b)
{
  if (a == NULL && b == NULL)
    return NULL;
  if (a == NULL || b == NULL)
    return plait_columns_new (a != NULL ? a->model : b->model, FALSE);

  g_autoptr (GString) model = g_string_new (NULL);

  /* A field that is an object in one model only could be either in a record. */
  gboolean agree = plait_span_equal (a->model, b->model) ||
                   (!plait_model_is_nested (a->model) && !plait_model_is_nested (b->model));

  plait_build_merged (model, a->model, b->model);

  PlaitColumns *both = plait_columns_new (plait_span_of_string (model),
                                          a->complete && b->complete && agree);

  both->ordered = a->ordered && b->ordered;
  return both;
}
