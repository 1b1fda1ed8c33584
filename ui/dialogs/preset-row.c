#include "ui/dialogs/preset-row.h"

#include <glib/gi18n.h>

#include "ui/widgets/controls.h"

struct _PlaitPresetRow
{
  GtkBox parent_instance;

  PlaitNodeDraft *draft;
  const PlaitPresets *presets; /* Those on show, or NULL. */
  guint n_presets;
  gboolean is_updating;

  GtkWidget *label;
  GtkWidget *caption;
  GtkDropDown *drop_down;
};

G_DEFINE_FINAL_TYPE (PlaitPresetRow, plait_preset_row, GTK_TYPE_BOX)

static GtkStringList *
get_items (PlaitPresetRow *self)
{
  return GTK_STRING_LIST (gtk_drop_down_get_model (self->drop_down));
}

/* Keeps the first @count items, and puts @label after them unless it is NULL. */
static void
end_items (PlaitPresetRow *self, guint count, const char *label)
{
  guint n_items = g_list_model_get_n_items (G_LIST_MODEL (get_items (self)));

  if (n_items != count + (label != NULL) || count < self->n_presets)
    gtk_string_list_splice (get_items (self), count, n_items - count,
                            (const char *[]){ label, NULL });
}

static void
show_presets (PlaitPresetRow *self, const PlaitPresets *presets)
{
  end_items (self, 0, NULL);
  self->presets = presets;
  for (self->n_presets = 0; presets->list[self->n_presets].label != NULL; self->n_presets++)
    gtk_string_list_append (get_items (self), _ (presets->list[self->n_presets].label));

  gtk_label_set_text (GTK_LABEL (self->label), _ (presets->label));
  gtk_label_set_text (GTK_LABEL (self->caption), _ (presets->help));
  plait_name_control (GTK_WIDGET (self->drop_down), _ (presets->label));
}

static void
update (PlaitPresetRow *self)
{
  const PlaitNode *node = plait_node_draft_get_node (self->draft);
  const PlaitPresets *presets = node->type->get_presets (&node->config);
  int found;

  gtk_widget_set_visible (GTK_WIDGET (self), presets != NULL);
  if (presets == NULL)
    return;

  self->is_updating = TRUE;
  if (presets != self->presets)
    show_presets (self, presets);

  found = plait_presets_find (presets, &node->config);
  end_items (self, self->n_presets, found < 0 ? _ ("Other settings") : NULL);
  gtk_drop_down_set_selected (self->drop_down, found < 0 ? self->n_presets : (guint) found);
  self->is_updating = FALSE;
}

static void
on_selected (PlaitPresetRow *self)
{
  guint chosen = gtk_drop_down_get_selected (self->drop_down);

  if (!self->is_updating && chosen < self->n_presets)
    plait_node_draft_set_all (self->draft, self->presets->list[chosen].settings);
}

static void
plait_preset_row_dispose (GObject *object)
{
  PlaitPresetRow *self = PLAIT_PRESET_ROW (object);

  /* A control that is being taken apart must not edit the draft. */
  self->is_updating = TRUE;
  g_clear_object (&self->draft);

  G_OBJECT_CLASS (plait_preset_row_parent_class)->dispose (object);
}

static void
plait_preset_row_class_init (PlaitPresetRowClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = plait_preset_row_dispose;
}

static void
plait_preset_row_init (PlaitPresetRow *self)
{
  GtkWidget *control = plait_drop_down_new (gtk_string_list_new (NULL));

  self->label = plait_paragraph_new (NULL, NULL);
  self->caption = plait_paragraph_new (NULL, "caption");
  self->drop_down = GTK_DROP_DOWN (control);
  gtk_widget_set_hexpand (self->label, TRUE);
  gtk_widget_set_hexpand (control, FALSE);
  gtk_widget_set_size_request (control, PLAIT_CONTROL_WIDTH, -1);
  gtk_widget_add_css_class (self->caption, "dim-label");
  g_signal_connect_swapped (control, "notify::selected", G_CALLBACK (on_selected), self);

  g_object_set (self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 4, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self), "setting-row");
  gtk_box_append (GTK_BOX (self), plait_hbox_new (6, self->label, control, NULL));
  gtk_box_append (GTK_BOX (self), self->caption);
}

GtkWidget *
plait_preset_row_new (PlaitNodeDraft *draft)
{
  PlaitPresetRow *self = g_object_new (PLAIT_TYPE_PRESET_ROW, NULL);

  self->draft = g_object_ref (draft);
  g_signal_connect_object (draft, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
  return GTK_WIDGET (self);
}
