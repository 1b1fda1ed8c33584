#include "engine/nodes/shape/transform/field-editor.h"

#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/base/message.h"
#include "engine/record/build.h"

/* Where a value stands in the record. */
typedef struct
{
  PlaitSpan parent;
  PlaitSpan name; /* As JSON; absent in an array. */
  PlaitSpan value;
} Place;

PlaitFieldEditor *
plait_field_editor_new (void)
{
  PlaitFieldEditor *editor = g_new0 (PlaitFieldEditor, 1);

  editor->numbered = g_string_new (NULL);
  editor->buffers[0] = g_string_new (NULL);
  editor->buffers[1] = g_string_new (NULL);
  editor->name = g_string_new (NULL);
  editor->scratch = g_string_new (NULL);
  editor->kept = g_array_new (FALSE, FALSE, sizeof (PlaitSpan));
  return editor;
}

void
plait_field_editor_free (PlaitFieldEditor *editor)
{
  g_string_free (editor->numbered, TRUE);
  g_string_free (editor->buffers[0], TRUE);
  g_string_free (editor->buffers[1], TRUE);
  g_string_free (editor->name, TRUE);
  g_string_free (editor->scratch, TRUE);
  g_array_unref (editor->kept);
  g_free (editor);
}

/* Returns a string that holds the record up to @at. */
static GString *
begin_edit (PlaitFieldEditor *editor, const char *at)
{
  GString *out = g_string_truncate (editor->buffers[1], 0);

  plait_append (out, plait_span_between (editor->record.data, at));
  return out;
}

/* Adds the record from @at on to that string, which becomes the record. */
static void
end_edit (PlaitFieldEditor *editor, const char *at)
{
  GString *out = editor->buffers[1];

  plait_append (out, plait_span_between (at, plait_span_end (editor->record)));
  editor->buffers[1] = editor->buffers[0];
  editor->buffers[0] = out;
  editor->record = plait_span_of_string (out);
}

static gboolean
refuse (const char *format, const PlaitPath *path, GError **error)
{
  g_autofree char *field = plait_message_excerpt (plait_span_of_text (path->text));

  g_set_error (error, PLAIT_ERROR, PLAIT_ERROR_DATA, format, field);
  return FALSE;
}

static gboolean
holds (PlaitSpan outer, PlaitSpan inner)
{
  return !plait_span_is_absent (inner) && inner.data >= outer.data &&
         inner.data < plait_span_end (outer);
}

/* The member or element of @container that is, or holds, @value. */
static Place
find_holder (PlaitSpan container, PlaitSpan value)
{
  PlaitJsonIter iter = plait_json_iter (container);

  while (plait_json_iter_next (&iter))
    if (holds (iter.value, value))
      break;
  return (Place){ container, iter.name, iter.value };
}

static gboolean
locate (PlaitSpan record, const PlaitPath *path, Place *place)
{
  PlaitSpan value = plait_path_locate (path, record);

  if (plait_span_is_absent (value))
    return FALSE;

  *place = find_holder (record, value);
  while (place->value.data != value.data)
    *place = find_holder (place->value, value);
  return TRUE;
}

/* Adds the step at @depth to @container, which lacks it. An array is padded with nulls. */
static void
add_last (PlaitFieldEditor *editor,
          PlaitSpan container,
          const PlaitPath *path,
          guint depth,
          PlaitSpan value)
{
  const char *close = plait_span_end (container) - 1;
  GString *out = begin_edit (editor, close);

  if (plait_json_kind (container) == PLAIT_KIND_OBJECT)
    plait_build_name (out, path->steps[depth].name.data);
  else
    {
      for (gsize i = plait_json_count (container); i < (gsize) path->steps[depth].index; i++)
        plait_build_element (out, PLAIT_SPAN ("null"));
      plait_build_comma (out);
    }

  plait_path_append_nested (out, path, depth + 1, value);
  end_edit (editor, close);
}

static gboolean
can_hold (PlaitSpan container, const PlaitPathStep *step)
{
  PlaitKind kind = plait_json_kind (container);

  return kind == PLAIT_KIND_OBJECT ||
         (kind == PLAIT_KIND_ARRAY && step->index >= 0 && step->index < PLAIT_MAX_COLUMNS);
}

static PlaitSpan
take_step (PlaitSpan container, const PlaitPathStep *step)
{
  if (plait_json_kind (container) == PLAIT_KIND_OBJECT)
    return plait_json_member (container, step->name);
  return can_hold (container, step) ? plait_json_element (container, (gsize) step->index)
                                    : PLAIT_ABSENT;
}

