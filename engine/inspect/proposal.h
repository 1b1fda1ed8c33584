/* The decimal mark and the kinds of columns that the editor proposes for a source of text cells.
 * Under them no record fails, no cell loses anything, and no text stops matching the same text in
 * another source. Proposals are immutable and reference-counted. */
#pragma once

#include "engine/base/answers.h"
#include "engine/inspect/source-reading.h"

typedef struct
{
  char *id;
  char *settings; /* For plait_node_with_settings(). It has none that the user has set. */

  guint n_kinds;
  char *held_back;       /* A column that stays text for the sake of another source, or NULL. */
  gboolean is_too_large; /* Its source could not be read to the end, so it has nothing. */

  char *question;     /* A message about what the data leaves open, or NULL. */
  GPtrArray *answers; /* To that. */
} PlaitProposal;

/* One that has nothing yet. */
PlaitProposal *plait_proposal_new (const char *id);
PlaitProposal *plait_proposal_ref (PlaitProposal *proposal);
void plait_proposal_unref (PlaitProposal *proposal);

/* Whether @pipeline has its source, with the settings as they were proposed. */
gboolean plait_proposal_stands (const PlaitProposal *proposal, const PlaitPipeline *pipeline);

/* Returns an array that owns a proposal to replace each of @earlier, which must all stand; or NULL
 * if it is cancelled. It reads their sources, and perhaps the others too, so it blocks. */
GPtrArray *
plait_propose (const PlaitReadingContext *context, const GPtrArray *earlier, GError **error);

/* Returns a new reference to @pipeline with the settings of @proposals, whose nodes it must have.
 */
PlaitPipeline *plait_pipeline_with_proposals (PlaitPipeline *pipeline, const GPtrArray *proposals);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitProposal, plait_proposal_unref)
