#include "app/cli/prose.h"

#include <string.h>

#include "app/cli/console.h"

#define TERMINAL_WIDTH 80
#define INDENT 4

static void
append_wrapped (GString *out, const char *text, int indent)
{
  g_auto (GStrv) words = g_strsplit (text, " ", -1);
  glong column = indent;

  g_string_append_printf (out, "%*s", indent, "");
  for (guint i = 0; words[i] != NULL; i++)
    {
      glong width = plait_console_measure (words[i]);

      if (i > 0 && column + 1 + width > TERMINAL_WIDTH)
        {
          g_string_append_printf (out, "\n%*s", indent, "");
          column = indent;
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
append_markdown (GString *out, const char *text)
{
  for (const char *at = text; *at != '\0'; at++)
    {
      if (strchr ("\\`*<[$", *at) != NULL)
        g_string_append_c (out, '\\');
      g_string_append_c (out, *at);
    }
  g_string_append_c (out, '\n');
}

void
plait_prose_add_heading (PlaitProse *prose, guint level, const char *title)
{
  g_autofree char *marks = g_strnfill (level, '#');
  g_autofree char *line = g_strnfill ((gsize) plait_console_measure (title),
                                      level == 1 ? '=' : '-');

  if (prose->is_markdown)
    g_string_append_printf (prose->text, "%s %s\n\n", marks, title);
  else
    g_string_append_printf (prose->text, "%s\n%s\n\n", title, line);
}

void
plait_prose_add_paragraph (PlaitProse *prose, const char *text)
{
  if (prose->is_markdown)
    append_markdown (prose->text, text);
  else
    append_wrapped (prose->text, text, 0);
  g_string_append_c (prose->text, '\n');
}

void
plait_prose_add_entry (PlaitProse *prose, guint depth, const char *name, const char *text)
{
  if (prose->is_markdown)
    {
      g_string_append_printf (prose->text, "%*s- `%s`: ", (int) depth * 2, "", name);
      append_markdown (prose->text, text);
    }
  else
    {
      g_string_append_printf (prose->text, "%*s%s\n", (int) depth * INDENT, "", name);
      append_wrapped (prose->text, text, (int) (depth + 1) * INDENT);
    }
}

void
plait_prose_end_list (PlaitProse *prose)
{
  g_string_append_c (prose->text, '\n');
}
