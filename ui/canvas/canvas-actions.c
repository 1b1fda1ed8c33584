/* The canvas's commands, with their keys and what each needs to be selected. */

#include "engine/pipeline/file-names.h"
#include "engine/pipeline/inner.h"
#include "ui/canvas/canvas-private.h"
#include "ui/canvas/cell-paste.h"
#include "ui/dialogs/dialogs.h"
#include "ui/graph/edits.h"
#include "ui/graph/fragment.h"
#include "ui/graph/framing.h"
#include "ui/graph/swap.h"
#include "ui/widgets/controls.h"

typedef enum
{
  NEEDS_NOTHING, /* Its keys work wherever the focus is, unless the widget there wants them. */
  NEEDS_FOCUS,   /* It is always enabled, but its keys work only in the canvas. */
  NEEDS_CARD,
  NEEDS_NODE,
  NEEDS_WIRED_NODE,
  NEEDS_FRAMED_NODE,
  NEEDS_ANY_NODE, /* Among the selected cards. */
  NEEDS_A_AND_B,
  NEEDS_SUB_PIPELINE,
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
  return plait_document_get_selected_keys (self->model.document);
}

/* At the pointer, or where the menu was opened, unless a card is there. */
static graphene_point_t
get_work_place (PlaitCanvas *self)
{
  if (self->has_pointer && plait_viewport_find_spot (self->viewport, self->pointer).card == NULL)
    return plait_viewport_to_scene (self->viewport, self->pointer);

  return plait_place_find_room (&self->model, self->viewport, TRUE);
}

static graphene_point_t
get_selection_place (PlaitCanvas *self)
{
  PlaitCurve curve;

  if (self->model.current != NULL)
    return plait_place_get_point (self->model.current->bounds.origin);

  if (self->model.selected_link == NULL)
    return get_work_place (self);

  curve = plait_link_get_curve (self->model.selected_link);

  return plait_curve_get_point (&curve, 0.5F);
}

static void
add_node (PlaitCanvas *self)
{
  PlaitLink *link = self->model.selected_link;
  graphene_point_t place = link != NULL ? get_selection_place (self) : get_work_place (self);

  plait_popovers_ask_node (self->popovers,
                           (PlaitNodePlace){ .point = place, .link = link, .is_fed = TRUE });
}

static void
add_note (PlaitCanvas *self)
{
  plait_popovers_ask_text (self->popovers, NULL, get_work_place (self));
}

static void
rename_card (PlaitCanvas *self)
{
  plait_popovers_ask_text (self->popovers, self->model.current, get_selection_place (self));
}

static void
open_card (PlaitCanvas *self)
{
  const PlaitCard *card = self->model.current;
  GtkRoot *window = gtk_widget_get_root (GTK_WIDGET (self));

  if (card->node != NULL)
    plait_show_node_dialog (GTK_WINDOW (window), self->model.document, card->key);
  else
    rename_card (self);
}

/* The file may have problems, which is all the more reason to open it. */
static gboolean
has_inner_file (const PlaitNode *node)
{
  return node->inner != NULL && g_path_is_absolute (node->inner->path) &&
         g_file_test (node->inner->path, G_FILE_TEST_IS_REGULAR);
}

static void
open_sub_pipeline (PlaitCanvas *self)
{
  const char *path = self->model.current->node->inner->path;
  g_autofree char *folder = plait_file_name_dup_folder (path);
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *plain = g_build_filename (folder, name, NULL);
  g_autofree char *uri = g_filename_to_uri (plain, NULL, NULL);

  gtk_widget_activate_action (GTK_WIDGET (self), "win.open-uri", "s", uri);
}

static void
connect_to (PlaitCanvas *self)
{
  plait_popovers_ask_connection (self->popovers, self->model.current);
}

static void
select_wire (PlaitCanvas *self)
{
  plait_popovers_ask_wire (self->popovers, self->model.current);
}

static void
show_menu (PlaitCanvas *self)
{
  graphene_point_t point = get_selection_place (self);

  self->pointer = plait_viewport_to_widget (self->viewport, point);
  plait_popovers_show_menu (self->popovers, point);
}

