#include "ui/preview/message-pages.h"
#include "ui/document/document-run.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "ui/preview/message-rows.h"
#include "ui/preview/tab.h"
#include "ui/widgets/controls.h"

void
plait_message_pages_add_tabs (PlaitMessagePages *pages, GtkBox *box)
{
  pages->problems_tab = plait_tab_new (PLAIT_PAGE_PROBLEMS);
  pages->run_log_tab = plait_tab_new (PLAIT_PAGE_RUN_LOG);
  plait_tab_set_text (pages->run_log_tab, _ ("Run Log"), "", _ ("Run Log"));
  gtk_box_append (box, pages->problems_tab);
  gtk_box_append (box, pages->run_log_tab);
}

void
plait_message_pages_update_problems (PlaitMessagePages *pages,
                                     PlaitPreview *preview,
                                     const PlaitPortRecords *selected,
                                     const char *shown)
{
  g_autoptr (GPtrArray) messages =
      plait_message_rows_of_problems (preview, selected, g_str_equal (shown, PLAIT_PAGE_PROBLEMS));
  g_autofree char *count = plait_count_to_text (messages->len);
  g_autofree char *spoken = plait_count_format (_ ("Problems, %s"), messages->len);
  PlaitStatusText none = { .icon = "emblem-ok-symbolic",
                           .style = "success",
                           .title = _ ("No Problems") };

  plait_tab_set_text (pages->problems_tab, _ ("Problems"), messages->len > 0 ? count : "", spoken);
  plait_set_style (pages->problems_tab, "warning", messages->len > 0);

  if (g_str_equal (shown, PLAIT_PAGE_PROBLEMS))
    plait_message_list_show (pages->problems, messages, &none);
}

void
plait_message_pages_update_run_log (PlaitMessagePages *pages,
                                    PlaitDocument *document,
                                    const char *shown)
{
  PlaitStatusText running = { .title = _ ("Running…") };
  PlaitStatusText none = {
    .icon = "media-playback-start-symbolic",
    .title = _ ("Not Run Yet"),
    .description = _ ("A preview writes nothing. Run the pipeline to write its outputs."),
    .button = _ ("Run Now"),
    .action = "win.run",
  };

  gboolean showed_ended_run = pages->shows_ended_run &&
                              pages->shows_earlier_state ==
                                  plait_document_is_edited_since_run (document);

  pages->shows_earlier_state = plait_document_is_edited_since_run (document);

  /* The end of a run is told of several times, and its log may be long. */
  pages->shows_ended_run = g_str_equal (shown, PLAIT_PAGE_RUN_LOG) &&
                           plait_document_get_report (document) != NULL;
  if (!g_str_equal (shown, PLAIT_PAGE_RUN_LOG) || (showed_ended_run && pages->shows_ended_run))
    return;

  g_autoptr (GPtrArray) messages = plait_message_rows_of_run (document);

  plait_message_list_show (pages->run_log, messages,
                           plait_document_is_running (document) ? &running : &none);
}
