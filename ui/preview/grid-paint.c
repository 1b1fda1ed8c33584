/* Draws the part of a grid that is in view. */

#include <adwaita.h>

#include "engine/base/message.h"
#include "ui/preview/grid-private.h"
#include "ui/widgets/looks.h"

#define BODY_TINT 0.045f
#define HEADER_TINT 0.14f
#define INPUT_RULE_HEIGHT 2

typedef struct
{
  PlaitGrid *grid;
  const PlaitListing *listing;
  GtkSnapshot *snapshot;
  PangoLayout *text;
  PlaitPageArea area;
  int width;
  int height;

  GdkRGBA ink;
  GdkRGBA dim;
  GdkRGBA rule;
  GdkRGBA accent;
  GdkRGBA error;
  GdkRGBA found;
} Painter;

static GdkRGBA
faded (GdkRGBA color, float alpha)
{
  color.alpha *= alpha;
  return color;
}

static graphene_rect_t
to_rect (GdkRectangle box)
{
  return GRAPHENE_RECT_INIT ((float) box.x, (float) box.y, (float) box.width, (float) box.height);
}

static void
fill (const Painter *painter, GdkRectangle box, GdkRGBA color)
{
  graphene_rect_t rect = to_rect (box);

  gtk_snapshot_append_color (painter->snapshot, &color, &rect);
}

static void
push_clip (const Painter *painter, int left, int top)
{
  graphene_rect_t rect = to_rect (
      (GdkRectangle){ left, top, MAX (painter->width - left, 0), MAX (painter->height - top, 0) });

  gtk_snapshot_push_clip (painter->snapshot, &rect);
}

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

/* Takes over @style, which may be NULL. */
static void
set_text (const Painter *painter, const char *text, PangoAttribute *style, gboolean at_right)
{
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  if (style != NULL)
    pango_attr_list_insert (attributes, style);
  pango_layout_set_attributes (painter->text, attributes);
  pango_layout_set_text (painter->text, text, -1);
  pango_layout_set_alignment (painter->text, at_right ? PANGO_ALIGN_RIGHT : PANGO_ALIGN_LEFT);
}

static void
draw_text (const Painter *painter, GdkRectangle box, GdkRGBA color)
{
  graphene_point_t origin;
  int height;
  int top;

  pango_layout_set_width (painter->text, MAX (box.width - 2 * PLAIT_CELL_PADDING, 1) * PANGO_SCALE);
  pango_layout_get_pixel_size (painter->text, NULL, &height);
  top = box.y + (box.height - height) / 2;
  graphene_point_init (&origin, (float) (box.x + PLAIT_CELL_PADDING), (float) top);

  gtk_snapshot_save (painter->snapshot);
  gtk_snapshot_translate (painter->snapshot, &origin);
  gtk_snapshot_append_layout (painter->snapshot, painter->text, &color);
  gtk_snapshot_restore (painter->snapshot);
}

static void
draw_json_line (const Painter *painter, const PlaitCell *cell, GdkRectangle box)
{
  PangoAttribute *name_style = pango_attr_foreground_alpha_new (G_MAXUINT16 / 10 * 7);

  name_style->end_index = (guint) cell->name_bytes;
  set_text (painter, cell->text, name_style, FALSE);

  /* The first input is what the others are merged into, so only they stand out. */
  box.width = MAX (box.width, painter->width);
  draw_text (painter, box, cell->input > 0 ? plait_input_get_color (cell->input) : painter->ink);
}

static void
draw_cell (const Painter *painter, const PlaitCell *cell, guint number, GdkRectangle box)
{
  const PlaitColumn *column = plait_column_list_get (painter->listing->columns, number);
  const char *word = plait_blank_get_word (cell->kind, cell->text);

  if (cell->kind == PLAIT_KIND_ABSENT)
    set_text (painter, "—", NULL, column->numeric);
  else if (word != NULL)
    set_text (painter, word, pango_attr_style_new (PANGO_STYLE_ITALIC), column->numeric);
  else
    set_text (painter, cell->text, NULL, cell->kind == PLAIT_KIND_NUMBER);

  if (word == NULL)
    draw_text (painter, box, painter->ink);
  else
    draw_text (painter, box, faded (painter->dim, cell->kind == PLAIT_KIND_ABSENT ? 0.5f : 1));
}

