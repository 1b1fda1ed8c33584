/* A strip with what a proposal leaves open, and its answers. It hides itself when there is none. */
#pragma once

#include <adwaita.h>

#include "engine/inspect/proposal.h"

#define PLAIT_TYPE_QUESTION_BAR (plait_question_bar_get_type ())
G_DECLARE_FINAL_TYPE (PlaitQuestionBar, plait_question_bar, PLAIT, QUESTION_BAR, AdwBin)

/* Its close button activates this with the node's id. See answer-buttons.h for the others. */
#define PLAIT_DISMISS_ACTION "question.dismiss"

/* @proposal has a question, or is NULL. */
void plait_question_bar_show (PlaitQuestionBar *self, PlaitProposal *proposal);
