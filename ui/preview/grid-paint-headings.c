/* Draws the headings of a grid, and the tints of their columns. */

#include "engine/base/message.h"
#include "ui/preview/grid-painter.h"
#include "ui/widgets/looks.h"

#define BODY_TINT 0.045f
#define HEADER_TINT 0.14f
#define CHOSEN_STRENGTH 2.6f
#define INPUT_RULE_HEIGHT 2
#define FILLING_HEIGHT 3
#define LEAST_SHARE 5
#define DROP_LINE_WIDTH 4
#define ICON_SIZE 16

/* The name in bold, and after it any kind, small and dim. */
static void
set_heading_text (const PlaitGridPainter *painter, const PlaitColumn *column)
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
  plait_grid_painter_set_text (painter, text, NULL, column->numeric);
  pango_layout_set_attributes (painter->text, attributes);
}

/* Each part that has any cells is wide enough to be seen. */
static void
draw_filling (const PlaitGridPainter *painter, const PlaitColumnSummary *summary, GdkRectangle box)
{
  const GdkRGBA colors[] = {
    [PLAIT_CELL_FILLED] = plait_color_fade (painter->success, 0.7f),
    [PLAIT_CELL_BLANK] = plait_color_fade (painter->ink, 0.3f),
    [PLAIT_CELL_UNREADABLE] = painter->error,
  };
  double n_rows = (double) plait_rows_get_count (painter->listing->rows);
  GdkRectangle bar = { box.x + 2, box.height - FILLING_HEIGHT - 2, box.width - 5, FILLING_HEIGHT };

  for (int state = PLAIT_N_CELL_STATES - 1; state >= 0; state--)
    {
      int width = (int) ((double) summary->counts[state] / n_rows * (box.width - 5));

      if (summary->counts[state] == 0)
        continue;

      width = state == PLAIT_CELL_FILLED ? bar.width : MIN (MAX (width, LEAST_SHARE), bar.width);
      bar.width -= width;
      plait_grid_painter_fill (
          painter, (GdkRectangle){ bar.x + bar.width, bar.y, width, bar.height }, colors[state]);
    }
}

static void
draw_filter_button (const PlaitGridPainter *painter, GdkRectangle box)
{
  GtkWidget *widget = GTK_WIDGET (painter->grid);
  g_autoptr (GtkIconPaintable) arrow = gtk_icon_theme_lookup_icon (
      gtk_icon_theme_get_for_display (gtk_widget_get_display (widget)), "pan-down-symbolic", NULL,
      ICON_SIZE, gtk_widget_get_scale_factor (widget), GTK_TEXT_DIR_LTR, 0);
  int left = box.x + box.width - (PLAIT_FILTER_BUTTON_WIDTH + ICON_SIZE) / 2;
  int top = (box.height - ICON_SIZE) / 2;

  gtk_snapshot_save (painter->snapshot);
  gtk_snapshot_translate (painter->snapshot, &GRAPHENE_POINT_INIT ((float) left, (float) top));
  gtk_symbolic_paintable_snapshot_symbolic (GTK_SYMBOLIC_PAINTABLE (arrow), painter->snapshot,
                                            ICON_SIZE, ICON_SIZE, &painter->dim, 1);
  gtk_snapshot_restore (painter->snapshot);
}

static void
tint_column (const PlaitGridPainter *painter, GdkRectangle heading, GdkRGBA tint, float strength)
{
  plait_grid_painter_fill (painter, (GdkRectangle){ heading.x, 0, heading.width, painter->height },
                           plait_color_fade (tint, strength * BODY_TINT));
  plait_grid_painter_fill (painter, heading,
                           plait_color_fade (tint, strength * (HEADER_TINT - BODY_TINT)));
}

static void
draw_background (const PlaitGridPainter *painter, guint number, GdkRectangle box)
{
  const PlaitColumn *column = plait_column_list_get (painter->listing->columns, number);
  GdkRGBA tint = column->input != PLAIT_NO_INPUT ? plait_input_get_color (column->input)
                                                 : painter->error;

  if (column->is_note || column->input != PLAIT_NO_INPUT)
    {
      tint_column (painter, box, tint, 1);
      plait_grid_painter_fill (painter, (GdkRectangle){ box.x, 0, box.width, INPUT_RULE_HEIGHT },
                               plait_color_fade (tint, 0.7f));
    }
  if (plait_grid_is_chosen (painter->grid, number))
    tint_column (painter, box, painter->accent, CHOSEN_STRENGTH);
  plait_grid_painter_fill (painter, (GdkRectangle){ box.x + box.width - 1, 0, 1, painter->height },
                           painter->rule);
}

static void
draw_heading (const PlaitGridPainter *painter, guint number)
{
  const PlaitColumn *column = plait_column_list_get (painter->listing->columns, number);
  const PlaitColumnSummary *summary = plait_grid_get_summary (painter->grid, number);
  GdkRectangle box = plait_grid_get_heading_bounds (painter->grid, number);

  draw_background (painter, number, box);
  if (summary != NULL && !column->is_note)
    draw_filling (painter, summary, box);

  box.height -= FILLING_HEIGHT;
  if (plait_grid_can_edit (painter->grid, number))
    {
      draw_filter_button (painter, box);
      box.width -= PLAIT_FILTER_BUTTON_WIDTH - PLAIT_CELL_PADDING;
    }

  if ((int) number == painter->listing->sort_column)
    {
      plait_grid_painter_set_text (painter, painter->listing->query.descending ? "↓" : "↑",
                                   pango_attr_weight_new (PANGO_WEIGHT_BOLD), !column->numeric);
      plait_grid_painter_draw_text (painter, box, painter->ink);
      box.x += column->numeric ? PLAIT_CELL_PADDING : 0;
      box.width -= PLAIT_CELL_PADDING;
    }

  set_heading_text (painter, column);
  plait_grid_painter_draw_text (painter, box, painter->ink);
}

void
plait_grid_paint_header (const PlaitGridPainter *painter)
{
  PlaitGrid *grid = painter->grid;
  const PlaitGridLayout *layout = &grid->layout;

  plait_grid_painter_fill (painter, (GdkRectangle){ 0, 0, painter->width, layout->header_height },
                           plait_color_fade (painter->ink, 0.03f));
  plait_grid_painter_fill (
      painter, (GdkRectangle){ 0, layout->header_height - 1, painter->width, 1 }, painter->rule);
  plait_grid_painter_fill (
      painter, (GdkRectangle){ layout->gutter_width - 1, 0, 1, painter->height }, painter->rule);

  plait_grid_painter_push_clip (painter, layout->gutter_width, 0);
  for (guint i = 0; i < painter->area.n_columns; i++)
    draw_heading (painter, painter->area.first_column + i);
  if (grid->drop_column >= 0)
    plait_grid_painter_fill (
        painter,
        (GdkRectangle){ plait_grid_get_heading_bounds (grid, (guint) grid->drop_column).x - 2, 0,
                        DROP_LINE_WIDTH, painter->height },
        painter->accent);
  if (grid->selection.in_heading)
    gtk_widget_snapshot_child (GTK_WIDGET (grid), grid->cursor, painter->snapshot);
  gtk_snapshot_pop (painter->snapshot);
}
