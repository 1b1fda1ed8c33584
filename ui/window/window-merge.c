/* Merge Two Files: asks for them, builds the pipeline, and opens the merge's dialog with the best
 * keys proposed. More files than two become sources, since they may be meant to be stacked. */

#include <glib/gi18n.h>

#include "ui/dialogs/dialogs.h"
#include "ui/document/document-proposals.h"
#include "ui/graph/merge-starter.h"
#include "ui/window/window-private.h"

static void
propose_for_inputs (PlaitDocument *document, const char *id)
{
  const PlaitNode *merge = plait_pipeline_find_node (plait_document_get_pipeline (document), id);
  const char *sources[] = { plait_node_find_wire (merge, "a")->from_node,
                            plait_node_find_wire (merge, "b")->from_node, NULL };

  plait_document_propose (document, sources);
}

static void
start (PlaitWindow *self, const char *path_a, const char *path_b)
{
  PlaitWindow *window = plait_window_start_beside (self, path_a);
  g_autoptr (PlaitChange) change =
      plait_change_new (plait_document_get_pipeline (window->document));
  g_autofree char *id = plait_start_merge (change, path_a, path_b);

  plait_document_apply (window->document, change);
  propose_for_inputs (window->document, id);
  plait_document_reveal_node (window->document, id);
  plait_show_new_node_dialog (GTK_WINDOW (window), window->document, id);
}

static void
on_second_chosen (GtkWidget *owner, const char *const *paths)
{
  PlaitWindow *self = PLAIT_WINDOW (owner);
  g_autofree char *first = g_steal_pointer (&self->first_to_merge);

  if (paths != NULL)
    start (self, first, paths[0]);
}

static void
choose_second (PlaitWindow *self, const char *first)
{
  g_autofree char *name = g_filename_display_basename (first);
  g_autofree char *title = g_strdup_printf (_ ("Choose the File to Merge into “%s”"), name);
  g_autofree char *folder = g_path_get_dirname (first);
  PlaitFileRequest request = { .title = title, .filter = PLAIT_FILES_DATA, .folder = folder };

  g_free (self->first_to_merge);
  self->first_to_merge = g_strdup (first);
  plait_choose_files (GTK_WIDGET (self), &request, on_second_chosen);
}

static void
on_first_chosen (GtkWidget *owner, const char *const *paths)
{
  PlaitWindow *self = PLAIT_WINDOW (owner);

  if (paths == NULL)
    return;

  if (paths[1] == NULL)
    choose_second (self, paths[0]);
  else if (paths[2] == NULL)
    start (self, paths[0], paths[1]);
  else
    plait_window_add_sources (self, paths, NULL);
}

void
plait_window_merge_two_files (PlaitWindow *self)
{
  plait_window_choose_files (self, _ ("Choose the Main File, or Both"), PLAIT_FILES_DATA,
                             on_first_chosen);
}
