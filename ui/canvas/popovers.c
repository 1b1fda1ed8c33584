#include "ui/canvas/popovers.h"

#include <glib/gi18n.h>
#include <math.h>

#include "ui/canvas/describe.h"
#include "ui/canvas/picker.h"
#include "ui/canvas/prompt.h"
#include "ui/graph/connections.h"
#include "ui/graph/edits.h"
#include "ui/graph/framing.h"

#define MENUS "/org/plait/Plait/canvas/menus.ui"

struct _PlaitPopovers
{
  GtkWidget *parent;
  const PlaitCanvasModel *model;
  const PlaitViewport *viewport;

  GtkWidget *menu;
  GtkWidget *picker;
  GtkWidget *prompt;

  /* What the open question is about. */
  PlaitNodePlace how;
  const PlaitCard *card;
  GPtrArray *connections;
  gboolean gathers;
};

static void
pop_up (PlaitPopovers *self, GtkWidget *popover, graphene_point_t point, GtkPositionType side)
{
  graphene_point_t at = plait_viewport_to_widget (self->viewport, point);
  /* Rounded, as a menu one pixel short lies under the pointer and takes its next click. */
  GdkRectangle pixel = {
    .x = CLAMP ((int) roundf (at.x), 0, gtk_widget_get_width (self->parent) - 1),
    .y = CLAMP ((int) roundf (at.y), 0, gtk_widget_get_height (self->parent) - 1),
    .width = 1,
    .height = 1,
  };

  gtk_popover_set_pointing_to (GTK_POPOVER (popover), &pixel);
  gtk_popover_set_position (GTK_POPOVER (popover), side);
  gtk_popover_popup (GTK_POPOVER (popover));
}

static graphene_point_t
get_foot (const PlaitCard *card)
{
  return GRAPHENE_POINT_INIT (card->bounds.origin.x + card->bounds.size.width / 2,
                              card->bounds.origin.y + card->bounds.size.height + PLAIT_STUB_MARGIN);
}

void
plait_popovers_cancel (PlaitPopovers *self)
{
  plait_prompt_cancel (PLAIT_PROMPT (self->prompt));
  gtk_popover_popdown (GTK_POPOVER (self->picker));

  self->how = (PlaitNodePlace){ 0 };
  self->card = NULL;
  self->gathers = FALSE;
  g_clear_pointer (&self->connections, g_ptr_array_unref);
}

gboolean
plait_popovers_is_asking (const PlaitPopovers *self)
{
  return gtk_widget_get_visible (self->picker) || gtk_widget_get_visible (self->prompt);
}

/* The choices are @card's links, or with NULL the types of node. */
static void
begin_picking (PlaitPopovers *self, const char *title, const PlaitCard *card)
{
  plait_popovers_cancel (self);
  plait_picker_reset (PLAIT_PICKER (self->picker), title);
  self->card = card;
}

static void
make_connection (PlaitPopovers *self, const PlaitConnection *connection)
{
  g_autoptr (PlaitChange) change = plait_change_new (self->model->scene->pipeline);

  if (connection->replaces)
    plait_edit_unwire (change, connection->link.to);
  plait_edit_connect (change, connection->link.from, connection->link.to);
  plait_document_apply (self->model->document, change);
}

static void
on_picked (PlaitPopovers *self, gconstpointer choice)
{
  if (self->connections != NULL)
    make_connection (self, choice);
  else if (self->card != NULL)
    {
      const PlaitLink *link = choice;

      plait_document_select_wire (self->model->document, link->to->card->key, link->wire);
    }
  else
    {
      plait_place_node (self->model, choice, self->how);
      gtk_widget_grab_focus (self->parent);
    }
}

static gboolean
suits (const PlaitNodeType *type, const PlaitNodePlace *how)
{
  if (how->stub != NULL)
    return plait_node_type_has_side (type, plait_side_opposite (how->stub->side));

  return how->link == NULL || plait_node_type_can_be_inserted (type);
}

/* A loose wire stays in sight, and leads up to the picker. */
static GtkPositionType
choose_side (const PlaitStub *stub)
{
  if (stub == NULL)
    return GTK_POS_BOTTOM;
  return stub->side == PLAIT_CARD_SIDE_OUTPUT ? GTK_POS_RIGHT : GTK_POS_LEFT;
}

