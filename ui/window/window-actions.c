/* The window's commands and their keys. */

#include "config.h"

#include <glib/gi18n.h>

#include "engine/inspect/source-reading.h"
#include "ui/dialogs/dialogs.h"
#include "ui/dialogs/help.h"
#include "ui/document/document-run.h"
#include "ui/document/document-selection.h"
#include "ui/widgets/controls.h"
#include "ui/window/gallery.h"
#include "ui/window/shortcuts.h"
#include "ui/window/window-private.h"

typedef struct
{
  const char *name;
  const char *keys; /* As GtkShortcutTrigger spells them, or NULL. */
  GCallback run;    /* It is given the window. */
} Command;

static void
new_window (PlaitWindow *self)
{
  plait_window_new (gtk_window_get_application (GTK_WINDOW (self)));
}

static void
show_export (PlaitWindow *self)
{
  plait_show_export_dialog (GTK_WINDOW (self), self->document);
}

static void
show_settings (PlaitWindow *self)
{
  plait_show_pipeline_dialog (GTK_WINDOW (self), self->document);
}

static void
undo (PlaitWindow *self)
{
  plait_document_undo (self->document);
}

static void
redo (PlaitWindow *self)
{
  plait_document_redo (self->document);
}

static void
run (PlaitWindow *self)
{
  plait_window_run (self, NULL);
}

static void
run_to_here (PlaitWindow *self)
{
  plait_window_run (self, plait_document_get_shown_node (self->document));
}

static void
stop (PlaitWindow *self)
{
  plait_document_stop (self->document);
}

static void
toggle_palette (PlaitWindow *self)
{
  gtk_revealer_set_reveal_child (self->sidebar, !gtk_revealer_get_reveal_child (self->sidebar));
}

static void
find_records (PlaitWindow *self)
{
  plait_preview_pane_find (self->preview);
}

static void
show_help (PlaitWindow *self)
{
  const PlaitPipeline *pipeline = plait_document_get_pipeline (self->document);
  const char *id = plait_document_get_shown_node (self->document);

  plait_show_help (GTK_WINDOW (self), id != NULL ? plait_pipeline_find_node (pipeline, id) : NULL);
}

static void
show_about (PlaitWindow *self)
{
  /* Translators: who made the translation, for the About window. */
  const char *translators = _ ("translator-credits");

  adw_show_about_window (GTK_WINDOW (self), "application-name", "Plait", "application-icon",
                         PLAIT_APP_ID, "version", PLAIT_VERSION, "comments",
                         _ ("Merge data without changing or losing a value."), "translator-credits",
                         translators, NULL);
}

static void
quit (PlaitWindow *self)
{
  GtkApplication *application = gtk_window_get_application (GTK_WINDOW (self));
  g_autolist (GtkWindow) windows = g_list_copy_deep (gtk_application_get_windows (application),
                                                     (GCopyFunc) (GCallback) g_object_ref, NULL);

  for (GList *link = windows; link != NULL; link = link->next)
    gtk_window_close (link->data);
}

static const Command commands[] = {
  { "new", "<Control>n", G_CALLBACK (new_window) },
  { "open", "<Control>o", G_CALLBACK (plait_window_choose_pipeline) },
  { "add-files", "<Control>i", G_CALLBACK (plait_window_choose_data) },
  { "replace-file", "<Control><Shift>o", G_CALLBACK (plait_window_choose_replacement) },
  { "cancel-replace", NULL, G_CALLBACK (plait_window_cancel_replacement) },
  { "merge-files", "<Control>m", G_CALLBACK (plait_window_merge_two_files) },
  { "examples", NULL, G_CALLBACK (plait_show_gallery) },
  { "save", "<Control>s", G_CALLBACK (plait_window_save) },
  { "save-as", "<Control><Shift>s", G_CALLBACK (plait_window_save_as) },
  { "export", "<Control>e", G_CALLBACK (show_export) },
  { "settings", "<Control>comma", G_CALLBACK (show_settings) },
  { "make-sub-pipeline", "<Control>g", G_CALLBACK (plait_window_make_sub_pipeline) },
  { "undo", "<Control>z", G_CALLBACK (undo) },
  { "redo", "<Control><Shift>z|<Control>y", G_CALLBACK (redo) },
  { "run", "<Control>r|F5", G_CALLBACK (run) },
  { "run-to-here", "<Control><Shift>r", G_CALLBACK (run_to_here) },
  { "run-with", "<Control><Alt>r", G_CALLBACK (plait_window_run_with) },
  { "stop", "<Control>period", G_CALLBACK (stop) },
  { "toggle-palette", "F9", G_CALLBACK (toggle_palette) },
  { "find", "<Control>f", G_CALLBACK (find_records) },
  { "shortcuts", "<Control>question", G_CALLBACK (plait_show_shortcuts) },
  { "help", "F1", G_CALLBACK (show_help) },
  { "about", NULL, G_CALLBACK (show_about) },
  { "close", "<Control>w", G_CALLBACK (gtk_window_close) },
  { "quit", "<Control>q", G_CALLBACK (quit) },
};

