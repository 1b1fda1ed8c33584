/* The window's questions and complaints. All texts are plain. */
#pragma once

#include <adwaita.h>

void plait_alert_error (GtkWindow *parent, const char *heading, const char *message);

/* A question, not yet on show, that Escape answers with "cancel". */
AdwMessageDialog *plait_alert_new (GtkWindow *parent, const char *heading, const char *body);

/* Adds an answer. @chosen is called with the parent and the alert. */
void plait_alert_add_answer (AdwMessageDialog *alert,
                             const char *id,
                             const char *label,
                             AdwResponseAppearance appearance,
                             GCallback chosen);

/* Adds to a list under its body. @detail is shown whole, with control characters spelled out. */
void plait_alert_add_item (AdwMessageDialog *alert, const char *title, const char *detail);
