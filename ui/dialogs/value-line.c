#include "ui/dialogs/value-line.h"

#include "engine/record/build.h"
#include "engine/record/scan.h"

/* Appends what starts at @at if it is JSON up to a comma or the end, and returns where it ends. */
static const char *
read_json (GString *out, const char *at, PlaitLineKind kind)
{
  PlaitScan scan = { .at = at, .end = at + strlen (at) };
  g_autoptr (GString) value = g_string_new (NULL);

  if ((kind == PLAIT_LINE_OF_TEXTS && *at != '"') ||
      plait_scan_value (&scan, value) != PLAIT_SCAN_OK ||
      (plait_scan_skip_space (&scan) && *scan.at != ','))
    return NULL;

  plait_build_element (out, plait_span_of_string (value));
  return scan.at;
}

static const char *
read_bare_text (GString *out, const char *at)
{
  gsize length = strcspn (at, ",");
  g_autofree char *text = g_strchomp (g_strndup (at, length));

  plait_build_comma (out);
  plait_build_text (out, plait_span_of_text (text));
  return at + length;
}

char *
plait_value_line_parse (const char *line, PlaitLineKind kind)
{
  GString *values = g_string_new ("[");

  while (*(line += strspn (line, ", \t")) != '\0')
    {
      const char *end = read_json (values, line, kind);

      line = end != NULL ? end : read_bare_text (values, line);
    }

  return g_string_free (values, g_string_append_c (values, ']')->len == strlen ("[]"));
}

/* Whether @value is a text that reads back the same without its quotes, whatever follows it. */
static gboolean
needs_no_quotes (PlaitSpan value, PlaitLineKind kind)
{
  if (plait_json_kind (value) != PLAIT_KIND_TEXT)
    return FALSE;

  g_autofree char *bare = plait_span_dup (plait_json_inside (value));
  g_autofree char *read = plait_value_line_parse (bare, kind);

  return read != NULL && *bare != '[' &&
         plait_span_equal (plait_json_inside (plait_span_of_text (read)), value);
}

char *
plait_value_line_format (PlaitSpan values, PlaitLineKind kind)
{
  if (plait_json_kind (values) != PLAIT_KIND_ARRAY)
    return plait_span_is_absent (values) ? g_strdup ("") : plait_span_dup (values);

  GString *line = g_string_new (NULL);

  for (PlaitJsonIter iter = plait_json_iter (values); plait_json_iter_next (&iter);)
    {
      g_string_append (line, line->len > 0 ? ", " : "");
      plait_append (line, needs_no_quotes (iter.value, kind) ? plait_json_inside (iter.value)
                                                             : iter.value);
    }

  return g_string_free (line, FALSE);
}
