#include "engine/nodes/shape/window/running-keys.h"

/* Beyond this, even one partition's records within reach may not fit. */
#define MAX_REACH ((guint64) 1 << 24)

struct _PlaitRunningKeys
{
  const PlaitWindowPlan *plan;
  PlaitNames *keys;
  GArray *counts; /* Of each partition's records so far. */
  GArray *states; /* Partition by partition. */
  PlaitTallyScratch scratch;

  const PlaitWorkspace *workspace;
  PlaitClaim claim;
  guint64 bytes_per_key; /* Once its rings are full, since a key cannot be given up later. */
  gboolean is_full;
};

PlaitRunningKeys *
plait_running_keys_new (PlaitStage *stage, const PlaitWindowPlan *plan)
{
  if (plan->has_order || plan->n_back < plan->count)
    return NULL;

  PlaitRunningKeys *running = g_new (PlaitRunningKeys, 1);

  *running = (PlaitRunningKeys){
    .plan = plan,
    .keys = plait_names_new (),
    .counts = g_array_new (FALSE, TRUE, sizeof (guint64)),
    .states = g_array_new (FALSE, TRUE, sizeof (PlaitCalculationState)),
    .workspace = plait_stage_request_workspace (stage),
    .claim.budget = plait_stage_get_budget (stage),
    .bytes_per_key = sizeof (guint64) + plan->count * sizeof (PlaitCalculationState),
  };
  plait_tally_scratch_init (&running->scratch);
  for (guint i = 0; i < plan->count; i++)
    running->bytes_per_key += MIN (plan->calculations[i].reach, MAX_REACH) * sizeof (PlaitTally);
  return running;
}

void
plait_running_keys_free (PlaitRunningKeys *running)
{
  for (guint i = 0; i < running->states->len; i++)
    plait_calculation_reset (&running->plan->calculations[i % running->plan->count],
                             &g_array_index (running->states, PlaitCalculationState, i));

  plait_names_free (running->keys);
  g_array_unref (running->counts);
  g_array_unref (running->states);
  plait_tally_scratch_clear (&running->scratch);
  plait_claim_set (&running->claim, 0);
  g_free (running);
}

static guint
admit (PlaitRunningKeys *running, PlaitSpan key)
{
  guint partition = plait_names_find (running->keys, key);
  guint count = running->counts->len + 1;

  /* Arrays double as they grow, and the rest of the node needs memory too. */
  guint64 size = 2 * (plait_names_get_size (running->keys) + key.len + running->scratch.n_grown +
                      count * running->bytes_per_key);

  if (partition != PLAIT_NO_NAME || running->is_full)
    return partition;

  running->is_full = (guint64) count * running->plan->count > PLAIT_MAX_NAMES / 2 ||
                     !plait_workspace_claim (running->workspace, &running->claim, size);
  if (running->is_full)
    return PLAIT_NO_NAME;

  g_array_set_size (running->counts, count);
  g_array_set_size (running->states, count * running->plan->count);
  return plait_names_add (running->keys, key);
}

void
plait_running_keys_find (PlaitRunningKeys *running, const PlaitSpanList *keys, guint *partitions)
{
  gboolean was_full = running->is_full;

  plait_names_find_many (running->keys, keys->items, (guint) keys->count, partitions);
  for (gsize i = 0; i < keys->count; i++)
    if (partitions[i] != PLAIT_NO_NAME)
      __builtin_prefetch (&g_array_index (running->states, PlaitCalculationState,
                                          (gsize) partitions[i] * running->plan->count));
    else if (!was_full && !plait_span_is_absent (keys->items[i]))
      partitions[i] = admit (running, keys->items[i]);
}

gboolean
plait_running_keys_advance (PlaitRunningKeys *running,
                            guint partition,
                            const PlaitAggregateValues *values,
                            guint record,
                            GString *out,
                            GError **error)
{
  const PlaitWindowPlan *plan = running->plan;
  PlaitCalculationState *states = &g_array_index (running->states, PlaitCalculationState,
                                                  (gsize) partition * plan->count);
  PlaitNeighbour neighbour = { .position = g_array_index (running->counts, guint64, partition)++ };

  for (guint i = 0; i < plan->count; i++)
    {
      neighbour.value = values->values->items[(gsize) record * plan->count + i];
      neighbour.classes = values->classes[(gsize) record * plan->count + i];
      if (!plait_calculation_advance (&plan->calculations[i], &states[i], &neighbour,
                                      &running->scratch, out, error))
        return FALSE;
      g_string_append_c (out, '\n');
    }

  return TRUE;
}
