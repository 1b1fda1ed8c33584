#include "app/common/folders.h"
#include "app/common/resources.h"
#include "app/editor/application.h"
#include "ui/document/settings.h"

int
main (int argc, char **argv)
{
  g_autoptr (GApplication) application = NULL;
  g_autofree char *schema_folder = plait_dup_schema_folder ();
  g_autoptr (GError) error = NULL;

  plait_settle_signals ();
  plait_tune_allocator ();
  plait_share_one_heap ();
  plait_init_translations ();
  g_set_application_name ("Plait");

  if (!plait_settings_load_schema (schema_folder, &error))
    {
      g_printerr ("%s\n", error->message);
      return EXIT_FAILURE;
    }

  application = plait_application_new ();

  return g_application_run (application, argc, argv);
}
