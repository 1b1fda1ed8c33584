/* Offers back the unsaved work that a crash left behind. */

#include <glib/gi18n.h>

#include "ui/document/document-file.h"
#include "ui/widgets/notices.h"
#include "ui/window/alert.h"
#include "ui/window/window-private.h"

static void
recover (PlaitWindow *self, GPtrArray *backups)
{
  while (backups->len > 0)
    {
      PlaitBackup *backup = g_ptr_array_steal_index (backups, backups->len - 1);
      g_autoptr (GError) error = NULL;
      g_autoptr (PlaitDocument) document = plait_document_recover (backup, &error);

      if (document != NULL)
        plait_window_show_document (self, document);
      else
        {
          plait_backup_release (backup);
          plait_show_message (GTK_WIDGET (self), _ ("Could Not Recover a Pipeline"),
                              error->message);
        }
    }
}

static void
discard (PlaitWindow *self, GPtrArray *backups)
{
  while (backups->len > 0)
    plait_backup_discard (g_ptr_array_steal_index (backups, backups->len - 1));
}

void
plait_window_offer_recovery (PlaitWindow *self)
{
  g_autoptr (GPtrArray) backups = plait_backup_list_abandoned ();
  g_autofree char *body = NULL;
  AdwMessageDialog *alert;

  if (backups->len == 0)
    return;

  body = g_strdup_printf (ngettext ("Plait last ended with unsaved changes to %u pipeline.",
                                    "Plait last ended with unsaved changes to %u pipelines.",
                                    backups->len),
                          backups->len);
  /* The backups that are still listed when the alert goes are left for the next start. */
  alert = plait_alert_new (self, backups, _ ("Recover Unsaved Work?"), body);

  adw_message_dialog_set_response_label (alert, "cancel", _ ("_Later"));
  plait_alert_add_answer (alert, "discard", _ ("_Discard"), ADW_RESPONSE_DESTRUCTIVE, discard);
  plait_alert_add_answer (alert, "recover", _ ("_Recover"), ADW_RESPONSE_SUGGESTED, recover);
  adw_message_dialog_set_default_response (alert, "recover");
  plait_present_alert (alert);
}
