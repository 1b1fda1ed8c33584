/* What the files that make up a draft share. */
#pragma once

#include "ui/dialogs/field-finder.h"
#include "ui/dialogs/node-draft.h"
#include "ui/document/proposer.h"

struct _PlaitNodeDraft
{
  GObject parent_instance;

  PlaitDocument *document;
  PlaitNode *node;    /* As edited. It keeps every wire, so going back to a method restores them. */
  PlaitNode *base;    /* The document's, as it was before any edit. */
  gboolean is_edited; /* By the user, and not only by a proposal. */
  GString *new_schemas;   /* An object. */
  GString *other_changes; /* To other nodes, as for plait_pipeline_with_settings(). */

  /* While the user only tries one choice after another of one setting, each starts from the node as
   * it was before the first. So going back restores what was carried over. */
  const PlaitSetting *tried;
  PlaitNode *untried;

  PlaitPipeline *pipeline;
  GPtrArray *problems;
  GPtrArray *cuts; /* A sentence for each wire that applying would remove. */

  PlaitPreviewer *previewer;
  guint preview_source;
  PlaitPanels *panels;
  gboolean awaits_proposal;
  gboolean is_blocked;     /* A node upstream has failed, which is all that is wrong so far. */
  PlaitProposer *proposer; /* For a source: the document's waits until the draft has gone. */
  PlaitFieldFinder *finder;
  GHashTable *schema_fields; /* From a schema's name to its PlaitFields, made when first needed. */
};

/* node-draft.c. The first takes over @node, as the user's edit. */
void plait_node_draft_take_node (PlaitNodeDraft *self, PlaitNode *node);
void plait_node_draft_emit_changed (gpointer self);

/* node-draft-problems.c: for whenever its preview has changed. */
void plait_node_draft_note_blockage (PlaitNodeDraft *self);

/* node-draft-proposals.c: sets up its proposer, and takes the edits of its panels. */
void plait_node_draft_accept_proposals (PlaitNodeDraft *self);
