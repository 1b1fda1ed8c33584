/* A list of texts. Every entry counts, an empty one too. */
#include <glib/gi18n.h>

#include "ui/dialogs/editors.h"
#include "ui/dialogs/entry-column.h"
#include "ui/widgets/controls.h"

typedef struct
{
  PlaitEntryColumn *column;
  GtkWidget *none;
} Texts;

static void
on_changed (PlaitSettingRow *row, PlaitEntryColumn *column)
{
  const GPtrArray *entries = plait_entry_column_get_entries (column);
  g_autofree const char **texts = g_new0 (const char *, entries->len + 1);

  for (guint i = 0; i < entries->len; i++)
    texts[i] = gtk_editable_get_text (g_ptr_array_index (entries, i));
  plait_setting_row_set_texts (row, texts);
}

static void
on_entry_added (PlaitSettingRow *row, GtkEntry *entry)
{
  gtk_entry_set_placeholder_text (entry, _ ("Empty text"));
}

static GtkWidget *
build (PlaitSettingRow *row)
{
  g_autofree char *none = plait_setting_row_describe_default (row);
  Texts *self = plait_setting_row_get_state (row);

  self->column = plait_entry_column_new (plait_setting_row_get_name (row), 0);
  plait_setting_row_connect (row, self->column, "changed", G_CALLBACK (on_changed));
  plait_setting_row_connect (row, self->column, "entry-added", G_CALLBACK (on_entry_added));
  plait_setting_row_add_action (row, plait_entry_column_make_add_button (self->column));

  self->none = plait_line_new (none != NULL ? none : _ ("None"), "dim-label");
  gtk_widget_set_halign (self->none, GTK_ALIGN_END);
  return plait_vbox_new (0, self->none, self->column, NULL);
}

static void
show (PlaitSettingRow *row, PlaitSpan value)
{
  Texts *self = plait_setting_row_get_state (row);

  plait_entry_column_show (self->column, value);
}

static void
update (PlaitSettingRow *row)
{
  Texts *self = plait_setting_row_get_state (row);

  gtk_widget_set_visible (self->none, plait_entry_column_get_entries (self->column)->len == 0);
}

const PlaitEditor plait_texts_editor = {
  .state_size = sizeof (Texts),
  .build = build,
  .show = show,
  .update = update,
};
