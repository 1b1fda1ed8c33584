/* A path, or a key of several that pair with another input's, each of which can be typed or
 * picked from the fields that arrive. A path that leads through an array, as "staff.id" does,
 * also sets the setting's rows. */
#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/inspect/field-paths.h"
#include "engine/record/build.h"
#include "ui/dialogs/editors.h"
#include "ui/dialogs/entry-column.h"
#include "ui/dialogs/field-checklist.h"
#include "ui/dialogs/field-picker.h"
#include "ui/widgets/controls.h"

/* Long texts would push the next settings out of view. */
#define MAX_SAMPLE_CHARACTERS 80

typedef struct
{
  gboolean awaits_fields; /* It was typed in before any were known. */
} Paths;

static GtkEntry *
get_first_entry (PlaitSettingRow *row)
{
  return g_ptr_array_index (plait_entry_column_get_entries (plait_setting_row_get_control (row)),
                            0);
}

/* The name of the setting that says where this one's rows are, if there is one that applies. */
static const char *
get_rows_setting (PlaitSettingRow *row)
{
  const char *name = plait_setting_row_get_setting (row)->rows_setting;
  PlaitConfig config = plait_setting_row_get_config (row);

  return name != NULL && plait_config_find (&config, name) != NULL ? name : NULL;
}

static char *
dup_rows (PlaitSettingRow *row)
{
  const char *name = get_rows_setting (row);
  PlaitConfig config = plait_setting_row_get_config (row);

  return name != NULL ? plait_config_dup_text (&config, name) : NULL;
}

static void
set_rows (PlaitSettingRow *row, const char *rows)
{
  g_autofree char *json = rows != NULL ? plait_build_quote (rows) : NULL;

  plait_node_draft_set (plait_setting_row_get_draft (row), plait_setting_row_get_scope (row),
                        get_rows_setting (row), plait_span_of_text (json));
}

/* Where the setting's paths start in @fields, or NULL. */
static const PlaitField *
find_start (PlaitSettingRow *row, const PlaitFields *fields)
{
  PlaitConfig config = plait_setting_row_get_config (row);

  return plait_fields_find_start (fields, &config, plait_setting_row_get_setting (row));
}

static gboolean
split_path (PlaitSettingRow *row, const char *text, char **rows, char **path)
{
  const PlaitFields *fields = plait_setting_row_get_fields (row);
  const PlaitField *start = find_start (row, fields);

  if (fields == NULL || get_rows_setting (row) == NULL)
    return FALSE;
  if (start != NULL && plait_field_find (start, text) != NULL)
    return FALSE;
  return plait_fields_split_path (fields, text, rows, path);
}

/* Adds the paths in @text as they are to be stored. Sets @rows if they lead through an array. */
static void
read_paths (PlaitSettingRow *row, const char *text, GStrvBuilder *paths, char **rows)
{
  const char *whole[] = { text, NULL };
  gboolean is_list = plait_setting_row_get_setting (row)->kind == PLAIT_SETTING_PATHS;
  g_auto (GStrv) parts = is_list ? plait_path_split_list (text) : g_strdupv ((GStrv) whole);

  for (guint i = 0; parts[i] != NULL; i++)
    {
      g_autofree char *array = NULL;
      g_autofree char *path = NULL;

      if (split_path (row, parts[i], &array, &path))
        {
          g_free (*rows);
          *rows = g_steal_pointer (&array);
        }
      if (parts[i][0] != '\0')
        g_strv_builder_add (paths, path != NULL ? path : parts[i]);
    }
}

