/* Replace File: compares the new file with the old one in the background, asks about the columns
 * that it lacks, and makes one undo step of it all. */

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/pipeline/graph.h"
#include "engine/pipeline/inner.h"
#include "ui/dialogs/columns-dialog.h"
#include "ui/document/background-task.h"
#include "ui/document/document-proposals.h"
#include "ui/document/shared-budget.h"
#include "ui/graph/replace-file.h"
#include "ui/window/window-private.h"

#define MAX_NAME_CHARACTERS 40

typedef struct
{
  PlaitPipeline *pipeline;
  PlaitBudget *budget;
  char *id;
  char *path;
} Request;

static void
request_free (gpointer data)
{
  Request *request = data;

  plait_pipeline_unref (request->pipeline);
  g_free (request->id);
  g_free (request->path);
  g_free (request);
}

static gpointer
compare (gpointer data, GCancellable *cancellable, GError **error)
{
  const Request *request = data;
  PlaitReadingContext context = { request->pipeline, request->budget, cancellable };

  return plait_replacement_new (&context, request->id, request->path, error);
}

static char *
dup_short_name (const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);

  return plait_message_shorten (plait_span_of_text (name), MAX_NAME_CHARACTERS);
}

static void
tell_of_replacement (PlaitWindow *self, const PlaitReplacement *replacement)
{
  g_autofree char *name = dup_short_name (replacement->path);
  g_auto (GStrv) changed = plait_replacement_dup_changed_settings (replacement);
  g_autofree char *list = g_strjoinv (", ", changed);
  /* Translators: a file, and a list of settings. */
  g_autofree char *text = changed[0] != NULL
                              ? g_strdup_printf (_ ("Now reads “%s”. Changed to suit it: %s"), name,
                                                 list)
                              : g_strdup_printf (_ ("Now reads “%s”"), name);
  AdwToast *toast = plait_window_toast (self, text);

  if (changed[0] == NULL)
    return;

  adw_toast_set_button_label (toast, _ ("_Review"));
  adw_toast_set_action_target (toast, "s", replacement->before->id);
  adw_toast_set_action_name (toast, "win.review");
}

/* The source may have been edited while its file was read. It is then compared afresh. */
static gboolean
check_source (PlaitWindow *self, const PlaitReplacement *replacement)
{
  const char *id = replacement->before->id;

  if (plait_pipeline_find_node (plait_document_get_pipeline (self->document), id) ==
      replacement->before)
    return TRUE;

  plait_window_replace_file (self, id, replacement->path);
  return FALSE;
}

static void
apply (GtkWindow *window, const PlaitReplacement *replacement)
{
  PlaitWindow *self = PLAIT_WINDOW (window);
  PlaitPipeline *pipeline = plait_document_get_pipeline (self->document);
  const char *id = replacement->before->id;
  gboolean is_wired = plait_graph_feeds_any (pipeline, id);
  g_autoptr (PlaitChange) change = plait_change_new (pipeline);

  if (!check_source (self, replacement))
    return;

  /* Other nodes may rely on the kinds of a source that is wired. */
  if (is_wired)
    plait_document_dismiss (self->document, id);
  plait_edit_replace_file (change, replacement);
  plait_document_apply (self->document, change);
  if (!is_wired)
    plait_document_propose (self->document, (const char *[]){ id, NULL });

  plait_document_reveal_node (self->document, id);
  tell_of_replacement (self, replacement);
}

static void
review (PlaitWindow *self, PlaitReplacement *result)
{
  g_autoptr (PlaitReplacement) replacement = result;

  if (!plait_replacement_needs_review (replacement))
    apply (GTK_WINDOW (self), replacement);
  else if (check_source (self, replacement))
    plait_show_columns_dialog (GTK_WINDOW (self), self->document, g_steal_pointer (&replacement),
                               PLAIT_MATCHES_ARE_KEPT, apply);
}

void
plait_window_replace_file (PlaitWindow *self, const char *id, const char *path)
{
  PlaitPipeline *pipeline = plait_document_get_pipeline (self->document);
  const PlaitNode *node = plait_pipeline_find_node (pipeline, id);

  if (node != NULL && plait_node_is_source (node) &&
      plait_check_file_name (GTK_WIDGET (self), pipeline, path))
    plait_window_compare_files (self, pipeline, id, path, review);
}

static void
on_compared (gpointer owner, gpointer result, const GError *error)
{
  PlaitWindow *self = owner;

  if (self->toast != NULL)
    adw_toast_dismiss (self->toast);
  self->compared (self, result);
}

void
plait_window_compare_files (PlaitWindow *self,
                            PlaitPipeline *pipeline,
                            const char *id,
                            const char *path,
                            PlaitFilesCompared done)
{
  static const PlaitBackgroundTaskType task = { compare, on_compared, request_free,
                                                (GDestroyNotify) plait_replacement_free };
  g_autofree char *name = dup_short_name (path);
  g_autofree char *text = g_strdup_printf (_ ("Reading “%s”…"), name);
  Request request = { plait_pipeline_ref (pipeline), plait_shared_budget_get (), g_strdup (id),
                      g_strdup (path) };
  AdwToast *toast = plait_window_toast (self, text);

  adw_toast_set_timeout (toast, 0);
  adw_toast_set_button_label (toast, _ ("_Cancel"));
  adw_toast_set_action_name (toast, "win.cancel-replace");
  self->compared = done;
  plait_background_task_start (&self->comparing, &task, g_memdup2 (&request, sizeof request), self);
}

void
plait_window_cancel_replacement (PlaitWindow *self)
{
  plait_background_task_stop (&self->comparing);
}

static void
on_chosen (GtkWidget *owner, const char *const *paths)
{
  PlaitWindow *self = PLAIT_WINDOW (owner);
  g_autofree char *id = g_steal_pointer (&self->source_to_replace);

  if (paths != NULL && id != NULL)
    plait_window_replace_file (self, id, paths[0]);
}

void
plait_window_choose_replacement (PlaitWindow *self)
{
  PlaitPipeline *pipeline = plait_document_get_pipeline (self->document);
  const PlaitNode *node = plait_pipeline_find_node (pipeline,
                                                    plait_document_get_shown_node (self->document));
  g_autofree char *text = plait_config_dup_text (
      &node->config, plait_node_find_setting (node, PLAIT_SETTING_INPUT_FILE));

  g_free (self->source_to_replace);
  self->source_to_replace = g_strdup (node->id);
  plait_choose_file_like (GTK_WIDGET (self), pipeline, text != NULL ? text : "",
                          PLAIT_SETTING_INPUT_FILE, node->id, on_chosen);
}
