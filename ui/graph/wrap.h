/* Breaks a name into lines by the widths of its characters. That is near enough to what Pango makes
 * of it, and quick enough to try many shapes for each of a thousand cards. */
#pragma once

#include <graphene.h>

#include <glib.h>

/* The size of the text of a canvas that is zoomed out, in the widget's pixels. */
#define PLAIT_SMALL_TEXT 11
#define PLAIT_SMALL_LINE 13

typedef struct
{
  float (*get_width) (gunichar character, gpointer data);
  gpointer data;
} PlaitFontWidths;

typedef struct
{
  float width;
  guint n_lines;
  gboolean is_forced; /* Words may be broken, and what is left over gives way to an ellipsis. */
} PlaitWrapLimits;

/* Returns @text with line breaks, for the caller to free, and sets its @size; or NULL if it does
 * not fit. */
char *plait_wrap (const PlaitFontWidths *font,
                  const char *text,
                  PlaitWrapLimits limits,
                  graphene_size_t *size);
