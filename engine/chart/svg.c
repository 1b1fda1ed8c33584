#include "engine/chart/svg.h"

#include <math.h>

#include "engine/base/english.h"
#include "engine/chart/drawing.h"
#include "engine/chart/wording.h"

#define FONT_SIZE 12
#define HEADING_SIZE 15
#define LINE_HEIGHT 18

/* From the middle of a line of text down to its baseline. Not every program can centre one. */
#define BASELINE_DROP 4

/* The reader's font is not known, so these are the widths of a broad one, in ems. */
static double
guess_width (gunichar c)
{
  if (g_unichar_iszerowidth (c))
    return 0;
  if (g_unichar_iswide (c) || (c < 128 && strchr ("mwMW@%", (int) c) != NULL))
    return 1;
  if (g_unichar_isspace (c) || (c < 128 && strchr ("fijlrtI.,:;!'|()-", (int) c) != NULL))
    return 0.36;
  return g_unichar_isupper (c) ? 0.72 : 0.63;
}

static double
measure (const char *text, gpointer data)
{
  double ems = 0;

  for (const char *at = text; *at != '\0'; at = g_utf8_next_char (at))
    ems += guess_width (g_utf8_get_char (at));
  return ems * FONT_SIZE;
}

static char *
cut_to_fit (const char *text, double room)
{
  const char *head_end = text;
  const char *tail = text + strlen (text);
  double ems = 1;

  if (measure (text, NULL) <= room)
    return g_strdup (text);

  for (gboolean at_head = TRUE; head_end < tail; at_head = !at_head)
    {
      ems += guess_width (g_utf8_get_char (at_head ? head_end : g_utf8_prev_char (tail)));
      if (ems * FONT_SIZE > room)
        break;
      if (at_head)
        head_end = g_utf8_next_char (head_end);
      else
        tail = g_utf8_prev_char (tail);
    }

  return g_strdup_printf ("%.*s…%s", (int) (head_end - text), text, tail);
}

/* A chart's texts have their control characters spelled out. XML forbids just two more. */
static void
append_element_text (GString *out, const char *text, const char *element)
{
  g_autofree char *markup = g_markup_escape_text (text, -1);
  g_autoptr (GString) escaped = g_string_new (markup);

  g_string_replace (escaped, "\xef\xbf\xbe", "\\ufffe", 0);
  g_string_replace (escaped, "\xef\xbf\xbf", "\\uffff", 0);
  g_string_append_printf (out, ">%s</%s>", escaped->str, element);
}

static void
append_element (GString *out, const char *element, const char *text)
{
  g_string_append_printf (out, "<%s", element);
  append_element_text (out, text, element);
}

static void
append_number (GString *out, double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  /* Adding zero makes -0 the same as 0. */
  g_string_append (out, g_ascii_formatd (text, sizeof text, "%.8g", round (value * 100) / 100 + 0));
}

static void
append_attribute (GString *out, const char *name, double value)
{
  g_string_append_printf (out, " %s=\"", name);
  append_number (out, value);
  g_string_append_c (out, '"');
}

static void
append_pair (GString *out, double x, double y)
{
  append_number (out, x);
  append_number (g_string_append_c (out, ','), y);
}

static void
append_line (GString *out, const PlaitDrawing *drawing, const PlaitFigure *line)
{
  const char *space = "";

  g_string_append_printf (
      out,
      "<polyline fill=\"none\" stroke=\"%s\" stroke-width=\"%d\" stroke-linejoin=\"round\" points=\"",
      plait_chart_get_color (line->ink, FALSE), PLAIT_CHART_LINE_WIDTH);
  for (guint i = 0; i < drawing->marks->len; i++)
    {
      const PlaitFigure *mark = plait_drawing_get_mark (drawing, i);

      if (mark->series != line->series)
        continue;

      append_pair (g_string_append (out, space), mark->box.x + mark->box.width / 2,
                   mark->box.y + mark->box.height / 2);
      space = " ";
    }
  g_string_append (out, "\"/>\n");
}

