/* The canvas's commands, with their keys and what each needs to be selected. */

#include "ui/canvas/canvas-private.h"
#include "ui/dialogs/dialogs.h"
#include "ui/graph/arrange.h"
#include "ui/graph/edits.h"
#include "ui/graph/swap.h"

#define ZOOM_STEP 1.25

typedef enum
{
  NEEDS_NOTHING,
  NEEDS_CARD,
  NEEDS_NODE,
  NEEDS_WIRED_NODE,
  NEEDS_A_AND_B,
  NEEDS_CARD_OR_WIRE,
} Need;

typedef struct
{
  const char *name;
  const char *keys; /* As GtkShortcutTrigger spells them. */
  Need need;
  void (*run) (PlaitCanvas *self);
} Command;

static GHashTable *
get_keys (PlaitCanvas *self)
{
  return plait_document_get_selected_keys (self->document);
}

/* At the pointer, if that is over empty canvas or has just used its menu, or else where there is
 * room. */
graphene_point_t
plait_canvas_get_work_place (PlaitCanvas *self)
{
  graphene_point_t point = plait_canvas_to_scene (self, self->pointer);

  if (self->has_pointer && plait_canvas_find_spot (self, point).card == NULL)
    return point;

  return plait_card_get_work_point (plait_canvas_find_room (self, TRUE));
}

static graphene_point_t
get_selection_place (PlaitCanvas *self)
{
  const PlaitCard *card = plait_canvas_get_current_card (self);
  const PlaitLink *link = plait_canvas_get_selected_link (self);
  PlaitCurve curve;

  if (card != NULL)
    return plait_card_get_work_point (card->bounds.origin);

  if (link == NULL)
    return plait_canvas_get_work_place (self);

  curve = plait_link_get_curve (link);

  return plait_curve_get_point (&curve, 0.5F);
}

static void
add_node (PlaitCanvas *self)
{
  PlaitLink *link = plait_canvas_get_selected_link (self);
  graphene_point_t place = link != NULL ? get_selection_place (self)
                                        : plait_canvas_get_work_place (self);

  plait_canvas_ask_node (self, (PlaitQuestion){ .place = place, .link = link, .is_fed = TRUE });
}

static void
add_note (PlaitCanvas *self)
{
  plait_canvas_ask_text (self, NULL, plait_canvas_get_work_place (self));
}

static void
rename_card (PlaitCanvas *self)
{
  plait_canvas_ask_text (self, plait_canvas_get_current_card (self), get_selection_place (self));
}

static void
open_card (PlaitCanvas *self)
{
  const PlaitCard *card = plait_canvas_get_current_card (self);
  GtkRoot *window = gtk_widget_get_root (GTK_WIDGET (self));

  if (card->node != NULL)
    plait_show_node_dialog (GTK_WINDOW (window), self->document, card->key);
  else
    rename_card (self);
}

static void
connect_to (PlaitCanvas *self)
{
  plait_canvas_ask_connection (self, plait_canvas_get_current_card (self));
}

static void
select_wire (PlaitCanvas *self)
{
  plait_canvas_ask_wire (self, plait_canvas_get_current_card (self));
}

static void
show_menu (PlaitCanvas *self)
{
  plait_canvas_show_menu (self, get_selection_place (self));
}

/* Notes are known by their places in a list, so a selection would pass to those that move up. */
static void
commit_removal (PlaitCanvas *self, PlaitChange *change)
{
  plait_document_select (self->document, NULL);
  plait_canvas_commit (self, change);
}

static void
delete_selection (PlaitCanvas *self)
{
  g_autoptr (PlaitChange) change = plait_change_new (self->scene->pipeline);
  const PlaitLink *link = plait_canvas_get_selected_link (self);

  if (link != NULL)
    plait_edit_disconnect (change, link);

  plait_edit_delete (change, get_keys (self));
  commit_removal (self, change);
}

static void
dissolve (PlaitCanvas *self)
{
  g_autoptr (PlaitChange) change = plait_change_new (self->scene->pipeline);

  plait_edit_dissolve (change, self->scene, get_keys (self));
  commit_removal (self, change);
}

static void
cut (PlaitCanvas *self)
{
  plait_canvas_copy (self);
  delete_selection (self);
}

static void
toggle_bypass (PlaitCanvas *self)
{
  g_autoptr (PlaitChange) change = plait_change_new (self->scene->pipeline);
  gboolean bypass = !plait_canvas_get_current_card (self)->node->bypass;

  for (guint i = 0; i < self->scene->cards->len; i++)
    {
      const PlaitCard *card = g_ptr_array_index (self->scene->cards, i);

      if (card->node != NULL && plait_canvas_is_selected (self, card))
        plait_change_take_node (change, plait_node_with_bypass (card->node, bypass));
    }

  plait_canvas_commit (self, change);
}

static void
swap (PlaitCanvas *self)
{
  g_autoptr (PlaitChange) change = plait_change_new (self->scene->pipeline);

  plait_swap (change, plait_canvas_get_current_card (self)->node);
  plait_canvas_commit (self, change);
}

