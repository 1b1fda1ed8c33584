#include "ui/dialogs/list-popover.h"

#include <glib/gi18n.h>

#include "ui/widgets/controls.h"

#define ITEM_KEY "plait-item"
#define MAX_NAME_CHARACTERS 30

struct _PlaitListPopover
{
  GtkPopover parent_instance;

  const PlaitListPopoverType *type;
  gpointer owner;

  GtkBox *content;
  GtkWidget *search;
  GtkWidget *list;
  GtkWidget *status;
  GtkStringList *items;
  GtkFilterListModel *found;
};

G_DEFINE_FINAL_TYPE (PlaitListPopover, plait_list_popover, GTK_TYPE_POPOVER)

static guint needs_items_signal;
static guint entered_signal;
static guint picked_signal;

static char *
describe (const PlaitListPopoverType *type, const char *item)
{
  return type->describe != NULL ? type->describe (item) : g_strdup (item);
}

static char *
describe_object (GtkStringObject *object, gpointer type)
{
  return describe (type, gtk_string_object_get_string (object));
}

static void
bind_row (PlaitListPopover *self, GtkListItem *place)
{
  const char *item = gtk_string_object_get_string (gtk_list_item_get_item (place));
  GtkWidget *row = self->type->make_row (self->owner, item);
  g_autofree char *name = self->type->picks ? describe (self->type, item) : NULL;

  g_object_set_data_full (G_OBJECT (row), ITEM_KEY, g_strdup (item), g_free);
  gtk_list_item_set_activatable (place, self->type->picks);
  gtk_list_item_set_child (place, row);
  if (name != NULL)
    plait_name_control (gtk_widget_get_parent (row), name);
}

void
plait_list_popover_reset_search (PlaitListPopover *self)
{
  gtk_editable_set_text (GTK_EDITABLE (self->search), "");
  gtk_widget_grab_focus (self->search);
}

/* The list would hold on to any row that stays. */
static void
scroll_to_top (PlaitListPopover *self)
{
  if (plait_list_popover_get_found (self, 0) != NULL)
    gtk_widget_activate_action (self->list, "list.scroll-to-item", "u", 0);
}

static void
on_shown (PlaitListPopover *self)
{
  plait_list_popover_reset_search (self);
  g_signal_emit (self, needs_items_signal, 0);
  scroll_to_top (self);
}

static void
on_searched (PlaitListPopover *self)
{
  if (self->type->owner_searches)
    g_signal_emit (self, needs_items_signal, 0);
  scroll_to_top (self);
}

/* Tab would go through thousands of rows, which the arrow keys are for. */
static gboolean
on_list_key (PlaitListPopover *self, guint key)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (self->list));
  GtkWidget *footer = gtk_widget_get_last_child (GTK_WIDGET (self->content));

  /* A row of several buttons needs the key for itself. */
  if ((key != GDK_KEY_Tab && key != GDK_KEY_ISO_Left_Tab) || GTK_IS_BUTTON (focus))
    return FALSE;

  if (key != GDK_KEY_Tab || gtk_widget_is_ancestor (self->list, footer) ||
      !gtk_widget_child_focus (footer, GTK_DIR_TAB_FORWARD))
    gtk_widget_grab_focus (self->search);
  return TRUE;
}

static void
on_entered (PlaitListPopover *self)
{
  g_autofree char *text = g_strdup (plait_list_popover_get_search (self));

  g_signal_emit (self, entered_signal, 0, g_strstrip (text));
}

void
plait_list_popover_pick (PlaitListPopover *self, const char *item)
{
  g_signal_emit (self, picked_signal, 0, item);
}

static void
on_activated (PlaitListPopover *self, guint position)
{
  plait_list_popover_pick (self, plait_list_popover_get_found (self, position));
}

static void
update_status (PlaitListPopover *self)
{
  gtk_widget_set_visible (self->status, plait_list_popover_get_found (self, 0) == NULL);
}

void
plait_list_popover_add_footer (PlaitListPopover *self, GtkWidget *footer)
{
  gtk_widget_add_css_class (footer, "footer");
  gtk_box_append (self->content, footer);
}

void
plait_list_popover_set_items (PlaitListPopover *self, const char *const *items)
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

void
plait_list_popover_set_status (PlaitListPopover *self, const char *status)
{
  gtk_label_set_text (GTK_LABEL (self->status), status);
}

const char *
plait_list_popover_get_search (PlaitListPopover *self)
{
  return gtk_editable_get_text (GTK_EDITABLE (self->search));
}

const char *
plait_list_popover_get_found (PlaitListPopover *self, guint position)
{
  g_autoptr (GtkStringObject) object = g_list_model_get_item (G_LIST_MODEL (self->found), position);

  return object != NULL ? gtk_string_object_get_string (object) : NULL;
}