static void
draw_cells (const Painter *painter, guint64 line)
{
  const PlaitPageArea *area = &painter->area;

  for (guint column = area->first_column; column < area->first_column + area->n_columns; column++)
    {
      const PlaitCell *cell = plait_page_get_cell (painter->grid->page, line, column);
      GdkRectangle box = plait_grid_get_cell_bounds (painter->grid, line, column);

      if (cell == NULL)
        continue;

      if (cell->found)
        fill (painter, box, painter->found);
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

  return line >= MIN (selection->line, selection->anchor) &&
         line <= MAX (selection->line, selection->anchor);
}

/* The background, the rule and the number. JSON has a rule only between records. */
static void
draw_line (const Painter *painter, guint64 line)
{
  PlaitGrid *grid = painter->grid;
  GdkRectangle box = plait_grid_get_cell_bounds (grid, line, 0);
  guint64 number = plait_page_get_number (grid->page, line);
  g_autofree char *text = g_strdup_printf ("%" G_GUINT64_FORMAT, number);

  if (is_selected (grid, line))
    fill (painter, (GdkRectangle){ 0, box.y, painter->width, box.height },
          gtk_widget_has_focus (grid->cursor) ? faded (painter->accent, 0.2f)
                                              : faded (painter->ink, 0.05f));

  if (painter->listing->lines == NULL)
    fill (painter, (GdkRectangle){ 0, box.y + box.height - 1, painter->width, 1 }, painter->rule);
  else if (number > 0 && line > 0)
    fill (painter, (GdkRectangle){ 0, box.y, painter->width, 1 }, painter->rule);

  if (number > 0)
    {
      set_text (painter, text, NULL, TRUE);
      draw_text (painter,
                 (GdkRectangle){ -PLAIT_CELL_PADDING, box.y,
                                 grid->layout.gutter_width + PLAIT_CELL_PADDING, box.height },
                 painter->dim);
    }
}

/* The name in bold, and after it any kind, small and dim. */
static void
set_heading_text (const Painter *painter, const PlaitColumn *column)
{
  g_autofree char *name = plait_message_shorten (plait_span_of_text (column->name),
                                                 PLAIT_EXCERPT_CHARACTERS);
  g_autofree char *text = g_strjoin ("\u2002", name, plait_column_get_kind_word (column), NULL);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  PangoAttribute *bold = pango_attr_weight_new (PANGO_WEIGHT_BOLD);
  PangoAttribute *small = pango_attr_scale_new (PANGO_SCALE_SMALL);
  PangoAttribute *dim = pango_attr_foreground_alpha_new (
      (guint16) (G_MAXUINT16 * painter->dim.alpha / painter->ink.alpha));

  bold->end_index = small->start_index = dim->start_index = (guint) strlen (name);
  pango_attr_list_insert (attributes, bold);
  pango_attr_list_insert (attributes, small);
  pango_attr_list_insert (attributes, dim);
  set_text (painter, text, NULL, column->numeric);
  pango_layout_set_attributes (painter->text, attributes);
}

static void
draw_heading (const Painter *painter, guint number)
{
  const PlaitColumn *column = plait_column_list_get (painter->listing->columns, number);
  GdkRectangle box = plait_grid_get_cell_bounds (painter->grid, 0, number);
  GdkRGBA tint = column->input != PLAIT_NO_INPUT ? plait_input_get_color (column->input)
                                                 : painter->error;

  box.y = 0;
  box.height = painter->grid->layout.header_height;
  if (column->is_note || column->input != PLAIT_NO_INPUT)
    {
      int rule_top = box.height - INPUT_RULE_HEIGHT;

      fill (painter, (GdkRectangle){ box.x, 0, box.width, painter->height },
            faded (tint, BODY_TINT));
      fill (painter, box, faded (tint, HEADER_TINT - BODY_TINT));
      fill (painter, (GdkRectangle){ box.x, rule_top, box.width, INPUT_RULE_HEIGHT },
            faded (tint, 0.7f));
    }
  fill (painter, (GdkRectangle){ box.x + box.width - 1, 0, 1, painter->height }, painter->rule);

  if ((int) number == painter->listing->sort_column)
    {
      set_text (painter, painter->listing->query.descending ? "↓" : "↑",
                pango_attr_weight_new (PANGO_WEIGHT_BOLD), !column->numeric);
      draw_text (painter, box, painter->ink);
      box.x += column->numeric ? PLAIT_CELL_PADDING : 0;
      box.width -= PLAIT_CELL_PADDING;
    }

  set_heading_text (painter, column);
  draw_text (painter, box, painter->ink);
}

static void
draw_header (const Painter *painter)
{
  const PlaitGridLayout *layout = &painter->grid->layout;

  fill (painter, (GdkRectangle){ 0, 0, painter->width, layout->header_height },
        faded (painter->ink, 0.03f));
  fill (painter, (GdkRectangle){ 0, layout->header_height - 1, painter->width, 1 }, painter->rule);
  fill (painter, (GdkRectangle){ layout->gutter_width - 1, 0, 1, painter->height }, painter->rule);

  push_clip (painter, layout->gutter_width, 0);
  for (guint i = 0; i < painter->area.n_columns; i++)
    draw_heading (painter, painter->area.first_column + i);
  gtk_snapshot_pop (painter->snapshot);
}

static void
choose_colors (Painter *painter)
{
  GtkStyleContext *style = gtk_widget_get_style_context (GTK_WIDGET (painter->grid));
  gboolean contrast = adw_style_manager_get_high_contrast (adw_style_manager_get_default ());

  gtk_style_context_get_color (style, &painter->ink);
  gtk_style_context_lookup_color (style, "accent_bg_color", &painter->accent);
  gtk_style_context_lookup_color (style, "error_color", &painter->error);
  gtk_style_context_lookup_color (style, "yellow_3", &painter->found);

  painter->found = faded (painter->found, 0.3f);
  painter->dim = faded (painter->ink, contrast ? 0.9f : 0.58f);
  painter->rule = faded (painter->ink, contrast ? 0.4f : 0.09f);
}

void
plait_grid_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  PlaitGrid *self = PLAIT_GRID (widget);
  g_autoptr (PangoLayout) text = NULL;
  Painter painter = {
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
    draw_header (&painter);

  push_clip (&painter, 0, self->layout.header_height);
  for (guint i = 0; i < painter.area.n_lines; i++)
    draw_line (&painter, painter.area.first_line + i);
  gtk_snapshot_pop (snapshot);

  push_clip (&painter, self->layout.gutter_width, self->layout.header_height);
  for (guint i = 0; i < painter.area.n_lines; i++)
    draw_cells (&painter, painter.area.first_line + i);
  if (painter.listing->lines == NULL)
    gtk_widget_snapshot_child (widget, self->cursor, snapshot);
  gtk_snapshot_pop (snapshot);
}
