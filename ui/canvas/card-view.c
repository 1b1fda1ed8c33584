#include "ui/canvas/card-view.h"

#include <adwaita.h>

#include "ui/canvas/describe.h"
#include "ui/canvas/paint.h"
#include "ui/document/document-status.h"
#include "ui/widgets/choice-row.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/looks.h"

#define PADDING 10
#define TILE_SIZE 32
#define ICON_SIZE 16
#define TEXT_LEFT (2 * PADDING + TILE_SIZE)
#define LABEL_INSET 14
#define STUB_RADIUS 6.0F
#define REMARK_OVERHANG 40

struct _PlaitCardView
{
  GtkWidget parent_instance;

  const PlaitCard *card;
  PlaitState state;
  char *remark; /* On its result, or NULL. */
};

G_DEFINE_FINAL_TYPE (PlaitCardView, plait_card_view, GTK_TYPE_WIDGET)

static PangoLayout *
line_new (GtkWidget *widget, const char *text, int size, PangoWeight weight, int width)
{
  PangoLayout *layout = plait_layout_new (widget, text, size, weight);

  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_width (layout, width * PANGO_SCALE);

  return layout;
}

static void
draw_header (PlaitCardView *self, GtkSnapshot *snapshot)
{
  GtkWidget *widget = GTK_WIDGET (self);
  const PlaitNode *node = self->card->node;
  gboolean high_contrast = adw_style_manager_get_high_contrast (adw_style_manager_get_default ());
  int room = PLAIT_CARD_WIDTH - TEXT_LEFT - PADDING;
  g_autofree char *text = plait_describe_settings (node);
  g_autoptr (PangoLayout) title = line_new (widget, plait_node_get_title (node), 14,
                                            PANGO_WEIGHT_BOLD, room - ICON_SIZE - 4);
  g_autoptr (PangoLayout) summary = line_new (widget, text, 12, PANGO_WEIGHT_NORMAL, room);
  PlaitCategory category = plait_node_type_get_category (node->bypass ? NULL : node->type);
  GdkRGBA tile = plait_color (widget, plait_category_get_style (category));
  GdkRGBA ink = plait_color (widget, "card_fg_color");
  GdkRGBA faint = plait_color_faded (widget, "card_fg_color", high_contrast ? 1 : 0.72F);
  GdkRGBA rule = plait_color_faded (widget, "card_fg_color", high_contrast ? 0.5F : 0.1F);
  GdkRGBA mark = plait_color (widget, plait_state_get_color (self->state));
  float icon_inset = PADDING + (TILE_SIZE - ICON_SIZE) / 2.0F;

  plait_paint_box (snapshot, &GRAPHENE_RECT_INIT (PADDING, PADDING, TILE_SIZE, TILE_SIZE), 8, &tile,
                   NULL, 0);
  plait_paint_icon (widget, snapshot, plait_node_type_get_icon (node->type),
                    &GRAPHENE_RECT_INIT (icon_inset, icon_inset, ICON_SIZE, ICON_SIZE),
                    &(GdkRGBA){ 1, 1, 1, 1 });
  plait_paint_icon (
      widget, snapshot, plait_state_get_icon (self->state),
      &GRAPHENE_RECT_INIT (PLAIT_CARD_WIDTH - PADDING - ICON_SIZE, PADDING, ICON_SIZE, ICON_SIZE),
      &mark);

  plait_paint_text (snapshot, title, GRAPHENE_POINT_INIT (TEXT_LEFT, PADDING - 2), &ink);
  plait_paint_text (snapshot, summary, GRAPHENE_POINT_INIT (TEXT_LEFT, PADDING + 17), &faint);
  gtk_snapshot_append_color (snapshot, &rule,
                             &GRAPHENE_RECT_INIT (0, PLAIT_CARD_HEADER, PLAIT_CARD_WIDTH, 1));
}

