#include "engine/record/record-text.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/record/json.h"

#define BETWEEN " · "
#define MAX_DEPTH 8
#define MAX_CHARACTER_BYTES 4

typedef struct
{
  GString *text;
  GString *path; /* Of the value that is being added. */
  GString *scratch;
  gsize room; /* Past this many bytes, the line is sure to be cut. */
} Line;

static void
add_text (Line *line, GString *out, PlaitSpan json)
{
  PlaitSpan text = plait_json_text (json, g_string_truncate (line->scratch, 0));

  plait_append (out, (PlaitSpan){ text.data, MIN (text.len, line->room) });
}

static void
add_leaf (Line *line, PlaitSpan value)
{
  PlaitKind kind = plait_json_kind (value);

  if (line->text->len > 0)
    g_string_append (line->text, BETWEEN);
  if (line->path->len > 0)
    g_string_append_printf (line->text, "%s: ", line->path->str);

  if (kind == PLAIT_KIND_ARRAY || kind == PLAIT_KIND_OBJECT)
    {
      gsize count = plait_json_count (value);
      g_autofree char *size = plait_count_format (kind == PLAIT_KIND_ARRAY
                                                      ? ngettext ("%s item", "%s items", count)
                                                      : ngettext ("%s field", "%s fields", count),
                                                  count);

      g_string_append (line->text, size);
    }
  else if (kind != PLAIT_KIND_TEXT)
    plait_append (line->text, (PlaitSpan){ value.data, MIN (value.len, line->room) });
  else if (plait_json_inside (value).len == 0)
    g_string_append (line->text, "–");
  else
    add_text (line, line->text, value);
}

/* An array is a row of cells only where it is the whole record. */
static void
add_value (Line *line, PlaitSpan value, guint depth)
{
  PlaitKind kind = plait_json_kind (value);
  gboolean is_opened = kind == PLAIT_KIND_OBJECT ? depth < MAX_DEPTH
                                                 : kind == PLAIT_KIND_ARRAY && depth == 0;
  gsize length = line->path->len;

  if (!is_opened || plait_json_inside (value).len == 0)
    {
      add_leaf (line, value);
      return;
    }

  for (PlaitJsonIter iter = plait_json_iter (value);
       line->text->len < line->room && plait_json_iter_next (&iter);)
    {
      if (iter.has_names)
        add_text (line, g_string_append (line->path, length > 0 ? "." : ""), iter.name);
      add_value (line, iter.value, depth + 1);
      g_string_truncate (line->path, length);
    }
}

static GString *
make_line (PlaitSpan record, gsize max_characters)
{
  g_autoptr (GString) path = g_string_new (NULL);
  g_autoptr (GString) scratch = g_string_new (NULL);
  Line line = { g_string_new (NULL), path, scratch, (max_characters + 1) * MAX_CHARACTER_BYTES };

  add_value (&line, record, 0);
  return line.text;
}

char *
plait_record_to_line (PlaitSpan record, gsize max_characters)
{
  g_autoptr (GString) line = make_line (record, max_characters);

  return plait_message_shorten (plait_span_of_string (line), max_characters);
}

char *
plait_record_mention (PlaitSpan record)
{
  g_autoptr (GString) line = make_line (record, PLAIT_EXCERPT_CHARACTERS);
  g_autofree char *in_file = plait_message_excerpt (record);
  g_autofree char *in_editor = plait_message_excerpt (plait_span_of_string (line));

  return plait_message_either (in_file, in_editor);
}
