/* The two ways of telling the user something. No text here is markup. */
#pragma once

#include <adwaita.h>

/* Presents @alert as soon as its parent has been laid out. */
void plait_present_alert (AdwMessageDialog *alert);

/* Shows what must be read, such as a failure, in a dialog that is modal to @widget's window. */
void plait_show_message (GtkWidget *widget, const char *heading, const char *body);

/* Returns a new reference, which an overlay takes over. */
AdwToast *plait_toast_new (const char *text);
