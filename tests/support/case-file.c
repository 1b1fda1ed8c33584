#include "tests/support/case-file.h"

#include <string.h>

#define CASE_MARK "=== "
#define SECTION_START "-- "
#define SECTION_END " --"

static void
section_free (gpointer data)
{
  PlaitCaseSection *section = data;

  g_free (section->verb);
  g_free (section->arguments);
  g_free (section->text);
  g_free (section);
}

static void
case_free (gpointer data)
{
  PlaitCase *test_case = data;

  g_free (test_case->title);
  g_ptr_array_unref (test_case->sections);
  g_free (test_case);
}

static gboolean
starts_case (const char *line)
{
  return g_str_has_prefix (line, CASE_MARK);
}

static gboolean
starts_section (const char *line)
{
  return strlen (line) > strlen (SECTION_START SECTION_END) &&
         g_str_has_prefix (line, SECTION_START) && g_str_has_suffix (line, SECTION_END);
}

/* Joins the lines up to the next heading, without the empty ones at the end. */
static char *
read_text (GStrv lines)
{
  GString *text = g_string_new (NULL);
  gsize filled = 0;

  for (; *lines != NULL && !starts_case (*lines) && !starts_section (*lines); lines++)
    {
      g_string_append_printf (text, "%s\n", *lines);
      if (**lines != '\0')
        filled = text->len;
    }

  return g_string_free (g_string_truncate (text, filled), FALSE);
}

static PlaitCaseSection *
read_section (GStrv lines, guint index)
{
  PlaitCaseSection *section = g_new (PlaitCaseSection, 1);
  const char *start = lines[index] + strlen (SECTION_START);
  g_autofree char *heading = g_strndup (start, strlen (start) - strlen (SECTION_END));
  g_auto (GStrv) parts = g_strsplit (heading, " ", 2);

  section->verb = g_strdup (parts[0]);
  section->arguments = g_strdup (parts[1] != NULL ? parts[1] : "");
  section->text = read_text (lines + index + 1);
  section->line = index + 1;
  return section;
}

GPtrArray *
plait_case_file_read (const char *path)
{
  GPtrArray *cases = g_ptr_array_new_with_free_func (case_free);
  g_autoptr (GError) error = NULL;
  g_autofree char *text = NULL;
  g_auto (GStrv) lines = NULL;
  PlaitCase *current = NULL;

  g_file_get_contents (path, &text, NULL, &error);
  g_assert_no_error (error);

  lines = g_strsplit (text, "\n", -1);
  for (guint i = 0; lines[i] != NULL; i++)
    {
      if (starts_case (lines[i]))
        {
          current = g_new (PlaitCase, 1);
          current->title = g_strdup (lines[i] + strlen (CASE_MARK));
          current->sections = g_ptr_array_new_with_free_func (section_free);
          g_ptr_array_add (cases, current);
        }
      else if (current != NULL && starts_section (lines[i]))
        g_ptr_array_add (current->sections, read_section (lines, i));
    }

  return cases;
}
