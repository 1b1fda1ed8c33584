/* Undo and redo: the pipelines that a document has been, one of which is the present. */
#pragma once

#include "engine/pipeline/pipeline.h"

typedef struct _PlaitHistory PlaitHistory;

/* @first counts as saved. A history takes its own references, and owns what it returns. */
PlaitHistory *plait_history_new (PlaitPipeline *first);
void plait_history_free (PlaitHistory *history);

PlaitPipeline *plait_history_get_present (const PlaitHistory *history);

/* What could have been redone is forgotten. */
void plait_history_push (PlaitHistory *history, PlaitPipeline *pipeline);

/* Puts @pipeline, which would be saved as the same text, in place of the present. */
void plait_history_renew (PlaitHistory *history, PlaitPipeline *pipeline);

/* Returns a new reference to what is to stand for @step, or NULL to end the amendment there. */
typedef PlaitPipeline *(*PlaitAmendFunc) (PlaitPipeline *step, gconstpointer data);

/* Changes the present and the steps on both sides of it in place, so there is no more to undo. */
void plait_history_amend (PlaitHistory *history, PlaitAmendFunc amend, gconstpointer data);

/* @steps is negative to undo. */
gboolean plait_history_can_step (const PlaitHistory *history, int steps);
void plait_history_step (PlaitHistory *history, int steps);

/* Moves the pipeline, past and future too, to another folder and file. @file may be NULL. */
void plait_history_move (PlaitHistory *history, const char *folder, const char *file);

gboolean plait_history_is_saved (const PlaitHistory *history);
void plait_history_set_saved (PlaitHistory *history, gboolean saved);
