/* The buttons that settle a node's problem. */
#pragma once

#include <gtk/gtk.h>

#include "engine/base/answers.h"

/* Each activates the first of these with the answer's changes, or the second with the node's id and
 * the answer's port. It shows only where there is such an action. */
#define PLAIT_ANSWER_ACTION "question.answer"
#define PLAIT_KEEP_ACTION "question.keep"

/* Returns a floating row of buttons, or several if their labels are long. */
GtkWidget *plait_answer_buttons_new (const char *id, const GPtrArray *answers);
