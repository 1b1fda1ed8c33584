#include "ui/document/proposer.h"

#include "engine/base/hash.h"
#include "engine/pipeline/graph.h"
#include "ui/document/background-task.h"
#include "ui/document/shared-budget.h"

#define RETRY_MS 200

struct _PlaitProposer
{
  PlaitProposedFunc proposed;
  gpointer owner;

  PlaitPipeline *pipeline;
  GPtrArray *open;     /* The proposal of each open source. It is replaced, never changed. */
  GHashTable *settled; /* From the fingerprint of some sources to what was open for them. */

  GCancellable *working;
  GPtrArray *waiting; /* Proposals that the owner has yet to take, or NULL. */
  guint retry_source;
};

typedef struct
{
  PlaitPipeline *pipeline;
  GPtrArray *earlier;
  PlaitBudget *budget;
} Request;

static guint64
fingerprint_sources (const PlaitPipeline *pipeline)
{
  guint64 fingerprint = plait_key_hash (plait_pipeline_get_member (pipeline, "params"));

  for (guint i = 0; i < plait_pipeline_get_n_nodes (pipeline); i++)
    {
      const PlaitNode *node = plait_pipeline_get_node (pipeline, i);

      if (plait_node_is_source (node))
        fingerprint += (plait_key_hash (plait_span_of_text (node->id)) | 1) *
                       plait_key_hash (node->config.json);
    }

  return fingerprint;
}

gboolean
plait_pipeline_has_same_sources (const PlaitPipeline *a, const PlaitPipeline *b)
{
  return plait_pipeline_does_same_work (a, b) || fingerprint_sources (a) == fingerprint_sources (b);
}

static GPtrArray *
proposals_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) plait_proposal_unref);
}

static void
take_open (PlaitProposer *self, GPtrArray *open)
{
  g_ptr_array_unref (self->open);
  self->open = open;
}

static void
remember (PlaitProposer *self, const PlaitPipeline *pipeline, GPtrArray *open)
{
  guint64 fingerprint = fingerprint_sources (pipeline);

  g_hash_table_insert (self->settled, g_memdup2 (&fingerprint, sizeof fingerprint),
                       g_ptr_array_ref (open));
}

static void
stop (PlaitProposer *self)
{
  plait_background_task_stop (&self->working);
  g_clear_handle_id (&self->retry_source, g_source_remove);
  g_clear_pointer (&self->waiting, g_ptr_array_unref);
}

static GPtrArray *
list_changed (PlaitProposer *self, const GPtrArray *proposals, const PlaitPipeline *after)
{
  GPtrArray *changed = g_ptr_array_new ();

  for (guint i = 0; i < proposals->len; i++)
    {
      PlaitProposal *proposal = proposals->pdata[i];
      const PlaitProposal *earlier = plait_proposer_find (self, proposal->id);

      if (plait_pipeline_find_node (after, proposal->id) !=
              plait_pipeline_find_node (self->pipeline, proposal->id) ||
          proposal->is_too_large > earlier->is_too_large)
        g_ptr_array_add (changed, proposal);
    }

  return changed;
}

/* They are open and remembered before the owner hears of them, since it will follow the result. */
static void
deliver (gpointer data)
{
  PlaitProposer *self = data;
  g_autoptr (GPtrArray) earlier = g_ptr_array_ref (self->open);
  g_autoptr (GPtrArray) proposals = g_steal_pointer (&self->waiting);
  g_autoptr (PlaitPipeline) after = plait_pipeline_with_proposals (self->pipeline, proposals);
  g_autoptr (GPtrArray) changed = list_changed (self, proposals, after);

  self->retry_source = 0;
  remember (self, after, proposals);
  take_open (self, g_ptr_array_ref (proposals));
  if (self->proposed (self->owner, proposals, changed))
    return;

  take_open (self, g_steal_pointer (&earlier));
  self->waiting = g_steal_pointer (&proposals);
  self->retry_source = g_timeout_add_once (RETRY_MS, deliver, self);
}

static void
on_proposed (gpointer owner, gpointer proposals, const GError *error)
{
  PlaitProposer *self = owner;

  self->waiting = proposals;
  deliver (self);
}

static gpointer
propose (gpointer data, GCancellable *cancellable, GError **error)
{
  const Request *request = data;
  PlaitReadingContext context = { request->pipeline, request->budget, cancellable };

  return plait_propose (&context, request->earlier, error);
}

static void
request_free (gpointer data)
{
  Request *request = data;

  plait_pipeline_unref (request->pipeline);
  g_ptr_array_unref (request->earlier);
  g_free (request);
}

static void
start (PlaitProposer *self)
{
  static const PlaitBackgroundTaskType task = { propose, on_proposed, request_free,
                                                (GDestroyNotify) g_ptr_array_unref };

  stop (self);
  if (self->open->len == 0)
    {
      remember (self, self->pipeline, self->open);
      return;
    }

  Request request = { plait_pipeline_ref (self->pipeline), g_ptr_array_ref (self->open),
                      plait_shared_budget_get () };

  plait_background_task_start (&self->working, &task, g_memdup2 (&request, sizeof request), self);
}

