#include "ui/dialogs/field-checklist.h"

#include <glib/gi18n.h>

#include "engine/inspect/field-paths.h"
#include "engine/record/build.h"
#include "ui/dialogs/list-popover.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/reorder.h"

#define CHECKLIST_KEY "plait-checklist"

/* It belongs to its popover. */
typedef struct
{
  PlaitSettingRow *row;
  PlaitListPopover *popover;
  GtkWidget *untick;

  GStrv chosen;
  GHashTable *places;  /* From each of those to its place, from 1. */
  gboolean has_fields; /* The list was made with them. */
} Checklist;

static void
checklist_free (gpointer data)
{
  Checklist *self = data;

  g_hash_table_unref (self->places);
  g_strfreev (self->chosen);
  g_free (self);
}

/* Where the setting's paths start, or NULL. */
static const PlaitField *
find_start (Checklist *self)
{
  PlaitConfig config = plait_setting_row_get_config (self->row);

  return plait_fields_find_start (plait_setting_row_get_fields (self->row), &config,
                                  plait_setting_row_get_setting (self->row));
}

static guint
get_place (Checklist *self, const char *path)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (self->places, path));
}

static void
read_chosen (Checklist *self)
{
  PlaitConfig config = plait_setting_row_get_config (self->row);

  g_hash_table_remove_all (self->places);
  g_strfreev (self->chosen);
  self->chosen = plait_config_dup_texts (&config, plait_setting_row_get_setting (self->row)->name);
  for (guint i = 0; self->chosen[i] != NULL; i++)
    g_hash_table_insert (self->places, self->chosen[i], GUINT_TO_POINTER (i + 1));
  gtk_widget_set_sensitive (self->untick, self->chosen[0] != NULL);
}

/* The paths in it belong to the checklist. */
static GPtrArray *
copy_chosen (Checklist *self, const char *except)
{
  GPtrArray *paths = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  for (guint i = 0; self->chosen[i] != NULL; i++)
    if (g_strcmp0 (self->chosen[i], except) != 0)
      g_ptr_array_add (paths, self->chosen[i]);
  return paths;
}

/* It goes to the draft itself, so that the row's control shows the change. */
static void
store (Checklist *self, const GPtrArray *paths)
{
  g_autoptr (GString) json = g_string_new (NULL);

  plait_build_texts (json, (const char *const *) paths->pdata);
  plait_node_draft_set (plait_setting_row_get_draft (self->row),
                        plait_setting_row_get_scope (self->row),
                        plait_setting_row_get_setting (self->row)->name,
                        paths->len > 0 ? plait_span_of_string (json) : PLAIT_ABSENT);
}

static void
set_chosen (Checklist *self, const char *path, gboolean is_chosen)
{
  if (is_chosen == (get_place (self, path) > 0))
    return;

  g_autoptr (GPtrArray) paths = copy_chosen (self, path);

  if (is_chosen)
    g_ptr_array_add (paths, (gpointer) path);
  store (self, paths);
}

static void
on_toggled (Checklist *self, GtkCheckButton *check)
{
  set_chosen (self, plait_list_row_get_item (GTK_WIDGET (check)),
              gtk_check_button_get_active (check));
}

static void
update_check (Checklist *self, GtkWidget *check, const char *path)
{
  guint place = get_place (self, path);
  g_autofree char *number = g_strdup_printf ("%u", place);
  GtkWidget *grip =
      gtk_widget_get_last_child (gtk_check_button_get_child (GTK_CHECK_BUTTON (check)));

  g_signal_handlers_block_by_func (check, on_toggled, self);
  gtk_check_button_set_active (GTK_CHECK_BUTTON (check), place > 0);
  g_signal_handlers_unblock_by_func (check, on_toggled, self);

  gtk_label_set_text (GTK_LABEL (gtk_widget_get_prev_sibling (grip)), place > 0 ? number : "");
  gtk_widget_set_opacity (grip, place > 0 ? 0.5 : 0);
  plait_reorder_mark (check, check, (int) place - 1);
}

static GtkWidget *
make_row (gpointer owner, const char *path)
{
  const PlaitField *start = find_start (owner);
  const PlaitField *field = start != NULL ? plait_field_find (start, path) : NULL;
  g_autofree char *samples = field != NULL ? g_strjoinv (", ", (GStrv) field->samples) : NULL;
  GtkWidget *line = plait_list_line_new (path, samples);
  GtkWidget *number = g_object_new (GTK_TYPE_LABEL, "width-chars", 2, "xalign", 1.0, NULL);
  GtkWidget *check = g_object_new (GTK_TYPE_CHECK_BUTTON, "child", line, NULL);

  gtk_widget_add_css_class (number, "place");
  gtk_box_append (GTK_BOX (line), number);
  gtk_box_append (GTK_BOX (line), gtk_image_new_from_icon_name ("list-drag-handle-symbolic"));
  plait_name_control (check, path);
  g_signal_connect_swapped (check, "toggled", G_CALLBACK (on_toggled), owner);
  update_check (owner, check, path);
  return check;
}

/* Adds those under @field that are not chosen. It does not enter arrays. */
static void
add_fields (Checklist *self, GStrvBuilder *paths, const PlaitField *field, const PlaitField *start)
{
  for (guint i = 0; i < field->children->len; i++)
    {
      g_autofree char *path = plait_field_dup_path (field->children->pdata[i], start);

      if (get_place (self, path) == 0)
        g_strv_builder_add (paths, path);
      add_fields (self, paths, field->children->pdata[i], start);
    }
}