void
plait_popovers_ask_node (PlaitPopovers *self, PlaitNodePlace how)
{
  if (how.link != NULL && plait_link_is_broken (how.link))
    how.link = NULL;

  begin_picking (self, how.link != NULL ? _ ("Insert a node") : _ ("Add a node"), NULL);
  self->how = how;

  for (const PlaitOffer *offer = plait_offers (); offer->type != NULL; offer++)
    if (suits (offer->type, &how))
      plait_picker_add_offer (PLAIT_PICKER (self->picker), offer);

  pop_up (self, self->picker, how.point, choose_side (how.stub));
}

/* @link has an end at the card that the question is about. */
static void
offer_link (PlaitPopovers *self, const PlaitLink *link, const char *remark, gconstpointer choice)
{
  const PlaitStub *other = link->to->card == self->card ? link->from : link->to;
  g_autofree char *text = plait_describe_link (link);

  plait_picker_add (PLAIT_PICKER (self->picker), other != NULL ? other->card->node->type : NULL,
                    text, remark, choice);
}

void
plait_popovers_ask_connection (PlaitPopovers *self, const PlaitCard *card)
{
  g_return_if_fail (card->node != NULL);

  begin_picking (self, _ ("Connect to"), card);
  self->connections = plait_connections_list (self->model->scene, card);
  for (guint i = 0; i < self->connections->len; i++)
    {
      const PlaitConnection *connection = g_ptr_array_index (self->connections, i);
      const char *remark = connection->replaces ? _ ("In place of the wire that is there")
                                                : _ ("Beside the wire that is there");

      offer_link (self, &connection->link, connection->link.to->n_links > 0 ? remark : NULL,
                  connection);
    }

  pop_up (self, self->picker, get_foot (card), GTK_POS_BOTTOM);
}

void
plait_popovers_ask_wire (PlaitPopovers *self, const PlaitCard *card)
{
  begin_picking (self, _ ("Select a wire"), card);
  for (PlaitCardSide side = 0; side < PLAIT_N_CARD_SIDES; side++)
    for (guint i = 0; i < card->links[side]->len; i++)
      offer_link (self, card->links[side]->pdata[i], NULL, card->links[side]->pdata[i]);

  pop_up (self, self->picker, get_foot (card), GTK_POS_BOTTOM);
}

static void
add_sticky (PlaitPopovers *self, PlaitChange *change, const char *text)
{
  graphene_point_t point = self->how.point;
  g_autofree char *key = plait_change_add_sticky (change, PLAIT_SPAN ("{}"));

  plait_change_set_sticky_text (change, key, text);
  plait_change_place (
      change, key,
      GRAPHENE_POINT_INIT (plait_snap (point.x - PLAIT_STICKY_WIDTH / 2.0F), plait_snap (point.y)));
  plait_document_apply (self->model->document, change);
  plait_document_reveal_node (self->model->document, key);
}

static void
add_frame (PlaitPopovers *self, PlaitChange *change, const char *title)
{
  const PlaitCanvasModel *model = self->model;

  plait_edit_gather (change, model->scene, title);
  plait_document_apply (model->document, change);

  for (const PlaitCard *card = model->scene->cards; card->key != NULL; card++)
    if (card->selected && card->frame != NULL)
      {
        plait_document_reveal_node (model->document, card->frame->key);
        return;
      }
}

static void
on_answered (PlaitPopovers *self, const char *text)
{
  g_autoptr (PlaitChange) change = plait_change_new (self->model->scene->pipeline);
  const PlaitCard *card = self->card;

  if (card == NULL)
    {
      if (self->gathers)
        add_frame (self, change, text);
      else if (*text != '\0')
        add_sticky (self, change, text);
      return;
    }

  if (g_str_equal (text, card->text))
    return;

  if (card->node != NULL)
    plait_change_take_node (change,
                            plait_node_with_label (card->node, *text != '\0' ? text : NULL));
  else if (card->members != NULL)
    plait_frames_set_title (plait_change_get_frames (change), card->key, text);
  else if (*text != '\0')
    plait_change_set_sticky_text (change, card->key, text);
  else
    {
      plait_change_remove (change, card->key);
      plait_document_select (self->model->document, NULL);
    }

  plait_document_apply (self->model->document, change);
}

