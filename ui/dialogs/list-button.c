#include "ui/dialogs/list-button.h"

#include <glib/gi18n.h>

#include "ui/widgets/controls.h"

struct _PlaitListButton
{
  AdwBin parent_instance;

  const PlaitListButtonType *type;
  gpointer owner;
  gboolean is_open;

  GtkWidget *button;
  GtkLabel *summary;
  GtkBox *content;
  GtkWidget *search;
  GtkStringList *items;
  GtkFilterListModel *found;
};

G_DEFINE_FINAL_TYPE (PlaitListButton, plait_list_button, ADW_TYPE_BIN)

static guint opening_signal;
static guint entered_signal;

static void
bind_row (PlaitListButton *self, GtkListItem *place)
{
  const char *item = gtk_string_object_get_string (gtk_list_item_get_item (place));

  gtk_list_item_set_activatable (place, FALSE);
  gtk_list_item_set_child (place, self->type->make_row (self->owner, item));
}

static char *
describe_item (GtkStringObject *object, gpointer data)
{
  const PlaitListButtonType *type = data;
  const char *item = gtk_string_object_get_string (object);

  return type->describe != NULL ? type->describe (item) : g_strdup (item);
}

static void
on_shown (PlaitListButton *self)
{
  self->is_open = TRUE;
  gtk_editable_set_text (GTK_EDITABLE (self->search), "");
  g_signal_emit (self, opening_signal, 0);
  gtk_widget_grab_focus (self->search);
}

static void
on_closed (PlaitListButton *self)
{
  self->is_open = FALSE;
}

static void
on_entered (PlaitListButton *self)
{
  g_autofree char *text = g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->search)));

  g_signal_emit (self, entered_signal, 0, g_strstrip (text));
}

void
plait_list_button_set_summary (PlaitListButton *self, const char *summary)
{
  gtk_label_set_text (self->summary, summary);
  gtk_accessible_update_property (GTK_ACCESSIBLE (gtk_widget_get_first_child (self->button)),
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, summary, -1);
}

void
plait_list_button_add_footer (PlaitListButton *self, GtkWidget *footer)
{
  gtk_widget_add_css_class (footer, "footer");
  gtk_box_append (self->content, footer);
}

gboolean
plait_list_button_is_open (PlaitListButton *self)
{
  return self->is_open;
}

void
plait_list_button_set_items (PlaitListButton *self, const char *const *items)
{
  guint old_end = g_list_model_get_n_items (G_LIST_MODEL (self->items));
  guint new_end = g_strv_length ((GStrv) items);
  guint start = 0;

  while (start < MIN (old_end, new_end) &&
         g_str_equal (gtk_string_list_get_string (self->items, start), items[start]))
    start++;
  for (; start < MIN (old_end, new_end) &&
         g_str_equal (gtk_string_list_get_string (self->items, old_end - 1), items[new_end - 1]);
       new_end--)
    old_end--;

  g_autofree const char **added = g_new0 (const char *, new_end - start + 1);

  memcpy (added, items + start, (new_end - start) * sizeof *items);
  gtk_string_list_splice (self->items, start, old_end - start, added);
}

PlaitListButton *
plait_list_button_new (const PlaitListButtonType *type, const char *name, gpointer owner)
{
  PlaitListButton *self = g_object_new (PLAIT_TYPE_LIST_BUTTON, NULL);
  GtkExpression *description = gtk_cclosure_expression_new (
      G_TYPE_STRING, NULL, 0, NULL, G_CALLBACK (describe_item), (gpointer) type, NULL);
  g_autoptr (GtkStringFilter) filter = gtk_string_filter_new (description);

  self->type = type;
  self->owner = owner;

  g_object_bind_property (self->search, "text", filter, "search", G_BINDING_DEFAULT);
  gtk_filter_list_model_set_filter (self->found, GTK_FILTER (filter));
  gtk_widget_set_size_request (GTK_WIDGET (self->content), type->width, -1);
  g_object_set (self->search, "placeholder-text", _ (type->search_hint), NULL);
  plait_name_control (self->search, _ (type->search_name));
  plait_name_control (self->button, name);
  return self;
}

static void
plait_list_button_class_init (PlaitListButtonClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  opening_signal = g_signal_new ("opening", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
  entered_signal = g_signal_new ("entered", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/plait/Plait/dialogs/list-button.ui");
  gtk_widget_class_bind_template_child (widget_class, PlaitListButton, button);
  gtk_widget_class_bind_template_child (widget_class, PlaitListButton, summary);
  gtk_widget_class_bind_template_child (widget_class, PlaitListButton, content);
  gtk_widget_class_bind_template_child (widget_class, PlaitListButton, search);
  gtk_widget_class_bind_template_child (widget_class, PlaitListButton, items);
  gtk_widget_class_bind_template_child (widget_class, PlaitListButton, found);
  gtk_widget_class_bind_template_callback (widget_class, bind_row);
  gtk_widget_class_bind_template_callback (widget_class, on_shown);
  gtk_widget_class_bind_template_callback (widget_class, on_closed);
  gtk_widget_class_bind_template_callback (widget_class, on_entered);
  gtk_widget_class_bind_template_callback (widget_class, gtk_popover_popdown);
}

static void
plait_list_button_init (PlaitListButton *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  /* GTK centres what a menu button shows; this one is to look like a drop-down list. */
  gtk_widget_set_halign (gtk_widget_get_parent (gtk_widget_get_parent (GTK_WIDGET (self->summary))),
                         GTK_ALIGN_FILL);
}
