/* The form that has the rows on show written to a file, or to one more sheet of a workbook. */

#include <glib/gi18n.h>

#include "engine/formats/format.h"
#include "engine/formats/sheet-name.h"
#include "engine/record/build.h"
#include "ui/table/forms.h"

typedef struct
{
  PlaitPipeline *pipeline;
  GtkEditable *file;
  GtkEditable *sheet;
} Output;

static gboolean
is_workbook (const char *path)
{
  return path != NULL && plait_format_find_for_path (path) == plait_default_formats.workbook;
}

/* NULL for a node that is no sink. */
static char *
dup_output_path (const PlaitNode *node)
{
  return g_str_equal (node->type_name, "sink") ? plait_config_dup_text (&node->config, "path")
                                               : NULL;
}

/* The last workbook that the pipeline writes, or else a new one. */
static char *
propose_file (const PlaitPipeline *pipeline)
{
  for (guint i = plait_pipeline_get_n_nodes (pipeline); i-- > 0;)
    {
      g_autofree char *path = dup_output_path (plait_pipeline_get_node (pipeline, i));

      if (is_workbook (path))
        return g_steal_pointer (&path);
    }

  return g_strconcat (C_ ("file name", "result"), plait_default_formats.workbook->extensions[0],
                      NULL);
}

/* Whether a sink writes @path, or with a @sheet that sheet of it. @n_sinks counts all that do. */
static gboolean
is_written (const PlaitPipeline *pipeline, const char *path, const char *sheet, guint *n_sinks)
{
  g_autofree char *folded = sheet != NULL ? g_utf8_casefold (sheet, -1) : NULL;
  gboolean is_taken = FALSE;

  *n_sinks = 0;
  for (guint i = 0; i < plait_pipeline_get_n_nodes (pipeline); i++)
    {
      const PlaitNode *node = plait_pipeline_get_node (pipeline, i);
      g_autofree char *own_path = dup_output_path (node);
      g_autofree char *own_sheet = NULL;
      g_autofree char *own_folded = NULL;

      if (g_strcmp0 (own_path, path) != 0)
        continue;

      ++*n_sinks;
      own_sheet = plait_config_dup_text (&node->config, "sheet");
      own_folded = own_sheet != NULL ? g_utf8_casefold (own_sheet, -1) : NULL;
      is_taken |= folded == NULL || g_strcmp0 (own_folded, folded) == 0;
    }

  return is_taken;
}

static char *
build (PlaitTableForm *form, gpointer state)
{
  const PlaitPortRecords *records = plait_table_form_get_listing (form)->records;
  gboolean is_first = records->port == records->node->ports.outputs->pdata[0];
  Output *self = state;
  g_autofree char *file = NULL;
  g_autofree char *sheet = plait_sheet_name_make (
      "",
      plait_span_of_text (is_first ? plait_node_get_title (records->node) : records->port->label),
      "");

  self->pipeline = plait_pipeline_ref (plait_table_form_get_data (form));
  file = propose_file (self->pipeline);
  self->sheet = plait_table_form_add_entry (form, _ ("Sheet"), sheet, NULL);
  self->file = plait_table_form_add_entry (form, _ ("File"), file, NULL);
  return g_strdup (_ ("Write These Rows on Each Run"));
}

static const char *
find_fault (const Output *self, const char *path, const char *sheet, guint *n_sinks)
{
  if (plait_format_find_for_path (path) == NULL)
    return _ ("End the file’s name in .xlsx, .csv or .json.");
  if (is_written (self->pipeline, path, sheet, n_sinks))
    return sheet != NULL ? _ ("The workbook has this sheet already.")
                         : _ ("This file is written already.");
  return sheet != NULL ? plait_sheet_name_find_fault (sheet) : NULL;
}

static PlaitTableEdit *
make_edit (PlaitTableForm *form, gpointer state)
{
  const Output *self = state;
  const char *path = gtk_editable_get_text (self->file);
  const char *sheet = is_workbook (path) ? gtk_editable_get_text (self->sheet) : NULL;
  guint n_sinks = 0;
  const char *fault = find_fault (self, path, sheet, &n_sinks);
  const char *place = n_sinks > 0 ? _ ("It becomes one more sheet of that workbook.")
                                  : _ ("The file goes in the pipeline’s folder.");
  PlaitTableEdit *edit = NULL;

  gtk_widget_set_sensitive (GTK_WIDGET (self->sheet), sheet != NULL);
  plait_table_form_say (form,
                        fault != NULL                               ? fault
                        : n_sinks > 0 || !g_path_is_absolute (path) ? place
                                                                    : NULL,
                        fault != NULL);
  if (fault != NULL)
    return NULL;

  edit = plait_table_edit_new_node ("sink");
  edit->is_branch = TRUE;
  edit->label = sheet != NULL ? g_strdup (sheet) : g_path_get_basename (path);
  plait_build_text_member (edit->json, "path", path);
  plait_build_text_member (edit->json, "sheet", sheet);
  if (sheet != NULL)
    plait_build_count_member (edit->json, "sheet_order", n_sinks + 1);
  return edit;
}

static void
clear (gpointer state)
{
  plait_pipeline_unref (((Output *) state)->pipeline);
}

const PlaitTableFormType plait_output_form = { N_ ("_Add"), sizeof (Output), build, make_edit,
                                               clear };