static void
draw_remark (PlaitCardView *self, GtkSnapshot *snapshot)
{
  GtkWidget *widget = GTK_WIDGET (self);
  g_autoptr (PangoLayout) line = line_new (widget, self->remark, 12, PANGO_WEIGHT_NORMAL,
                                           PLAIT_CARD_WIDTH + 2 * REMARK_OVERHANG);
  GdkRGBA ink = plait_color (widget, "card_fg_color");

  pango_layout_set_alignment (line, PANGO_ALIGN_CENTER);
  plait_paint_text (snapshot, line,
                    GRAPHENE_POINT_INIT (-REMARK_OVERHANG, self->card->bounds.size.height + 4),
                    &ink);
}

static void
draw_stub_label (GtkWidget *widget, GtkSnapshot *snapshot, const PlaitStub *stub, float y)
{
  gboolean shares_row = stub->row < stub->card->stubs[plait_side_opposite (stub->side)]->len;
  int room = PLAIT_CARD_WIDTH - 2 * LABEL_INSET;
  int share = stub->side == PLAIT_CARD_SIDE_INPUT ? room * 2 / 5 : room * 3 / 5;
  g_autoptr (PangoLayout) label = line_new (widget, stub->label, 13, PANGO_WEIGHT_NORMAL,
                                            shares_row ? share : room);
  GdkRGBA ink = plait_color_faded (widget, stub->lost ? "warning_color" : "card_fg_color",
                                   stub->role == PLAIT_PORT_FREE ? 0.55F : 1);
  int width = 0;
  int height = 0;
  int x;

  if (stub->lost)
    {
      g_autoptr (PangoAttrList) struck = pango_attr_list_new ();

      pango_attr_list_insert (struck, pango_attr_strikethrough_new (TRUE));
      pango_layout_set_attributes (label, struck);
    }

  pango_layout_get_pixel_size (label, &width, &height);
  x = stub->side == PLAIT_CARD_SIDE_INPUT ? LABEL_INSET : PLAIT_CARD_WIDTH - LABEL_INSET - width;
  plait_paint_text (snapshot, label, GRAPHENE_POINT_INIT (x, y - height / 2.0F), &ink);
}

static GdkRGBA
get_stub_color (GtkWidget *widget, const PlaitStub *stub)
{
  if (stub->lost)
    return plait_color (widget, "warning_color");

  if (stub->role == PLAIT_PORT_FAIL)
    return plait_color (widget, "error_color");

  if (stub->side == PLAIT_CARD_SIDE_OUTPUT)
    return plait_color (widget, "plait_output");

  /* The inputs of a merge have the colours of their columns in the preview. */
  if (stub->card->stubs[PLAIT_CARD_SIDE_INPUT]->len > 1 && stub->role != PLAIT_PORT_FREE)
    return plait_input_get_color ((int) stub->row);

  return plait_color (widget, "plait_wire");
}

/* A stub is a ring until it is wired. */
static void
draw_stub (GtkWidget *widget, GtkSnapshot *snapshot, const PlaitStub *stub)
{
  graphene_point_t centre = plait_stub_get_point (stub);
  GdkRGBA color = get_stub_color (widget, stub);
  GdkRGBA paper = plait_color (widget, "plait_card");
  graphene_rect_t dot;

  centre.x -= stub->card->bounds.origin.x;
  centre.y -= stub->card->bounds.origin.y;
  dot = plait_square_around (centre, STUB_RADIUS);

  plait_paint_box (snapshot, &dot, STUB_RADIUS, stub->n_links > 0 ? &color : &paper, &color,
                   stub->role == PLAIT_PORT_FREE ? 1 : 2);
  draw_stub_label (widget, snapshot, stub, centre.y);
}

static PangoLayout *
sticky_layout_new (GtkWidget *widget, const char *text)
{
  PangoLayout *layout = plait_layout_new (widget, text, 13, PANGO_WEIGHT_NORMAL);

  pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_width (layout, (PLAIT_STICKY_WIDTH - 2 * LABEL_INSET) * PANGO_SCALE);

  return layout;
}

