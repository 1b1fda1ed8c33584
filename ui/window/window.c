#include <glib/gi18n.h>

#include "ui/document/background-task.h"
#include "ui/document/document-file.h"
#include "ui/widgets/notices.h"
#include "ui/window/palette.h"
#include "ui/window/recent.h"
#include "ui/window/welcome.h"
#include "ui/window/window-private.h"

#define PROPOSAL_SECONDS 10

G_DEFINE_FINAL_TYPE (PlaitWindow, plait_window, ADW_TYPE_APPLICATION_WINDOW)

const char *
plait_window_get_folder (PlaitWindow *self)
{
  return plait_pipeline_get_folder (plait_document_get_pipeline (self->document));
}

static void
on_toast_dismissed (PlaitWindow *self, AdwToast *toast)
{
  if (toast == self->toast)
    g_clear_object (&self->toast);
}

AdwToast *
plait_window_toast (PlaitWindow *self, const char *text)
{
  g_autoptr (AdwToast) old = g_steal_pointer (&self->toast);

  if (old != NULL)
    adw_toast_dismiss (old);

  self->toast = plait_toast_new (text);
  g_signal_connect_object (self->toast, "dismissed", G_CALLBACK (on_toast_dismissed), self,
                           G_CONNECT_SWAPPED);
  adw_toast_overlay_add_toast (self->toasts, g_object_ref (self->toast));

  return self->toast;
}

static char *
format_title (PlaitWindow *self, const char *title, gboolean modified)
{
  return g_strconcat (modified ? "• " : "", title, NULL);
}

static char *
format_subtitle (PlaitWindow *self, const char *progress, const char *folder)
{
  if (progress != NULL)
    return g_strdup (progress);

  return folder != NULL ? plait_path_dup_short (folder) : g_strdup ("");
}

static void
on_proposed (PlaitWindow *self, const char *summary, const char *id)
{
  AdwToast *toast = plait_window_toast (self, summary);

  adw_toast_set_timeout (toast, PROPOSAL_SECONDS);
  adw_toast_set_button_label (toast, _ ("_Review"));
  adw_toast_set_action_target (toast, "s", id);
  adw_toast_set_action_name (toast, "win.review");
}

static void
set_document (PlaitWindow *self, PlaitDocument *document)
{
  GCallback update_actions = G_CALLBACK (plait_window_update_actions);

  if (self->document != NULL)
    g_signal_handlers_disconnect_by_data (self->document, self);

  g_set_object (&self->document, document);
  plait_canvas_set_document (self->canvas, document);
  plait_preview_pane_set_document (self->preview, document);
  g_clear_object (&self->table_editor);
  self->table_editor = plait_table_editor_new (plait_preview_pane_get_records (self->preview),
                                               document);

  g_signal_connect_swapped (document, "notify::can-undo", update_actions, self);
  g_signal_connect_swapped (document, "notify::can-redo", update_actions, self);
  g_signal_connect_swapped (document, "notify::pipeline", update_actions, self);
  g_signal_connect_swapped (document, "notify::selection", update_actions, self);
  g_signal_connect_swapped (document, "notify::running", G_CALLBACK (plait_window_follow_run),
                            self);
  g_signal_connect_swapped (document, "proposed", G_CALLBACK (on_proposed), self);
  g_signal_connect_swapped (document, "run-polled", G_CALLBACK (plait_window_update_progress),
                            self);

  plait_window_update_actions (self);
  g_object_notify (G_OBJECT (self), "document");
}

PlaitWindow *
plait_window_new (GtkApplication *application)
{
  PlaitWindow *self = g_object_new (PLAIT_TYPE_WINDOW, "application", application, NULL);

  gtk_window_present (GTK_WINDOW (self));
  gtk_widget_child_focus (self->welcome, GTK_DIR_TAB_FORWARD);

  return self;
}

/* So that the preview has something to show from the start: the node with the most input wires. */
static void
select_main_node (PlaitDocument *document)
{
  PlaitPipeline *pipeline = plait_document_get_pipeline (document);
  const PlaitNode *main_node = NULL;

  for (guint i = 0; i < plait_pipeline_get_n_nodes (pipeline); i++)
    {
      const PlaitNode *node = plait_pipeline_get_node (pipeline, i);

      if (main_node == NULL || node->wires->len > main_node->wires->len)
        main_node = node;
    }

  if (main_node != NULL)
    plait_document_reveal_node (document, main_node->id);
}

PlaitWindow *
plait_window_show_document (PlaitWindow *self, PlaitDocument *document)
{
  g_return_val_if_fail (PLAIT_IS_WINDOW (self) && PLAIT_IS_DOCUMENT (document), NULL);

  PlaitWindow *window = self;

  if (!plait_document_is_blank (self->document))
    window = plait_window_new (gtk_window_get_application (GTK_WINDOW (self)));

  set_document (window, document);
  select_main_node (document);

  return window;
}

static gboolean
show_zoom (GtkWidget *window, GdkFrameClock *clock, gpointer data)
{
  PlaitWindow *self = PLAIT_WINDOW (window);

  /* Translators: the zoom, as in "100%". */
  g_autofree char *text = g_strdup_printf (_ ("%.0f%%"),
                                           100 * plait_canvas_get_viewport (self->canvas)->zoom);

  gtk_label_set_text (self->zoom_label, text);
  return G_SOURCE_REMOVE;
}