gboolean
plait_field_editor_set (PlaitFieldEditor *editor,
                        const PlaitPath *path,
                        PlaitSpan value,
                        GError **error)
{
  PlaitSpan reached = plait_path_locate (path, editor->record);
  guint depth = path->n_steps;

  /* For a new field, go as far along the path as the record does. */
  if (plait_span_is_absent (reached))
    for (reached = editor->record, depth = 0; depth + 1 < path->n_steps; depth++)
      {
        PlaitSpan next = take_step (reached, &path->steps[depth]);

        if (plait_span_is_absent (next))
          break;
        reached = next;
      }

  if (depth == path->n_steps || (depth > 0 && plait_json_kind (reached) == PLAIT_KIND_NULL))
    {
      plait_path_append_nested (begin_edit (editor, reached.data), path, depth, value);
      end_edit (editor, plait_span_end (reached));
      return TRUE;
    }

  if (!can_hold (reached, &path->steps[depth]))
    return refuse (_ ("“%s” cannot be set, because what would hold it is not an object."), path,
                   error);

  add_last (editor, reached, path, depth, value);
  return TRUE;
}

/* Like begin_edit() up to @place, but earlier members of its name go, lest one take its place. */
static GString *
begin_replacing (PlaitFieldEditor *editor, const Place *place)
{
  GString *out = begin_edit (editor, place->parent.data + 1);
  PlaitJsonIter iter = plait_json_iter (place->parent);
  PlaitSpan name = iter.has_names ? plait_json_text (place->name, editor->scratch) : PLAIT_ABSENT;

  while (plait_json_iter_next (&iter) && iter.value.data != place->value.data)
    if (!iter.has_names)
      plait_build_element (out, iter.value);
    else if (!plait_json_text_equal (iter.name, name))
      plait_build_member (out, iter.name, iter.value);
  return out;
}

static void
end_replacing (PlaitFieldEditor *editor, const Place *place)
{
  const char *rest = plait_span_end (place->value);

  if (*rest == ',')
    {
      plait_build_comma (editor->buffers[1]);
      rest++;
    }

  end_edit (editor, rest);
}

/* The place in @fields of the member that @iter is at, or PLAIT_NO_NAME. */
static guint
find_listed (PlaitFieldEditor *editor, const PlaitFieldList *fields, const PlaitJsonIter *iter)
{
  return plait_names_find (fields->names, plait_json_text (iter->name, editor->scratch));
}

void
plait_field_editor_remove (PlaitFieldEditor *editor, const PlaitFieldList *fields)
{
  PlaitJsonIter iter = plait_json_iter (editor->record);
  Place place;

  if (fields->names != NULL && iter.has_names)
    {
      GString *out = begin_edit (editor, editor->record.data + 1);

      while (plait_json_iter_next (&iter))
        if (find_listed (editor, fields, &iter) == PLAIT_NO_NAME)
          plait_build_element (out, plait_json_iter_get_member (&iter));
      end_edit (editor, iter.end);
      return;
    }

  for (guint i = 0; i < fields->removals->len; i++)
    if (locate (editor->record, g_ptr_array_index (fields->removals, i), &place))
      {
        begin_replacing (editor, &place);
        end_replacing (editor, &place);
      }
}

static void
add_siblings (PlaitFieldEditor *editor, const Place *place, PlaitNames *names)
{
  for (PlaitJsonIter iter = plait_json_iter (place->parent); plait_json_iter_next (&iter);)
    if (!plait_span_equal (iter.name, place->name))
      plait_names_add (names, plait_json_text (iter.name, editor->scratch));
}

/* The names beside @place, which is @path's, in the record and in its columns. The caller frees
 * them. */
static PlaitNames *
list_siblings (PlaitFieldEditor *editor, const PlaitPath *path, const Place *place)
{
  PlaitNames *names = plait_names_new ();
  Place column;

  add_siblings (editor, place, names);
  if (!plait_span_is_absent (editor->columns) && locate (editor->columns, path, &column))
    add_siblings (editor, &column, names);
  return names;
}

/* Adds a member under @name, or under the first free one like it if there are @taken names. */
static void
add_newcomer (PlaitFieldEditor *editor,
              GString *out,
              PlaitNames *taken,
              PlaitSpan name,
              PlaitSpan value)
{
  PlaitSpan free_name = taken != NULL
                            ? plait_names_get (taken, plait_names_add_unique (taken, name, "_"))
                            : name;

  if (free_name.len != name.len && editor->numbered->len == 0)
    plait_append (editor->numbered, free_name);

  plait_build_name_span (out, free_name);
  plait_append (out, value);
}

gboolean
plait_field_editor_rename (PlaitFieldEditor *editor,
                           const PlaitPath *path,
                           PlaitSpan name,
                           GError **error)
{
  g_autoptr (PlaitNames) taken = NULL;
  Place place;

  if (!locate (editor->record, path, &place))
    return TRUE;
  if (plait_span_is_absent (place.name))
    return refuse (_ ("“%s” cannot be renamed, because the items of an array have no names."), path,
                   error);

  if (!plait_span_is_absent (editor->columns) ||
      !plait_span_is_absent (plait_json_member (place.parent, name)))
    taken = list_siblings (editor, path, &place);

  add_newcomer (editor, begin_replacing (editor, &place), taken, name, place.value);
  end_replacing (editor, &place);
  return TRUE;
}