static void
store (PlaitSettingRow *row)
{
  Paths *self = plait_setting_row_get_state (row);
  const GPtrArray *entries = plait_entry_column_get_entries (plait_setting_row_get_control (row));
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autofree char *rows = NULL;
  g_auto (GStrv) paths = NULL;

  for (guint i = 0; i < entries->len; i++)
    read_paths (row, gtk_editable_get_text (g_ptr_array_index (entries, i)), builder, &rows);

  paths = g_strv_builder_end (builder);
  self->awaits_fields = plait_setting_row_get_fields (row) == NULL;

  if (rows != NULL)
    set_rows (row, rows);
  if (plait_setting_row_get_setting (row)->kind == PLAIT_SETTING_PATHS)
    plait_setting_row_set_texts (row, (const char *const *) paths);
  else
    plait_setting_row_set_text (row, paths[0] != NULL ? paths[0] : "");
}

static void
on_draft_changed (PlaitSettingRow *row)
{
  Paths *self = plait_setting_row_get_state (row);

  if (self->awaits_fields && gtk_widget_get_visible (GTK_WIDGET (row)) &&
      plait_setting_row_get_fields (row) != NULL)
    store (row);
}

/* Once the typing is over, the entry drops the part that went into the rows. */
static void
on_focus_left (PlaitSettingRow *row, GtkEventController *focus)
{
  GtkEditable *entry = GTK_EDITABLE (gtk_event_controller_get_widget (focus));
  g_autofree char *present_rows = dup_rows (row);
  g_autofree char *rows = NULL;
  g_autofree char *path = NULL;

  if (split_path (row, gtk_editable_get_text (entry), &rows, &path) &&
      g_strcmp0 (rows, present_rows) == 0 && strchr (path, ',') == NULL)
    gtk_editable_set_text (entry, path);
}

static char *
spell_picked (PlaitSettingRow *row, const PlaitField *field)
{
  const PlaitFields *fields = plait_setting_row_get_fields (row);
  const PlaitField *start = find_start (row, fields);
  const PlaitField *array = plait_field_get_array (field);
  g_autofree char *rows = NULL;
  char *path = NULL;

  if (get_rows_setting (row) == NULL)
    return plait_field_dup_path (field, fields->root);

  if (start != NULL && start != fields->root)
    path = plait_field_dup_path (field, start);
  if (path != NULL)
    return path;

  path = plait_field_dup_path (field, array != NULL ? array->element : fields->root);
  rows = array != NULL ? plait_field_dup_path (array, fields->root) : NULL;
  set_rows (row, rows);
  return path;
}

static void
on_picked (PlaitSettingRow *row, const PlaitField *field, GtkWidget *picker)
{
  GtkWidget *entry = gtk_widget_get_prev_sibling (gtk_widget_get_parent (picker));
  g_autofree char *path = spell_picked (row, field);

  plait_entry_take_pick (entry, path);
}

static void
ensure_picker (GtkMenuButton *button, gpointer data)
{
  PlaitSettingRow *row = data;
  GtkWidget *picker;

  if (gtk_menu_button_get_popover (button) != NULL)
    return;

  picker = plait_field_picker_new (plait_setting_row_get_draft (row),
                                   plait_setting_row_get_scope (row),
                                   plait_setting_row_get_setting (row));
  plait_setting_row_connect (row, picker, "picked", G_CALLBACK (on_picked));
  gtk_menu_button_set_popover (button, picker);
}

/* A path that is added comes after those of the default, which the first entry only hinted at. */
static void
spell_out_default (PlaitSettingRow *row)
{
  g_autofree char *paths = plait_setting_row_describe_default (row);

  if (plait_span_is_absent (plait_setting_row_get_given (row)) &&
      !plait_span_is_absent (plait_setting_row_get_value (row)) && paths != NULL)
    gtk_editable_set_text (GTK_EDITABLE (get_first_entry (row)), paths);
}

static void
on_entry_added (PlaitSettingRow *row, GtkWidget *entry)
{
  g_autofree char *name = g_strdup_printf (_ ("Pick %s"), plait_setting_row_get_name (row));
  GtkEventController *focus = gtk_event_controller_focus_new ();
  GtkWidget *button = plait_entry_add_menu_button (entry, name);

  gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (button), ensure_picker, row, NULL);
  plait_setting_row_connect (row, focus, "leave", G_CALLBACK (on_focus_left));
  gtk_widget_add_controller (entry, focus);
}

