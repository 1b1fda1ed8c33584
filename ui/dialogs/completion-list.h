/* A popover of completions, which leaves the focus where the typing is.
 *
 * It emits "completed" with the text of the one that is taken. */
#pragma once

#include <gtk/gtk.h>

#define PLAIT_TYPE_COMPLETION_LIST (plait_completion_list_get_type ())
G_DECLARE_FINAL_TYPE (PlaitCompletionList,
                      plait_completion_list,
                      PLAIT,
                      COMPLETION_LIST,
                      GtkPopover)

/* Shows the PlaitCompletions under @place. It keeps a reference to the non-empty array. */
void plait_completion_list_offer (PlaitCompletionList *self,
                                  GPtrArray *completions,
                                  const GdkRectangle *place);

/* While it is on show, it takes Up, Down, Enter, Tab and Escape. */
gboolean plait_completion_list_handle_key (PlaitCompletionList *self, guint key);