/* The key of a note or a frame is its index, so a selection that was kept would pass to the next.
 */
static void
apply_removal (PlaitCanvas *self, PlaitChange *change)
{
  plait_document_select (self->model.document, NULL);
  plait_document_apply (self->model.document, change);
}

static void
delete_selection (PlaitCanvas *self)
{
  g_autoptr (PlaitChange) change = plait_change_new (self->model.scene->pipeline);
  const PlaitLink *link = self->model.selected_link;

  if (link != NULL)
    plait_edit_disconnect (change, link);

  plait_edit_delete (change, get_keys (self));
  apply_removal (self, change);
}

static void
dissolve (PlaitCanvas *self)
{
  g_autoptr (PlaitChange) change = plait_change_new (self->model.scene->pipeline);

  plait_edit_dissolve (change, self->model.scene, get_keys (self));
  apply_removal (self, change);
}

static void
copy (PlaitCanvas *self)
{
  g_autoptr (PlaitPipeline) fragment = plait_fragment_cut_out (self->model.scene, get_keys (self));
  g_autofree char *text = plait_fragment_to_text (fragment);

  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)), text);
}

static void
add_fragment (PlaitCanvas *self, PlaitPipeline *fragment, graphene_point_t corner)
{
  g_autoptr (GHashTable) keys = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (PlaitPipeline) pasted = plait_fragment_paste (self->model.scene, fragment, corner,
                                                           keys);

  plait_document_edit (self->model.document, pasted);
  plait_document_select_keys (self->model.document, keys);
  g_signal_emit_by_name (self->model.document, "reveal");
}

static void
on_text_read (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (PlaitCanvas) self = user_data;
  g_autofree char *text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (source), result, NULL);
  g_autoptr (PlaitPipeline) fragment = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *message = NULL;

  /* The window may have closed while another program was asked for the text. */
  if (gtk_widget_get_root (GTK_WIDGET (self)) == NULL)
    return;

  fragment = plait_fragment_read (self->model.scene->pipeline, text != NULL ? text : "", &error);
  if (fragment != NULL)
    {
      add_fragment (self, fragment, get_work_place (self));
      return;
    }

  message = plait_paste_cells (&self->model, self->viewport, text != NULL ? text : "", error);
  if (message != NULL)
    g_signal_emit_by_name (self, "message", message);
}

static void
paste (PlaitCanvas *self)
{
  gdk_clipboard_read_text_async (gtk_widget_get_clipboard (GTK_WIDGET (self)), NULL, on_text_read,
                                 g_object_ref (self));
}

static void
duplicate (PlaitCanvas *self)
{
  g_autoptr (PlaitPipeline) fragment = plait_fragment_cut_out (self->model.scene, get_keys (self));
  g_autoptr (PlaitScene) scene = plait_scene_new (fragment);

  add_fragment (self, fragment, plait_scene_get_bounds (scene).origin);
}

static void
cut (PlaitCanvas *self)
{
  g_autoptr (PlaitChange) change = plait_change_new (self->model.scene->pipeline);
  g_autoptr (GHashTable) keys = plait_scene_add_members (self->model.scene, get_keys (self));

  copy (self);
  plait_edit_delete (change, keys);
  apply_removal (self, change);
}

static void
toggle_bypass (PlaitCanvas *self)
{
  g_autoptr (PlaitChange) change = plait_change_new (self->model.scene->pipeline);
  gboolean bypass = !self->model.current->node->bypass;

  for (const PlaitCard *card = self->model.scene->cards; card->key != NULL; card++)
    if (card->node != NULL && card->selected)
      plait_change_take_node (change, plait_node_with_bypass (card->node, bypass));

  plait_document_apply (self->model.document, change);
}

static void
swap (PlaitCanvas *self)
{
  g_autoptr (PlaitChange) change = plait_change_new (self->model.scene->pipeline);

  plait_swap (change, self->model.current->node);
  plait_document_apply (self->model.document, change);
}

static void
select_all (PlaitCanvas *self)
{
  plait_document_select_keys (self->model.document, self->model.scene->cards_by_key);
}

