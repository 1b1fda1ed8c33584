#include "ui/window/palette.h"

#include <glib/gi18n.h>

#include "engine/nodes/registry.h"
#include "ui/canvas/canvas.h"
#include "ui/document/settings.h"
#include "ui/widgets/choice-row.h"

struct _PlaitPalette
{
  AdwBin parent_instance;

  GtkEditable *search;
  GtkListBox *list;
  GtkCheckButton *show_all;
};

G_DEFINE_FINAL_TYPE (PlaitPalette, plait_palette, ADW_TYPE_BIN)

static const PlaitNodeType *
get_type_of (GtkListBoxRow *row)
{
  return plait_node_types ()[gtk_list_box_row_get_index (row)];
}

static PlaitMatch
match (PlaitPalette *self, const PlaitNodeType *type)
{
  return plait_choice_match (gtk_editable_get_text (self->search), type, _ (type->label),
                             _ (type->help));
}

/* A search finds the types that are folded away too. */
static gboolean
is_shown (GtkListBoxRow *row, gpointer user_data)
{
  PlaitPalette *self = user_data;

  if (gtk_editable_get_text (self->search)[0] == '\0')
    return !get_type_of (row)->is_secondary || gtk_check_button_get_active (self->show_all);
  return match (self, get_type_of (row)) != PLAIT_MATCH_NONE;
}

static void
update_header (GtkListBoxRow *row, GtkListBoxRow *before, gpointer user_data)
{
  PlaitCategory category = get_type_of (row)->category;
  GtkWidget *header = NULL;

  if (before == NULL || get_type_of (before)->category != category)
    {
      header = g_object_new (GTK_TYPE_LABEL, "label", plait_category_get_label (category), "xalign",
                             0.0, NULL);
      gtk_widget_add_css_class (header, "caption-heading");
      gtk_widget_add_css_class (header, "dim-label");
    }

  gtk_list_box_row_set_header (row, header);
}

static void
on_row_activated (PlaitPalette *self, GtkListBoxRow *row)
{
  g_signal_emit_by_name (self, "chosen", get_type_of (row));
}

static void
on_search_activated (PlaitPalette *self)
{
  const PlaitNodeType *best = NULL;
  PlaitMatch best_match = PLAIT_MATCH_NONE;

  for (const PlaitNodeType *const *type = plait_node_types (); *type != NULL; type++)
    if (match (self, *type) > best_match)
      {
        best = *type;
        best_match = match (self, best);
      }

  if (best == NULL)
    return;

  gtk_editable_set_text (self->search, "");
  g_signal_emit_by_name (self, "chosen", best);
}

static void
on_drag_began (GtkDragSource *source, GdkDrag *drag, const PlaitNodeType *type)
{
  GtkWidget *icon = plait_choice_row_new (type, _ (type->label), NULL);

  gtk_widget_add_css_class (icon, "dragged");
  gtk_drag_icon_set_child (GTK_DRAG_ICON (gtk_drag_icon_get_for_drag (drag)), icon);
}

static void
add_row (PlaitPalette *self, const PlaitNodeType *type)
{
  GtkWidget *row = plait_choice_row_new (type, _ (type->label), _ (type->help));
  g_autoptr (GdkContentProvider) content = gdk_content_provider_new_typed (PLAIT_TYPE_DRAGGED_NODE,
                                                                           type);
  GtkDragSource *source = gtk_drag_source_new ();

  gtk_drag_source_set_content (source, content);
  g_signal_connect (source, "drag-begin", G_CALLBACK (on_drag_began), (gpointer) type);
  gtk_widget_add_controller (row, GTK_EVENT_CONTROLLER (source));
  gtk_list_box_append (self->list, row);
}

static void
plait_palette_class_init (PlaitPaletteClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_signal_new ("chosen", PLAIT_TYPE_PALETTE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                1, G_TYPE_POINTER);

  gtk_widget_class_set_css_name (widget_class, "palette");
  gtk_widget_class_set_template_from_resource (widget_class, "/org/plait/Plait/window/palette.ui");
  gtk_widget_class_bind_template_child (widget_class, PlaitPalette, search);
  gtk_widget_class_bind_template_child (widget_class, PlaitPalette, list);
  gtk_widget_class_bind_template_child (widget_class, PlaitPalette, show_all);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_search_activated);
  gtk_widget_class_bind_template_callback (widget_class, gtk_list_box_invalidate_filter);
}

static void
plait_palette_init (PlaitPalette *self)
{
  g_autoptr (GSettings) settings = plait_settings_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  g_settings_bind (settings, "show-all-nodes", self->show_all, "active", G_SETTINGS_BIND_DEFAULT);

  for (const PlaitNodeType *const *type = plait_node_types (); *type != NULL; type++)
    add_row (self, *type);

  gtk_list_box_set_filter_func (self->list, is_shown, self, NULL);
  gtk_list_box_set_header_func (self->list, update_header, NULL, NULL);
}
