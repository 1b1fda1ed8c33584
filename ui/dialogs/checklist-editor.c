/* A list of paths, chosen by ticking the fields that arrive. They keep the order of the ticking. */
#include <glib/gi18n.h>

#include "engine/inspect/field-paths.h"
#include "ui/dialogs/editors.h"
#include "ui/dialogs/list-button.h"
#include "ui/widgets/controls.h"

#define PATH_KEY "plait-path"
#define NUMBER_KEY "plait-number"

typedef struct
{
  GtkWidget *reset;
  gboolean has_fields; /* The list was made with them. */
} Checklist;

static GStrv
dup_chosen (PlaitSettingRow *row)
{
  PlaitConfig config = plait_setting_row_get_config (row);

  return plait_config_dup_texts (&config, plait_setting_row_get_setting (row)->name);
}

/* Where the setting's paths start, or NULL. */
static const PlaitField *
find_start (PlaitSettingRow *row)
{
  PlaitConfig config = plait_setting_row_get_config (row);

  return plait_fields_find_start (plait_setting_row_get_fields (row), &config,
                                  plait_setting_row_get_setting (row));
}

static void
set_chosen (PlaitSettingRow *row, const char *path, gboolean is_chosen)
{
  g_auto (GStrv) before = dup_chosen (row);
  g_autoptr (GPtrArray) after = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  if (is_chosen == g_strv_contains ((const char *const *) before, path))
    return;

  for (guint i = 0; before[i] != NULL; i++)
    if (!g_str_equal (before[i], path))
      g_ptr_array_add (after, before[i]);
  if (is_chosen)
    g_ptr_array_add (after, (gpointer) path);
  plait_setting_row_set_texts (row, (const char *const *) after->pdata);
}

static void
on_toggled (PlaitSettingRow *row, GtkCheckButton *check)
{
  set_chosen (row, g_object_get_data (G_OBJECT (check), PATH_KEY),
              gtk_check_button_get_active (check));
}

static void
update_check (GtkCheckButton *check, GStrv chosen)
{
  const char *path = g_object_get_data (G_OBJECT (check), PATH_KEY);
  guint place = 0;

  while (chosen[place] != NULL && !g_str_equal (chosen[place], path))
    place++;

  g_autofree char *number = g_strdup_printf ("%u", place + 1);

  gtk_check_button_set_active (check, chosen[place] != NULL);
  gtk_label_set_text (g_object_get_data (G_OBJECT (check), NUMBER_KEY),
                      chosen[place] != NULL ? number : "");
}

static void
update_checks (GtkWidget *widget, GStrv chosen)
{
  if (GTK_IS_CHECK_BUTTON (widget))
    update_check (GTK_CHECK_BUTTON (widget), chosen);
  else
    for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
         child = gtk_widget_get_next_sibling (child))
      update_checks (child, chosen);
}

static GtkWidget *
make_row (gpointer row, const char *path)
{
  const PlaitField *start = find_start (row);
  const PlaitField *field = start != NULL ? plait_field_find (start, path) : NULL;
  g_autofree char *samples = field != NULL ? g_strjoinv (", ", (GStrv) field->samples) : NULL;
  g_auto (GStrv) chosen = dup_chosen (row);
  GtkWidget *name = plait_filling_line_new (path, NULL);
  GtkWidget *number = g_object_new (GTK_TYPE_LABEL, "width-chars", 2, "xalign", 1.0, NULL);
  GtkWidget *line = plait_hbox_new (10, name, plait_filling_line_new (samples, "dim-label"), number,
                                    NULL);
  GtkWidget *check = g_object_new (GTK_TYPE_CHECK_BUTTON, "child", line, NULL);

  gtk_widget_add_css_class (number, "place");
  plait_name_control (check, path);
  g_object_set_data_full (G_OBJECT (check), PATH_KEY, g_strdup (path), g_free);
  g_object_set_data (G_OBJECT (check), NUMBER_KEY, number);
  update_check (GTK_CHECK_BUTTON (check), chosen);
  plait_setting_row_connect (row, check, "toggled", G_CALLBACK (on_toggled));
  return check;
}

