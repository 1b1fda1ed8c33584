/* The window's commands and their keys. */

#include "config.h"

#include <glib/gi18n.h>

#include "ui/dialogs/dialogs.h"
#include "ui/dialogs/help.h"
#include "ui/document/document-run.h"
#include "ui/widgets/controls.h"
#include "ui/window/gallery.h"
#include "ui/window/shortcuts.h"
#include "ui/window/window-private.h"

typedef struct
{
  const char *name;
  const char *keys; /* As GtkShortcutTrigger spells them, or NULL. */
  void (*run) (PlaitWindow *self);
} Command;

static void
new_window (PlaitWindow *self)
{
  plait_window_new (gtk_window_get_application (GTK_WINDOW (self)));
}

static void
show_examples (PlaitWindow *self)
{
  plait_show_gallery (GTK_WINDOW (self));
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

/* From the canvas to the preview to the palette, and round again. */
static void
focus_next_pane (PlaitWindow *self)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));
  GtkWidget *panes[] = { GTK_WIDGET (self->canvas), GTK_WIDGET (self->preview), self->palette };
  guint next = 0;

  for (guint i = 0; focus != NULL && i < G_N_ELEMENTS (panes); i++)
    if (focus == panes[i] || gtk_widget_is_ancestor (focus, panes[i]))
      next = i + 1;

  while (!gtk_widget_get_mapped (panes[next % G_N_ELEMENTS (panes)]))
    next++;

  gtk_widget_child_focus (panes[next % G_N_ELEMENTS (panes)], GTK_DIR_TAB_FORWARD);
}

static void
find_records (PlaitWindow *self)
{
  plait_preview_pane_find (self->preview);
}

static void
show_shortcuts (PlaitWindow *self)
{
  plait_show_shortcuts (GTK_WINDOW (self));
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
close_window (PlaitWindow *self)
{
  gtk_window_close (GTK_WINDOW (self));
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
  { "new", "<Control>n", new_window },
  { "open", "<Control>o", plait_window_choose_pipeline },
  { "add-files", "<Control>i", plait_window_choose_data },
  { "merge-files", "<Control>m", plait_window_merge_two_files },
  { "examples", NULL, show_examples },
  { "save", "<Control>s", plait_window_save },
  { "save-as", "<Control><Shift>s", plait_window_save_as },
  { "export", "<Control>e", show_export },
  { "settings", "<Control>comma", show_settings },
  { "undo", "<Control>z", undo },
  { "redo", "<Control><Shift>z|<Control>y", redo },
  { "run", "<Control>r|F5", run },
  { "run-to-here", "<Control><Shift>r", run_to_here },
  { "stop", "<Control>period", stop },
  { "toggle-palette", "F9", toggle_palette },
  { "find", "<Control>f", find_records },
  { "next-pane", NULL, focus_next_pane },
  { "shortcuts", "<Control>question", show_shortcuts },
  { "help", "F1", show_help },
  { "about", NULL, show_about },
  { "close", "<Control>w", close_window },
  { "quit", "<Control>q", quit },
};

/* The canvas's commands that work wherever the focus is, unless the widget there wants the keys. */
static const char *const canvas_commands[] = {
  "add", "paste", "tidy", "zoom-in", "zoom-out", "zoom-reset",
};

static void
on_open_uri (GSimpleAction *action, GVariant *uri, gpointer user_data)
{
  g_autofree char *path = g_filename_from_uri (g_variant_get_string (uri, NULL), NULL, NULL);

  if (path != NULL)
    plait_window_open_pipeline (user_data, path);
}

static void
on_open_example (GSimpleAction *action, GVariant *name, gpointer user_data)
{
  plait_window_open_example (user_data, g_variant_get_string (name, NULL));
}

static void
on_show_folder (GSimpleAction *action, GVariant *uri, gpointer user_data)
{
  gtk_show_uri (user_data, g_variant_get_string (uri, NULL), GDK_CURRENT_TIME);
}

void
plait_window_update_actions (PlaitWindow *self)
{
  gboolean has_nodes = plait_pipeline_get_n_nodes (plait_document_get_pipeline (self->document)) >
                       0;
  gboolean shows_node = plait_document_get_shown_node (self->document) != NULL;
  gboolean running = plait_document_is_running (self->document);

  plait_set_action_enabled (self, "export", has_nodes);
  plait_set_action_enabled (self, "run", has_nodes && !running);
  plait_set_action_enabled (self, "run-to-here", shows_node && !running);
  plait_set_action_enabled (self, "stop", running);
  plait_set_action_enabled (self, "find", shows_node);
}

static void
add_shortcut (PlaitWindow *self, const char *group, const char *name, const char *keys)
{
  g_autofree char *action = g_strconcat (group, ".", name, NULL);

  plait_add_shortcut (GTK_WIDGET (self), GTK_PHASE_BUBBLE, keys, action);
}

void
plait_window_init_actions (PlaitWindow *self)
{
  static const GActionEntry with_arguments[] = {
    { .name = "open-uri", .activate = on_open_uri, .parameter_type = "s" },
    { .name = "open-example", .activate = on_open_example, .parameter_type = "s" },
    { .name = "show-folder", .activate = on_show_folder, .parameter_type = "s" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      g_autoptr (GSimpleAction) action = g_simple_action_new (commands[i].name, NULL);

      g_signal_connect_swapped (action, "activate", G_CALLBACK (commands[i].run), self);
      g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (action));
      if (commands[i].keys != NULL)
        add_shortcut (self, "win", commands[i].name, commands[i].keys);
    }

  for (guint i = 0; i < G_N_ELEMENTS (canvas_commands); i++)
    add_shortcut (self, "canvas", canvas_commands[i], plait_canvas_get_keys (canvas_commands[i]));

  /* Before the divider between two of the panes takes it for a round of its own. */
  plait_add_shortcut (GTK_WIDGET (self), GTK_PHASE_CAPTURE, "F6", "win.next-pane");

  g_action_map_add_action_entries (G_ACTION_MAP (self), with_arguments,
                                   G_N_ELEMENTS (with_arguments), self);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "canvas",
                                  plait_canvas_get_actions (self->canvas));
}
