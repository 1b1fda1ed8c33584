#include "ui/table/tick-list.h"

#include "engine/base/message.h"
#include "ui/widgets/controls.h"

/* A list view makes this many rows as soon as it has the entries, which is too much for one frame.
 */
#define N_LIST_VIEW_ROWS 200
#define ROWS_A_FRAME 12

/* It asks for no least height, since GTK closes a popover that does not fit the screen. */
#define MAX_HEIGHT 170

struct _PlaitTickList
{
  AdwBin parent_instance;

  const PlaitTickSource *source;
  gpointer owner;
  guint n_entries;
  guint adding; /* The tick callback that gives the model the rest of them, or 0. */

  GtkStringList *model; /* It only counts the entries. */
  GPtrArray *bound;     /* The list items that show one. */
  GtkWidget *view;
};

G_DEFINE_FINAL_TYPE (PlaitTickList, plait_tick_list, ADW_TYPE_BIN)

static GtkCheckButton *
get_button (GtkListItem *item)
{
  return GTK_CHECK_BUTTON (gtk_list_item_get_child (item));
}

static void
on_toggled (GtkListItem *item, GtkCheckButton *button)
{
  PlaitTickList *self =
      PLAIT_TICK_LIST (gtk_widget_get_ancestor (GTK_WIDGET (button), PLAIT_TYPE_TICK_LIST));
  guint entry = gtk_list_item_get_position (item);
  gboolean is_ticked = gtk_check_button_get_active (button);

  if (self != NULL && entry < self->n_entries &&
      self->source->get (self->owner, entry).is_ticked != is_ticked)
    self->source->tick (self->owner, entry, is_ticked);
}

static void
set_up_item (PlaitTickList *self, GtkListItem *item)
{
  GtkWidget *count = gtk_label_new (NULL);
  GtkWidget *button =
      g_object_new (GTK_TYPE_CHECK_BUTTON, "child",
                    plait_hbox_new (12, plait_filling_line_new ("", NULL), count, NULL), NULL);

  gtk_widget_add_css_class (count, "dim-label");
  gtk_widget_add_css_class (count, "numeric");
  g_signal_connect_object (button, "toggled", G_CALLBACK (on_toggled), item, G_CONNECT_SWAPPED);
  gtk_list_item_set_activatable (item, FALSE);
  gtk_list_item_set_child (item, button);
}

static void
bind_item (PlaitTickList *self, GtkListItem *item)
{
  PlaitTickEntry entry = self->source->get (self->owner, gtk_list_item_get_position (item));
  GtkWidget *label = gtk_widget_get_first_child (gtk_check_button_get_child (get_button (item)));
  g_autofree char *count = entry.count > 0 ? plait_count_to_text (entry.count) : NULL;
  g_autofree char *name = g_strjoin (", ", entry.text, count, NULL);

  gtk_label_set_text (GTK_LABEL (label), entry.text);
  plait_set_style (label, "stand-in", entry.is_stand_in);
  gtk_label_set_text (GTK_LABEL (gtk_widget_get_next_sibling (label)), count != NULL ? count : "");
  plait_name_control (GTK_WIDGET (get_button (item)), name);
  gtk_check_button_set_active (get_button (item), entry.is_ticked);
  g_ptr_array_add (self->bound, item);
}

static void
unbind_item (PlaitTickList *self, GtkListItem *item)
{
  g_ptr_array_remove_fast (self->bound, item);
}

static gboolean
add_entries (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  PlaitTickList *self = PLAIT_TICK_LIST (widget);
  guint n_added = g_list_model_get_n_items (G_LIST_MODEL (self->model));
  guint count = MIN (self->n_entries - n_added,
                     n_added > N_LIST_VIEW_ROWS ? G_MAXUINT : ROWS_A_FRAME);
  g_autofree const char **blanks = g_new0 (const char *, count + 1);

  for (guint i = 0; i < count; i++)
    blanks[i] = "";
  gtk_string_list_splice (self->model, n_added, 0, blanks);
  if (n_added + count < self->n_entries)
    return G_SOURCE_CONTINUE;

  self->adding = 0;
  return G_SOURCE_REMOVE;
}

void
plait_tick_list_reset (PlaitTickList *self, guint n_entries)
{
  if (self->adding != 0)
    gtk_widget_remove_tick_callback (GTK_WIDGET (self), self->adding);

  gtk_string_list_splice (self->model, 0, g_list_model_get_n_items (G_LIST_MODEL (self->model)),
                          NULL);
  self->n_entries = n_entries;
  if (add_entries (GTK_WIDGET (self), NULL, NULL) == G_SOURCE_CONTINUE)
    self->adding = gtk_widget_add_tick_callback (GTK_WIDGET (self), add_entries, NULL, NULL);
}

void
plait_tick_list_update (PlaitTickList *self)
{
  for (guint i = 0; i < self->bound->len; i++)
    {
      GtkListItem *item = g_ptr_array_index (self->bound, i);

      gtk_check_button_set_active (
          get_button (item),
          self->source->get (self->owner, gtk_list_item_get_position (item)).is_ticked);
    }
}

void
plait_tick_list_set_source (PlaitTickList *self,
                            const PlaitTickSource *source,
                            gpointer owner,
                            const char *name)
{
  self->source = source;
  self->owner = owner;
  plait_name_control (self->view, name);
}

/* Tab would otherwise go through every entry. */
static gboolean
plait_tick_list_focus (GtkWidget *widget, GtkDirectionType direction)
{
  if (gtk_widget_get_focus_child (widget) != NULL &&
      (direction == GTK_DIR_TAB_FORWARD || direction == GTK_DIR_TAB_BACKWARD))
    return FALSE;
  return GTK_WIDGET_CLASS (plait_tick_list_parent_class)
      ->focus (widget, direction == GTK_DIR_TAB_BACKWARD ? GTK_DIR_TAB_FORWARD : direction);
}

static void
plait_tick_list_finalize (GObject *object)
{
  g_ptr_array_unref (PLAIT_TICK_LIST (object)->bound);

  G_OBJECT_CLASS (plait_tick_list_parent_class)->finalize (object);
}

static void
plait_tick_list_class_init (PlaitTickListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = plait_tick_list_finalize;
  GTK_WIDGET_CLASS (klass)->focus = plait_tick_list_focus;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "ticklist");
}

static void
plait_tick_list_init (PlaitTickList *self)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  g_signal_connect_swapped (factory, "setup", G_CALLBACK (set_up_item), self);
  g_signal_connect_swapped (factory, "bind", G_CALLBACK (bind_item), self);
  g_signal_connect_swapped (factory, "unbind", G_CALLBACK (unbind_item), self);

  self->bound = g_ptr_array_new ();
  self->model = gtk_string_list_new (NULL);
  self->view = gtk_list_view_new (
      GTK_SELECTION_MODEL (gtk_no_selection_new (G_LIST_MODEL (self->model))), factory);
  adw_bin_set_child (ADW_BIN (self),
                     g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->view,
                                   "hscrollbar-policy", GTK_POLICY_NEVER,
                                   "propagate-natural-height", TRUE, "max-content-height",
                                   MAX_HEIGHT, "overlay-scrolling", FALSE, NULL));
}
