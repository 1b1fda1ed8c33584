/* Changes a tree's items, and puts its record together again. */
#include "engine/record/build.h"
#include "engine/record/tree-private.h"

/* Edits may leave this much behind, on top of the record's own size. */
#define UNTIDY_BYTES ((gsize) 1 << 20)

static PlaitSpan
copy (PlaitTree *tree, PlaitSpan text)
{
  tree->n_copied += text.len;
  return (PlaitSpan){ memcpy (plait_arena_take (&tree->arena, text.len), text.data, text.len),
                      text.len };
}

static const char *
get_start (const PlaitTreeItem *item)
{
  return plait_span_is_absent (item->name) ? item->value.data : item->name.data;
}

static gboolean
follows_in_place (const PlaitTreeItem *item, const PlaitTreeItem *next)
{
  return next != NULL && next->is_in_place && !next->is_removed &&
         get_start (next) == plait_span_end (item->value) + 1;
}

static void
append_value (const PlaitTreeItem *item, GString *out)
{
  if (!item->is_stale)
    {
      plait_append (out, item->value);
      return;
    }

  g_string_append_c (out, item->value.data[0]);
  for (const PlaitTreeItem *child = item->children->first; child != NULL; child = child->next)
    {
      const char *start = get_start (child);

      if (child->is_removed)
        continue;

      plait_build_comma (out);
      if (child->is_in_place)
        {
          while (follows_in_place (child, child->next))
            child = child->next;
          plait_append (out, plait_span_between (start, plait_span_end (child->value)));
          continue;
        }

      plait_append (out, child->name);
      if (!plait_span_is_absent (child->name))
        g_string_append_c (out, ':');
      append_value (child, out);
    }
  g_string_append_c (out, item->value.data[0] == '{' ? '}' : ']');
}

PlaitSpan
plait_tree_get_value (PlaitTree *tree, PlaitTreeItem *item)
{
  if (!item->is_stale)
    return item->value;

  append_value (item, g_string_truncate (tree->scratch, 0));
  item->value = copy (tree, plait_span_of_string (tree->scratch));
  item->is_stale = FALSE;
  return item->value;
}

void
plait_tree_append (PlaitTree *tree, GString *out)
{
  append_value (&tree->root, out);
}

static void
mark_stale (PlaitTreeItem *item)
{
  for (; item != NULL; item = item->parent)
    {
      item->is_stale = TRUE;
      item->is_in_place = FALSE;
    }
}

static void
remove_alone (PlaitTreeItem *item)
{
  PlaitTreeChildren *siblings = item->parent->children;

  siblings->count -= !item->is_removed;
  item->is_removed = TRUE;

  /* The elements after it have moved up. */
  if (plait_span_is_absent (item->name))
    {
      siblings->buckets = NULL;
      siblings->n_searches = 0;
    }
}

static void
remove_same_names (PlaitTree *tree, PlaitTreeItem *item)
{
  if (!item->is_name_repeated)
    return;

  PlaitSpan name = plait_json_text (item->name, tree->name);

  for (PlaitTreeItem *other = item->parent->children->first; other != NULL; other = other->next)
    if (other != item && plait_json_text_equal (other->name, name))
      remove_alone (other);
  item->is_name_repeated = FALSE;
}

void
plait_tree_set_value (PlaitTree *tree, PlaitTreeItem *item, PlaitSpan value)
{
  remove_same_names (tree, item);
  mark_stale (item);
  item->value = copy (tree, value);
  item->children = NULL;
  item->is_stale = FALSE;
}

void
plait_tree_remove (PlaitTree *tree, PlaitTreeItem *item)
{
  remove_same_names (tree, item);
  remove_alone (item);
  mark_stale (item->parent);
}

PlaitTreeItem *
plait_tree_add (PlaitTree *tree,
                PlaitTreeItem *parent,
                PlaitTreeItem *before,
                PlaitSpan name,
                PlaitSpan value)
{
  PlaitTreeItem *item = plait_arena_take (&tree->arena, sizeof *item);

  *item = (PlaitTreeItem){ .value = copy (tree, value), .parent = parent };
  if (!plait_span_is_absent (name))
    {
      plait_build_text (g_string_truncate (tree->scratch, 0), name);
      item->name = copy (tree, plait_span_of_string (tree->scratch));
    }

  plait_tree_open (tree, parent);
  plait_tree_link (tree, item, before);
  mark_stale (parent);
  return item;
}

static void
empty (PlaitTree *tree, PlaitTreeItem *item)
{
  *plait_tree_open (tree, item) = (PlaitTreeChildren){ 0 };
  mark_stale (item);
}

static void
relist (PlaitTree *tree, PlaitTreeItem *item)
{
  if (item->is_relisted)
    return;

  if (item->parent != &tree->root && !item->parent->is_relisted)
    {
      empty (tree, item->parent);
      relist (tree, item->parent);
    }

  item->is_relisted = TRUE;
  plait_tree_link (tree, item, NULL);
}

/* An item that is kept whole takes the place of the first that is kept within it. */
static PlaitTreeItem *
find_outermost_kept (PlaitTreeItem *item)
{
  PlaitTreeItem *outermost = item;

  for (; item != NULL; item = item->parent)
    if (item->is_kept)
      outermost = item;
  return outermost;
}

void
plait_tree_keep (PlaitTree *tree, PlaitTreeItem *const *items, guint count)
{
  for (guint i = 0; i < count; i++)
    items[i]->is_kept = TRUE;

  empty (tree, &tree->root);
  for (guint i = 0; i < count; i++)
    relist (tree, find_outermost_kept (items[i]));

  for (guint i = 0; i < count; i++)
    for (PlaitTreeItem *item = items[i]; item != NULL; item = item->parent)
      item->is_kept = item->is_relisted = FALSE;
}

void
plait_tree_tidy (PlaitTree *tree)
{
  if (tree->n_copied < UNTIDY_BYTES + tree->n_tidy_bytes)
    return;

  GString *record = g_string_new (NULL);

  plait_tree_append (tree, record);
  plait_tree_set_record (tree, plait_span_of_string (record));
  g_free (tree->tidied);
  tree->tidied = g_string_free (record, FALSE);
}
