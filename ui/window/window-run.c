/* Starts a run once nothing stands in its way, and shows how it goes. Each answer that allows
 * something allows just what was listed, and then the checks begin again. */

#include <glib/gi18n.h>

#include "engine/pipeline/check.h"
#include "engine/pipeline/flat.h"
#include "engine/pipeline/link.h"
#include "engine/pipeline/resource.h"
#include "ui/dialogs/columns-dialog.h"
#include "ui/dialogs/run-dialog.h"
#include "ui/document/document-run.h"
#include "ui/document/wording.h"
#include "ui/preview/panels.h"
#include "ui/widgets/notices.h"
#include "ui/window/alert.h"
#include "ui/window/recent.h"
#include "ui/window/window-private.h"

static void try_to_run (PlaitWindow *self);

static PlaitPipeline *
ref_scope (PlaitWindow *self)
{
  if (self->run_plan != NULL)
    return plait_pipeline_link (self->run_plan->pipeline);
  return plait_document_ref_run_scope (self->document, self->run_up_to);
}

static void
launch (PlaitWindow *self)
{
  g_autoptr (PlaitPipeline) scope = ref_scope (self);

  if (self->run_plan != NULL)
    plait_document_run_with (self->document, scope, self->run_plan->lines);
  else
    plait_document_run (self->document, self->run_up_to);
}

static gboolean
show_problems (PlaitWindow *self, const PlaitPipeline *scope)
{
  g_autoptr (GPtrArray) problems = plait_pipeline_check (scope);
  g_autofree char *text = NULL;

  if (problems->len == 0)
    return FALSE;

  text = g_strdup_printf (
      ngettext ("Fix %u problem before running", "Fix %u problems before running", problems->len),
      problems->len);
  plait_window_toast (self, text);
  plait_preview_pane_show_problems (self->preview);

  return TRUE;
}

static void
ask (AdwMessageDialog *alert, const char *label, PlaitAnswered allowed)
{
  plait_alert_add_answer (alert, "allow", label, ADW_RESPONSE_DESTRUCTIVE, allowed);
  plait_present_alert (alert);
}

static void
allow_risks (PlaitWindow *self, GPtrArray *listed)
{
  plait_consent_allow_risks (plait_document_get_consent (self->document), listed);
  try_to_run (self);
}

static gboolean
ask_for_trust (PlaitWindow *self, const PlaitPipeline *scope)
{
  g_autoptr (GPtrArray) risks =
      plait_consent_list_risks (plait_document_get_consent (self->document), scope);
  AdwMessageDialog *alert;

  if (risks->len == 0)
    return FALSE;

  alert = plait_alert_new (
      self, risks, _ ("Trust This Pipeline?"),
      _ ("It does the following, which you did not enter here. Allow that only if you trust "
         "where it came from."));

  for (guint i = 0; i < risks->len; i++)
    {
      const PlaitResource *risk = g_ptr_array_index (risks, i);
      g_autofree char *title = g_strdup_printf (_ (risk->type->risk_title),
                                                plait_node_get_title (risk->node));

      plait_alert_add_item (alert, title, risk->risk, "detail");
    }

  ask (alert, _ ("_Trust and Run"), allow_risks);

  return TRUE;
}

static void
allow_replacing (PlaitWindow *self, GPtrArray *listed)
{
  plait_consent_allow_replacing (plait_document_get_consent (self->document), listed);
  try_to_run (self);
}

static gboolean
ask_to_replace (PlaitWindow *self, const PlaitPipeline *scope)
{
  g_autoptr (GPtrArray) paths =
      plait_consent_list_replaced (plait_document_get_consent (self->document), scope);
  AdwMessageDialog *alert;

  if (paths->len == 0)
    return FALSE;

  alert = plait_alert_new (
      self, paths, ngettext ("Replace This File?", "Replace These Files?", paths->len),
      ngettext ("It exists already, and this pipeline did not write it.",
                "They exist already, and this pipeline did not write them.", paths->len));

  for (guint i = 0; i < paths->len; i++)
    {
      g_autofree char *name = g_filename_display_basename (g_ptr_array_index (paths, i));
      g_autofree char *path = plait_path_dup_short (g_ptr_array_index (paths, i));

      plait_alert_add_item (alert, name, path, "detail");
    }

  ask (alert, _ ("_Replace and Run"), allow_replacing);

  return TRUE;
}

