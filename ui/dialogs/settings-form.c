#include "ui/dialogs/settings-form.h"

#include <glib/gi18n.h>

#include "ui/dialogs/preset-row.h"
#include "ui/widgets/controls.h"

struct _PlaitSettingsForm
{
  GtkBox parent_instance;

  GHashTable *cards; /* From a group's declared name, or "" for no group, to its card. */
  GPtrArray *rows;
};

G_DEFINE_FINAL_TYPE (PlaitSettingsForm, plait_settings_form, GTK_TYPE_BOX)

static gboolean
has_visible_child (GtkWidget *parent)
{
  for (GtkWidget *child = gtk_widget_get_first_child (parent); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (gtk_widget_get_visible (child))
      return TRUE;
  return FALSE;
}

static void
update_group_visibility (gpointer name, gpointer card, gpointer data)
{
  gtk_widget_set_visible (gtk_widget_get_parent (card), has_visible_child (card));
}

static void
update_visibility (PlaitSettingsForm *self)
{
  g_hash_table_foreach (self->cards, update_group_visibility, NULL);
  gtk_widget_set_visible (GTK_WIDGET (self), has_visible_child (GTK_WIDGET (self)));
}

static GtkWidget *
ensure_card (PlaitSettingsForm *self, const char *group)
{
  const char *key = group != NULL ? group : "";
  GtkWidget *card = g_hash_table_lookup (self->cards, key);
  GtkWidget *box;

  if (card != NULL)
    return card;

  card = plait_card_new ();
  box = plait_vbox_new (6, card, NULL);
  if (group != NULL)
    gtk_box_prepend (GTK_BOX (box), plait_paragraph_new (_ (group), "heading"));

  gtk_box_append (GTK_BOX (self), box);
  g_hash_table_insert (self->cards, (gpointer) key, card);
  return card;
}

void
plait_settings_form_add (PlaitSettingsForm *self,
                         PlaitNodeDraft *draft,
                         const PlaitSetting *setting,
                         const PlaitEditor *editor)
{
  GtkWidget *row = plait_setting_row_new (draft, PLAIT_NODE_SCOPE, setting, editor);
  gboolean is_section = editor->layout == PLAIT_LAYOUT_SECTION;

  /* After the rows, so that a group is not hidden when one of its rows replaces another. */
  if (self->rows->len == 0)
    g_signal_connect_object (draft, "changed", G_CALLBACK (update_visibility), self,
                             G_CONNECT_SWAPPED | G_CONNECT_AFTER);

  gtk_box_append (is_section ? GTK_BOX (self) : GTK_BOX (ensure_card (self, setting->group)), row);
  g_ptr_array_add (self->rows, row);
  update_visibility (self);
}

void
plait_settings_form_add_presets (PlaitSettingsForm *self, PlaitNodeDraft *draft)
{
  gtk_box_append (GTK_BOX (ensure_card (self, NULL)), plait_preset_row_new (draft));
}

void
plait_settings_form_order_groups (PlaitSettingsForm *self, const char *const *groups)
{
  for (guint i = 0; i < PLAIT_MAX_ORDERED_GROUPS && groups[i] != NULL; i++)
    {
      GtkWidget *card = ensure_card (self, groups[i]);

      gtk_widget_insert_before (gtk_widget_get_parent (card), GTK_WIDGET (self), NULL);
      for (GtkWidget *row = gtk_widget_get_first_child (card); row != NULL;
           row = gtk_widget_get_next_sibling (row))
        if (g_ptr_array_remove (self->rows, row))
          g_ptr_array_add (self->rows, row);
    }

  update_visibility (self);
}

PlaitSettingRow *
plait_settings_form_find (PlaitSettingsForm *self, gboolean (*test) (PlaitSettingRow *row))
{
  for (guint i = 0; i < self->rows->len; i++)
    {
      PlaitSettingRow *row = g_ptr_array_index (self->rows, i);

      if (gtk_widget_get_visible (GTK_WIDGET (row)) && test (row))
        return row;
    }

  return NULL;
}

char *
plait_settings_form_dup_summary (PlaitSettingsForm *self)
{
  GString *summary = g_string_new (NULL);

  for (guint i = 0; i < self->rows->len; i++)
    {
      PlaitSettingRow *row = g_ptr_array_index (self->rows, i);

      if (gtk_widget_get_visible (GTK_WIDGET (row)) &&
          !plait_span_is_absent (plait_setting_row_get_given (row)))
        g_string_append_printf (summary, "%s%s", summary->len > 0 ? ", " : "",
                                plait_setting_row_get_name (row));
    }

  return g_string_free (summary, FALSE);
}

static void
plait_settings_form_finalize (GObject *object)
{
  PlaitSettingsForm *self = PLAIT_SETTINGS_FORM (object);

  g_clear_pointer (&self->cards, g_hash_table_unref);
  g_clear_pointer (&self->rows, g_ptr_array_unref);

  G_OBJECT_CLASS (plait_settings_form_parent_class)->finalize (object);
}

static void
plait_settings_form_class_init (PlaitSettingsFormClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = plait_settings_form_finalize;
}

static void
plait_settings_form_init (PlaitSettingsForm *self)
{
  self->cards = g_hash_table_new (g_str_hash, g_str_equal);
  self->rows = g_ptr_array_new ();
  g_object_set (self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 16, "visible", FALSE,
                NULL);
}