static void
draw_frame_title (GtkWidget *widget, GtkSnapshot *snapshot, const PlaitCard *card)
{
  g_autoptr (PangoLayout) title =
      line_new (widget, card->text, 14, PANGO_WEIGHT_BOLD,
                (int) card->bounds.size.width - 2 * PLAIT_FRAME_PADDING);
  GdkRGBA ink = plait_color (widget, "card_fg_color");
  int height = 0;

  pango_layout_get_pixel_size (title, NULL, &height);
  plait_paint_text (snapshot, title,
                    GRAPHENE_POINT_INIT (PLAIT_FRAME_PADDING, (PLAIT_FRAME_TITLE - height) / 2.0F),
                    &ink);
}

static void
plait_card_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  PlaitCardView *self = PLAIT_CARD_VIEW (widget);

  if (self->card->members != NULL)
    {
      draw_frame_title (widget, snapshot, self->card);
      return;
    }

  if (self->card->node == NULL)
    {
      g_autoptr (PangoLayout) text = sticky_layout_new (widget, self->card->text);
      GdkRGBA ink = plait_color (widget, "card_fg_color");

      plait_paint_text (snapshot, text, GRAPHENE_POINT_INIT (LABEL_INSET, PADDING), &ink);
      return;
    }

  draw_header (self, snapshot);
  if (self->remark != NULL)
    draw_remark (self, snapshot);
  for (PlaitCardSide side = 0; side < PLAIT_N_CARD_SIDES; side++)
    for (guint i = 0; i < self->card->stubs[side]->len; i++)
      draw_stub (widget, snapshot, g_ptr_array_index (self->card->stubs[side], i));
}

void
plait_card_view_set_card (PlaitCardView *self, PlaitCard *card)
{
  GtkWidget *widget = GTK_WIDGET (self);

  self->card = card;
  plait_set_style (widget, "sticky", plait_card_is_note (card));
  plait_set_style (widget, "frame-title", card->members != NULL);
  plait_set_style (widget, "bypassed", card->node != NULL && card->node->bypass);
  plait_name_control (widget, card->text);

  if (card->members != NULL)
    {
      g_autofree char *description = plait_describe_frame (card);

      gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                      description, -1);
    }
  else if (card->node == NULL)
    {
      g_autoptr (PangoLayout) text = sticky_layout_new (widget, card->text);
      int height = 0;

      pango_layout_get_pixel_size (text, NULL, &height);
      card->bounds.size.height = (float) (height + 2 * PADDING);
    }

  gtk_widget_queue_draw (widget);
}

void
plait_card_view_update_status (PlaitCardView *self, const PlaitCanvasModel *model)
{
  plait_set_style (GTK_WIDGET (self), "on-trace", plait_is_on_trace (model, self->card));
  plait_set_style (GTK_WIDGET (self), "off-trace", plait_is_off_trace (model, self->card));
  if (self->card->node == NULL)
    return;

  PlaitState state = plait_document_get_status (model->document, self->card->key).state;
  g_autofree char *description = plait_describe_node (model, self->card);
  g_autofree char *old_remark = self->remark;

  self->remark = plait_document_dup_remark (model->document, self->card->key);
  if (state != self->state || g_strcmp0 (self->remark, old_remark) != 0)
    gtk_widget_queue_draw (GTK_WIDGET (self));

  self->state = state;
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  description, -1);
}

void
plait_card_view_update_selected (PlaitCardView *self)
{
  gboolean selected = self->card->selected;

  if (selected == gtk_widget_has_css_class (GTK_WIDGET (self), "selected"))
    return;

  plait_set_style (GTK_WIDGET (self), "selected", selected);
  gtk_accessible_update_state (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_STATE_SELECTED, selected, -1);
}

static void
plait_card_view_finalize (GObject *object)
{
  g_free (PLAIT_CARD_VIEW (object)->remark);

  G_OBJECT_CLASS (plait_card_view_parent_class)->finalize (object);
}

static void
plait_card_view_class_init (PlaitCardViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = plait_card_view_finalize;
  widget_class->snapshot = plait_card_view_snapshot;

  gtk_widget_class_set_css_name (widget_class, "card");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_LIST_ITEM);
}

static void
plait_card_view_init (PlaitCardView *self)
{
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
}
