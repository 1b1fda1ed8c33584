/* The changes that come to a draft from elsewhere than its settings' rows: proposals, the answers
 * to their questions, and the edits of its panels. */
#include "engine/pipeline/members.h"
#include "ui/dialogs/node-draft-private.h"
#include "ui/document/document-proposals.h"

static gboolean
take_proposals (gpointer draft, const GPtrArray *proposals, const GPtrArray *changed)
{
  PlaitNodeDraft *self = draft;
  const PlaitProposal *own = proposals->pdata[0];
  gboolean was_edited = self->is_edited;

  if (changed->len > 0)
    plait_node_draft_set_all (self, own->settings);
  else
    plait_node_draft_emit_changed (self);
  self->is_edited = was_edited;
  return TRUE;
}

gboolean
plait_node_draft_is_proposed (PlaitNodeDraft *self, const char *name)
{
  const PlaitProposal *proposal = plait_proposer_find (self->proposer, self->node->id);

  return proposal != NULL &&
         !plait_json_is_blank (plait_member_get (plait_span_of_text (proposal->settings), name));
}

PlaitProposal *
plait_node_draft_get_question (PlaitNodeDraft *self)
{
  return plait_proposer_find_question (plait_node_is_source (self->node)
                                           ? self->proposer
                                           : plait_document_get_proposer (self->document));
}

static void
set_settings (PlaitNodeDraft *self, const char *changes)
{
  PlaitSpan own = plait_member_get (plait_span_of_text (changes), self->node->id);
  g_autofree char *settings = plait_span_dup (plait_span_is_absent (own) ? PLAIT_SPAN ("{}") : own);
  g_autofree char *earlier = g_strdup (self->other_changes->str);

  plait_build_merged (g_string_truncate (self->other_changes, 0), plait_span_of_text (earlier),
                      plait_span_of_text (changes));
  plait_member_set (self->other_changes, self->node->id, PLAIT_ABSENT);
  plait_node_draft_set_all (self, settings);
}

void
plait_node_draft_answer (PlaitNodeDraft *self, const char *changes)
{
  g_return_if_fail (PLAIT_IS_NODE_DRAFT (self));

  if (plait_member_exists (plait_span_of_text (changes), self->node->id))
    set_settings (self, changes);
  else
    plait_document_answer (self->document, changes);
}

void
plait_node_draft_dismiss (PlaitNodeDraft *self, const char *id)
{
  g_return_if_fail (PLAIT_IS_NODE_DRAFT (self));

  if (g_str_equal (id, self->node->id))
    plait_proposer_close (self->proposer, id);
  else
    plait_document_dismiss (self->document, id);
  plait_node_draft_emit_changed (self);
}

static gboolean
holds_document (PlaitNodeDraft *self)
{
  return plait_node_is_source (self->node);
}

static void
edit_node (PlaitNodeDraft *self, PlaitNodeEdit edit, gconstpointer data)
{
  plait_node_draft_take_node (self, edit (self->node, data));
}

static void
on_panels_changed (PlaitNodeDraft *self)
{
  if (!self->awaits_proposal)
    return;

  plait_panels_propose (self->panels);
  self->is_edited = FALSE;
}

void
plait_node_draft_take_proposal (PlaitNodeDraft *self)
{
  self->awaits_proposal = TRUE;
}

void
plait_node_draft_accept_proposals (PlaitNodeDraft *self)
{
  self->proposer = plait_proposer_new (take_proposals, self);

  g_signal_connect_object (self->panels, "changed", G_CALLBACK (on_panels_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->panels, "edit", G_CALLBACK (edit_node), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->panels, "set", G_CALLBACK (set_settings), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->document, "notify::question",
                           G_CALLBACK (plait_node_draft_emit_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->document, "is-held", G_CALLBACK (holds_document), self,
                           G_CONNECT_SWAPPED);
}
