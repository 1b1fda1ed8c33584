/* The drop-down list of controls.h. */

#include "ui/widgets/controls.h"

/* Room for fifteen choices. GTK shortens a list that the screen cannot hold. */
#define MAX_LIST_HEIGHT 560

static void
setup_chosen_item (GtkListItemFactory *factory, GtkListItem *item, gpointer data)
{
  gtk_list_item_set_child (item, plait_filling_line_new (NULL, NULL));
}

static void
bind_chosen_item (GtkListItemFactory *factory, GtkListItem *item, gpointer data)
{
  gtk_label_set_text (GTK_LABEL (gtk_list_item_get_child (item)),
                      gtk_string_object_get_string (gtk_list_item_get_item (item)));
}

/* It is the row's parent that takes the focus, and so is read out. */
static void
name_listed_item (GtkListItemFactory *factory, GtkListItem *item, gpointer data)
{
  GtkWidget *parent = gtk_widget_get_parent (gtk_list_item_get_child (item));

  if (parent != NULL)
    plait_name_control (parent, gtk_string_object_get_string (gtk_list_item_get_item (item)));
}

/* A list that is cut between two rows looks whole, unless its scroll bar shows. */
static void
make_room_for_list (GtkWidget *drop_down)
{
  GtkWidget *scroller = plait_find_descendant (drop_down, GTK_TYPE_SCROLLED_WINDOW);

  if (scroller != NULL)
    g_object_set (scroller, "max-content-height", MAX_LIST_HEIGHT, "overlay-scrolling", FALSE,
                  NULL);
}

GtkWidget *
plait_drop_down_new (GtkStringList *items)
{
  g_autoptr (GListModel) model = G_LIST_MODEL (items);
  GtkDropDown *drop_down = GTK_DROP_DOWN (gtk_drop_down_new (NULL, NULL));
  GtkWidget *button = gtk_widget_get_first_child (GTK_WIDGET (drop_down));
  g_autoptr (GtkListItemFactory) chosen = gtk_signal_list_item_factory_new ();

  g_signal_connect (chosen, "setup", G_CALLBACK (setup_chosen_item), NULL);
  g_signal_connect (chosen, "bind", G_CALLBACK (bind_chosen_item), NULL);
  gtk_drop_down_set_list_factory (drop_down, gtk_drop_down_get_factory (drop_down));
  gtk_drop_down_set_factory (drop_down, chosen);
  g_signal_connect_after (gtk_drop_down_get_list_factory (drop_down), "bind",
                          G_CALLBACK (name_listed_item), NULL);
  gtk_drop_down_set_model (drop_down, model);
  make_room_for_list (GTK_WIDGET (drop_down));

  /* Current GTK would name it after what is chosen, and so never say what the choice is of. */
  gtk_accessible_reset_relation (GTK_ACCESSIBLE (drop_down), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  gtk_accessible_reset_relation (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  return GTK_WIDGET (drop_down);
}

static gboolean
focus_entry (gpointer entry)
{
  if (gtk_widget_get_mapped (entry))
    gtk_entry_grab_focus_without_selecting (entry);
  return G_SOURCE_REMOVE;
}

/* Current GTK focuses the button once the menu has closed. This comes later, but before any key. */
static void
return_to_entry (GtkPopover *popover, GtkEntry *entry)
{
  g_signal_handlers_disconnect_by_func (popover, return_to_entry, entry);
  g_idle_add_full (G_PRIORITY_HIGH, focus_entry, g_object_ref (entry), g_object_unref);
}

static gboolean
open_menu (GtkWidget *entry, GVariant *arguments, gpointer button)
{
  GtkPopover *popover;

  gtk_menu_button_popup (button);

  /* Escape would leave the focus on the button, where what is typed next is lost. */
  popover = gtk_menu_button_get_popover (button);
  if (popover != NULL && gtk_widget_get_visible (GTK_WIDGET (popover)))
    g_signal_connect_object (popover, "closed", G_CALLBACK (return_to_entry), entry, 0);

  return TRUE;
}

GtkWidget *
plait_entry_add_menu_button (GtkWidget *entry, const char *name)
{
  GtkWidget *button = gtk_menu_button_new ();
  GtkEventController *shortcuts = gtk_shortcut_controller_new ();

  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (shortcuts),
      gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_Down, GDK_ALT_MASK),
                        gtk_callback_action_new (open_menu, button, NULL)));
  gtk_widget_add_controller (entry, shortcuts);

  plait_name_control (button, name);
  gtk_widget_set_tooltip_text (button, name);
  gtk_box_append (GTK_BOX (gtk_widget_get_parent (entry)), button);
  return button;
}

void
plait_entry_take_pick (GtkWidget *entry, const char *text)
{
  gtk_editable_set_text (GTK_EDITABLE (entry), text);
  gtk_entry_grab_focus_without_selecting (GTK_ENTRY (entry));
  gtk_editable_set_position (GTK_EDITABLE (entry), -1);
}