static void
add_checklist_button (PlaitSettingRow *row)
{
  g_autofree char *name = g_strdup_printf (_ ("Tick and Order %s"),
                                           plait_setting_row_get_name (row));
  GtkWidget *button = g_object_new (GTK_TYPE_MENU_BUTTON, "icon-name", "view-list-symbolic",
                                    "has-frame", FALSE, "tooltip-text", name, NULL);

  plait_name_control (button, name);
  plait_field_checklist_attach (GTK_MENU_BUTTON (button), row);
  plait_setting_row_add_action (row, plait_hbox_new (0, button, NULL));
}

static GtkWidget *
build (PlaitSettingRow *row)
{
  PlaitEntryColumn *column = plait_entry_column_new (plait_setting_row_get_name (row), 1);

  plait_setting_row_connect (row, column, "changed", G_CALLBACK (store));
  plait_setting_row_connect (row, column, "entry-added", G_CALLBACK (on_entry_added));
  plait_setting_row_connect (row, plait_setting_row_get_draft (row), "changed",
                             G_CALLBACK (on_draft_changed));

  if (plait_setting_row_get_setting (row)->kind == PLAIT_SETTING_PATHS)
    {
      GtkWidget *add = plait_entry_column_make_add_button (column);

      plait_setting_row_connect (row, add, "clicked", G_CALLBACK (spell_out_default));
      plait_setting_row_add_action (row, add);
      add_checklist_button (row);
    }
  return GTK_WIDGET (column);
}

static void
show (PlaitSettingRow *row, PlaitSpan value)
{
  plait_entry_column_show (plait_setting_row_get_control (row), value);
}

void
plait_path_editor_describe_field (PlaitSettingRow *row)
{
  const PlaitField *start = find_start (row, plait_setting_row_get_fields (row));
  PlaitSpan value = plait_setting_row_get_value (row);
  g_autofree char *rows = dup_rows (row);
  g_autofree char *path = NULL;
  g_autofree char *samples = NULL;
  g_autofree char *note = NULL;
  const PlaitField *field;

  if (plait_json_kind (value) == PLAIT_KIND_ARRAY)
    value = plait_json_count (value) == 1 ? plait_json_element (value, 0) : PLAIT_ABSENT;

  path = plait_json_dup_text (value);
  field = start != NULL && path != NULL ? plait_field_find (start, path) : NULL;
  if (field == NULL || field->samples[0] == NULL)
    return;

  g_autofree char *all = g_strjoinv (", ", (GStrv) field->samples);

  samples = plait_message_shorten (plait_span_of_text (all), MAX_SAMPLE_CHARACTERS);
  if (rows != NULL)
    note = g_strdup_printf (_ ("In the rows of “%s”, such as %s"), rows, samples);
  else
    note = g_strdup_printf (_ ("Such as %s"), samples);
  plait_setting_row_set_note (row, PLAIT_NOTE_PLAIN, note);
}

static void
update (PlaitSettingRow *row)
{
  g_autofree char *placeholder = plait_setting_row_describe_default (row);

  gtk_entry_set_placeholder_text (get_first_entry (row), placeholder);
  plait_path_editor_describe_field (row);
}

/* Only a path with a dot can lead through an array. */
static gboolean
awaits_fields (PlaitSettingRow *row)
{
  g_autofree char *given = plait_span_dup (plait_setting_row_get_given (row));
  Paths *self = plait_setting_row_get_state (row);

  return self->awaits_fields && get_rows_setting (row) != NULL && given != NULL &&
         strchr (given, '.') != NULL;
}

const PlaitEditor plait_path_editor = {
  .state_size = sizeof (Paths),
  .build = build,
  .show = show,
  .update = update,
  .awaits_fields = awaits_fields,
};
