#include "engine/nodes/shape/transform/field-editor.h"

#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/base/message.h"
#include "engine/record/build.h"

PlaitFieldEditor *
plait_field_editor_new (PlaitTree *record)
{
  PlaitFieldEditor *editor = g_new0 (PlaitFieldEditor, 1);

  editor->record = record;
  editor->numbered = g_string_new (NULL);
  editor->name = g_string_new (NULL);
  editor->scratch = g_string_new (NULL);
  editor->piece = g_string_new (NULL);
  editor->found = g_ptr_array_new ();
  editor->last_numbers = g_array_new (FALSE, FALSE, sizeof (guint));
  return editor;
}

void
plait_field_editor_free (PlaitFieldEditor *editor)
{
  g_string_free (editor->numbered, TRUE);
  g_string_free (editor->name, TRUE);
  g_string_free (editor->scratch, TRUE);
  g_string_free (editor->piece, TRUE);
  g_ptr_array_unref (editor->found);
  g_array_unref (editor->last_numbers);
  g_free (editor);
}

static gboolean
refuse (const char *format, const PlaitPath *path, GError **error)
{
  g_autofree char *field = plait_message_excerpt (plait_span_of_text (path->text));

  return plait_set_error (error, PLAIT_ERROR_DATA, format, field);
}

/* @value, in an object for each step of @path from @first on. */
static PlaitSpan
nest (PlaitFieldEditor *editor, const PlaitPath *path, guint first, PlaitSpan value)
{
  if (first == path->n_steps)
    return value;

  plait_path_append_nested (g_string_truncate (editor->scratch, 0), path, first, value);
  return plait_span_of_string (editor->scratch);
}

/* Adds the step at @depth to @parent, which lacks it, if that can be. An array is padded with
 * nulls. */
static gboolean
add_last (PlaitFieldEditor *editor,
          PlaitTreeItem *parent,
          const PlaitPath *path,
          guint depth,
          PlaitSpan value)
{
  const PlaitPathStep *step = &path->steps[depth];
  PlaitKind kind = plait_tree_item_get_kind (parent);
  gboolean is_element = kind == PLAIT_KIND_ARRAY && step->index >= 0 &&
                        step->index < PLAIT_MAX_COLUMNS;

  if (kind != PLAIT_KIND_OBJECT && !is_element)
    return FALSE;

  while (is_element && plait_tree_count_children (editor->record, parent) < (gsize) step->index)
    plait_tree_add (editor->record, parent, NULL, PLAIT_ABSENT, PLAIT_SPAN ("null"));
  plait_tree_add (editor->record, parent, NULL, is_element ? PLAIT_ABSENT : step->name,
                  nest (editor, path, depth + 1, value));
  return TRUE;
}

gboolean
plait_field_editor_set (PlaitFieldEditor *editor,
                        const PlaitPath *path,
                        const PlaitPath *new_path,
                        PlaitSpan value,
                        GError **error)
{
  PlaitTreeItem *reached = plait_tree_find (editor->record, path);
  guint depth = 0;

  if (reached != NULL)
    {
      plait_tree_set_value (editor->record, reached, value);
      return TRUE;
    }

  /* For a new field, go as far along the path as the record does. */
  for (reached = plait_tree_get_root (editor->record); depth + 1 < new_path->n_steps; depth++)
    {
      PlaitTreeItem *next = plait_tree_find_child (editor->record, reached, &new_path->steps[depth],
                                                   !path->is_exact);

      if (next == NULL)
        break;
      reached = next;
    }

  if (depth > 0 && plait_tree_item_get_kind (reached) == PLAIT_KIND_NULL)
    plait_tree_set_value (editor->record, reached, nest (editor, new_path, depth, value));
  else if (!add_last (editor, reached, new_path, depth, value))
    return refuse (_ ("“%s” cannot be set, because what would hold it is not an object."), path,
                   error);
  return TRUE;
}

static gboolean
is_in_use (PlaitFieldEditor *editor, PlaitTreeItem *parent, PlaitSpan name)
{
  gboolean is_used =
      plait_tree_find_child (editor->record, parent, &(PlaitPathStep){ name, -1 }, FALSE) != NULL ||
      (editor->reserved != NULL && plait_names_find (editor->reserved, name) != PLAIT_NO_NAME);

  if (is_used && editor->clashes != NULL &&
      (editor->pieces == NULL || plait_names_find (editor->pieces, name) == PLAIT_NO_NAME))
    plait_names_add (editor->clashes, name);
  return is_used;
}

