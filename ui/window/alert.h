/* The window's questions. All texts are plain. */
#pragma once

#include "ui/window/window.h"

/* Called when an answer is chosen. @subject is what the alert is about, or NULL. */
typedef void (*PlaitAnswered) (PlaitWindow *window, GPtrArray *subject);

/* A question, not yet on show, that Escape answers with "cancel". It holds a reference to @subject,
 * which may be NULL. */
AdwMessageDialog *
plait_alert_new (PlaitWindow *parent, GPtrArray *subject, const char *heading, const char *body);

void plait_alert_add_answer (AdwMessageDialog *alert,
                             const char *id,
                             const char *label,
                             AdwResponseAppearance appearance,
                             PlaitAnswered answered);

/* Adds to a list under its body. @detail is shown whole, with control characters spelled out. Its
 * @style class is "detail" for a path or a command, or "caption" for a sentence. */
void plait_alert_add_item (AdwMessageDialog *alert,
                           const char *title,
                           const char *detail,
                           const char *style);