/* The canvas fits itself during a layout. A label that changed then would leave the window blank.
 */
static void
on_zoom_changed (PlaitWindow *self)
{
  gtk_widget_add_tick_callback (GTK_WIDGET (self), show_zoom, NULL, NULL);
}

static void
on_disk_bar_response (PlaitWindow *self, int response)
{
  g_autoptr (GError) error = NULL;

  if (response != GTK_RESPONSE_ACCEPT)
    gtk_widget_set_visible (self->disk_bar, FALSE);
  else if (!plait_document_reload (self->document, &error))
    plait_show_message (GTK_WIDGET (self), _ ("Could Not Reload the Pipeline"), error->message);
}

/* Its one property is "document", to which the template binds. */
static void
plait_window_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_object (value, PLAIT_WINDOW (object)->document);
}

static void
plait_window_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  plait_window_divide (PLAIT_WINDOW (widget), height);
  GTK_WIDGET_CLASS (plait_window_parent_class)->size_allocate (widget, width, height, baseline);
}

static void
plait_window_dispose (GObject *object)
{
  PlaitWindow *self = PLAIT_WINDOW (object);

  if (self->document != NULL)
    g_signal_handlers_disconnect_by_data (self->document, self);

  plait_window_clear_focus (self);
  g_clear_object (&self->table_editor);
  g_clear_object (&self->document);
  g_clear_object (&self->toast);
  plait_background_task_stop (&self->comparing);
  g_clear_pointer (&self->source_to_replace, g_free);
  g_clear_pointer (&self->run_up_to, g_free);
  g_clear_pointer (&self->run_plan, plait_run_plan_free);
  g_clear_pointer (&self->run_values, g_ptr_array_unref);
  g_clear_pointer (&self->first_to_merge, g_free);

  G_OBJECT_CLASS (plait_window_parent_class)->dispose (object);
}

static void
bind_template (GtkWidgetClass *klass)
{
  g_type_ensure (PLAIT_TYPE_CANVAS);
  g_type_ensure (PLAIT_TYPE_PALETTE);
  g_type_ensure (PLAIT_TYPE_PREVIEW_PANE);
  g_type_ensure (PLAIT_TYPE_WELCOME);

  gtk_widget_class_set_template_from_resource (klass, "/org/plait/Plait/window/window.ui");
  gtk_widget_class_bind_template_child (klass, PlaitWindow, open_button);
  gtk_widget_class_bind_template_child (klass, PlaitWindow, run_stack);
  gtk_widget_class_bind_template_child (klass, PlaitWindow, run_button);
  gtk_widget_class_bind_template_child (klass, PlaitWindow, stop_button);
  gtk_widget_class_bind_template_child (klass, PlaitWindow, progress);
  gtk_widget_class_bind_template_child (klass, PlaitWindow, disk_bar);
  gtk_widget_class_bind_template_child (klass, PlaitWindow, toasts);
  gtk_widget_class_bind_template_child (klass, PlaitWindow, sidebar);
  gtk_widget_class_bind_template_child (klass, PlaitWindow, palette);
  gtk_widget_class_bind_template_child (klass, PlaitWindow, paned);
  gtk_widget_class_bind_template_child (klass, PlaitWindow, canvas);
  gtk_widget_class_bind_template_child (klass, PlaitWindow, welcome);
  gtk_widget_class_bind_template_child (klass, PlaitWindow, zoom_label);
  gtk_widget_class_bind_template_child (klass, PlaitWindow, preview);
  gtk_widget_class_bind_template_callback (klass, format_subtitle);
  gtk_widget_class_bind_template_callback (klass, format_title);
  gtk_widget_class_bind_template_callback (klass, gtk_widget_grab_focus);
  gtk_widget_class_bind_template_callback (klass, on_disk_bar_response);
  gtk_widget_class_bind_template_callback (klass, plait_canvas_place_node);
  gtk_widget_class_bind_template_callback (klass, on_zoom_changed);
  gtk_widget_class_bind_template_callback (klass, plait_window_toast);
}

static void
plait_window_class_init (PlaitWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->get_property = plait_window_get_property;
  G_OBJECT_CLASS (klass)->dispose = plait_window_dispose;
  widget_class->size_allocate = plait_window_size_allocate;
  GTK_WINDOW_CLASS (klass)->close_request = plait_window_close_request;

  g_object_class_install_property (G_OBJECT_CLASS (klass), 1,
                                   g_param_spec_object ("document", NULL, NULL, PLAIT_TYPE_DOCUMENT,
                                                        G_PARAM_READABLE | G_PARAM_STATIC_STRINGS));
  bind_template (widget_class);
}

static void
plait_window_init (PlaitWindow *self)
{
  g_autoptr (PlaitDocument) document = plait_document_new ();
  g_autoptr (GtkWindowGroup) group = gtk_window_group_new ();

  gtk_widget_init_template (GTK_WIDGET (self));

  /* So that its dialogs are modal to it alone. */
  gtk_window_group_add_window (group, GTK_WINDOW (self));

  plait_window_init_actions (self);
  plait_window_init_focus (self);
  plait_window_init_opening (self);
  plait_window_init_shape (self);
  set_document (self, document);
  on_zoom_changed (self);
}