/* Adds those under @field, but for those in @listed. It does not enter arrays. */
static void
add_fields (GStrvBuilder *paths,
            const PlaitField *field,
            const PlaitField *start,
            GHashTable *listed)
{
  for (guint i = 0; field->children != NULL && i < field->children->len; i++)
    {
      const PlaitField *child = field->children->pdata[i];
      g_autofree char *path = plait_field_dup_path (child, start);

      if (!g_hash_table_contains (listed, child))
        g_strv_builder_add (paths, path);
      add_fields (paths, child, start, listed);
    }
}

/* The chosen ones come first. They stay where they are until it is next opened. */
static void
list_fields (PlaitSettingRow *row)
{
  Checklist *self = plait_setting_row_get_state (row);
  const PlaitField *start = find_start (row);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (GHashTable) listed = g_hash_table_new (NULL, NULL);
  g_auto (GStrv) chosen = dup_chosen (row);
  g_auto (GStrv) paths = NULL;

  g_strv_builder_addv (builder, (const char **) chosen);
  for (guint i = 0; start != NULL && chosen[i] != NULL; i++)
    g_hash_table_add (listed, (gpointer) plait_field_find (start, chosen[i]));
  if (start != NULL)
    add_fields (builder, start, start, listed);

  paths = g_strv_builder_end (builder);
  self->has_fields = start != NULL;
  plait_list_button_set_items (plait_setting_row_get_control (row), (const char *const *) paths);
}

/* For a field that is not among the first records. */
static void
on_entered (PlaitSettingRow *row, const char *path)
{
  if (*path == '\0')
    return;

  set_chosen (row, path, TRUE);
  list_fields (row);
}

static void
on_reset (PlaitSettingRow *row)
{
  plait_setting_row_set (row, PLAIT_ABSENT);
}

static GtkWidget *
build (PlaitSettingRow *row)
{
  static const PlaitListButtonType type = {
    .search_name = N_ ("Search fields"),
    .search_hint = N_ ("Search, or type a field and press Enter"),
    .width = 360,
    .make_row = make_row,
  };
  Checklist *self = plait_setting_row_get_state (row);
  PlaitListButton *button = plait_list_button_new (&type, plait_setting_row_get_name (row), row);
  GtkWidget *remark = plait_filling_line_new (_ ("In the order that you tick them"), "dim-label");

  self->reset = gtk_button_new_with_label (_ ("Untick All"));
  gtk_widget_set_focus_on_click (self->reset, FALSE);
  plait_list_button_add_footer (button, plait_hbox_new (12, remark, self->reset, NULL));

  plait_setting_row_connect (row, self->reset, "clicked", G_CALLBACK (on_reset));
  plait_setting_row_connect (row, button, "opening", G_CALLBACK (list_fields));
  plait_setting_row_connect (row, button, "entered", G_CALLBACK (on_entered));
  return GTK_WIDGET (button);
}

static void
update (PlaitSettingRow *row)
{
  Checklist *self = plait_setting_row_get_state (row);
  PlaitListButton *button = plait_setting_row_get_control (row);
  g_auto (GStrv) chosen = dup_chosen (row);
  g_autofree char *summary = chosen[0] != NULL ? g_strjoinv (", ", chosen)
                                               : plait_setting_row_describe_default (row);

  plait_list_button_set_summary (button, summary != NULL ? summary : _ ("None"));
  gtk_widget_set_sensitive (self->reset, chosen[0] != NULL);
  if (plait_list_button_is_open (button) && !self->has_fields)
    list_fields (row);
  update_checks (GTK_WIDGET (button), chosen);
}

const PlaitEditor plait_checklist_editor = {
  .state_size = sizeof (Checklist),
  .build = build,
  .update = update,
};
