/* Proposes settings for the files that the user adds, off the UI thread. A source stays open to new
 * proposals, as its other settings or the other sources change, until the user changes what was
 * proposed. Going back to an earlier state of the sources brings back its proposals too. */
#pragma once

#include "engine/inspect/proposal.h"

typedef struct _PlaitProposer PlaitProposer;

/* Is to put @proposals into the pipeline that was last followed, and follow the result. @changed
 * has those of them that are news. If it returns FALSE, it is called again a little later. */
typedef gboolean (*PlaitProposedFunc) (gpointer owner,
                                       const GPtrArray *proposals,
                                       const GPtrArray *changed);

PlaitProposer *plait_proposer_new (PlaitProposedFunc proposed, gpointer owner);
void plait_proposer_free (PlaitProposer *self);

/* Call it after every change of the pipeline, and before any of the following. */
void plait_proposer_follow (PlaitProposer *self, PlaitPipeline *pipeline);

/* Opens the sources that have @ids, which end in NULL, to proposals. */
void plait_proposer_open (PlaitProposer *self, const char *const *ids);
void plait_proposer_close (PlaitProposer *self, const char *id);

/* Takes on what @other has for the source @id, as a dialog and its document do from each other. */
void plait_proposer_adopt (PlaitProposer *self, const PlaitProposer *other, const char *id);

gboolean plait_proposer_is_busy (const PlaitProposer *self);

/* These belong to the proposer, and may be NULL: that of an open source, and the first that asks
 * something. */
PlaitProposal *plait_proposer_find (const PlaitProposer *self, const char *id);
PlaitProposal *plait_proposer_find_question (const PlaitProposer *self);

/* Whether they have the same sources with the same settings, and so get the same proposals. */
gboolean plait_pipeline_has_same_sources (const PlaitPipeline *a, const PlaitPipeline *b);
