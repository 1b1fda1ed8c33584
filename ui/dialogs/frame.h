/* What the dialogs have in common as windows. */
#pragma once

#include <adwaita.h>

/* Gives a dialog's class the action "dialog.apply", and makes Escape cancel. */
void plait_dialog_class_install_apply (GtkWidgetClass *klass, GtkWidgetActionActivateFunc apply);

/* For a dialog that is asked to close while it has edits. It is destroyed if the user agrees. */
void plait_dialog_ask_to_discard (GtkWindow *dialog);

/* Puts a header bar with Cancel and Apply at the top of such a dialog, whose content is a box, and
 * makes Ctrl+Enter apply wherever the focus is. The bar belongs to the dialog. */
AdwHeaderBar *plait_dialog_add_header_bar (AdwWindow *dialog);

/* Shows @dialog over @parent, no larger than the screen allows. */
void plait_present_dialog (GtkWindow *dialog, GtkWindow *parent);

/* Gives the focus to the first control in @container on which a stray Enter does no harm.
 * Returns FALSE if it has none. */
gboolean plait_focus_first (GtkWidget *container);

/* Adds a label for plait_show_notices() at the end of @box, which owns it. */
GtkLabel *plait_add_notices (GtkWidget *box);

/* Shows the first few @sentences in @label, a line each, or hides it if there are none. */
void plait_show_notices (GtkLabel *label, const GPtrArray *sentences);
