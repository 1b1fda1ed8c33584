/* The popovers by which the canvas asks something: which node to add, what to connect to, which
 * wire to select, a name or a note, or a command. */

#include <glib/gi18n.h>

#include "ui/canvas/canvas-private.h"
#include "ui/canvas/picker.h"
#include "ui/canvas/prompt.h"
#include "ui/graph/edits.h"
#include "ui/graph/sticky.h"

#define MENUS "/org/plait/Plait/canvas/menus.ui"

static void
pop_up (PlaitCanvas *self, GtkWidget *popover, graphene_point_t place, GtkPositionType side)
{
  graphene_point_t at = plait_canvas_to_widget (self, place);
  GdkRectangle point = {
    .x = CLAMP ((int) at.x, 0, gtk_widget_get_width (GTK_WIDGET (self)) - 1),
    .y = CLAMP ((int) at.y, 0, gtk_widget_get_height (GTK_WIDGET (self)) - 1),
    .width = 1,
    .height = 1,
  };

  gtk_popover_set_pointing_to (GTK_POPOVER (popover), &point);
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
plait_canvas_drop_question (PlaitCanvas *self)
{
  g_clear_pointer (&self->question.options, g_ptr_array_unref);
  self->question = (PlaitQuestion){ 0 };

  plait_prompt_cancel (PLAIT_PROMPT (self->prompt));
  gtk_popover_popdown (GTK_POPOVER (self->picker));
}

static PlaitPicker *
begin_question (PlaitCanvas *self, PlaitQuestion question, const char *title)
{
  plait_canvas_drop_question (self);
  self->question = question;
  if (question.options == NULL)
    self->question.options = g_ptr_array_new ();
  plait_picker_reset (PLAIT_PICKER (self->picker), title);

  return PLAIT_PICKER (self->picker);
}

static void
on_picked (PlaitCanvas *self, guint index)
{
  self->question.picked (self, index);
}

static void
add_picked_node (PlaitCanvas *self, guint index)
{
  PlaitQuestion how = self->question;

  plait_canvas_add_node (self, g_ptr_array_index (how.options, index), &how);
}

static gboolean
suits (const PlaitNodeType *type, const PlaitQuestion *how)
{
  if (how->stub != NULL)
    return plait_node_type_has_side (type, plait_side_opposite (how->stub->side));

  return how->link == NULL || (plait_node_type_has_side (type, PLAIT_CARD_SIDE_INPUT) &&
                               plait_node_type_has_side (type, PLAIT_CARD_SIDE_OUTPUT));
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
plait_canvas_ask_node (PlaitCanvas *self, PlaitQuestion how)
{
  const PlaitNodeType *const *types = plait_pipeline_get_types (self->scene->pipeline);
  PlaitPicker *picker;

  if (how.link != NULL && plait_link_is_broken (how.link))
    how.link = NULL;

  how.picked = add_picked_node;
  picker = begin_question (self, how, how.link != NULL ? _ ("Insert a node") : _ ("Add a node"));

  for (guint i = 0; types[i] != NULL; i++)
    if (suits (types[i], &how))
      {
        g_ptr_array_add (self->question.options, (gpointer) types[i]);
        plait_picker_add (picker, types[i], _ (types[i]->label), _ (types[i]->help));
      }

  pop_up (self, self->picker, how.place, choose_side (how.stub));
}

static void
connect_picked (PlaitCanvas *self, guint index)
{
  g_autoptr (PlaitChange) change = plait_change_new (self->scene->pipeline);
  const PlaitConnection *connection = g_ptr_array_index (self->question.options, index);

  plait_edit_connect (change, connection->from, connection->to);
  plait_canvas_commit (self, change);
}

void
plait_canvas_ask_connection (PlaitCanvas *self, PlaitCard *card)
{
  PlaitQuestion question = { .options = plait_connections_list (self->scene, card),
                             .picked = connect_picked };
  PlaitPicker *picker = begin_question (self, question, _ ("Connect to"));

  for (guint i = 0; i < question.options->len; i++)
    {
      const PlaitConnection *connection = g_ptr_array_index (question.options, i);
      const PlaitStub *other = connection->from->card == card ? connection->to : connection->from;
      g_autofree char *text = plait_stubs_describe (connection->from, connection->to);

      plait_picker_add (picker, other->card->node->type, text,
                        connection->to->n_links > 0 ? _ ("Beside the wire that is there") : NULL);
    }

  pop_up (self, self->picker, get_foot (card), GTK_POS_BOTTOM);
}

static void
select_picked_wire (PlaitCanvas *self, guint index)
{
  const PlaitLink *link = g_ptr_array_index (self->question.options, index);

  plait_document_select_wire (self->document, link->to->card->key, link->wire);
}

void
plait_canvas_ask_wire (PlaitCanvas *self, PlaitCard *card)
{
  PlaitPicker *picker = begin_question (self, (PlaitQuestion){ .picked = select_picked_wire },
                                        _ ("Select a wire"));

  for (PlaitCardSide side = 0; side < PLAIT_N_CARD_SIDES; side++)
    for (guint i = 0; i < card->links[side]->len; i++)
      {
        PlaitLink *link = g_ptr_array_index (card->links[side], i);
        const PlaitCard *other = plait_link_follow (link, side);
        g_autofree char *text = plait_link_describe (link);

        g_ptr_array_add (self->question.options, link);
        plait_picker_add (picker, other != NULL ? other->node->type : NULL, text, NULL);
      }

  pop_up (self, self->picker, get_foot (card), GTK_POS_BOTTOM);
}

static void
add_sticky (PlaitCanvas *self, PlaitChange *change, const char *text)
{
  graphene_point_t place = self->question.place;
  g_autofree char *sticky = plait_sticky_with_text (PLAIT_ABSENT, text);
  g_autofree char *key = plait_change_add_sticky (change, plait_span_of_text (sticky));

  plait_change_place (
      change, key,
      GRAPHENE_POINT_INIT (plait_snap (place.x - PLAIT_STICKY_WIDTH / 2.0F), plait_snap (place.y)));
  plait_canvas_commit (self, change);
  plait_document_reveal_node (self->document, key);
}

static void
on_answered (PlaitCanvas *self, const char *text)
{
  g_autoptr (PlaitChange) change = plait_change_new (self->scene->pipeline);
  const PlaitCard *card = self->question.card;

  if (card == NULL)
    {
      if (*text != '\0')
        add_sticky (self, change, text);
      return;
    }

  if (g_str_equal (text, card->node != NULL ? plait_node_get_title (card->node) : card->text))
    return;

  if (card->node != NULL)
    plait_change_take_node (change,
                            plait_node_with_label (card->node, *text != '\0' ? text : NULL));
  else if (*text != '\0')
    plait_change_set_sticky_text (change, card->key, text);
  else
    {
      plait_change_remove (change, card->key);
      plait_document_select (self->document, NULL);
    }

  plait_canvas_commit (self, change);
}

void
plait_canvas_ask_text (PlaitCanvas *self, PlaitCard *card, graphene_point_t place)
{
  plait_canvas_drop_question (self);
  self->question = (PlaitQuestion){ .card = card, .place = place };

  if (card != NULL && card->node != NULL)
    plait_prompt_ask_name (PLAIT_PROMPT (self->prompt), plait_node_get_title (card->node));
  else
    plait_prompt_ask_note (PLAIT_PROMPT (self->prompt), card != NULL ? card->text : "");

  pop_up (self, self->prompt, card != NULL ? get_foot (card) : place, GTK_POS_BOTTOM);
}

void
plait_canvas_show_menu (PlaitCanvas *self, graphene_point_t place)
{
  g_autoptr (GtkBuilder) menus = gtk_builder_new_from_resource (MENUS);
  const PlaitCard *card = plait_canvas_get_current_card (self);
  const char *name = plait_canvas_get_selected_link (self) != NULL ? "wire_menu" : "canvas_menu";

  if (card != NULL)
    name = card->node != NULL ? "node_menu" : "note_menu";

  /* What a command of the menu adds goes where the menu was asked for. */
  self->pointer = plait_canvas_to_widget (self, place);
  gtk_popover_menu_set_menu_model (GTK_POPOVER_MENU (self->menu),
                                   G_MENU_MODEL (gtk_builder_get_object (menus, name)));
  /* Beside the point, a tall menu slides up to fit a small screen; under it, it would be cut. */
  pop_up (self, self->menu, place, GTK_POS_RIGHT);
}

static GtkWidget *
adopt (PlaitCanvas *self, GtkWidget *popover)
{
  gtk_widget_set_parent (popover, GTK_WIDGET (self));
  gtk_popover_set_has_arrow (GTK_POPOVER (popover), FALSE);
  g_signal_connect_swapped (popover, "closed", G_CALLBACK (gtk_widget_grab_focus), self);

  return popover;
}

void
plait_canvas_init_questions (PlaitCanvas *self)
{
  self->menu = adopt (self, gtk_popover_menu_new_from_model (NULL));
  self->picker = adopt (self, g_object_new (PLAIT_TYPE_PICKER, NULL));
  self->prompt = adopt (self, g_object_new (PLAIT_TYPE_PROMPT, NULL));

  gtk_widget_set_valign (self->menu, GTK_ALIGN_START);
  g_signal_connect_swapped (self->picker, "closed", G_CALLBACK (gtk_widget_queue_draw), self);
  g_signal_connect_swapped (self->picker, "picked", G_CALLBACK (on_picked), self);
  g_signal_connect_swapped (self->prompt, "answered", G_CALLBACK (on_answered), self);
}
