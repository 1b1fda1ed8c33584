/* The buttons that settle a question about a node's input. */
#pragma once

#include <gtk/gtk.h>

#include "engine/base/answers.h"

/* Each activates this with the node's id and the answer's settings. Whoever can edit the node has
 * the action. */
#define PLAIT_ANSWER_ACTION "question.answer"

/* Returns a floating row of buttons, or a column if their labels are long. */
GtkWidget *plait_answer_buttons_new (const char *id, const GPtrArray *answers);