static gboolean
has_name_starting (PlaitFieldEditor *editor, PlaitSpan object, PlaitSpan start)
{
  for (PlaitJsonIter iter = plait_json_iter (object); plait_json_iter_next (&iter);)
    {
      PlaitSpan name = plait_json_text (iter.name, editor->scratch);

      if (plait_span_equal ((PlaitSpan){ name.data, MIN (name.len, start.len) }, start))
        return TRUE;
    }

  return FALSE;
}

gboolean
plait_field_editor_flatten (PlaitFieldEditor *editor, const PlaitPath *path, GError **error)
{
  g_autoptr (PlaitNames) taken = NULL;
  GString *name = g_string_truncate (editor->name, 0);
  Place place;

  if (!locate (editor->record, path, &place) || plait_json_kind (place.value) != PLAIT_KIND_OBJECT)
    return TRUE;
  if (plait_span_is_absent (place.name))
    return refuse (
        _ ("“%s” cannot be flattened, because it is in an array. Split the array first."), path,
        error);

  plait_append (name, plait_json_text (place.name, editor->scratch));
  g_string_append_c (name, '_');
  if (!plait_span_is_absent (editor->columns) ||
      has_name_starting (editor, place.parent, plait_span_of_string (name)))
    taken = list_siblings (editor, path, &place);

  GString *out = begin_replacing (editor, &place);
  gsize prefix_length = name->len;

  for (PlaitJsonIter iter = plait_json_iter (place.value); plait_json_iter_next (&iter);)
    {
      plait_append (g_string_truncate (name, prefix_length),
                    plait_json_text (iter.name, editor->scratch));
      add_newcomer (editor, out, taken, plait_span_of_string (name), iter.value);
    }

  end_replacing (editor, &place);
  return TRUE;
}

/* Appends @container with only those of the @kept values that it holds, and crosses them off. */
static void
append_kept (GString *out, PlaitSpan container, PlaitSpan *kept, guint count)
{
  gboolean is_kept_whole = FALSE;

  for (guint i = 0; i < count; i++)
    is_kept_whole |= kept[i].data == container.data;

  if (is_kept_whole)
    {
      for (guint i = 0; i < count; i++)
        if (holds (container, kept[i]))
          kept[i] = PLAIT_ABSENT;
      plait_append (out, container);
      return;
    }

  g_string_append_c (out, container.data[0]);
  for (guint i = 0; i < count; i++)
    if (holds (container, kept[i]))
      {
        Place place = find_holder (container, kept[i]);

        plait_build_comma (out);
        if (!plait_span_is_absent (place.name))
          plait_append (out, plait_span_between (place.name.data, place.value.data));
        append_kept (out, place.value, kept + i, count - i);
      }
  g_string_append_c (out, container.data[container.len - 1]);
}

/* The usual case, in one pass. It gives up on a name that is there only in another letter case. */
static gboolean
keep_members (PlaitFieldEditor *editor, const PlaitFieldList *fields, PlaitSpan *kept)
{
  PlaitJsonIter iter = plait_json_iter (editor->record);
  GString *out = begin_edit (editor, editor->record.data + 1);

  memset (kept, 0, fields->paths->len * sizeof *kept);
  while (plait_json_iter_next (&iter))
    {
      guint number = find_listed (editor, fields, &iter);

      if (number != PLAIT_NO_NAME)
        kept[number] = plait_json_iter_get_member (&iter);
    }

  for (guint i = 0; i < fields->paths->len; i++)
    if (!plait_span_is_absent (kept[i]))
      plait_build_element (out, kept[i]);
    else if (!plait_span_is_absent (plait_path_read (fields->paths->pdata[i], editor->record)))
      return FALSE;

  end_edit (editor, iter.end);
  return TRUE;
}

void
plait_field_editor_keep (PlaitFieldEditor *editor, const PlaitFieldList *fields)
{
  const GPtrArray *paths = fields->paths;
  PlaitKind kind = plait_json_kind (editor->record);
  PlaitSpan *kept = (gpointer) g_array_set_size (editor->kept, paths->len)->data;

  if (kind != PLAIT_KIND_OBJECT && kind != PLAIT_KIND_ARRAY)
    return;
  if (kind == PLAIT_KIND_OBJECT && fields->names != NULL && keep_members (editor, fields, kept))
    return;

  for (guint i = 0; i < paths->len; i++)
    kept[i] = plait_path_read (g_ptr_array_index (paths, i), editor->record);

  append_kept (begin_edit (editor, editor->record.data), editor->record, kept, paths->len);
  end_edit (editor, plait_span_end (editor->record));
}
