#include "ui/document/document-proposals.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "ui/document/document-private.h"
#include "ui/graph/keeping.h"

#define MAX_NAME_CHARACTERS 24

typedef struct
{
  PlaitPipeline *present;
  const GPtrArray *proposals;
} Amendment;

static PlaitPipeline *
amend_step (PlaitPipeline *step, gconstpointer data)
{
  const Amendment *amendment = data;

  if (!plait_pipeline_has_same_sources (step, amendment->present))
    return NULL;

  for (guint i = 0; i < amendment->proposals->len; i++)
    if (plait_pipeline_find_node (step, ((PlaitProposal *) amendment->proposals->pdata[i])->id) ==
        NULL)
      return NULL;

  return plait_pipeline_with_proposals (step, amendment->proposals);
}

static char *
shorten (const char *name)
{
  return plait_message_shorten (plait_span_of_text (name), MAX_NAME_CHARACTERS);
}

/* A line for a toast, or NULL if there is nothing to tell. It sets the source that it is about. */
static char *
summarise (const PlaitPipeline *pipeline, const GPtrArray *changed, const char **id)
{
  guint n_kinds = 0;

  for (guint i = changed->len; i > 0; i--)
    {
      const PlaitProposal *proposal = changed->pdata[i - 1];
      g_autofree char *title =
          shorten (plait_node_get_title (plait_pipeline_find_node (pipeline, proposal->id)));
      g_autofree char *column = proposal->held_back != NULL ? shorten (proposal->held_back) : NULL;

      *id = proposal->id;
      n_kinds += proposal->n_kinds;
      if (proposal->is_too_large)
        return g_strdup_printf (_ ("“%s” is too large to propose kinds for its columns"), title);
      if (column != NULL)
        return g_strdup_printf (
            _ ("Proposed kinds, but “%s” in “%s” stays text to match another file"), column, title);
    }

  if (n_kinds == 0)
    return changed->len > 0 ? g_strdup (_ ("Proposed how to read the file’s values")) : NULL;
  return plait_count_format (
      ngettext ("Proposed a kind for %s column", "Proposed kinds for %s columns", n_kinds),
      n_kinds);
}

gboolean
plait_document_is_held (PlaitDocument *self)
{
  gboolean is_held = plait_document_is_running (self);

  if (!is_held)
    g_signal_emit_by_name (self, "is-held", &is_held);
  return is_held;
}

gboolean
plait_document_take_proposals (gpointer document,
                               const GPtrArray *proposals,
                               const GPtrArray *changed)
{
  PlaitDocument *self = document;
  g_autoptr (PlaitPipeline) before = plait_pipeline_ref (plait_document_get_pipeline (self));
  const char *id = NULL;
  g_autofree char *summary = summarise (before, changed, &id);

  if (changed->len > 0 && plait_document_is_held (self))
    return FALSE;

  plait_history_amend (self->history, amend_step, &(Amendment){ before, proposals });
  plait_document_follow_pipeline (self, before);
  if (summary != NULL)
    g_signal_emit_by_name (self, "proposed", summary, id);
  return TRUE;
}

void
plait_document_propose (PlaitDocument *self, const char *const *ids)
{
  g_return_if_fail (PLAIT_IS_DOCUMENT (self));

  plait_proposer_open (self->proposer, ids);
  plait_document_notify_changes (self);
}

void
plait_document_answer (PlaitDocument *self, const char *changes)
{
  g_return_if_fail (PLAIT_IS_DOCUMENT (self));

  g_autoptr (PlaitPipeline) after =
      plait_pipeline_with_settings (plait_document_get_pipeline (self), changes);

  plait_document_edit (self, after);
}

void
plait_document_keep_port (PlaitDocument *self, const char *id, const char *port)
{
  g_return_if_fail (PLAIT_IS_DOCUMENT (self));

  g_autoptr (PlaitPipeline) after =
      plait_pipeline_with_port_kept (plait_document_get_pipeline (self), id, port);

  plait_document_edit (self, after);
}

void
plait_document_dismiss (PlaitDocument *self, const char *id)
{
  g_return_if_fail (PLAIT_IS_DOCUMENT (self));

  plait_proposer_close (self->proposer, id);
  plait_document_notify_changes (self);
}

void
plait_document_adopt (PlaitDocument *self, const PlaitProposer *other, const char *id)
{
  g_return_if_fail (PLAIT_IS_DOCUMENT (self));

  plait_proposer_adopt (self->proposer, other, id);
  plait_document_notify_changes (self);
}

const PlaitProposer *
plait_document_get_proposer (PlaitDocument *self)
{
  return self->proposer;
}

gboolean
plait_document_awaits_keys (PlaitDocument *self)
{
  return plait_key_proposer_is_waiting (self->key_proposer);
}
