#include "ui/preview/trace-panel.h"

#include <glib/gi18n.h>

#include "ui/document/background-task.h"
#include "ui/document/discard.h"
#include "ui/document/wording.h"
#include "ui/preview/message-list.h"
#include "ui/preview/trace-job.h"
#include "ui/widgets/controls.h"

struct _PlaitTracePanel
{
  AdwBin parent_instance;

  PlaitDocument *document;
  PlaitTraceJob *job;    /* Until it has ended. */
  GCancellable *working; /* NULL while the job waits for the preview to be done. */
  guint progress_timer;

  GtkLabel *heading;
  GtkLabel *subject;
  GtkWidget *close_button;
  PlaitMessageList *list;
};

G_DEFINE_FINAL_TYPE (PlaitTracePanel, plait_trace_panel, ADW_TYPE_BIN)

static void
show_status (PlaitTracePanel *self, const PlaitStatusText *status)
{
  g_autoptr (GPtrArray) none = plait_message_rows_new ();

  gtk_widget_set_visible (GTK_WIDGET (self->subject), FALSE);
  plait_message_list_show (self->list, none, status);
}

static gboolean
show_progress (gpointer data)
{
  PlaitTracePanel *self = data;
  PlaitPreview *preview =
      plait_previewer_get_preview (plait_document_get_previewer (self->document));
  PlaitProgress progress = self->working != NULL ? plait_trace_job_get_progress (self->job)
                                                 : plait_preview_get_progress (preview);
  g_autofree char *line = plait_progress_describe (&progress, PLAIT_PROGRESS_FULL);

  show_status (self,
               &(PlaitStatusText){ .title = self->working != NULL ? _ ("Tracing…")
                                                                  : _ ("Waiting for the Preview…"),
                                   .description = line,
                                   .button = _ ("Stop"),
                                   .action = "trace.close" });
  return G_SOURCE_CONTINUE;
}

static void
drop_job (PlaitTracePanel *self)
{
  plait_background_task_stop (&self->working);
  plait_discard_pointer (&self->job, plait_trace_job_unref);
  g_clear_handle_id (&self->progress_timer, g_source_remove);
}

static void
on_traced (gpointer owner, gpointer result, const GError *error)
{
  PlaitTracePanel *self = owner;
  g_autoptr (PlaitTraceFindings) findings = result;
  PlaitStatusText failure = { .icon = "dialog-warning-symbolic", .title = _ ("Cannot Be Traced") };
  PlaitStatusText none = { .icon = "dialog-information-symbolic",
                           .title = _ ("No Source Record Went Into It") };
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (self)));
  gboolean has_focus = focus != NULL && gtk_widget_is_ancestor (focus, GTK_WIDGET (self));

  /* The Stop button is about to go. */
  if (has_focus)
    gtk_widget_grab_focus (self->close_button);

  drop_job (self);
  if (findings == NULL)
    {
      g_autofree char *cause = plait_node_label_message (NULL, error->message);

      failure.description = cause;
      show_status (self, &failure);
      return;
    }

  gtk_label_set_text (self->subject, findings->subject);
  gtk_widget_set_visible (GTK_WIDGET (self->subject), TRUE);
  plait_message_list_show (self->list, findings->messages, &none);
  plait_document_take_trace (self->document, g_steal_pointer (&findings->trace));

  /* So that a screen reader goes on to read what was found. */
  if (has_focus)
    gtk_widget_child_focus (GTK_WIDGET (self->list), GTK_DIR_TAB_FORWARD);
}

static void
start_waiting_job (PlaitTracePanel *self)
{
  static const PlaitBackgroundTaskType task = { plait_trace_job_work, on_traced,
                                                (GDestroyNotify) plait_trace_job_unref,
                                                (GDestroyNotify) plait_trace_findings_free };

  if (self->job != NULL && self->working == NULL)
    plait_background_task_start (&self->working, &task, plait_trace_job_ref (self->job), self);
}

static void
drop_trace (PlaitTracePanel *self)
{
  drop_job (self);
  if (self->document != NULL)
    plait_document_take_trace (self->document, NULL);
}

static void
end_trace (PlaitTracePanel *self)
{
  drop_trace (self);
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

void
plait_trace_panel_set_document (PlaitTracePanel *self, PlaitDocument *document)
{
  PlaitPreviewer *previewer = plait_document_get_previewer (document);

  end_trace (self);
  if (self->document != NULL)
    g_signal_handlers_disconnect_by_data (plait_document_get_previewer (self->document), self);

  g_set_object (&self->document, document);
  g_signal_connect_object (previewer, "notify::preview", G_CALLBACK (end_trace), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (previewer, "notify::busy", G_CALLBACK (start_waiting_job), self,
                           G_CONNECT_SWAPPED);
}

void
plait_trace_panel_start (PlaitTracePanel *self,
                         PlaitListing *listing,
                         guint64 line,
                         gboolean forwards)
{
  g_return_if_fail (PLAIT_IS_TRACE_PANEL (self) && self->document != NULL);

  PlaitPreviewer *previewer = plait_document_get_previewer (self->document);
  const char *heading = forwards ? _ ("Where It Goes") : _ ("Where It Came From");

  drop_trace (self);
  self->job = plait_trace_job_new (plait_previewer_get_preview (previewer), listing, line,
                                   forwards);

  gtk_label_set_text (self->heading, heading);
  plait_name_control (GTK_WIDGET (self->list), heading);
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  gtk_widget_grab_focus (self->close_button);

  /* Only a finished preview knows which of the later nodes put out too much. */
  if (!forwards || !plait_previewer_is_busy (previewer))
    start_waiting_job (self);

  show_progress (self);
  self->progress_timer = g_timeout_add (PLAIT_PROGRESS_INTERVAL / G_TIME_SPAN_MILLISECOND,
                                        show_progress, self);
}

static void
dismiss (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_signal_emit_by_name (widget, "closed");
  end_trace (PLAIT_TRACE_PANEL (widget));
}

static void
plait_trace_panel_dispose (GObject *object)
{
  PlaitTracePanel *self = PLAIT_TRACE_PANEL (object);

  drop_trace (self);
  g_clear_object (&self->document);

  G_OBJECT_CLASS (plait_trace_panel_parent_class)->dispose (object);
}

static void
plait_trace_panel_class_init (PlaitTracePanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plait_trace_panel_dispose;

  g_signal_new ("closed", PLAIT_TYPE_TRACE_PANEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);

  g_type_ensure (PLAIT_TYPE_MESSAGE_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/plait/Plait/preview/trace-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, PlaitTracePanel, heading);
  gtk_widget_class_bind_template_child (widget_class, PlaitTracePanel, subject);
  gtk_widget_class_bind_template_child (widget_class, PlaitTracePanel, close_button);
  gtk_widget_class_bind_template_child (widget_class, PlaitTracePanel, list);

  gtk_widget_class_install_action (widget_class, "trace.close", NULL, dismiss);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "trace.close", NULL);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
plait_trace_panel_init (PlaitTracePanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  plait_message_list_set_narrow (self->list);
}