static void
on_open_uri (PlaitWindow *self, GVariant *uri)
{
  g_autofree char *path = g_filename_from_uri (g_variant_get_string (uri, NULL), NULL, NULL);

  if (path != NULL)
    plait_window_open_pipeline (self, path);
}

static void
on_open_example (PlaitWindow *self, GVariant *name)
{
  plait_window_open_example (self, g_variant_get_string (name, NULL));
}

static void
on_review (PlaitWindow *self, GVariant *parameter)
{
  const char *id = g_variant_get_string (parameter, NULL);

  if (plait_pipeline_find_node (plait_document_get_pipeline (self->document), id) != NULL)
    plait_show_proposed_settings (GTK_WINDOW (self), self->document, id);
}

static void
on_show_folder (PlaitWindow *self, GVariant *uri)
{
  gtk_show_uri (GTK_WINDOW (self), g_variant_get_string (uri, NULL), GDK_CURRENT_TIME);
}

static gboolean
shows_source (PlaitWindow *self)
{
  const char *id = plait_document_get_shown_node (self->document);
  const PlaitNode *node =
      id != NULL ? plait_pipeline_find_node (plait_document_get_pipeline (self->document), id)
                 : NULL;

  return node != NULL && plait_node_is_source (node);
}

void
plait_window_update_actions (PlaitWindow *self)
{
  gboolean has_nodes = plait_pipeline_get_n_nodes (plait_document_get_pipeline (self->document)) >
                       0;
  gboolean shows_node = plait_document_get_shown_node (self->document) != NULL;
  gboolean running = plait_document_is_running (self->document);

  plait_set_action_enabled (self, "undo", plait_document_can_undo (self->document));
  plait_set_action_enabled (self, "redo", plait_document_can_redo (self->document));
  plait_set_action_enabled (self, "export", has_nodes);
  plait_set_action_enabled (self, "run", has_nodes && !running);
  plait_set_action_enabled (self, "run-to-here", shows_node && !running);
  plait_set_action_enabled (self, "run-with", has_nodes && !running);
  plait_set_action_enabled (self, "replace-file", shows_source (self));
  plait_set_action_enabled (self, "stop", running);
  plait_set_action_enabled (self, "make-sub-pipeline",
                            g_hash_table_size (plait_document_get_selected_keys (self->document)) >
                                0);
  plait_set_action_enabled (self, "find", shows_node);
}

void
plait_window_init_actions (PlaitWindow *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      g_autofree char *action = g_strconcat ("win.", commands[i].name, NULL);

      plait_add_action (self, commands[i].name, NULL, commands[i].run, self);
      if (commands[i].keys != NULL)
        plait_add_shortcut (GTK_WIDGET (self), GTK_PHASE_BUBBLE, commands[i].keys, action);
    }

  plait_canvas_share_commands (self->canvas, GTK_WIDGET (self));

  plait_add_action (self, "open-uri", "s", G_CALLBACK (on_open_uri), self);
  plait_add_action (self, "open-example", "s", G_CALLBACK (on_open_example), self);
  plait_add_action (self, "review", "s", G_CALLBACK (on_review), self);
  plait_add_action (self, "show-folder", "s", G_CALLBACK (on_show_folder), self);
}
