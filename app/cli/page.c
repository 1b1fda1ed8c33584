#include "app/cli/page.h"

#include <string.h>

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
      glong width = g_utf8_strlen (words[i], -1);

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
plait_page_add_heading (PlaitPage *page, guint level, const char *title)
{
  g_autofree char *marks = g_strnfill (level, '#');
  g_autofree char *line = g_strnfill ((gsize) g_utf8_strlen (title, -1), level == 1 ? '=' : '-');

  if (page->is_markdown)
    g_string_append_printf (page->text, "%s %s\n\n", marks, title);
  else
    g_string_append_printf (page->text, "%s\n%s\n\n", title, line);
}

void
plait_page_add_paragraph (PlaitPage *page, const char *text)
{
  if (page->is_markdown)
    append_markdown (page->text, text);
  else
    append_wrapped (page->text, text, 0);
  g_string_append_c (page->text, '\n');
}

void
plait_page_add_entry (PlaitPage *page, guint depth, const char *name, const char *text)
{
  if (page->is_markdown)
    {
      g_string_append_printf (page->text, "%*s- `%s`: ", (int) depth * 2, "", name);
      append_markdown (page->text, text);
    }
  else
    {
      g_string_append_printf (page->text, "%*s%s\n", (int) depth * INDENT, "", name);
      append_wrapped (page->text, text, (int) (depth + 1) * INDENT);
    }
}

void
plait_page_end_list (PlaitPage *page)
{
  g_string_append_c (page->text, '\n');
}
