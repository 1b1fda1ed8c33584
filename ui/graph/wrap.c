#include "ui/graph/wrap.h"

#include <math.h>

#define ELLIPSIS 0x2026

typedef struct
{
  const char *end;
  float width;
} Line;

/* File names and ids have marks where other names have spaces. */
static gboolean
may_break_between (gunichar before, gunichar after)
{
  return g_unichar_isspace (after) || g_unichar_iswide (after) || before == '_' || before == '-' ||
         before == '/' || (before == '.' && !g_unichar_isdigit (after));
}

/* As much of @text as fits: up to its end or a place to break it, or else to any character. */
static Line
fill_line (const PlaitFontWidths *font, const char *text, float room, gboolean anywhere)
{
  Line fitting = { text, 0 };
  gunichar before = 0;
  float width = 0;

  for (const char *at = text; width <= room; at = g_utf8_next_char (at))
    {
      gunichar character = g_utf8_get_char (at);

      if (anywhere || character == 0 || may_break_between (before, character))
        fitting = (Line){ at, width };
      if (character == 0 || character == '\n')
        break;

      width += font->get_width (character, font->data);
      before = character;
    }

  return fitting;
}

static const char *
skip_spaces (const char *text)
{
  while (g_unichar_isspace (g_utf8_get_char (text)))
    text = g_utf8_next_char (text);

  return text;
}

char *
plait_wrap (const PlaitFontWidths *font,
            const char *text,
            PlaitWrapLimits limits,
            graphene_size_t *size)
{
  g_autoptr (GString) lines = g_string_new (NULL);
  float ellipsis = font->get_width (ELLIPSIS, font->data);

  *size = GRAPHENE_SIZE_INIT (0, 0);
  for (guint n = 1; *(text = skip_spaces (text)) != '\0'; n++)
    {
      Line line = fill_line (font, text, limits.width, FALSE);
      gboolean is_cut = n >= limits.n_lines && *skip_spaces (line.end) != '\0';

      if (limits.is_forced && (is_cut || line.end == text))
        line = fill_line (font, text, limits.width - (is_cut ? ellipsis : 0), TRUE);
      if (line.end == text || (is_cut && !limits.is_forced))
        return NULL;

      g_string_append_printf (lines, "%s%.*s", n > 1 ? "\n" : "", (int) (line.end - text), text);
      size->width = fmaxf (size->width, ceilf (line.width + (is_cut ? ellipsis : 0)));
      size->height += PLAIT_SMALL_LINE;
      text = is_cut ? "" : line.end;
      if (is_cut)
        g_string_append_unichar (lines, ELLIPSIS);
    }

  return g_string_free (g_steal_pointer (&lines), FALSE);
}
