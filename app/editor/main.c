#include "config.h"

#include <glib/gi18n.h>
#include <locale.h>
#include <signal.h>

#include "app/editor/application.h"

int
main (int argc, char **argv)
{
  g_autoptr (PlaitApplication) application = NULL;

  /* A run learns of a closed pipe from the failed write. */
  signal (SIGPIPE, SIG_IGN);

  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, PLAIT_LOCALE_DIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
  g_set_application_name ("Plait");

  application = plait_application_new ();

  return g_application_run (G_APPLICATION (application), argc, argv);
}
