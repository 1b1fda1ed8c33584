/* The changes that a dialog has made to a node and not yet applied, with their problems and their
 * preview. It has no widgets. Getters return what the draft owns, until it next changes.
 *
 * It emits "changed", without arguments, after each edit and when it learns of more fields. */
#pragma once

#include "engine/inspect/fields.h"
#include "engine/inspect/proposal.h"
#include "engine/pipeline/check.h"
#include "ui/document/document.h"
#include "ui/preview/panels.h"

#define PLAIT_TYPE_NODE_DRAFT (plait_node_draft_get_type ())
G_DECLARE_FINAL_TYPE (PlaitNodeDraft, plait_node_draft, PLAIT, NODE_DRAFT, GObject)

/* Whose settings are meant: the node's own, or those of one item in one of its lists. */
typedef struct
{
  const PlaitSetting *list; /* NULL for the node's own. */
  guint index;
} PlaitScope;

#define PLAIT_NODE_SCOPE ((PlaitScope){ NULL, 0 })

PlaitNodeDraft *plait_node_draft_new (PlaitDocument *document, const char *id);

/* The pipeline as it would be after applying, and the node in it. */
PlaitPipeline *plait_node_draft_get_pipeline (PlaitNodeDraft *self);
const PlaitNode *plait_node_draft_get_node (PlaitNodeDraft *self);

PlaitConfig plait_node_draft_get_config (PlaitNodeDraft *self, PlaitScope scope);

/* The value as it was given, whatever its kind and whether or not the setting applies. */
PlaitSpan plait_node_draft_get (PlaitNodeDraft *self, PlaitScope scope, const char *name);

/* An absent @json takes the setting away. A choice carries fields over, as carry-over.h says. */
void
plait_node_draft_set (PlaitNodeDraft *self, PlaitScope scope, const char *name, PlaitSpan json);

/* @settings is as for plait_node_with_settings(). */
void plait_node_draft_set_all (PlaitNodeDraft *self, const char *settings);

/* Whether the value of the node's setting @name is one that was proposed from its file. */
gboolean plait_node_draft_is_proposed (PlaitNodeDraft *self, const char *name);

/* The proposal that asks something, or NULL: a source's own, or else the document's. */
PlaitProposal *plait_node_draft_get_question (PlaitNodeDraft *self);

/* As in document-proposals.h. Unless they are about the draft's node, they act on the document. */
void plait_node_draft_answer (PlaitNodeDraft *self, const char *changes);
void plait_node_draft_dismiss (PlaitNodeDraft *self, const char *id);

/* An empty @label takes it away. */
void plait_node_draft_set_label (PlaitNodeDraft *self, const char *label);

/* Adds a schema to the pipeline, as a part of the same edit. */
void plait_node_draft_add_schema (PlaitNodeDraft *self, const char *name, PlaitSpan schema);

/* A sentence for each wire that applying would remove, for each problem that no setting shows, and
 * for the settings that a source keeps from another file. The caller frees the array. */
GPtrArray *plait_node_draft_list_notices (PlaitNodeDraft *self);

/* Appends a line for each problem that is to be shown at @setting. */
void plait_node_draft_describe_problems (PlaitNodeDraft *self,
                                         PlaitScope scope,
                                         const PlaitSetting *setting,
                                         GString *out);

/* They follow the draft's own preview, and their edits go to the draft. */
PlaitPanels *plait_node_draft_get_panels (PlaitNodeDraft *self);

/* Takes the settings that the panels propose once they are known, unless it is edited first. */
void plait_node_draft_take_proposal (PlaitNodeDraft *self);

/* The fields on @port: those of its records, or else of its schema, or else NULL. */
PlaitFields *plait_node_draft_get_fields (PlaitNodeDraft *self, const char *port);

/* Those that @setting can name. A step has those that the steps before it left. */
PlaitFields *plait_node_draft_get_fields_for (PlaitNodeDraft *self,
                                              PlaitScope scope,
                                              const PlaitSetting *setting);
gboolean plait_node_draft_is_finding_fields (PlaitNodeDraft *self);

/* Whether the user has changed something that would be lost without applying. */
gboolean plait_node_draft_has_edits (PlaitNodeDraft *self);

/* Makes the changes in the document, as one undo step, unless there are none. */
void plait_node_draft_apply (PlaitNodeDraft *self);