/* The open proposals that still stand, other than that of @id, which may be NULL. */
static GPtrArray *
list_standing (PlaitProposer *self, const char *id)
{
  GPtrArray *standing = proposals_new ();

  for (guint i = 0; i < self->open->len; i++)
    {
      PlaitProposal *proposal = self->open->pdata[i];

      if (g_strcmp0 (proposal->id, id) != 0 && plait_proposal_stands (proposal, self->pipeline))
        g_ptr_array_add (standing, plait_proposal_ref (proposal));
    }

  return standing;
}

void
plait_proposer_follow (PlaitProposer *self, PlaitPipeline *pipeline)
{
  g_autoptr (PlaitPipeline) before = self->pipeline;
  guint64 fingerprint;
  GPtrArray *known;

  self->pipeline = plait_pipeline_ref (pipeline);
  if ((self->open->len == 0 && g_hash_table_size (self->settled) == 0) ||
      plait_pipeline_has_same_sources (before, pipeline))
    return;

  stop (self);
  fingerprint = fingerprint_sources (pipeline);
  known = g_hash_table_lookup (self->settled, &fingerprint);
  take_open (self, known != NULL ? g_ptr_array_ref (known) : list_standing (self, NULL));
  if (known == NULL)
    start (self);
}

/* A new file may take a kind back from an earlier one, but not once other nodes may rely on it. */
static void
close_those_in_use (PlaitProposer *self, GPtrArray *open)
{
  for (guint i = open->len; i > 0 && !plait_proposer_is_busy (self); i--)
    {
      const PlaitProposal *proposal = open->pdata[i - 1];

      if (proposal->n_kinds > 0 && proposal->question == NULL &&
          plait_graph_feeds_any (self->pipeline, proposal->id))
        g_ptr_array_remove_index (open, i - 1);
    }
}

void
plait_proposer_open (PlaitProposer *self, const char *const *ids)
{
  GPtrArray *open = list_standing (self, NULL);

  close_those_in_use (self, open);
  take_open (self, open);
  for (guint i = 0; ids[i] != NULL; i++)
    if (plait_proposer_find (self, ids[i]) == NULL)
      g_ptr_array_add (open, plait_proposal_new (ids[i]));
  start (self);
}

void
plait_proposer_close (PlaitProposer *self, const char *id)
{
  take_open (self, list_standing (self, id));
  if (plait_proposer_is_busy (self))
    start (self);
  else
    remember (self, self->pipeline, self->open);
}

void
plait_proposer_adopt (PlaitProposer *self, const PlaitProposer *other, const char *id)
{
  PlaitProposal *proposal = plait_proposer_find (other, id);
  gboolean is_busy = plait_proposer_is_busy (self) || plait_proposer_is_busy (other);
  GPtrArray *open;

  if (proposal == plait_proposer_find (self, id))
    return;

  open = list_standing (self, id);
  if (plait_proposer_find (self, id) == NULL)
    close_those_in_use (self, open);
  if (proposal != NULL && plait_proposal_stands (proposal, self->pipeline))
    g_ptr_array_add (open, plait_proposal_ref (proposal));

  take_open (self, open);
  if (is_busy)
    start (self);
  else
    remember (self, self->pipeline, open);
}

gboolean
plait_proposer_is_busy (const PlaitProposer *self)
{
  return self->working != NULL || self->waiting != NULL;
}

PlaitProposal *
plait_proposer_find (const PlaitProposer *self, const char *id)
{
  for (guint i = 0; i < self->open->len; i++)
    if (g_str_equal (((PlaitProposal *) self->open->pdata[i])->id, id))
      return self->open->pdata[i];
  return NULL;
}

/* While others are on their way, an answer might be for settings that are out of date. */
PlaitProposal *
plait_proposer_find_question (const PlaitProposer *self)
{
  for (guint i = 0; i < self->open->len && !plait_proposer_is_busy (self); i++)
    if (((PlaitProposal *) self->open->pdata[i])->question != NULL)
      return self->open->pdata[i];
  return NULL;
}

PlaitProposer *
plait_proposer_new (PlaitProposedFunc proposed, gpointer owner)
{
  PlaitProposer *self = g_new0 (PlaitProposer, 1);

  self->proposed = proposed;
  self->owner = owner;
  self->open = proposals_new ();
  self->settled = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free,
                                         (GDestroyNotify) g_ptr_array_unref);
  return self;
}

void
plait_proposer_free (PlaitProposer *self)
{
  stop (self);
  g_clear_pointer (&self->pipeline, plait_pipeline_unref);
  g_ptr_array_unref (self->open);
  g_hash_table_unref (self->settled);
  g_free (self);
}
