/* Draws the part of a grid that is in view. */

#include <adwaita.h>

#include "ui/preview/grid-painter.h"
#include "ui/widgets/looks.h"

PangoLayout *
plait_grid_create_text_layout (PlaitGrid *self)
{
  PangoLayout *text = gtk_widget_create_pango_layout (GTK_WIDGET (self), NULL);

  if (self->page->listing->lines != NULL)
    {
      PangoFontDescription *font = pango_font_description_from_string ("Monospace");

      pango_layout_set_font_description (text, font);
      pango_font_description_free (font);
    }

  pango_layout_set_auto_dir (text, FALSE);
  pango_layout_set_single_paragraph_mode (text, TRUE);
  pango_layout_set_ellipsize (text, PANGO_ELLIPSIZE_END);

  return text;
}

static void
draw_json_line (const PlaitGridPainter *painter, const PlaitCell *cell, GdkRectangle box)
{
  PangoAttribute *name_style = pango_attr_foreground_alpha_new (G_MAXUINT16 / 10 * 7);

  name_style->end_index = (guint) cell->name_bytes;
  plait_grid_painter_set_text (painter, cell->text, name_style, FALSE);

  /* The first input is what the others are merged into, so only they stand out. */
  box.width = MAX (box.width, painter->width);
  plait_grid_painter_draw_text (
      painter, box, cell->input > 0 ? plait_input_get_color (cell->input) : painter->ink);
}

static void
draw_cell (const PlaitGridPainter *painter, const PlaitCell *cell, guint number, GdkRectangle box)
{
  const PlaitColumn *column = plait_column_list_get (painter->listing->columns, number);
  const char *word = plait_blank_get_word (cell->kind, cell->text);

  if (cell->kind == PLAIT_KIND_ABSENT)
    plait_grid_painter_set_text (painter, "—", NULL, column->numeric);
  else if (word != NULL)
    plait_grid_painter_set_text (painter, word, pango_attr_style_new (PANGO_STYLE_ITALIC),
                                 column->numeric);
  else
    plait_grid_painter_set_text (painter, cell->text, NULL, cell->kind == PLAIT_KIND_NUMBER);

  if (word == NULL)
    plait_grid_painter_draw_text (painter, box, painter->ink);
  else
    plait_grid_painter_draw_text (
        painter, box, plait_color_fade (painter->dim, cell->kind == PLAIT_KIND_ABSENT ? 0.5f : 1));
}

static void
draw_cells (const PlaitGridPainter *painter, guint64 line)
{
  const PlaitPageArea *area = &painter->area;

  for (guint column = area->first_column; column < area->first_column + area->n_columns; column++)
    {
      const PlaitCell *cell = plait_page_get_cell (painter->grid->page, line, column);
      GdkRectangle box = plait_grid_get_cell_bounds (painter->grid, line, column);

      if (cell == NULL)
        continue;

      if (cell->found)
        plait_grid_painter_fill (painter, box, painter->found);
      if (painter->listing->lines != NULL)
        draw_json_line (painter, cell, box);
      else
        draw_cell (painter, cell, column, box);
    }
}

static gboolean
is_selected (PlaitGrid *grid, guint64 line)
{
  const PlaitSelection *selection = &grid->selection;

  return !selection->in_heading && line >= MIN (selection->line, selection->anchor) &&
         line <= MAX (selection->line, selection->anchor);
}

/* The background, the rule and the number. JSON has a rule only between records. */
static void
draw_line (const PlaitGridPainter *painter, guint64 line)
{
  PlaitGrid *grid = painter->grid;
  GdkRectangle box = plait_grid_get_cell_bounds (grid, line, 0);
  guint64 number = plait_page_get_number (grid->page, line);
  g_autofree char *text = g_strdup_printf ("%" G_GUINT64_FORMAT, number);

  if (is_selected (grid, line))
    plait_grid_painter_fill (painter, (GdkRectangle){ 0, box.y, painter->width, box.height },
                             gtk_widget_has_focus (grid->cursor)
                                 ? plait_color_fade (painter->accent, 0.2f)
                                 : plait_color_fade (painter->ink, 0.05f));

  if (painter->listing->lines == NULL)
    plait_grid_painter_fill (
        painter, (GdkRectangle){ 0, box.y + box.height - 1, painter->width, 1 }, painter->rule);
  else if (number > 0 && line > 0)
    plait_grid_painter_fill (painter, (GdkRectangle){ 0, box.y, painter->width, 1 }, painter->rule);

  if (number > 0)
    {
      plait_grid_painter_set_text (painter, text, NULL, TRUE);
      plait_grid_painter_draw_text (painter,
                                    (GdkRectangle){ -PLAIT_CELL_PADDING, box.y,
                                                    grid->layout.gutter_width + PLAIT_CELL_PADDING,
                                                    box.height },
                                    painter->dim);
    }
}

static void
choose_colors (PlaitGridPainter *painter)
{
  GtkStyleContext *style = gtk_widget_get_style_context (GTK_WIDGET (painter->grid));
  gboolean contrast = adw_style_manager_get_high_contrast (adw_style_manager_get_default ());

  gtk_style_context_get_color (style, &painter->ink);
  gtk_style_context_lookup_color (style, "accent_bg_color", &painter->accent);
  gtk_style_context_lookup_color (style, "error_color", &painter->error);
  gtk_style_context_lookup_color (style, "success_color", &painter->success);
  gtk_style_context_lookup_color (style, "yellow_3", &painter->found);

  painter->found = plait_color_fade (painter->found, 0.3f);
  painter->dim = plait_color_fade (painter->ink, contrast ? 0.9f : 0.58f);
  painter->rule = plait_color_fade (painter->ink, contrast ? 0.4f : 0.09f);
}

void
plait_grid_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  PlaitGrid *self = PLAIT_GRID (widget);
  g_autoptr (PangoLayout) text = NULL;
  PlaitGridPainter painter = {
    .grid = self,
    .snapshot = snapshot,
    .area = plait_grid_get_area_in_view (self),
    .width = gtk_widget_get_width (widget),
    .height = gtk_widget_get_height (widget),
  };

  if (self->page == NULL)
    return;

  painter.listing = self->page->listing;
  painter.text = text = plait_grid_create_text_layout (self);
  choose_colors (&painter);

  if (self->layout.header_height > 0)
    plait_grid_paint_header (&painter);

  plait_grid_painter_push_clip (&painter, 0, self->layout.header_height);
  for (guint i = 0; i < painter.area.n_lines; i++)
    draw_line (&painter, painter.area.first_line + i);
  gtk_snapshot_pop (snapshot);

  plait_grid_painter_push_clip (&painter, self->layout.gutter_width, self->layout.header_height);
  for (guint i = 0; i < painter.area.n_lines; i++)
    draw_cells (&painter, painter.area.first_line + i);
  if (painter.listing->lines == NULL && !self->selection.in_heading)
    gtk_widget_snapshot_child (widget, self->cursor, snapshot);
  gtk_snapshot_pop (snapshot);
}
