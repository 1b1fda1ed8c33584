#include "engine/record/path.h"

#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/base/message.h"
#include "engine/record/build.h"
#include "engine/record/spellings.h"

/* Reads the name that starts at *@at, up to the next dot outside backticks. Inside them, a
 * backtick is doubled. Returns NULL if they do not close, or if more follows them. */
static char *
parse_name (const char **at)
{
  const char *start = *at;

  if (*start != '`')
    {
      *at += strcspn (start, ".");
      return plait_span_dup (plait_span_between (start, *at));
    }

  g_autoptr (GString) name = g_string_new (NULL);
  const char *next = start + 1;

  while (*next != '\0' && (*next != '`' || next[1] == '`'))
    {
      g_string_append_c (name, *next);
      next += *next == '`' ? 2 : 1;
    }

  if (*next != '`' || (next[1] != '.' && next[1] != '\0'))
    return NULL;

  *at = next + 1;
  return g_strdup (name->str);
}

static gssize
parse_index (const char *name)
{
  guint64 index = 0;
  gboolean is_padded = name[0] == '0' && name[1] != '\0';

  if (is_padded || !g_ascii_string_to_unsigned (name, 10, 0, G_MAXSSIZE, &index, NULL))
    return -1;
  return (gssize) index;
}

static PlaitPath *
path_new (const char *text, GStrv names)
{
  guint n_steps = g_strv_length (names);
  PlaitPath *path = g_malloc (sizeof *path + n_steps * sizeof (PlaitPathStep));

  path->text = g_strdup (text);
  path->whole_name = g_strjoinv (".", names);
  path->is_exact = FALSE;
  path->n_steps = n_steps;
  for (guint i = 0; i < n_steps; i++)
    path->steps[i] = (PlaitPathStep){ plait_span_of_text (g_strdup (names[i])),
                                      parse_index (names[i]) };
  return path;
}

PlaitPath *
plait_path_parse (const char *text, GError **error)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) names = NULL;
  const char *at = text;

  if (*text == '\0')
    {
      g_set_error_literal (error, PLAIT_ERROR, PLAIT_ERROR_SYNTAX,
                           _ ("A path is empty. Give a field’s name."));
      return NULL;
    }

  do
    {
      g_autofree char *name = parse_name (&at);

      if (name == NULL)
        {
          g_autofree char *shown = plait_message_excerpt (plait_span_of_text (text));

          plait_set_error (error, PLAIT_ERROR_SYNTAX,
                           _ ("In the path “%s”, a backtick must close at the end of its name."),
                           shown);
          return NULL;
        }
      g_strv_builder_add (builder, name);
    }
  while (*at++ == '.');

  names = g_strv_builder_end (builder);
  return path_new (text, names);
}

PlaitPath *
plait_path_new_for_name (const char *name)
{
  g_autofree char *quoted = plait_path_quote_name (name);

  return plait_path_parse (quoted, NULL);
}

void
plait_path_free (PlaitPath *path)
{
  if (path == NULL)
    return;

  for (guint i = 0; i < path->n_steps; i++)
    g_free ((char *) path->steps[i].name.data);
  g_free (path->text);
  g_free (path->whole_name);
  g_free (path);
}

GPtrArray *
plait_path_parse_all (GStrv texts)
{
  GPtrArray *paths = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_path_free);

  for (; *texts != NULL; texts++)
    {
      PlaitPath *path = plait_path_parse (*texts, NULL);

      if (path != NULL)
        g_ptr_array_add (paths, path);
    }

  return paths;
}

GStrv
plait_path_split_list (const char *text)
{
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  gboolean in_backticks = FALSE;
  const char *start = text;

  for (const char *at = text;; at++)
    {
      in_backticks ^= *at == '`';
      if (*at != '\0' && (*at != ',' || in_backticks))
        continue;

      g_autofree char *path = plait_span_dup (plait_span_between (start, at));

      if (*g_strstrip (path) != '\0')
        g_strv_builder_add (paths, path);
      if (*at == '\0')
        return g_strv_builder_end (paths);
      start = at + 1;
    }
}

char *
plait_path_quote_name (const char *name)
{
  gsize length = strlen (name);

  if (length > 0 && strpbrk (name, ".,`") == NULL && !g_ascii_isspace (name[0]) &&
      !g_ascii_isspace (name[length - 1]))
    return g_strdup (name);

  GString *quoted = g_string_new (name);

  g_string_replace (quoted, "`", "``", 0);
  g_string_prepend_c (quoted, '`');
  g_string_append_c (quoted, '`');
  return g_string_free (quoted, FALSE);
}