/* Where the search for a free name like the editor's stopped last in this edit. */
static guint *
get_last_number (PlaitFieldEditor *editor)
{
  if (editor->stems == NULL)
    editor->stems = plait_names_new ();

  guint stem = plait_names_add (editor->stems, plait_span_of_string (editor->name));
  guint first = 2;

  if (stem == editor->last_numbers->len)
    g_array_append_val (editor->last_numbers, first);
  return &g_array_index (editor->last_numbers, guint, stem);
}

/* An edit may free a name, so each begins its search afresh. */
static void
forget_numbers (PlaitFieldEditor *editor)
{
  g_clear_pointer (&editor->stems, plait_names_free);
  g_array_set_size (editor->last_numbers, 0);
}

static void
number_name (PlaitFieldEditor *editor, PlaitTreeItem *parent)
{
  GString *name = editor->name;
  gsize stem_length = name->len;

  for (guint *number = get_last_number (editor);; ++*number)
    {
      g_string_append_printf (g_string_truncate (name, stem_length), "_%u", *number);
      if (!is_in_use (editor, parent, plait_span_of_string (name)))
        break;
    }

  if (editor->numbered->len == 0)
    plait_append (editor->numbered, plait_span_of_string (name));
}

/* Adds a member after @before, under the editor's name or the first free one like it. */
static PlaitTreeItem *
add_unique_member (PlaitFieldEditor *editor, PlaitTreeItem *before, PlaitSpan value)
{
  PlaitTreeItem *parent = plait_tree_item_get_parent (before);
  GString *name = editor->name;

  if (is_in_use (editor, parent, plait_span_of_string (name)))
    number_name (editor, parent);
  return plait_tree_add (editor->record, parent, before, plait_span_of_string (name), value);
}

gboolean
plait_field_editor_rename (PlaitFieldEditor *editor,
                           const PlaitPath *path,
                           PlaitSpan name,
                           GError **error)
{
  PlaitTreeItem *item = plait_tree_find (editor->record, path);

  if (item == NULL)
    return TRUE;
  if (plait_span_is_absent (plait_tree_item_get_name (item)))
    return refuse (_ ("“%s” cannot be renamed, because the items of an array have no names."), path,
                   error);

  plait_tree_remove (editor->record, item);
  plait_append (g_string_truncate (editor->name, 0), name);
  add_unique_member (editor, item, plait_tree_get_value (editor->record, item));
  forget_numbers (editor);
  return TRUE;
}

gboolean
plait_field_editor_flatten (PlaitFieldEditor *editor, const PlaitPath *path, GError **error)
{
  PlaitTreeItem *item = plait_tree_find (editor->record, path);

  if (item == NULL || plait_tree_item_get_kind (item) != PLAIT_KIND_OBJECT)
    return TRUE;
  if (plait_span_is_absent (plait_tree_item_get_name (item)))
    return refuse (
        _ ("“%s” cannot be flattened, because it is in an array. Split the array first."), path,
        error);

  PlaitJsonIter iter = plait_json_iter (plait_tree_get_value (editor->record, item));
  GString *name = g_string_truncate (editor->name, 0);

  plait_append (name, plait_json_text (plait_tree_item_get_name (item), editor->scratch));
  g_string_append_c (name, '_');
  plait_tree_remove (editor->record, item);

  for (gsize prefix_length = name->len; plait_json_iter_next (&iter);)
    {
      plait_append (g_string_truncate (name, prefix_length),
                    plait_json_text (iter.name, editor->scratch));
      item = add_unique_member (editor, item, iter.value);
    }

  forget_numbers (editor);
  return TRUE;
}

/* Takes the text up to @separator off @rest, or else all of it, which leaves @rest absent. */
static PlaitSpan
take_piece (PlaitFieldEditor *editor, PlaitSpan *rest, PlaitSpan separator)
{
  const char *end = plait_span_end (*rest);
  const char *cut = separator.len > 0
                        ? memmem (rest->data, rest->len, separator.data, separator.len)
                        : NULL;

  plait_build_text (g_string_truncate (editor->piece, 0),
                    plait_span_between (rest->data, cut != NULL ? cut : end));
  *rest = cut != NULL ? plait_span_between (cut + separator.len, end) : PLAIT_ABSENT;
  return plait_span_of_string (editor->piece);
}

