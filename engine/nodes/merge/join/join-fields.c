#include "engine/nodes/merge/join/join-fields.h"

#include "engine/record/build.h"

struct _PlaitFieldCutter
{
  const GPtrArray *fields;
  PlaitTree *tree;
  GPtrArray *kept; /* Items of @tree. */
  GString *out;
};

PlaitFieldCutter *
plait_field_cutter_new (const GPtrArray *fields)
{
  PlaitFieldCutter *cutter = g_new (PlaitFieldCutter, 1);

  *cutter = (PlaitFieldCutter){ fields, plait_tree_new (), g_ptr_array_new (),
                                g_string_new (NULL) };
  return cutter;
}

void
plait_field_cutter_free (PlaitFieldCutter *cutter)
{
  plait_tree_free (cutter->tree);
  g_ptr_array_unref (cutter->kept);
  g_string_free (cutter->out, TRUE);
  g_free (cutter);
}

static void
keep (PlaitFieldCutter *cutter, PlaitTreeItem *item)
{
  if (item != NULL)
    g_ptr_array_add (cutter->kept, item);
}

static void
append_kept (PlaitFieldCutter *cutter)
{
  plait_tree_keep (cutter->tree, (PlaitTreeItem *const *) cutter->kept->pdata, cutter->kept->len);
  plait_tree_append (cutter->tree, cutter->out);
  g_ptr_array_set_size (cutter->kept, 0);
}

static void
append_members (PlaitFieldCutter *cutter, const GPtrArray *keys)
{
  for (guint i = 0; keys != NULL && i < keys->len; i++)
    keep (cutter, plait_tree_find (cutter->tree, keys->pdata[i]));
  for (guint i = 0; i < cutter->fields->len; i++)
    keep (cutter, plait_tree_find (cutter->tree, cutter->fields->pdata[i]));
  append_kept (cutter);
}

/* A cell that is missing leaves a null, so that the next stays in its place. */
static void
append_cells (PlaitFieldCutter *cutter)
{
  g_string_append_c (cutter->out, '[');
  for (guint i = 0; i < cutter->fields->len; i++)
    {
      PlaitSpan cell = plait_tree_read (cutter->tree, cutter->fields->pdata[i]);

      plait_build_element (cutter->out, plait_span_is_absent (cell) ? PLAIT_SPAN ("null") : cell);
    }
  g_string_append_c (cutter->out, ']');
}

static void
append_row (PlaitFieldCutter *cutter, PlaitSpan row, const GPtrArray *keys)
{
  plait_tree_set_record (cutter->tree, row);
  if (plait_json_kind (row) == PLAIT_KIND_OBJECT)
    append_members (cutter, keys);
  else if (plait_json_kind (row) == PLAIT_KIND_ARRAY)
    append_cells (cutter);
  else
    plait_append (cutter->out, row);
}

PlaitSpan
plait_field_cutter_cut (PlaitFieldCutter *cutter, PlaitSpan row, const GPtrArray *keys)
{
  g_string_truncate (cutter->out, 0);
  append_row (cutter, row, keys);
  return plait_span_of_string (cutter->out);
}

PlaitSpan
plait_field_cutter_cut_each (PlaitFieldCutter *cutter, PlaitSpan rows)
{
  g_string_assign (cutter->out, "[");
  for (PlaitJsonIter iter = plait_json_iter (rows); plait_json_iter_next (&iter);)
    {
      plait_build_comma (cutter->out);
      append_row (cutter, iter.value, NULL);
    }

  return plait_span_of_string (g_string_append_c (cutter->out, ']'));
}

/* The column that @path names, or that it leads into. */
static PlaitTreeItem *
find_column (PlaitTree *model, const PlaitPath *path)
{
  PlaitTreeItem *item = plait_tree_find (model, path);

  if (item != NULL)
    return item;

  item = plait_tree_get_root (model);
  for (guint i = 0;
       i < path->n_steps && item != NULL && plait_tree_item_get_kind (item) == PLAIT_KIND_OBJECT;
       i++)
    item = plait_tree_find_child (model, item, &path->steps[i], !path->is_exact);
  return item;
}

PlaitSpan
plait_field_cutter_cut_model (PlaitFieldCutter *cutter, PlaitSpan model)
{
  g_string_truncate (cutter->out, 0);
  plait_tree_set_record (cutter->tree, model);
  for (guint i = 0; i < cutter->fields->len; i++)
    keep (cutter, find_column (cutter->tree, cutter->fields->pdata[i]));
  append_kept (cutter);
  return plait_span_of_string (cutter->out);
}