static const Command commands[] = {
  { "add", "slash|KP_Divide", NEEDS_NOTHING, add_node },
  { "add-note", "n", NEEDS_FOCUS, add_note },
  { "open", "Return|KP_Enter", NEEDS_CARD, open_card },
  { "open-inside", "o", NEEDS_SUB_PIPELINE, open_sub_pipeline },
  { "rename", "F2", NEEDS_CARD, rename_card },
  { "connect", "c", NEEDS_NODE, connect_to },
  { "select-wire", "w", NEEDS_WIRED_NODE, select_wire },
  { "bypass", "b", NEEDS_NODE, toggle_bypass },
  { "swap", "x", NEEDS_A_AND_B, swap },
  { "gather", "g", NEEDS_ANY_NODE, plait_canvas_gather },
  { "ungather", "<Shift>g", NEEDS_FRAMED_NODE, plait_canvas_ungather },
  { "delete", "Delete|BackSpace", NEEDS_CARD_OR_WIRE, delete_selection },
  { "dissolve", "<Shift>Delete", NEEDS_WIRED_NODE, dissolve },
  { "cut", "<Control>x", NEEDS_CARD, cut },
  { "copy", "<Control>c", NEEDS_CARD, copy },
  { "paste", "<Control>v", NEEDS_NOTHING, paste },
  { "duplicate", "<Control>d", NEEDS_CARD, duplicate },
  { "select-all", "<Control>a", NEEDS_FOCUS, select_all },
  { "menu", "Menu|<Shift>F10", NEEDS_FOCUS, show_menu },
  { "tidy", "<Control>l", NEEDS_NOTHING, plait_canvas_tidy },
  { "zoom-in", "<Control>plus|<Control>equal", NEEDS_NOTHING, plait_canvas_zoom_in },
  { "zoom-out", "<Control>minus", NEEDS_NOTHING, plait_canvas_zoom_out },
  { "zoom-reset", "<Control>0", NEEDS_NOTHING, plait_canvas_zoom_reset },
  { "zoom-fit", "f", NEEDS_FOCUS, plait_canvas_zoom_fit },
};

void
plait_canvas_update_actions (PlaitCanvas *self)
{
  const PlaitCard *card = self->model.current;
  gboolean is_node = card != NULL && card->node != NULL;
  const gboolean is_met[] = {
    [NEEDS_NOTHING] = TRUE,
    [NEEDS_FOCUS] = TRUE,
    [NEEDS_CARD] = card != NULL,
    [NEEDS_NODE] = is_node,
    [NEEDS_WIRED_NODE] = is_node && (card->links[PLAIT_CARD_SIDE_INPUT]->len > 0 ||
                                     card->links[PLAIT_CARD_SIDE_OUTPUT]->len > 0),
    [NEEDS_FRAMED_NODE] = is_node && card->frame != NULL,
    [NEEDS_ANY_NODE] = plait_scene_has_selected_node (self->model.scene),
    [NEEDS_A_AND_B] = is_node && plait_can_swap (card->node),
    [NEEDS_SUB_PIPELINE] = is_node && has_inner_file (card->node),
    [NEEDS_CARD_OR_WIRE] = card != NULL || self->model.selected_link != NULL,
  };

  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    plait_set_action_enabled (self->actions, commands[i].name, is_met[commands[i].need]);
}

static void
cancel_drag (PlaitCanvas *self)
{
  plait_drag_cancel (self->drag);
}

void
plait_canvas_init_actions (PlaitCanvas *self)
{
  self->actions = g_simple_action_group_new ();

  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      g_autoptr (GSimpleAction) action = g_simple_action_new (commands[i].name, NULL);

      g_signal_connect_object (action, "activate", G_CALLBACK (cancel_drag), self,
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

void
plait_canvas_share_commands (PlaitCanvas *self, GtkWidget *window)
{
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      g_autofree char *name = g_strconcat ("canvas.", commands[i].name, NULL);

      if (commands[i].need == NEEDS_NOTHING)
        plait_add_shortcut (window, GTK_PHASE_BUBBLE, commands[i].keys, name);
    }

  gtk_widget_insert_action_group (window, "canvas", G_ACTION_GROUP (self->actions));
}