gboolean
plait_field_editor_split (PlaitFieldEditor *editor,
                          const PlaitPath *path,
                          const char *const *names,
                          PlaitSpan separator,
                          PlaitSpan filler,
                          GError **error)
{
  PlaitTreeItem *item = plait_tree_find (editor->record, path);

  if (item == NULL)
    return TRUE;
  if (plait_span_is_absent (plait_tree_item_get_name (item)))
    return refuse (
        _ ("“%s” cannot be split into fields, because the items of an array have no names."), path,
        error);

  PlaitSpan value = plait_tree_get_value (editor->record, item);
  gboolean has_text = !plait_span_is_absent (separator) &&
                      plait_json_kind (value) != PLAIT_KIND_NULL;
  PlaitSpan rest = has_text ? plait_json_text (value, editor->scratch) : PLAIT_ABSENT;

  editor->pieces = editor->clashes != NULL ? plait_names_new () : NULL;
  for (; *names != NULL; names++)
    {
      PlaitSpan end = names[1] != NULL ? separator : PLAIT_ABSENT;

      g_string_assign (editor->name, *names);
      item = add_unique_member (
          editor, item, plait_span_is_absent (rest) ? filler : take_piece (editor, &rest, end));
      if (editor->pieces != NULL)
        plait_names_add (editor->pieces, plait_span_of_string (editor->name));
    }

  g_clear_pointer (&editor->pieces, plait_names_free);
  forget_numbers (editor);
  return TRUE;
}

/* All are found before any is touched, so that removing one element does not renumber the next. */
static GPtrArray *
find_all (PlaitFieldEditor *editor, const GPtrArray *paths)
{
  g_ptr_array_set_size (editor->found, 0);
  for (guint i = 0; i < paths->len; i++)
    {
      PlaitTreeItem *item = plait_tree_find (editor->record, paths->pdata[i]);

      if (item != NULL)
        g_ptr_array_add (editor->found, item);
    }

  return editor->found;
}

void
plait_field_editor_remove (PlaitFieldEditor *editor, const GPtrArray *paths)
{
  const GPtrArray *found = find_all (editor, paths);

  for (guint i = 0; i < found->len; i++)
    plait_tree_remove (editor->record, found->pdata[i]);
}

void
plait_field_editor_keep (PlaitFieldEditor *editor, const GPtrArray *paths)
{
  PlaitKind kind = plait_tree_item_get_kind (plait_tree_get_root (editor->record));
  const GPtrArray *found = find_all (editor, paths);

  if (kind == PLAIT_KIND_OBJECT || kind == PLAIT_KIND_ARRAY)
    plait_tree_keep (editor->record, (PlaitTreeItem *const *) found->pdata, found->len);
}

static PlaitTreeItem *
find_outermost (PlaitTree *record, PlaitTreeItem *item)
{
  while (item != NULL && plait_tree_item_get_parent (item) != plait_tree_get_root (record))
    item = plait_tree_item_get_parent (item);
  return item;
}

/* Appends the record's own fields from @first up to @end, or with NULL up to the last. */
static void
list_fields (PlaitTree *record, PlaitTreeItem *first, const PlaitTreeItem *end, GPtrArray *list)
{
  for (PlaitTreeItem *item = first; item != NULL && item != end;
       item = plait_tree_get_next_child (record, plait_tree_get_root (record), item))
    g_ptr_array_add (list, item);
}

/* Keeping lists an item where it is first named. So the fields go to the front, and then those that
 * stand between them and @before go in front of them. */
void
plait_field_editor_move (PlaitFieldEditor *editor, const GPtrArray *paths, const PlaitPath *before)
{
  PlaitTree *record = editor->record;
  PlaitTreeItem *root = plait_tree_get_root (record);
  PlaitTreeItem *end = before != NULL ? find_outermost (record, plait_tree_find (record, before))
                                      : NULL;
  GPtrArray *order = find_all (editor, paths);
  PlaitTreeItem *first_other = NULL;
  guint n_moved = order->len;

  for (guint i = 0; i < n_moved; i++)
    order->pdata[i] = find_outermost (record, order->pdata[i]);
  if (n_moved == 0 || (before != NULL && (end == NULL || g_ptr_array_find (order, end, NULL))))
    return;

  list_fields (record, plait_tree_get_next_child (record, root, NULL), NULL, order);
  plait_tree_keep (record, (PlaitTreeItem *const *) order->pdata, order->len);

  first_other = plait_tree_get_next_child (record, root, NULL);
  for (guint i = 0; i < n_moved; i++)
    if (order->pdata[i] == first_other)
      first_other = plait_tree_get_next_child (record, root, first_other);

  g_ptr_array_set_size (order, 0);
  list_fields (record, first_other, end, order);
  list_fields (record, plait_tree_get_next_child (record, root, NULL), NULL, order);
  plait_tree_keep (record, (PlaitTreeItem *const *) order->pdata, order->len);
}
