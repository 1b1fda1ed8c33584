/* What the parts of the answer finder share. */
#pragma once

#include "engine/inspect/answer-finder.h"
#include "engine/record/clue.h"

typedef struct
{
  PlaitPreview *preview;
  PlaitPipeline *pipeline;
  const PlaitNode *node; /* The one that has the problem. */
  GPtrArray *answers;    /* NULL until there is one. */
} PlaitAnswerFinder;

/* Adds an answer that sets @name to the JSON @value on @target, and returns it. */
PlaitAnswer *plait_answer_finder_add (PlaitAnswerFinder *self,
                                      const char *label,
                                      const PlaitNode *target,
                                      const char *name,
                                      PlaitSpan value);

/* value-answers.c: for a value that could not be read. */
void plait_answer_finder_add_for_value (PlaitAnswerFinder *self, const PlaitClue *clue);

/* field-answers.c: for a field that no record has. */
void plait_answer_finder_add_for_field (PlaitAnswerFinder *self, const PlaitClue *clue);
