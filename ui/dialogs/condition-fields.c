#include "ui/dialogs/condition-fields.h"

#include <glib/gi18n.h>

#include "engine/inspect/field-paths.h"
#include "engine/inspect/port-settings.h"
#include "ui/dialogs/expression-sample.h"

const PlaitField *
plait_condition_find_start (PlaitSettingRow *row, const char **path, const char **port)
{
  PlaitExpressionRows rows = plait_setting_row_get_expression_rows (row);
  gboolean in_b = rows.both_inputs && g_ascii_strncasecmp (*path, "b.", 2) == 0;

  if (port != NULL)
    *port = in_b ? "b"
                 : plait_setting_get_port (
                       plait_setting_row_get_setting (row),
                       plait_node_draft_get_node (plait_setting_row_get_draft (row)));
  if (in_b || (rows.both_inputs && g_ascii_strncasecmp (*path, "a.", 2) == 0))
    *path += 2;
  return rows.rows[in_b];
}

PlaitFieldTraits
plait_condition_get_traits (PlaitSettingRow *row, const char *path)
{
  const PlaitField *start = path != NULL ? plait_condition_find_start (row, &path, NULL) : NULL;

  return plait_field_get_traits (start, path);
}

static GtkWidget *
make_field_row (gpointer row, const char *path)
{
  const char *inner = path;
  const PlaitField *start = plait_condition_find_start (row, &inner, NULL);
  const PlaitField *field = start != NULL ? plait_field_find (start, inner) : NULL;
  g_autofree char *samples = field != NULL ? g_strjoinv (", ", (GStrv) field->samples) : NULL;

  return plait_list_line_new (path, samples);
}

static void
list_fields (PlaitListPopover *popover)
{
  PlaitExpressionRows rows = plait_setting_row_get_expression_rows (
      PLAIT_SETTING_ROW (gtk_widget_get_ancestor (GTK_WIDGET (popover), PLAIT_TYPE_SETTING_ROW)));
  g_autoptr (GPtrArray) paths = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  for (guint side = 0; side < G_N_ELEMENTS (rows.rows); side++)
    {
      g_autoptr (GPtrArray) fields = plait_field_list_all (rows.rows[side]);

      for (guint i = 0; i < fields->len; i++)
        {
          g_autofree char *path = plait_field_dup_path (fields->pdata[i], rows.rows[side]);

          g_ptr_array_add (paths, g_strconcat (!rows.both_inputs ? ""
                                               : side == 0       ? "a."
                                                                 : "b.",
                                               path, NULL));
        }
    }

  plait_list_popover_set_items (popover, (const char *const *) paths->pdata);
}

static void
list_fields_if_open (PlaitListPopover *popover)
{
  if (gtk_widget_get_mapped (GTK_WIDGET (popover)))
    list_fields (popover);
}

static void
on_field_entered (PlaitListPopover *popover, const char *typed)
{
  const char *meant = plait_list_popover_get_meant (popover);

  plait_list_popover_pick (popover, meant != NULL ? meant : typed);
}

PlaitListPopover *
plait_condition_field_picker_new (PlaitSettingRow *row)
{
  static const PlaitListPopoverType type = {
    .search_name = N_ ("Search fields"),
    .search_hint = N_ ("Search, or type a field and press Enter"),
    .width = 340,
    .picks = TRUE,
    .make_row = make_field_row,
  };
  PlaitListPopover *popover = plait_list_popover_new (&type, row);

  plait_list_popover_set_status (popover,
                                 _ ("No field is listed. To add one, type it and press Enter."));
  g_signal_connect (popover, "needs-items", G_CALLBACK (list_fields), NULL);
  g_signal_connect (popover, "entered", G_CALLBACK (on_field_entered), NULL);
  g_signal_connect_object (plait_setting_row_get_draft (row), "changed",
                           G_CALLBACK (list_fields_if_open), popover, G_CONNECT_SWAPPED);
  return popover;
}
