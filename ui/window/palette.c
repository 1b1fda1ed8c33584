#include "ui/window/palette.h"

#include "ui/canvas/canvas.h"
#include "ui/document/settings.h"
#include "ui/widgets/choice-row.h"

#define OFFER_KEY "offer"

struct _PlaitPalette
{
  AdwBin parent_instance;

  GtkEditable *search;
  GtkListBox *list;
  GtkCheckButton *show_all;
  GtkLabel *nothing;

  gboolean is_searching;
  GArray *found; /* How well the search finds each offer, as a PlaitFound. */
};

G_DEFINE_FINAL_TYPE (PlaitPalette, plait_palette, ADW_TYPE_BIN)

static const PlaitOffer *
get_offer (GtkListBoxRow *row)
{
  return g_object_get_data (G_OBJECT (row), OFFER_KEY);
}

static PlaitFound
get_found (PlaitPalette *self, GtkListBoxRow *row)
{
  return g_array_index (self->found, PlaitFound, get_offer (row) - plait_offers ());
}

/* A search finds the types that are folded away too. */
static gboolean
is_shown (GtkListBoxRow *row, gpointer user_data)
{
  PlaitPalette *self = user_data;

  return get_found (self, row) != PLAIT_FOUND_NOT &&
         (self->is_searching || !get_offer (row)->type->is_secondary ||
          gtk_check_button_get_active (self->show_all));
}

static int
compare_rows (GtkListBoxRow *a, GtkListBoxRow *b, gpointer user_data)
{
  int order = (int) get_found (user_data, b) - (int) get_found (user_data, a);

  return order != 0 ? order : (int) (get_offer (a) - get_offer (b));
}

/* What a search finds stands best first, and so not by category. */
static void
update_header (GtkListBoxRow *row, GtkListBoxRow *before, gpointer user_data)
{
  PlaitCategory category = get_offer (row)->type->category;
  GtkWidget *header = NULL;

  if (!PLAIT_PALETTE (user_data)->is_searching &&
      (before == NULL || get_offer (before)->type->category != category))
    {
      header = g_object_new (GTK_TYPE_LABEL, "label", plait_category_get_label (category), "xalign",
                             0.0, NULL);
      gtk_widget_add_css_class (header, "caption-heading");
      gtk_widget_add_css_class (header, "dim-label");
    }

  gtk_list_box_row_set_header (row, header);
}

static void
on_search_changed (PlaitPalette *self)
{
  const char *typed = gtk_editable_get_text (self->search);

  self->is_searching = *typed != '\0';
  g_array_set_size (self->found, 0);
  for (const PlaitOffer *offer = plait_offers (); offer->type != NULL; offer++)
    {
      PlaitFound found = plait_offer_rate (offer, typed);

      g_array_append_val (self->found, found);
    }

  plait_tell_nothing_found (self->nothing, typed);
  gtk_list_box_invalidate_filter (self->list);
  gtk_list_box_invalidate_sort (self->list);
}

static void
on_row_activated (PlaitPalette *self, GtkListBoxRow *row)
{
  g_signal_emit_by_name (self, "chosen", get_offer (row));
}

static void
on_search_activated (PlaitPalette *self)
{
  GtkListBoxRow *best = gtk_list_box_get_row_at_index (self->list, 0);

  if (get_found (self, best) == PLAIT_FOUND_NOT)
    return;

  gtk_editable_set_text (self->search, "");
  on_row_activated (self, best);
}

static void
on_drag_began (GtkDragSource *source, GdkDrag *drag, const PlaitOffer *offer)
{
  GtkWidget *icon = plait_choice_row_new (offer->type, offer->title, NULL);

  gtk_widget_add_css_class (icon, "dragged");
  gtk_drag_icon_set_child (GTK_DRAG_ICON (gtk_drag_icon_get_for_drag (drag)), icon);
}

static void
add_row (PlaitPalette *self, const PlaitOffer *offer)
{
  GtkWidget *row = plait_choice_row_new (offer->type, offer->title, offer->help);
  g_autoptr (GdkContentProvider) content = gdk_content_provider_new_typed (PLAIT_TYPE_DRAGGED_NODE,
                                                                           offer);
  GtkDragSource *source = gtk_drag_source_new ();

  g_object_set_data (G_OBJECT (row), OFFER_KEY, (gpointer) offer);
  gtk_drag_source_set_content (source, content);
  g_signal_connect (source, "drag-begin", G_CALLBACK (on_drag_began), (gpointer) offer);
  gtk_widget_add_controller (row, GTK_EVENT_CONTROLLER (source));
  gtk_list_box_append (self->list, row);
}

static void
plait_palette_finalize (GObject *object)
{
  g_array_unref (PLAIT_PALETTE (object)->found);

  G_OBJECT_CLASS (plait_palette_parent_class)->finalize (object);
}

static void
plait_palette_class_init (PlaitPaletteClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = plait_palette_finalize;

  g_signal_new ("chosen", PLAIT_TYPE_PALETTE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                1, G_TYPE_POINTER);

  gtk_widget_class_set_css_name (widget_class, "palette");
  gtk_widget_class_set_template_from_resource (widget_class, "/org/plait/Plait/window/palette.ui");
  gtk_widget_class_bind_template_child (widget_class, PlaitPalette, search);
  gtk_widget_class_bind_template_child (widget_class, PlaitPalette, list);
  gtk_widget_class_bind_template_child (widget_class, PlaitPalette, show_all);
  gtk_widget_class_bind_template_child (widget_class, PlaitPalette, nothing);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_search_activated);
  gtk_widget_class_bind_template_callback (widget_class, gtk_list_box_invalidate_filter);
}

static void
plait_palette_init (PlaitPalette *self)
{
  g_autoptr (GSettings) settings = plait_settings_new ();

  self->found = g_array_new (FALSE, FALSE, sizeof (PlaitFound));
  gtk_widget_init_template (GTK_WIDGET (self));
  g_settings_bind (settings, "show-all-nodes", self->show_all, "active", G_SETTINGS_BIND_DEFAULT);

  for (const PlaitOffer *offer = plait_offers (); offer->type != NULL; offer++)
    add_row (self, offer);

  on_search_changed (self);
  gtk_list_box_set_sort_func (self->list, compare_rows, self, NULL);
  gtk_list_box_set_filter_func (self->list, is_shown, self, NULL);
  gtk_list_box_set_header_func (self->list, update_header, self, NULL);
}