static gboolean
is_held_back (PlaitWindow *self, const PlaitPipeline *scope)
{
  return show_problems (self, scope) || ask_for_trust (self, scope) || ask_to_replace (self, scope);
}

static void
start_run (PlaitWindow *self, GPtrArray *listed)
{
  g_autoptr (PlaitPipeline) scope = ref_scope (self);

  /* The file of a sub-pipeline may have changed while the question stood. */
  if (!is_held_back (self, scope))
    launch (self);
}

/* The last question, since its answer holds for this run alone. */
static gboolean
ask_about_runaways (PlaitWindow *self, const PlaitPipeline *scope)
{
  PlaitPreview *preview =
      plait_previewer_get_preview (plait_document_get_previewer (self->document));
  g_autoptr (GPtrArray) titles = g_ptr_array_new_with_free_func (g_free);
  const PlaitPanelsType *asker = NULL;
  AdwMessageDialog *alert;

  for (guint i = 0; i < plait_pipeline_get_n_nodes (scope); i++)
    {
      const PlaitNode *node = plait_pipeline_get_node (scope, i);
      PlaitResult *result = plait_preview_get_result (preview, node->id);
      const PlaitPanelsType *type = plait_panels_type_for (node);

      if (type == NULL || type->asks_before_run == NULL || !type->asks_before_run (node) ||
          plait_result_get_state (result) != PLAIT_RESULT_STOPPED)
        continue;

      asker = type;
      g_ptr_array_add (titles, g_strdup (plait_node_get_title (node)));
    }

  if (asker == NULL)
    return FALSE;

  alert = plait_alert_new (
      self, NULL, asker->word_question (titles->len),
      _ ("Far more rows come out than go in, which may take very long and fill the disk."));
  for (guint i = 0; i < titles->len; i++)
    plait_alert_add_item (alert, titles->pdata[i], _ (asker->remark), "caption");
  ask (alert, _ ("_Run Anyway"), start_run);

  return TRUE;
}

static void
try_to_run (PlaitWindow *self)
{
  g_autoptr (PlaitPipeline) scope = ref_scope (self);

  if (!is_held_back (self, scope) && !ask_about_runaways (self, plait_pipeline_get_flat (scope)))
    launch (self);
}

static void fit_next_source (PlaitWindow *self);

static void
on_matched (GtkWindow *window, const PlaitReplacement *replacement)
{
  plait_run_plan_fit (PLAIT_WINDOW (window)->run_plan, replacement);
  fit_next_source (PLAIT_WINDOW (window));
}

static void
on_compared (PlaitWindow *self, PlaitReplacement *result)
{
  g_autoptr (PlaitReplacement) replacement = result;

  if (plait_replacement_needs_review (replacement))
    plait_show_columns_dialog (GTK_WINDOW (self), self->document, g_steal_pointer (&replacement),
                               PLAIT_MATCHES_FOR_ONE_RUN, on_matched);
  else
    on_matched (GTK_WINDOW (self), replacement);
}

static void
fit_next_source (PlaitWindow *self)
{
  g_autofree char *id = NULL;
  g_autofree char *path = NULL;
  g_autoptr (PlaitPipeline) pipeline = plait_run_plan_ref_next (self->run_plan, &id, &path);

  if (pipeline != NULL)
    plait_window_compare_files (self, pipeline, id, path, on_compared);
  else
    try_to_run (self);
}

/* Another run may be asked for while the files of the last are being compared. */
static void
drop_plan (PlaitWindow *self)
{
  if (self->comparing != NULL && self->compared == on_compared)
    {
      plait_window_cancel_replacement (self);
      if (self->toast != NULL)
        adw_toast_dismiss (self->toast);
    }

  g_clear_pointer (&self->run_plan, plait_run_plan_free);
}

