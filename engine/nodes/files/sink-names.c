#include "engine/nodes/files/sink-names.h"

#include <glib/gi18n.h>

#include "engine/formats/format.h"
#include "engine/formats/sheet-name.h"

static const char *
find_own_name (const char *path)
{
  const char *slash = strrchr (path, '/');

  return slash != NULL ? slash + 1 : path;
}

gboolean
plait_sink_path_has_place (const char *path)
{
  return strstr (find_own_name (path), PLAIT_VALUE_PLACE) != NULL;
}

static gboolean
has_two_places (const char *name)
{
  return strstr (name, PLAIT_VALUE_PLACE) != g_strrstr (name, PLAIT_VALUE_PLACE);
}

static const char *
find_sheet_fault (const char *sheet, gboolean is_split)
{
  g_autoptr (GString) shortest = g_string_new (sheet);

  if (g_string_replace (shortest, PLAIT_VALUE_PLACE, "0", 1) > 0 && !is_split)
    return _ ("The {} in ‘sheet’ stands for the value of a field. Name that in ‘split_by’.");
  if (has_two_places (sheet))
    return _ ("‘sheet’ can hold {} only once.");
  return plait_sheet_name_find_fault (shortest->str);
}

static const char *
find_path_fault (const char *path, const char *sheet)
{
  if (has_two_places (find_own_name (path)))
    return _ ("‘path’ can hold {} only once.");
  if (plait_sink_path_has_place (path) ||
      (sheet != NULL && strstr (sheet, PLAIT_VALUE_PLACE) != NULL))
    return NULL;
  if (strstr (path, PLAIT_VALUE_PLACE) != NULL)
    return _ ("A value of ‘split_by’ cannot name a folder. Put {} in the file’s own name, as in "
              "out/{}.csv.");
  if (sheet != NULL)
    return _ ("‘split_by’ needs a place for its values. Put {} in ‘sheet’ for a sheet each, or in "
              "‘path’ for a file each.");
  return _ ("‘split_by’ needs a place for its values. Put {} in ‘path’, as in out/{}.csv.");
}

const char *
plait_sink_find_naming_fault (const PlaitConfig *config, const char *path, const char **setting)
{
  g_autofree char *sheet = plait_config_dup_text (config, "sheet");
  gboolean is_split = plait_config_is_set (config, "split_by");
  const char *fault = sheet != NULL ? find_sheet_fault (sheet, is_split) : NULL;

  *setting = fault != NULL ? "sheet" : "path";
  if (fault == NULL && path != NULL)
    fault = plait_path_find_write_fault (path);
  return fault == NULL && is_split && path != NULL ? find_path_fault (path, sheet) : fault;
}

char *
plait_sink_path_make (const char *pattern, PlaitSpan value)
{
  const char *name = find_own_name (pattern);
  const char *place = strstr (name, PLAIT_VALUE_PLACE);

  if (place == NULL)
    return g_strdup (pattern);

  GString *path = g_string_new_len (pattern, place - pattern);

  for (const char *at = value.data; at < plait_span_end (value); at = g_utf8_next_char (at))
    {
      gunichar c = g_utf8_get_char (at);
      gboolean would_hide = c == '.' && place == name && at == value.data;

      g_string_append_unichar (
          path, c == '/' || c == '\\' || g_unichar_iscntrl (c) || would_hide ? '_' : c);
    }

  g_string_append (path, place + strlen (PLAIT_VALUE_PLACE));
  return g_string_free (path, FALSE);
}

char *
plait_sink_sheet_make (const char *pattern, PlaitSpan value)
{
  const char *place = strstr (pattern, PLAIT_VALUE_PLACE);

  if (place == NULL)
    return g_strdup (pattern);

  g_autofree char *before = plait_span_dup (plait_span_between (pattern, place));

  return plait_sheet_name_make (before, value, place + strlen (PLAIT_VALUE_PLACE));
}

char *
plait_sink_name_fold (const char *name)
{
  g_autofree char *valid = g_utf8_make_valid (name, -1);
  g_autofree char *folded = g_utf8_casefold (valid, -1);

  return g_utf8_normalize (folded, -1, G_NORMALIZE_NFD);
}

int
plait_sink_names_compare (const char *a, const char *b)
{
  g_autofree char *first = plait_sink_name_fold (a);
  g_autofree char *second = plait_sink_name_fold (b);

  return strcmp (first, second);
}