/* @title may be NULL. */
static void
append_shape (GString *out, const PlaitFigure *figure, const char *title)
{
  const PlaitBox *box = &figure->box;
  const char *element = figure->kind == PLAIT_FIGURE_DOT ? "circle" : "rect";

  g_string_append_printf (out, "<%s", element);
  if (figure->kind == PLAIT_FIGURE_DOT)
    {
      append_attribute (out, "cx", box->x + box->width / 2);
      append_attribute (out, "cy", box->y + box->height / 2);
      append_attribute (out, "r", box->width / 2);
    }
  else
    {
      append_attribute (out, "x", box->x);
      append_attribute (out, "y", box->y);
      append_attribute (out, "width", box->width);
      append_attribute (out, "height", box->height);
    }

  g_string_append_printf (out, " fill=\"%s\"", plait_chart_get_color (figure->ink, FALSE));
  if (figure->opacity < 1)
    append_attribute (out, "fill-opacity", figure->opacity);
  g_string_append (out, title != NULL ? ">" : "/>\n");
  if (title == NULL)
    return;

  append_element (out, "title", title);
  g_string_append_printf (out, "</%s>\n", element);
}

static void
append_caption (GString *out, const PlaitCaption *caption)
{
  g_autofree char *text = cut_to_fit (
      caption->text,
      caption->is_heading ? caption->room * FONT_SIZE / (HEADING_SIZE + 2) : caption->room);

  g_string_append (out, "<text");
  append_attribute (out, "x", caption->x);
  append_attribute (out, "y", caption->y + BASELINE_DROP);
  g_string_append_printf (out, " fill=\"%s\"", plait_chart_get_color (caption->ink, FALSE));
  if (caption->align > 0)
    g_string_append_printf (out, " text-anchor=\"%s\"", caption->align < 1 ? "middle" : "end");
  if (caption->is_heading)
    g_string_append_printf (out, " font-size=\"%d\" font-weight=\"bold\"", HEADING_SIZE);
  if (caption->angle != 0)
    {
      g_string_append_printf (out, " transform=\"rotate(%d,", caption->angle);
      append_pair (out, caption->x, caption->y);
      g_string_append (out, ")\"");
    }

  append_element_text (out, text, "text");
  g_string_append_c (out, '\n');
}

static void
append_head (GString *out, const PlaitChart *chart, guint width, guint height)
{
  g_autofree char *summary = plait_chart_describe (chart);
  g_auto (GStrv) notes = plait_chart_list_notes (chart);
  g_autofree char *all_notes = g_strjoinv (" ", notes);
  g_autofree char *description = g_strconcat (summary, notes[0] != NULL ? ". " : ".", all_notes,
                                              NULL);

  g_string_append_printf (
      out,
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%u\" height=\"%u\" viewBox=\"0 0 %u %u\" "
      "role=\"graphics-document\" font-family=\"sans-serif\" font-size=\"%d\">\n",
      width, height, width, height, FONT_SIZE);
  append_element (out, "title", chart->title);
  append_element (g_string_append_c (out, '\n'), "desc", description);
  g_string_append_printf (out, "\n<rect width=\"%u\" height=\"%u\" fill=\"#ffffff\"/>\n", width,
                          height);
}

GString *
plait_chart_to_svg (PlaitChart *chart, guint width, guint height)
{
  locale_t previous = plait_english_begin (chart->spec->in_english);
  PlaitPaper paper = { width, height, LINE_HEIGHT, measure, NULL, .stands_alone = TRUE };
  g_autoptr (PlaitDrawing) drawing = plait_drawing_new (chart, &paper);
  GString *out = g_string_new (NULL);

  append_head (out, chart, width, height);
  for (guint i = 0; i < drawing->figures->len; i++)
    {
      const PlaitFigure *figure = &g_array_index (drawing->figures, PlaitFigure, i);

      if (figure->kind == PLAIT_FIGURE_LINE)
        append_line (out, drawing, figure);
      else
        append_shape (out, figure, NULL);
    }

  for (guint i = 0; i < drawing->marks->len; i++)
    {
      g_autofree char *title = plait_chart_describe_mark (chart, i, ", ");

      append_shape (out, plait_drawing_get_mark (drawing, i), title);
    }

  for (guint i = 0; i < drawing->captions->len; i++)
    append_caption (out, &g_array_index (drawing->captions, PlaitCaption, i));

  plait_english_end (previous);
  return g_string_append (out, "</svg>\n");
}
