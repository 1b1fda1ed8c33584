#include "ui/widgets/file-chooser.h"

#include "engine/formats/format.h"

static const struct
{
  const char *name;
  const char *suffix;
} filters[] = {
  [PLAIT_FILES_PIPELINES] = { N_ ("Pipelines"), "plait.json" },
  [PLAIT_FILES_DATA] = { N_ ("Data Files"), "gz" }, /* And every format's extensions. */
  [PLAIT_FILES_JSON] = { N_ ("JSON Files"), "json" },
};

static void
add_filters (GtkFileChooser *chooser, PlaitFileFilter which)
{
  g_autoptr (GtkFileFilter) wanted = gtk_file_filter_new ();
  g_autoptr (GtkFileFilter) all = gtk_file_filter_new ();
  g_auto (GStrv) extensions = plait_format_dup_extensions ();

  gtk_file_filter_set_name (wanted, _ (filters[which].name));
  for (guint i = 0; which == PLAIT_FILES_DATA && extensions[i] != NULL; i++)
    gtk_file_filter_add_suffix (wanted, extensions[i] + strlen ("."));
  gtk_file_filter_add_suffix (wanted, filters[which].suffix);
  gtk_file_chooser_add_filter (chooser, wanted);

  gtk_file_filter_set_name (all, _ ("All Files"));
  gtk_file_filter_add_pattern (all, "*");
  gtk_file_chooser_add_filter (chooser, all);
}

/* NULL if none of the chosen files has a path on this computer. */
static GStrv
dup_paths (GtkFileChooser *chooser)
{
  g_autoptr (GListModel) files = gtk_file_chooser_get_files (chooser);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) paths = NULL;

  for (guint i = 0; i < g_list_model_get_n_items (files); i++)
    {
      g_autoptr (GFile) file = g_list_model_get_item (files, i);

      if (g_file_peek_path (file) != NULL)
        g_strv_builder_add (builder, g_file_peek_path (file));
    }

  paths = g_strv_builder_end (builder);
  return paths[0] != NULL ? g_steal_pointer (&paths) : NULL;
}

static void
on_response (GtkFileChooser *chooser, int response, GtkWidget *owner)
{
  PlaitFilesChosen chosen = (PlaitFilesChosen) g_object_get_data (G_OBJECT (chooser), "chosen");
  g_auto (GStrv) paths = response == GTK_RESPONSE_ACCEPT ? dup_paths (chooser) : NULL;

  chosen (owner, (const char *const *) paths);
}

void
plait_choose_files (GtkWidget *owner, const PlaitFileRequest *request, PlaitFilesChosen chosen)
{
  gboolean saving = request->save_name != NULL;
  GtkFileChooser *chooser = GTK_FILE_CHOOSER (gtk_file_chooser_native_new (
      request->title, GTK_WINDOW (gtk_widget_get_root (owner)),
      saving ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL));

  add_filters (chooser, request->filter);
  gtk_file_chooser_set_select_multiple (chooser, request->several && !saving);
  if (request->folder != NULL)
    {
      g_autoptr (GFile) folder = g_file_new_for_path (request->folder);

      gtk_file_chooser_set_current_folder (chooser, folder, NULL);
    }
  if (saving)
    gtk_file_chooser_set_current_name (chooser, request->save_name);

  g_object_set_data (G_OBJECT (chooser), "chosen", (gpointer) chosen);
  g_signal_connect_object (chooser, "response", G_CALLBACK (on_response), owner, 0);
  g_signal_connect_after (chooser, "response", G_CALLBACK (g_object_unref), NULL);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}
