#include "app/cli/prose.h"

#include <glib/gi18n.h>

#include "app/cli/console.h"

#define TERMINAL_WIDTH 80
#define INDENT 4

#define MARKDOWN_SIGNS "\\`*<[$|"
#define ROW_END " |\n"

/* A @label goes before the text, unless it is NULL. The lines that follow it are indented more. */
static void
append_wrapped (GString *out, const char *label, const char *text, int indent)
{
  g_autofree char *whole = label != NULL ? g_strconcat (label, ": ", text, NULL) : g_strdup (text);
  g_auto (GStrv) words = g_strsplit (whole, " ", -1);
  glong column = indent;

  g_string_append_printf (out, "%*s", indent, "");
  for (guint i = 0; words[i] != NULL; i++)
    {
      glong width = plait_console_measure (words[i]);

      if (i > 0 && column + 1 + width > TERMINAL_WIDTH)
        {
          column = label != NULL ? indent + INDENT : indent;
          g_string_append_printf (out, "\n%*s", (int) column, "");
        }
      else if (i > 0)
        {
          g_string_append_c (out, ' ');
          column++;
        }
      g_string_append (out, words[i]);
      column += width;
    }
  g_string_append_c (out, '\n');
}

static void
append_escaped (GString *out, const char *text, const char *signs)
{
  for (const char *at = text; *at != '\0'; at++)
    {
      if (strchr (signs, *at) != NULL)
        g_string_append_c (out, '\\');
      g_string_append_c (out, *at);
    }
}

void
plait_prose_add_heading (PlaitProse *prose, guint level, const char *title)
{
  g_return_if_fail (level >= 1 && level <= 4);

  g_autofree char *marks = g_strnfill (level, '#');
  g_autofree char *line = g_strnfill ((gsize) plait_console_measure (title), "=-.~"[level - 1]);

  if (prose->is_markdown)
    g_string_append_printf (prose->text, "%s %s\n\n", marks, title);
  else
    g_string_append_printf (prose->text, "%s\n%s\n\n", title, line);
}

void
plait_prose_add_paragraph (PlaitProse *prose, const char *text)
{
  if (prose->is_markdown)
    append_escaped (prose->text, text, MARKDOWN_SIGNS);
  else
    append_wrapped (prose->text, NULL, text, 0);
  g_string_append (prose->text, prose->is_markdown ? "\n\n" : "\n");
}

void
plait_prose_start_table (PlaitProse *prose, const char *const *headings)
{
  prose->headings = headings;
  if (!prose->is_markdown)
    return;

  for (guint i = 0; headings[i] != NULL; i++)
    g_string_append_printf (prose->text, "| %s ", _ (headings[i]));
  g_string_append (prose->text, "|\n");
  for (guint i = 0; headings[i] != NULL; i++)
    g_string_append (prose->text, "|---");
  g_string_append (prose->text, "|\n");
}

void
plait_prose_add_row (PlaitProse *prose, const char *const *cells)
{
  g_string_append_printf (prose->text, prose->is_markdown ? "| `%s`" : "%s\n", cells[0]);
  for (guint i = 1; prose->headings[i] != NULL; i++)
    if (prose->is_markdown)
      append_escaped (g_string_append (prose->text, " | "), cells[i] != NULL ? cells[i] : "",
                      MARKDOWN_SIGNS);
    else if (cells[i] != NULL)
      append_wrapped (prose->text, i > 1 ? _ (prose->headings[i]) : NULL, cells[i], INDENT);

  if (prose->is_markdown)
    g_string_append (prose->text, ROW_END);
}

void
plait_prose_add_item (PlaitProse *prose, const char *name, const char *text)
{
  if (prose->is_markdown)
    {
      g_autofree char *code = g_strdup_printf ("<br>`%s`: ", name);

      g_string_truncate (prose->text, prose->text->len - strlen (ROW_END));
      append_escaped (prose->text, code, "|");
      append_escaped (prose->text, text, MARKDOWN_SIGNS);
      g_string_append (prose->text, ROW_END);
    }
  else
    append_wrapped (prose->text, name, text, 2 * INDENT);
}

void
plait_prose_end_list (PlaitProse *prose)
{
  g_string_append_c (prose->text, '\n');
}
