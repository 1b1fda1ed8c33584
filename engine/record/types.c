#include "engine/record/types.h"

#include "engine/base/limits.h"
#include "engine/record/build.h"

#define MAX_COPIED_BYTES (512 << 10)

static PlaitTreeItem *
find_child (PlaitTree *shape, PlaitTreeItem *parent, PlaitSpan name)
{
  PlaitPathStep step = { name, 0 };
  PlaitTreeItem *child = plait_tree_find_child (shape, parent, &step, FALSE);

  return child != NULL ? child : plait_tree_find_child (shape, parent, &step, TRUE);
}

static gboolean
is_leaf (PlaitKind kind)
{
  return kind != PLAIT_KIND_OBJECT && kind != PLAIT_KIND_ARRAY;
}

PlaitTypeIndex *
plait_type_index_new (PlaitTypes types)
{
  PlaitTypeIndex *index = g_new (PlaitTypeIndex, 1);

  *index = (PlaitTypeIndex){ plait_tree_new (), types };
  plait_tree_set_record (index->shape, types.shape);
  return index;
}

void
plait_type_index_free (PlaitTypeIndex *index)
{
  plait_tree_free (index->shape);
  g_free (index);
}

static PlaitSpan
get_value (PlaitTypeIndex *index, PlaitTreeItem *item)
{
  return item != NULL ? plait_tree_get_value (index->shape, item)
                      : plait_span_of_text (index->types.others);
}

PlaitSpan
plait_type_index_find (PlaitTypeIndex *index, const PlaitPath *path)
{
  PlaitTree *shape = index->shape;
  PlaitTreeItem *item = plait_tree_find (shape, path);

  if (item != NULL)
    return get_value (index, item);

  item = plait_tree_get_root (shape);
  for (guint i = 0; i < path->n_steps && item != NULL && !is_leaf (plait_tree_item_get_kind (item));
       i++)
    item = find_child (shape, item, path->steps[i].name);
  return get_value (index, item);
}

PlaitSpan
plait_type_index_find_member (PlaitTypeIndex *index, PlaitSpan name)
{
  PlaitTree *shape = index->shape;
  PlaitTreeItem *item = plait_tree_get_root (shape);

  if (!is_leaf (plait_tree_item_get_kind (item)))
    item = find_child (shape, item, name);
  return get_value (index, item);
}

PlaitSpan
plait_shape_get_element (PlaitSpan shape)
{
  return plait_json_kind (shape) == PLAIT_KIND_ARRAY && shape.len > 2
             ? plait_json_element (shape, 0)
             : shape;
}

void
plait_shape_append_copy (GString *out, PlaitSpan shape)
{
  plait_append (out, shape.len <= MAX_COPIED_BYTES ? shape : PLAIT_SPAN (PLAIT_MIXED_LEAF));
}

void
plait_shape_append_array (GString *out, PlaitSpan element)
{
  plait_shape_append_copy (g_string_append_c (out, '['), element);
  g_string_append_c (out, ']');
}

static void append_merged (GString *out, PlaitTypes a, PlaitTypes b, guint depth);

/* What @types say of a member that their shape does not list. */
static PlaitSpan
get_unlisted (PlaitTypes types)
{
  if (is_leaf (plait_json_kind (types.shape)))
    return types.shape;
  return plait_span_of_text (types.is_open ? types.others : "null");
}

/* Adds the members of @own. A path finds a name in any letter case, so those are merged too. */
static void
append_members (GString *out, PlaitTypes own, PlaitTypes other, gboolean skips_shared, guint depth)
{
  g_autoptr (PlaitTree) tree = plait_tree_new ();
  g_autoptr (GString) scratch = g_string_new (NULL);

  plait_tree_set_record (tree, other.shape);
  for (PlaitJsonIter iter = plait_json_iter (own.shape); plait_json_iter_next (&iter);)
    {
      PlaitTreeItem *match = find_child (tree, plait_tree_get_root (tree),
                                         plait_json_text (iter.name, scratch));

      if (skips_shared && match != NULL &&
          plait_span_equal (plait_tree_item_get_name (match), iter.name))
        continue;

      plait_build_element (out, plait_span_between (iter.name.data, iter.value.data));
      append_merged (out, plait_types_reshape (own, iter.value),
                     plait_types_reshape (other, match != NULL ? plait_tree_get_value (tree, match)
                                                               : get_unlisted (other)),
                     depth + 1);
    }
}

/* An object without members says no more than a leaf does. */
static PlaitSpan
as_element (PlaitTypes types)
{
  return plait_span_equal (types.shape, PLAIT_SPAN ("{}")) ? get_unlisted (types)
                                                           : plait_shape_get_element (types.shape);
}

static void
append_merged (GString *out, PlaitTypes a, PlaitTypes b, guint depth)
{
  PlaitKind in_a = plait_json_kind (a.shape);
  PlaitKind in_b = plait_json_kind (b.shape);

  if (in_b == PLAIT_KIND_NULL || plait_span_equal (a.shape, b.shape))
    plait_append (out, a.shape);
  else if (in_a == PLAIT_KIND_NULL)
    plait_append (out, b.shape);
  else if (is_leaf (in_a) && is_leaf (in_b))
    plait_column_type_append (plait_column_type_merge (plait_column_type_parse (a.shape),
                                                       plait_column_type_parse (b.shape)),
                              out);
  else if (depth > PLAIT_MAX_DEPTH)
    g_string_append (out, PLAIT_MIXED_LEAF);
  else if (in_a == PLAIT_KIND_ARRAY || in_b == PLAIT_KIND_ARRAY)
    {
      append_merged (g_string_append_c (out, '['), plait_types_reshape (a, as_element (a)),
                     plait_types_reshape (b, as_element (b)), depth + 1);
      g_string_append_c (out, ']');
    }
  else
    {
      append_members (g_string_append_c (out, '{'), a, b, FALSE, depth);
      append_members (out, b, a, TRUE, depth);
      g_string_append_c (out, '}');
    }
}

PlaitTypes
plait_types_combine (PlaitTypes a, PlaitTypes b, PlaitSpan shape)
{
  if (a.is_open != b.is_open)
    return plait_types_reshape (a.is_open ? a : b, shape);

  g_autoptr (GString) others = g_string_new (NULL);

  append_merged (others, plait_types_reshape (a, plait_span_of_text (a.others)),
                 plait_types_reshape (b, plait_span_of_text (b.others)), 0);
  return (PlaitTypes){ shape, g_intern_string (others->str), a.is_open };
}

PlaitTypes
plait_types_merge (PlaitTypes a, PlaitTypes b, GString *shape)
{
  append_merged (g_string_truncate (shape, 0), a, b, 0);
  return plait_types_combine (a, b, plait_span_of_string (shape));
}
