#include "config.h"

#include "app/editor/application.h"

#include <glib/gi18n.h>

#include "app/common/resources.h"
#include "ui/document/examples.h"
#include "ui/document/shared-budget.h"
#include "ui/window/window.h"

#define EXIT_USAGE 2

static void
on_startup (GApplication *application)
{
  gtk_window_set_default_icon_name (PLAIT_APP_ID);
}

static const char *
get_size_flag (GVariantDict *options, const char *name)
{
  const char *text = NULL;

  g_variant_dict_lookup (options, name, "^&ay", &text);

  return text;
}

static int
on_local_options (GApplication *application, GVariantDict *options)
{
  g_autoptr (GError) error = NULL;
  PlaitBudget *budget;

  if (g_variant_dict_contains (options, "version"))
    {
      g_print ("plait %s\n", PLAIT_VERSION);
      return EXIT_SUCCESS;
    }

  budget = plait_read_budget_flags (get_size_flag (options, "memory"),
                                    get_size_flag (options, "temp-space"), &error);
  if (budget == NULL)
    {
      g_printerr ("%s\n", error->message);
      return EXIT_USAGE;
    }

  plait_shared_budget_set (budget);

  return -1;
}

static gboolean
asks_for_another_budget (GApplicationCommandLine *command_line)
{
  GVariantDict *options = g_application_command_line_get_options_dict (command_line);

  return g_application_command_line_get_is_remote (command_line) &&
         (get_size_flag (options, "memory") != NULL ||
          get_size_flag (options, "temp-space") != NULL);
}

/* Made absolute, since they start at the folder of whoever gave them. */
static GStrv
list_paths (GApplicationCommandLine *command_line)
{
  GVariantDict *options = g_application_command_line_get_options_dict (command_line);
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  g_autofree const char **arguments = NULL;

  g_variant_dict_lookup (options, G_OPTION_REMAINING, "^a&ay", &arguments);
  for (guint i = 0; arguments != NULL && arguments[i] != NULL; i++)
    {
      g_autoptr (GFile) file = g_application_command_line_create_file_for_arg (command_line,
                                                                               arguments[i]);
      const char *path = g_file_peek_path (file);

      if (path != NULL)
        g_strv_builder_add (paths, path);
      else
        g_application_command_line_printerr (
            command_line, _ ("“%s” is no file on this computer.\n"), arguments[i]);
    }

  return g_strv_builder_end (paths);
}

/* A new one, unless all that is asked for is a pipeline that is open already. */
static PlaitWindow *
choose_window (GtkApplication *application, const char *const *paths)
{
  PlaitWindow *showing = NULL;

  if (paths[0] != NULL && paths[1] == NULL)
    showing = plait_window_find (application, paths[0]);

  return showing != NULL ? showing : plait_window_new (application);
}

static int
on_command_line (GApplication *application, GApplicationCommandLine *command_line)
{
  GVariantDict *options = g_application_command_line_get_options_dict (command_line);
  gboolean is_first = gtk_application_get_windows (GTK_APPLICATION (application)) == NULL;
  g_auto (GStrv) paths = list_paths (command_line);
  g_autoptr (PlaitDocument) example = NULL;
  g_autoptr (GError) error = NULL;
  const char *name = NULL;
  PlaitWindow *window;

  if (asks_for_another_budget (command_line))
    g_set_error_literal (&error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                         _ ("Plait is running already, and all of its windows share its limits. "
                            "Quit it first, or leave out --memory and --temp-space."));
  else if (g_variant_dict_lookup (options, "example", "&s", &name))
    example = plait_example_open (name, &error);

  if (error != NULL)
    {
      g_application_command_line_printerr (command_line, "%s\n", error->message);
      return EXIT_USAGE;
    }

  window = choose_window (GTK_APPLICATION (application), (const char *const *) paths);
  if (example != NULL)
    plait_window_show_document (window, example);

  plait_window_open_files (window, (const char *const *) paths);
  if (is_first)
    plait_window_offer_recovery (window);

  return EXIT_SUCCESS;
}

GApplication *
plait_application_new (void)
{
  static const GOptionEntry options[] = {
    { "example", 0, 0, G_OPTION_ARG_STRING, NULL, N_ ("Open a copy of an example"), N_ ("NAME") },
    PLAIT_BUDGET_FLAGS (NULL, NULL),
    { "version", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Show the version"), NULL },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, NULL, NULL, N_ ("[FILE…]") },
    G_OPTION_ENTRY_NULL,
  };
  GApplication *application =
      G_APPLICATION (adw_application_new (PLAIT_APP_ID, G_APPLICATION_HANDLES_COMMAND_LINE));

  g_application_add_main_option_entries (application, options);
  g_application_set_option_context_summary (
      application,
      _ ("Opens each NAME.plait.json as a pipeline, and makes a source of each other file."));
  g_signal_connect (application, "startup", G_CALLBACK (on_startup), NULL);
  g_signal_connect (application, "handle-local-options", G_CALLBACK (on_local_options), NULL);
  g_signal_connect (application, "command-line", G_CALLBACK (on_command_line), NULL);

  return application;
}