char *
plait_path_dup_quoted (const PlaitPath *path)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < path->n_steps; i++)
    {
      g_autofree char *name = plait_path_quote_name (path->steps[i].name.data);

      g_string_append_printf (text, "%s%s", i > 0 ? "." : "", name);
    }

  return g_string_free (text, FALSE);
}

gboolean
plait_path_is_one_name (const PlaitPath *path)
{
  gboolean has_backticks = !g_str_equal (path->text, path->whole_name);

  for (guint i = 0; !has_backticks && i < path->n_steps; i++)
    if (path->steps[i].name.len == 0 || path->steps[i].name.data[0] == ' ')
      return TRUE;
  return FALSE;
}

const char *
plait_path_get_last_name (const PlaitPath *path)
{
  if (plait_path_is_one_name (path))
    return path->whole_name;
  return path->steps[path->n_steps - 1].name.data;
}

static gboolean
name_equal_but_for_case (PlaitSpan json_name, PlaitSpan name)
{
  if (memchr (json_name.data, '\\', json_name.len) == NULL)
    return plait_equal_but_for_case (plait_json_inside (json_name), name);

  g_autoptr (GString) scratch = g_string_new (NULL);

  return plait_equal_but_for_case (plait_json_text (json_name, scratch), name);
}

/* Two fields that both differ only in case leave it unclear which was meant, so neither is. */
static PlaitSpan
find_in_other_case (PlaitSpan object, PlaitSpan name)
{
  PlaitJsonIter iter = plait_json_iter (object);
  PlaitSpan found_name = PLAIT_ABSENT;
  PlaitSpan found = PLAIT_ABSENT;

  while (iter.has_names && plait_json_iter_next (&iter))
    if (name_equal_but_for_case (iter.name, name))
      {
        if (!plait_span_is_absent (found) && !plait_span_equal (iter.name, found_name))
          return PLAIT_ABSENT;
        found_name = iter.name;
        found = iter.value;
      }

  return found;
}

static PlaitSpan
find_step (const PlaitPathStep *step, PlaitSpan value, gboolean any_case)
{
  if (step->index >= 0 && plait_json_kind (value) == PLAIT_KIND_ARRAY)
    return plait_json_element (value, (gsize) step->index);

  PlaitSpan found = plait_json_member (value, step->name);

  if (plait_span_is_absent (found) && any_case)
    return find_in_other_case (value, step->name);
  return found;
}

static PlaitSpan
find (const PlaitPath *path, PlaitSpan record, gboolean any_case)
{
  PlaitSpan value = record;

  for (guint i = 0; i < path->n_steps && !plait_span_is_absent (value); i++)
    value = find_step (&path->steps[i], value, any_case);

  if (!plait_span_is_absent (value) || path->n_steps == 1)
    return value;

  PlaitPathStep whole = { plait_span_of_text (path->whole_name), -1 };

  return find_step (&whole, record, any_case);
}

PlaitSpan
plait_path_read (const PlaitPath *path, PlaitSpan record)
{
  PlaitSpan value = find (path, record, FALSE);

  return plait_span_is_absent (value) && !path->is_exact ? find (path, record, TRUE) : value;
}

PlaitSpan
plait_path_read_exactly (const PlaitPath *path, PlaitSpan record)
{
  return find (path, record, FALSE);
}

gboolean
plait_paths_are_flat (const GPtrArray *paths)
{
  for (guint i = 0; i < paths->len; i++)
    if (((const PlaitPath *) paths->pdata[i])->n_steps > 1)
      return FALSE;
  return TRUE;
}

gboolean
plait_paths_may_enter (const GPtrArray *paths, PlaitSpan name)
{
  for (guint i = 0; i < paths->len; i++)
    {
      const PlaitPath *path = paths->pdata[i];
      gboolean (*equal) (PlaitSpan, PlaitSpan) = path->is_exact ? plait_span_equal
                                                                : plait_equal_but_for_case;

      if (equal (name, path->steps[0].name) || equal (name, plait_span_of_text (path->whole_name)))
        return TRUE;
    }

  return FALSE;
}

PlaitSpan
plait_path_find_parent (PlaitSpan record, PlaitSpan value)
{
  PlaitSpan parent = record;
  PlaitJsonIter iter = plait_json_iter (parent);

  while (plait_json_iter_next (&iter) && iter.value.data != value.data)
    if (value.data < plait_span_end (iter.value))
      {
        parent = iter.value;
        iter = plait_json_iter (parent);
      }

  return parent;
}

void
plait_path_append_nested (GString *out, const PlaitPath *path, guint first, PlaitSpan value)
{
  for (guint i = first; i < path->n_steps; i++)
    {
      g_string_append_c (out, '{');
      plait_build_name_span (out, path->steps[i].name);
    }

  plait_append (out, value);
  for (guint i = first; i < path->n_steps; i++)
    g_string_append_c (out, '}');
}