static void
select_all (PlaitCanvas *self)
{
  plait_document_select_keys (self->document, self->scene->cards_by_key);
}

static void
tidy (PlaitCanvas *self)
{
  g_autoptr (PlaitChange) change = plait_change_new (self->scene->pipeline);

  plait_arrange_all (change, self->scene);
  plait_canvas_commit (self, change);
  plait_canvas_zoom_to_fit (self);
}

static void
zoom_in (PlaitCanvas *self)
{
  plait_canvas_zoom_to (self, self->zoom * ZOOM_STEP);
}

static void
zoom_out (PlaitCanvas *self)
{
  plait_canvas_zoom_to (self, self->zoom / ZOOM_STEP);
}

static void
zoom_reset (PlaitCanvas *self)
{
  plait_canvas_zoom_to (self, 1);
}

static const Command commands[] = {
  { "add", "slash|KP_Divide", NEEDS_NOTHING, add_node },
  { "add-note", "n", NEEDS_NOTHING, add_note },
  { "open", "Return|KP_Enter", NEEDS_CARD, open_card },
  { "rename", "F2", NEEDS_CARD, rename_card },
  { "connect", "c", NEEDS_NODE, connect_to },
  { "select-wire", "w", NEEDS_WIRED_NODE, select_wire },
  { "bypass", "b", NEEDS_NODE, toggle_bypass },
  { "swap", "x", NEEDS_A_AND_B, swap },
  { "delete", "Delete|BackSpace", NEEDS_CARD_OR_WIRE, delete_selection },
  { "dissolve", "<Shift>Delete", NEEDS_WIRED_NODE, dissolve },
  { "cut", "<Control>x", NEEDS_CARD, cut },
  { "copy", "<Control>c", NEEDS_CARD, plait_canvas_copy },
  { "paste", "<Control>v", NEEDS_NOTHING, plait_canvas_paste },
  { "duplicate", "<Control>d", NEEDS_CARD, plait_canvas_duplicate },
  { "select-all", "<Control>a", NEEDS_NOTHING, select_all },
  { "menu", "Menu|<Shift>F10", NEEDS_NOTHING, show_menu },
  { "tidy", "<Control>l", NEEDS_NOTHING, tidy },
  { "zoom-in", "<Control>plus|<Control>equal", NEEDS_NOTHING, zoom_in },
  { "zoom-out", "<Control>minus", NEEDS_NOTHING, zoom_out },
  { "zoom-reset", "<Control>0", NEEDS_NOTHING, zoom_reset },
  { "zoom-fit", "f", NEEDS_NOTHING, plait_canvas_zoom_to_fit },
};

const char *
plait_canvas_get_keys (const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    if (g_str_equal (commands[i].name, name))
      return commands[i].keys;

  g_return_val_if_reached (NULL);
}

static gboolean
is_met (PlaitCanvas *self, Need need)
{
  const PlaitCard *card = plait_canvas_get_current_card (self);
  const PlaitNode *node = card != NULL ? card->node : NULL;

  switch (need)
    {
    case NEEDS_CARD:
      return card != NULL;
    case NEEDS_NODE:
      return node != NULL;
    case NEEDS_WIRED_NODE:
      return node != NULL &&
             card->links[PLAIT_CARD_SIDE_INPUT]->len + card->links[PLAIT_CARD_SIDE_OUTPUT]->len > 0;
    case NEEDS_A_AND_B:
      return node != NULL && plait_can_swap (node);
    case NEEDS_CARD_OR_WIRE:
      return card != NULL || plait_canvas_get_selected_link (self) != NULL;
    case NEEDS_NOTHING:
    default:
      return TRUE;
    }
}

void
plait_canvas_update_actions (PlaitCanvas *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      GAction *action = g_action_map_lookup_action (G_ACTION_MAP (self->actions), commands[i].name);

      g_simple_action_set_enabled (G_SIMPLE_ACTION (action), is_met (self, commands[i].need));
    }
}

void
plait_canvas_init_actions (PlaitCanvas *self)
{
  self->actions = g_simple_action_group_new ();

  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      g_autoptr (GSimpleAction) action = g_simple_action_new (commands[i].name, NULL);

      g_signal_connect_object (action, "activate", G_CALLBACK (plait_canvas_end_drag), self,
                               G_CONNECT_SWAPPED);
      g_signal_connect_object (action, "activate", G_CALLBACK (commands[i].run), self,
                               G_CONNECT_SWAPPED);
      g_action_map_add_action (G_ACTION_MAP (self->actions), G_ACTION (action));
    }

  gtk_widget_insert_action_group (GTK_WIDGET (self), "canvas", G_ACTION_GROUP (self->actions));
}

void
plait_canvas_class_add_shortcuts (GtkWidgetClass *klass)
{
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      g_autofree char *name = g_strconcat ("canvas.", commands[i].name, NULL);
      g_autoptr (GtkShortcut) shortcut = gtk_shortcut_new (
          gtk_shortcut_trigger_parse_string (commands[i].keys), gtk_named_action_new (name));

      gtk_widget_class_add_shortcut (klass, shortcut);
    }
}