void
plait_window_run (PlaitWindow *self, const char *up_to)
{
  g_free (self->run_up_to);
  self->run_up_to = g_strdup (up_to);
  drop_plan (self);
  plait_document_relink (self->document);
  try_to_run (self);
}

static AdwToast *
tell_of_success (PlaitWindow *self, const char *outcome)
{
  g_autofree char *headline =
      plait_report_make_headline (plait_document_get_report (self->document), outcome);

  return plait_window_toast (self, headline);
}

static void
on_values_given (GtkWindow *window, GPtrArray *values)
{
  PlaitWindow *self = PLAIT_WINDOW (window);

  g_clear_pointer (&self->run_values, g_ptr_array_unref);
  self->run_values = g_ptr_array_ref (values);
  self->run_plan = plait_run_plan_new (plait_document_get_pipeline (self->document), values);
  plait_document_vouch_for_values (self->document, values);
  fit_next_source (self);
}

void
plait_window_run_with (PlaitWindow *self)
{
  drop_plan (self);
  plait_document_relink (self->document);
  plait_show_run_dialog (GTK_WINDOW (self), plait_document_get_pipeline (self->document),
                         self->run_values, on_values_given);
}

static void
tell_of_outputs (PlaitWindow *self, const GPtrArray *paths)
{
  g_autofree char *name = g_filename_display_basename (g_ptr_array_index (paths, 0));
  g_autofree char *folder = g_path_get_dirname (g_ptr_array_index (paths, 0));
  g_autofree char *uri = g_filename_to_uri (folder, NULL, NULL);
  g_autofree char *text = NULL;
  AdwToast *toast;

  if (paths->len == 1)
    text = g_strdup_printf (_ ("The run wrote “%s”"), name);
  else
    text = g_strdup_printf (
        ngettext ("The run wrote %u file", "The run wrote %u files", paths->len), paths->len);

  toast = tell_of_success (self, text);
  adw_toast_set_button_label (toast, _ ("Open _Folder"));
  adw_toast_set_action_target (toast, "s", uri);
  adw_toast_set_action_name (toast, "win.show-folder");
}

static void
tell_of_outcome (PlaitWindow *self)
{
  const PlaitReport *report = plait_document_get_report (self->document);
  PlaitRunStatus status = report->status;

  if (status == PLAIT_RUN_CANCELLED)
    plait_window_toast (self, _ ("The run was stopped"));
  else if (status == PLAIT_RUN_FAILED)
    plait_window_toast (self, _ ("The run failed"));
  else if (report->files->len > 0)
    tell_of_outputs (self, report->files);
  else if (report->leftovers->len > 0)
    tell_of_success (self, _ ("The run finished"));
  else
    plait_window_toast (self, _ ("The run finished, and wrote no file"));

  if (status != PLAIT_RUN_CANCELLED)
    plait_preview_pane_show_run_log (self->preview);
}

void
plait_window_update_progress (PlaitWindow *self)
{
  PlaitProgress progress = plait_document_get_progress (self->document);
  double fraction = plait_progress_get_fraction (&progress);

  if (fraction >= 0)
    gtk_progress_bar_set_fraction (self->progress, fraction);
  else
    gtk_progress_bar_pulse (self->progress);
}

void
plait_window_follow_run (PlaitWindow *self)
{
  gboolean running = plait_document_is_running (self->document);
  GtkWidget *button = running ? self->stop_button : self->run_button;
  gboolean had_focus = gtk_widget_is_focus (gtk_stack_get_visible_child (self->run_stack));

  gtk_stack_set_visible_child (self->run_stack, button);
  plait_window_update_actions (self);

  /* Run and Stop replace each other. GTK would give the focus to the window's first button. */
  if (had_focus)
    gtk_widget_grab_focus (button);

  if (running)
    plait_window_update_progress (self);
  else if (self->closing)
    gtk_window_close (GTK_WINDOW (self));
  else
    tell_of_outcome (self);
}