static void
update_checks (Checklist *self)
{
  g_autoptr (GPtrArray) checks = plait_list_popover_list_rows (self->popover);

  for (guint i = 0; i < checks->len; i++)
    update_check (self, checks->pdata[i], plait_list_row_get_item (checks->pdata[i]));
}

/* The chosen ones come first. A tick moves nothing from under the pointer. */
static void
list_fields (Checklist *self)
{
  const PlaitField *start = find_start (self);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  read_chosen (self);
  g_strv_builder_addv (builder, (const char **) self->chosen);
  if (start != NULL)
    add_fields (self, builder, start, start);

  g_auto (GStrv) paths = g_strv_builder_end (builder);

  self->has_fields = start != NULL;
  plait_list_popover_set_items (self->popover, (const char *const *) paths);
  update_checks (self);
}

static void
follow_draft (PlaitListPopover *popover)
{
  Checklist *self = g_object_get_data (G_OBJECT (popover), CHECKLIST_KEY);

  if (!gtk_widget_get_visible (GTK_WIDGET (popover)))
    return;

  read_chosen (self);
  if (self->has_fields)
    update_checks (self);
  else
    list_fields (self);
}

static void
move (gpointer owner, guint from, guint to)
{
  Checklist *self = owner;
  g_autoptr (GPtrArray) paths = copy_chosen (self, NULL);

  if (MAX (from, to) >= paths->len)
    return;

  g_autofree char *path = g_strdup (g_ptr_array_steal_index (paths, from));

  g_ptr_array_insert (paths, (int) to, path);
  store (self, paths);
  list_fields (self);
  plait_list_popover_focus_item (self->popover, path);
}

/* What names no listed field is added, since that may come later in the data. */
static void
on_entered (Checklist *self, const char *typed)
{
  const char *meant = plait_list_popover_get_meant (self->popover);

  if (*typed == '\0')
    {
      gtk_popover_popdown (GTK_POPOVER (self->popover));
      return;
    }

  set_chosen (self, meant != NULL ? meant : typed, TRUE);
  list_fields (self);
  plait_list_popover_reset_search (self->popover);
}

static void
tick_found (Checklist *self)
{
  g_autoptr (GPtrArray) paths = copy_chosen (self, NULL);
  const char *path;

  for (guint i = 0; (path = plait_list_popover_get_found (self->popover, i)) != NULL; i++)
    if (get_place (self, path) == 0)
      g_ptr_array_add (paths, (gpointer) path);
  store (self, paths);
}

static void
untick_found (Checklist *self)
{
  g_autoptr (GHashTable) found = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  const char *path;

  for (guint i = 0; (path = plait_list_popover_get_found (self->popover, i)) != NULL; i++)
    g_hash_table_add (found, (gpointer) path);
  for (guint i = 0; self->chosen[i] != NULL; i++)
    if (!g_hash_table_contains (found, self->chosen[i]))
      g_ptr_array_add (paths, self->chosen[i]);

  gtk_widget_grab_focus (gtk_widget_get_prev_sibling (self->untick));
  store (self, paths);
}

static GtkWidget *
build_footer (Checklist *self)
{
  GtkWidget *tick = gtk_button_new_with_label (_ ("Tick All"));
  GtkWidget *remark = plait_paragraph_new (_ ("Drag a ticked field, or press Alt+Up or Alt+Down."),
                                           "dim-label");

  self->untick = gtk_button_new_with_label (_ ("Untick All"));
  g_object_set (remark, "hexpand", TRUE, "max-width-chars", 1, NULL);
  gtk_widget_set_hexpand (tick, TRUE);
  gtk_widget_set_hexpand (self->untick, TRUE);
  g_signal_connect_swapped (tick, "clicked", G_CALLBACK (tick_found), self);
  g_signal_connect_swapped (self->untick, "clicked", G_CALLBACK (untick_found), self);
  return plait_vbox_new (6, remark, plait_hbox_new (6, tick, self->untick, NULL), NULL);
}

static void
ensure_popover (GtkMenuButton *button, gpointer row)
{
  static const PlaitListPopoverType type = {
    .search_name = N_ ("Search fields"),
    .search_hint = N_ ("Search, or type a field and press Enter"),
    .width = 380,
    .make_row = make_row,
  };

  if (gtk_menu_button_get_popover (button) != NULL)
    return;

  Checklist *self = g_new0 (Checklist, 1);

  self->row = row;
  self->places = g_hash_table_new (g_str_hash, g_str_equal);
  self->popover = plait_list_popover_new (&type, self);
  g_object_set_data_full (G_OBJECT (self->popover), CHECKLIST_KEY, self, checklist_free);
  plait_list_popover_set_status (self->popover,
                                 _ ("No field is listed. To add one, type it and press Enter."));
  plait_list_popover_add_footer (self->popover, build_footer (self));
  plait_reorder_attach (gtk_popover_get_child (GTK_POPOVER (self->popover)), move, self);

  g_signal_connect_swapped (self->popover, "needs-items", G_CALLBACK (list_fields), self);
  g_signal_connect_swapped (self->popover, "entered", G_CALLBACK (on_entered), self);
  g_signal_connect_object (plait_setting_row_get_draft (row), "changed", G_CALLBACK (follow_draft),
                           self->popover, G_CONNECT_SWAPPED);
  gtk_menu_button_set_popover (button, GTK_WIDGET (self->popover));
}

void
plait_field_checklist_attach (GtkMenuButton *button, PlaitSettingRow *row)
{
  gtk_menu_button_set_create_popup_func (button, ensure_popover, row, NULL);
}
