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
