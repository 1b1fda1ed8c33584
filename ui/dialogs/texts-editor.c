/* A list of texts. Every entry counts, an empty one too. */
#include <glib/gi18n.h>

#include "ui/dialogs/editors.h"
#include "ui/dialogs/entry-column.h"
#include "ui/widgets/controls.h"

typedef struct
{
  PlaitEntryColumn *entries;
  GtkWidget *none;
} Texts;

static void
on_changed (PlaitSettingRow *row, PlaitEntryColumn *entries)
{
  g_autoptr (GPtrArray) texts = g_ptr_array_new ();

  for (guint i = 0; i < plait_entry_column_get_count (entries); i++)
    g_ptr_array_add (texts,
                     (gpointer) gtk_editable_get_text (plait_entry_column_get_entry (entries, i)));

  g_ptr_array_add (texts, NULL);
  plait_setting_row_set_texts (row, (const char *const *) texts->pdata);
}

static void
on_entry_added (PlaitSettingRow *row, GtkEntry *entry)
{
  gtk_entry_set_placeholder_text (entry, _ ("Empty text"));
}

static GtkWidget *
build (PlaitSettingRow *row, gpointer state)
{
  g_autofree char *none = plait_setting_row_describe_default (row);
  Texts *self = state;

  self->entries = plait_entry_column_new (plait_setting_row_get_name (row), 0);
  plait_setting_row_connect (row, self->entries, "changed", G_CALLBACK (on_changed));
  plait_setting_row_connect (row, self->entries, "entry-added", G_CALLBACK (on_entry_added));
  plait_setting_row_add_action (row, plait_entry_column_make_add_button (self->entries));

  self->none = plait_line_new (none != NULL ? none : _ ("None"), "dim-label");
  gtk_widget_set_halign (self->none, GTK_ALIGN_END);
  return plait_vbox_new (0, self->none, self->entries, NULL);
}

static void
show (PlaitSettingRow *row, gpointer state, PlaitSpan value)
{
  Texts *self = state;

  plait_entry_column_show (self->entries, value);
}

static void
update (PlaitSettingRow *row, gpointer state)
{
  Texts *self = state;

  gtk_widget_set_visible (self->none, plait_entry_column_get_count (self->entries) == 0);
}

const PlaitEditor plait_texts_editor = {
  .state_size = sizeof (Texts),
  .build = build,
  .show = show,
  .update = update,
};
