/* A value for each parameter of a sub-pipeline's file. An empty entry stands for the file's own
 * value, which it shows. A name that the file lacks has an entry until that is emptied. */
#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/pipeline/inner.h"
#include "engine/pipeline/members.h"
#include "engine/record/names.h"
#include "ui/dialogs/editors.h"
#include "ui/widgets/controls.h"

#define MAX_NAME_CHARACTERS 24

typedef struct
{
  GtkWidget *grid;
  GStrv names;    /* Of its rows. */
  char *declared; /* The file's parameters that they were made for. */
} Params;

static PlaitSpan
get_declared (PlaitSettingRow *row)
{
  const PlaitNode *node = plait_node_draft_get_node (plait_setting_row_get_draft (row));

  return plait_node_get_sub_pipeline (node) != NULL
             ? plait_pipeline_get_member (node->inner->original, "params")
             : PLAIT_ABSENT;
}

static void
on_changed (PlaitSettingRow *row, GtkEditable *entry)
{
  Params *self = plait_setting_row_get_state (row);
  g_autoptr (GString) given = plait_members_copy (plait_setting_row_get_given (row));
  const char *text = gtk_editable_get_text (entry);
  int index;

  gtk_grid_query_child (GTK_GRID (self->grid), GTK_WIDGET (entry), NULL, &index, NULL, NULL);
  plait_member_set_text (given, self->names[index], *text != '\0' ? text : NULL);
  plait_setting_row_set (row, plait_json_has_members (plait_span_of_string (given))
                                  ? plait_span_of_string (given)
                                  : PLAIT_ABSENT);
}

static void
add_entry (PlaitSettingRow *row, Params *self, int index)
{
  const char *name = self->names[index];
  PlaitSpan given = plait_member_get (plait_setting_row_get_given (row), name);
  g_autofree char *shown = plait_message_shorten (plait_span_of_text (name), MAX_NAME_CHARACTERS);
  g_autofree char *spoken = g_strdup_printf (_ ("Parameter %s"), shown);
  g_autofree char *own = plait_member_dup_text (get_declared (row), name);
  GtkWidget *entry = plait_entry_new (spoken);

  /* A file may give "" in place of that value. */
  gtk_entry_set_placeholder_text (GTK_ENTRY (entry),
                                  plait_span_equal (given, PLAIT_SPAN ("\"\"")) ? NULL : own);
  plait_entry_show_value (GTK_EDITABLE (entry), given);
  plait_setting_row_connect (row, entry, "changed", G_CALLBACK (on_changed));
  gtk_grid_attach (GTK_GRID (self->grid),
                   g_object_new (GTK_TYPE_LABEL, "label", shown, "xalign", 0.0F, NULL), 0, index, 1,
                   1);
  gtk_grid_attach (GTK_GRID (self->grid), entry, 1, index, 1, 1);
}

static void
show (PlaitSettingRow *row, PlaitSpan value)
{
  Params *self = plait_setting_row_get_state (row);
  const PlaitSpan objects[] = { get_declared (row), value };
  g_autoptr (PlaitNames) names = plait_names_new ();
  g_autoptr (GString) scratch = g_string_new (NULL);

  while (gtk_widget_get_first_child (self->grid) != NULL)
    gtk_grid_remove_row (GTK_GRID (self->grid), 0);
  for (guint i = 0; i < G_N_ELEMENTS (objects); i++)
    if (plait_json_kind (objects[i]) == PLAIT_KIND_OBJECT)
      plait_names_add_members (names, objects[i], scratch);

  g_strfreev (self->names);
  g_free (self->declared);
  self->names = plait_names_dup_list (names);
  self->declared = plait_span_dup (objects[0]);
  for (int i = 0; self->names[i] != NULL; i++)
    add_entry (row, self, i);
}

static void
update (PlaitSettingRow *row)
{
  Params *self = plait_setting_row_get_state (row);
  g_autofree char *declared = plait_span_dup (get_declared (row));

  if (self->names == NULL || g_strcmp0 (declared, self->declared) != 0)
    show (row, plait_setting_row_get_given (row));
}

static gboolean
applies (PlaitSettingRow *row)
{
  PlaitSpan given = plait_setting_row_get_given (row);

  return plait_json_count (get_declared (row)) > 0 ||
         (!plait_span_is_absent (given) && !plait_span_equal (given, PLAIT_SPAN ("{}")));
}

static GtkWidget *
build (PlaitSettingRow *row)
{
  Params *self = plait_setting_row_get_state (row);

  return self->grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 12, NULL);
}

static void
clear (gpointer state)
{
  Params *self = state;

  g_strfreev (self->names);
  g_free (self->declared);
}

const PlaitEditor plait_params_editor = {
  .layout = PLAIT_LAYOUT_UNDER,
  .state_size = sizeof (Params),
  .applies = applies,
  .build = build,
  .show = show,
  .update = update,
  .clear = clear,
};
