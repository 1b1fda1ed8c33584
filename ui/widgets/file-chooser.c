#include "ui/widgets/file-chooser.h"

#include "engine/formats/format.h"
#include "engine/pipeline/params.h"
#include "ui/document/document-file.h"
#include "ui/widgets/notices.h"

static const struct
{
  const char *name;
  const char *suffix;
} filters[] = {
  [PLAIT_FILES_PIPELINES] = { N_ ("Pipelines"), "plait.json" },
  [PLAIT_FILES_DATA] = { N_ ("Data Files"), "gz" }, /* And every format's extensions. */
  [PLAIT_FILES_JSON] = { N_ ("JSON Files"), "json" },
  [PLAIT_FILES_PICTURES] = { N_ ("SVG Pictures"), "svg" },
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

/* A request that has yet to be answered. */
typedef struct
{
  PlaitFilesChosen chosen;
  gboolean (*refuses) (GtkWidget *owner, const char *path);
  gboolean saves_pipeline;
  char *path; /* Of the pipeline that may be replaced. */
} Pending;

static void
pending_free (gpointer data)
{
  g_free (((Pending *) data)->path);
  g_free (data);
}

static void
on_replace_answered (GObject *alert, const char *response, GtkWidget *owner)
{
  const Pending *pending = g_object_get_data (alert, "pending");
  const char *paths[] = { pending->path, NULL };

  pending->chosen (owner, g_str_equal (response, "replace") ? paths : NULL);
}

/* Takes over @pending. */
static void
ask_to_replace (GtkWidget *owner, Pending *pending)
{
  g_autofree char *name = g_filename_display_basename (pending->path);
  AdwMessageDialog *alert = ADW_MESSAGE_DIALOG (adw_message_dialog_new (
      GTK_WINDOW (gtk_widget_get_root (owner)), _ ("Replace the Pipeline?"), NULL));

  adw_message_dialog_format_body (alert, _ ("“%s” exists already."), name);
  adw_message_dialog_add_responses (alert, "cancel", _ ("_Cancel"), "replace", _ ("_Replace"),
                                    NULL);
  adw_message_dialog_set_response_appearance (alert, "replace", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_close_response (alert, "cancel");
  g_object_set_data_full (G_OBJECT (alert), "pending", pending, pending_free);
  g_signal_connect_object (alert, "response", G_CALLBACK (on_replace_answered), owner, 0);
  plait_present_alert (alert);
}

static void
on_response (GtkFileChooser *chooser, int response, GtkWidget *owner)
{
  Pending *pending = g_object_get_data (G_OBJECT (chooser), "pending");
  g_auto (GStrv) paths = response == GTK_RESPONSE_ACCEPT ? dup_paths (chooser) : NULL;

  if (paths == NULL || !pending->saves_pipeline)
    {
      pending->chosen (owner, (const char *const *) paths);
      return;
    }

  pending->path = plait_complete_pipeline_path (paths[0]);

  /* The chooser asked about replacing the name as it was typed, and no other. */
  if (pending->refuses != NULL && pending->refuses (owner, pending->path))
    pending->chosen (owner, NULL);
  else if (!g_str_equal (pending->path, paths[0]) &&
           g_file_test (pending->path, G_FILE_TEST_EXISTS))
    ask_to_replace (owner, g_object_steal_data (G_OBJECT (chooser), "pending"));
  else
    pending->chosen (owner, (const char *[]){ pending->path, NULL });
}

/* A chooser selects a name up to its last dot, so typing over "steps.plait.json" would give the
 * name of a data file. A pipeline's ending is left out, unless what remains names something else.
 */
static char *
dup_offered_name (const PlaitFileRequest *request)
{
  g_autofree char *stem = g_strdup (request->save_name);

  if (request->filter == PLAIT_FILES_PIPELINES)
    plait_cut_pipeline_suffix (stem);

  g_autofree char *path = g_build_filename (request->folder != NULL ? request->folder : ".", stem,
                                            NULL);

  return g_strdup (g_file_test (path, G_FILE_TEST_EXISTS) ? request->save_name : stem);
}

void
plait_choose_files (GtkWidget *owner, const PlaitFileRequest *request, PlaitFilesChosen chosen)
{
  gboolean saving = request->save_name != NULL;
  GtkFileChooser *chooser = GTK_FILE_CHOOSER (gtk_file_chooser_native_new (
      request->title, GTK_WINDOW (gtk_widget_get_root (owner)),
      saving ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL));
  g_autofree char *name = saving ? dup_offered_name (request) : NULL;
  Pending pending = { chosen, request->refuses, saving && request->filter == PLAIT_FILES_PIPELINES,
                      NULL };

  add_filters (chooser, request->filter);
  gtk_file_chooser_set_select_multiple (chooser, request->several && !saving);
  if (request->folder != NULL)
    {
      g_autoptr (GFile) folder = g_file_new_for_path (request->folder);

      gtk_file_chooser_set_current_folder (chooser, folder, NULL);
    }
  if (saving)
    gtk_file_chooser_set_current_name (chooser, name);

  g_object_set_data_full (G_OBJECT (chooser), "pending", g_memdup2 (&pending, sizeof pending),
                          pending_free);
  g_signal_connect_object (chooser, "response", G_CALLBACK (on_response), owner, 0);
  g_signal_connect_after (chooser, "response", G_CALLBACK (g_object_unref), NULL);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

static gboolean
is_picture (const char *name)
{
  return g_str_has_suffix (name, ".svg");
}

void
plait_choose_file_like (GtkWidget *owner,
                        const PlaitPipeline *pipeline,
                        const char *text,
                        PlaitSettingKind kind,
                        const char *stem,
                        PlaitFilesChosen chosen)
{
  gboolean saves = kind == PLAIT_SETTING_OUTPUT_FILE;
  g_autofree char *path = text[0] != '\0' ? plait_pipeline_resolve_path (pipeline, text, NULL)
                                          : NULL;
  g_autofree char *folder = NULL;
  g_autofree char *name = NULL;
  PlaitFileRequest request = {
    .title = saves ? _ ("Choose Where to Write") : _ ("Choose a File to Read"),
    .filter = kind == PLAIT_SETTING_PIPELINE_FILE ? PLAIT_FILES_PIPELINES : PLAIT_FILES_DATA,
    .folder = plait_pipeline_get_folder (pipeline),
  };

  if (path != NULL && g_path_is_absolute (path))
    {
      folder = g_path_get_dirname (path);
      name = g_path_get_basename (path);
    }
  else
    name = g_strconcat (stem, is_picture (stem) ? "" : plait_default_formats.table->extensions[0],
                        NULL);

  if (saves && is_picture (name))
    request.filter = PLAIT_FILES_PICTURES;
  if (folder != NULL && g_file_test (folder, G_FILE_TEST_IS_DIR))
    request.folder = folder;
  if (saves)
    request.save_name = name;
  plait_choose_files (owner, &request, chosen);
}

gboolean
plait_check_file_name (GtkWidget *owner, const PlaitPipeline *pipeline, const char *path)
{
  g_autofree char *spelled = plait_pipeline_spell_path (pipeline, path);

  if (g_utf8_validate (spelled, -1, NULL))
    return TRUE;

  plait_show_message (
      owner, _ ("Could Not Use the File"),
      _ ("Its name or its folder’s is not in UTF-8, so a pipeline cannot hold it. Rename it."));
  return FALSE;
}