const char *
plait_list_popover_get_meant (PlaitListPopover *self)
{
  g_autofree char *wanted = g_utf8_casefold (plait_list_popover_get_search (self), -1);
  guint n_found = g_list_model_get_n_items (G_LIST_MODEL (self->found));

  for (guint i = 0; i < n_found; i++)
    {
      g_autofree char *text = describe (self->type, plait_list_popover_get_found (self, i));
      g_autofree char *folded = g_utf8_casefold (text, -1);

      if (g_str_equal (folded, wanted))
        return plait_list_popover_get_found (self, i);
    }

  return plait_list_popover_get_found (self, 0);
}

GPtrArray *
plait_list_popover_list_rows (PlaitListPopover *self)
{
  GPtrArray *rows = g_ptr_array_new ();

  for (GtkWidget *place = gtk_widget_get_first_child (self->list); place != NULL;
       place = gtk_widget_get_next_sibling (place))
    if (gtk_widget_get_first_child (place) != NULL)
      g_ptr_array_add (rows, gtk_widget_get_first_child (place));
  return rows;
}

const char *
plait_list_row_get_item (GtkWidget *row)
{
  return g_object_get_data (G_OBJECT (row), ITEM_KEY);
}

void
plait_list_popover_focus_item (PlaitListPopover *self, const char *item)
{
  for (guint i = 0; plait_list_popover_get_found (self, i) != NULL; i++)
    if (g_str_equal (plait_list_popover_get_found (self, i), item))
      gtk_widget_activate_action (self->list, "list.scroll-to-item", "u", i);

  g_autoptr (GPtrArray) rows = plait_list_popover_list_rows (self);

  for (guint i = 0; i < rows->len; i++)
    if (g_str_equal (plait_list_row_get_item (rows->pdata[i]), item))
      gtk_widget_grab_focus (rows->pdata[i]);
}

GtkWidget *
plait_list_line_new (const char *name, const char *detail)
{
  GtkWidget *first = plait_line_new (name, NULL);
  GtkWidget *second = plait_filling_line_new (detail, "dim-label");

  gtk_label_set_ellipsize (GTK_LABEL (first), PANGO_ELLIPSIZE_MIDDLE);
  gtk_label_set_max_width_chars (GTK_LABEL (first), MAX_NAME_CHARACTERS);
  gtk_label_set_xalign (GTK_LABEL (second), 1);
  gtk_widget_add_css_class (second, "caption");
  return plait_hbox_new (10, first, second, NULL);
}

PlaitListPopover *
plait_list_popover_new (const PlaitListPopoverType *type, gpointer owner)
{
  PlaitListPopover *self = g_object_new (PLAIT_TYPE_LIST_POPOVER, NULL);
  GtkExpression *description = gtk_cclosure_expression_new (
      G_TYPE_STRING, NULL, 0, NULL, G_CALLBACK (describe_object), (gpointer) type, NULL);
  g_autoptr (GtkStringFilter) filter = gtk_string_filter_new (description);

  self->type = type;
  self->owner = owner;

  if (!type->owner_searches)
    g_object_bind_property (self->search, "text", filter, "search", G_BINDING_DEFAULT);
  gtk_filter_list_model_set_filter (self->found, GTK_FILTER (filter));
  g_signal_connect_object (self->found, "items-changed", G_CALLBACK (update_status), self,
                           G_CONNECT_SWAPPED);

  gtk_list_view_set_single_click_activate (GTK_LIST_VIEW (self->list), type->picks);
  plait_set_style (self->list, "picks", type->picks);
  gtk_widget_set_size_request (GTK_WIDGET (self->content), type->width, -1);
  g_object_set (self->search, "placeholder-text", _ (type->search_hint), NULL);
  plait_name_control (self->search, _ (type->search_name));
  return self;
}

static void
plait_list_popover_class_init (PlaitListPopoverClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  needs_items_signal = g_signal_new ("needs-items", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0,
                                     NULL, NULL, NULL, G_TYPE_NONE, 0);
  entered_signal = g_signal_new ("entered", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  picked_signal = g_signal_new ("picked", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/plait/Plait/dialogs/list-popover.ui");
  gtk_widget_class_bind_template_child (widget_class, PlaitListPopover, content);
  gtk_widget_class_bind_template_child (widget_class, PlaitListPopover, search);
  gtk_widget_class_bind_template_child (widget_class, PlaitListPopover, list);
  gtk_widget_class_bind_template_child (widget_class, PlaitListPopover, status);
  gtk_widget_class_bind_template_child (widget_class, PlaitListPopover, items);
  gtk_widget_class_bind_template_child (widget_class, PlaitListPopover, found);
  gtk_widget_class_bind_template_callback (widget_class, bind_row);
  gtk_widget_class_bind_template_callback (widget_class, on_shown);
  gtk_widget_class_bind_template_callback (widget_class, on_searched);
  gtk_widget_class_bind_template_callback (widget_class, on_list_key);
  gtk_widget_class_bind_template_callback (widget_class, on_entered);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, gtk_popover_popdown);
}

static void
plait_list_popover_init (PlaitListPopover *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
