#include "engine/record/columns.h"

#include "engine/record/build.h"
#include "engine/record/spellings.h"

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
  plait_columns_set_types (columns, plait_types_reshape (PLAIT_NO_TYPES, model));
  return columns;
}

PlaitColumns *
plait_columns_new_flat (PlaitTypes types, gboolean complete)
{
  g_autoptr (GString) model = g_string_new ("{");

  for (PlaitJsonIter iter = plait_json_iter (types.shape); plait_json_iter_next (&iter);)
    plait_build_member (model, iter.name, PLAIT_SPAN ("null"));

  PlaitColumns *columns = plait_columns_new (plait_span_of_string (g_string_append_c (model, '}')),
                                             complete);

  plait_columns_set_types (columns, types);
  return columns;
}

PlaitColumns *
plait_columns_new_of_types (PlaitTypes types)
{
  PlaitColumns *columns = plait_columns_new (PLAIT_SPAN ("{}"), FALSE);

  plait_columns_set_types (columns, types);
  return columns;
}

PlaitColumns *
plait_columns_new_for_elements (const PlaitColumns *columns, const PlaitPath *path)
{
  if (columns == NULL)
    return NULL;

  g_autoptr (PlaitTypeIndex) index = plait_type_index_new (columns->types);
  PlaitTypes types = columns->types;

  types.shape = plait_shape_get_element (path != NULL ? plait_type_index_find (index, path)
                                                      : types.shape);

  /* Nothing in them is listed. */
  if (plait_json_kind (types.shape) == PLAIT_KIND_TEXT)
    {
      g_autofree char *leaf = plait_span_dup (types.shape);

      types = (PlaitTypes){ PLAIT_SPAN ("{}"), g_intern_string (leaf), TRUE };
    }
  return plait_columns_new_of_types (types);
}

void
plait_columns_set_types (PlaitColumns *columns, PlaitTypes types)
{
  types.shape.data = plait_span_dup (types.shape);
  g_free ((char *) columns->types.shape.data);
  columns->types = types;
}

PlaitColumns *
plait_columns_ref (PlaitColumns *columns)
{
  return columns != NULL ? g_atomic_rc_box_acquire (columns) : NULL;
}

static void
columns_clear (gpointer data)
{
  PlaitColumns *columns = data;

  g_free ((char *) columns->model.data);
  g_free ((char *) columns->types.shape.data);
  plait_names_free (columns->case_variants);
}

void
plait_columns_unref (PlaitColumns *columns)
{
  if (columns != NULL)
    g_atomic_rc_box_release_full (columns, columns_clear);
}

PlaitColumnType
plait_columns_get_type (const PlaitColumns *columns, const PlaitPath *path)
{
  g_autoptr (PlaitTypeIndex) index = plait_columns_index_types (columns);

  return plait_column_type_parse (plait_type_index_find (index, path));
}

static void
add_case_variant (PlaitColumns *columns, PlaitSpan name)
{
  if (columns->case_variants == NULL)
    columns->case_variants = plait_names_new ();
  plait_names_add (columns->case_variants, name);
}

void
plait_columns_inherit_case_variants (PlaitColumns *columns, const PlaitColumns *from)
{
  if (from == NULL || from->case_variants == NULL)
    return;

  for (guint i = 0; i < plait_names_get_count (from->case_variants); i++)
    add_case_variant (columns, plait_names_get (from->case_variants, i));
}

static void
add_case_variants_from (PlaitColumns *columns, PlaitSpan object, PlaitSpan beside)
{
  g_autoptr (PlaitSpellings) others = plait_spellings_new ();
  g_autoptr (GString) scratch = g_string_new (NULL);

  plait_spellings_add_members (others, beside);
  for (PlaitJsonIter iter = plait_json_iter (object); plait_json_iter_next (&iter);)
    if (plait_spellings_has_other (others, plait_json_text (iter.name, scratch)))
      add_case_variant (columns, plait_json_text (iter.name, scratch));
}

void
plait_columns_add_case_variants (PlaitColumns *columns, PlaitSpan a, PlaitSpan b)
{
  add_case_variants_from (columns, a, b);
  add_case_variants_from (columns, b, a);
}

static gboolean
names_case_variant (const PlaitNames *case_variants, const PlaitPath *path)
{
  for (guint i = 0; i < path->n_steps; i++)
    if (plait_names_find (case_variants, path->steps[i].name) != PLAIT_NO_NAME)
      return TRUE;
  return plait_names_find (case_variants, plait_span_of_text (path->whole_name)) != PLAIT_NO_NAME;
}

void
plait_columns_fit_paths (const PlaitColumns *columns, const GPtrArray *paths)
{
  for (guint i = 0; columns != NULL && columns->case_variants != NULL && i < paths->len; i++)
    {
      PlaitPath *path = paths->pdata[i];

      if (!path->is_exact && names_case_variant (columns->case_variants, path) &&
          !plait_span_is_absent (plait_path_read_exactly (path, columns->model)))
        path->is_exact = TRUE;
    }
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

static PlaitColumns *
merge_columns (const PlaitColumns *a, const PlaitColumns *b)
{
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

/* Two tables that spell a name differently add no case variant, since no row has both. */
PlaitColumns *
plait_columns_union (const PlaitColumns *a, const PlaitColumns *b)
{
  if (a == NULL && b == NULL)
    return NULL;

  PlaitColumns *both = a != NULL && b != NULL
                           ? merge_columns (a, b)
                           : plait_columns_new (a != NULL ? a->model : b->model, FALSE);
  g_autoptr (GString) shape = g_string_new (NULL);

  plait_columns_set_types (
      both, plait_types_merge (plait_columns_get_types (a), plait_columns_get_types (b), shape));
  plait_columns_inherit_case_variants (both, a);
  plait_columns_inherit_case_variants (both, b);
  return both;
}