void
plait_popovers_ask_text (PlaitPopovers *self, const PlaitCard *card, graphene_point_t point)
{
  plait_popovers_cancel (self);
  self->card = card;
  self->how.point = point;

  plait_prompt_ask (PLAIT_PROMPT (self->prompt), card != NULL ? card->text : "",
                    card == NULL || plait_card_is_note (card));
  pop_up (self, self->prompt, card != NULL ? get_foot (card) : point, GTK_POS_BOTTOM);
}

void
plait_popovers_ask_frame (PlaitPopovers *self, graphene_point_t point)
{
  plait_popovers_cancel (self);
  self->gathers = TRUE;

  plait_prompt_ask (PLAIT_PROMPT (self->prompt), _ ("Untitled Frame"), FALSE);
  pop_up (self, self->prompt, point, GTK_POS_BOTTOM);
}

void
plait_popovers_show_menu (PlaitPopovers *self, graphene_point_t point)
{
  g_autoptr (GtkBuilder) menus = gtk_builder_new_from_resource (MENUS);
  const PlaitCard *card = self->model->current;
  const char *name = self->model->selected_link != NULL ? "wire_menu" : "canvas_menu";
  GMenu *menu;

  if (card != NULL && card->members != NULL)
    name = "frame_menu";
  else if (card != NULL)
    name = card->node != NULL ? "node_menu" : "note_menu";

  menu = G_MENU (gtk_builder_get_object (menus, name));
  if (card != NULL && card->members == NULL)
    g_menu_append_section (menu, NULL, G_MENU_MODEL (gtk_builder_get_object (menus, "card_items")));

  gtk_popover_menu_set_menu_model (GTK_POPOVER_MENU (self->menu), G_MENU_MODEL (menu));
  /* Beside the point, a tall menu slides up to fit a small screen; under it, it would be cut. */
  pop_up (self, self->menu, point, GTK_POS_RIGHT);
}

gboolean
plait_popovers_menu_is_open (const PlaitPopovers *self)
{
  return gtk_widget_get_visible (self->menu);
}

const PlaitNodePlace *
plait_popovers_get_loose_wire (const PlaitPopovers *self)
{
  return self->how.stub != NULL && gtk_widget_get_visible (self->picker) ? &self->how : NULL;
}

void
plait_popovers_present (PlaitPopovers *self)
{
  gtk_popover_present (GTK_POPOVER (self->menu));
  gtk_popover_present (GTK_POPOVER (self->picker));
  gtk_popover_present (GTK_POPOVER (self->prompt));
}

static GtkWidget *
adopt (PlaitPopovers *self, GtkWidget *popover)
{
  gtk_widget_set_parent (popover, self->parent);
  gtk_popover_set_has_arrow (GTK_POPOVER (popover), FALSE);
  g_signal_connect_swapped (popover, "closed", G_CALLBACK (gtk_widget_grab_focus), self->parent);

  return popover;
}

PlaitPopovers *
plait_popovers_new (GtkWidget *parent, const PlaitCanvasModel *model, const PlaitViewport *viewport)
{
  PlaitPopovers *self = g_new (PlaitPopovers, 1);

  *self = (PlaitPopovers){ .parent = parent, .model = model, .viewport = viewport };
  self->menu = adopt (self, gtk_popover_menu_new_from_model (NULL));
  self->picker = adopt (self, g_object_new (PLAIT_TYPE_PICKER, NULL));
  self->prompt = adopt (self, g_object_new (PLAIT_TYPE_PROMPT, NULL));

  gtk_widget_set_valign (self->menu, GTK_ALIGN_START);
  g_signal_connect_swapped (self->picker, "closed", G_CALLBACK (gtk_widget_queue_draw), parent);
  g_signal_connect_swapped (self->picker, "picked", G_CALLBACK (on_picked), self);
  g_signal_connect_swapped (self->prompt, "answered", G_CALLBACK (on_answered), self);

  return self;
}

void
plait_popovers_free (PlaitPopovers *self)
{
  plait_popovers_cancel (self);
  gtk_widget_unparent (self->menu);
  gtk_widget_unparent (self->picker);
  gtk_widget_unparent (self->prompt);
  g_free (self);
}
