#include "engine/nodes/merge/join/index/index-finder.h"

#include "engine/nodes/merge/join/index/index-search.h"
#include "engine/run/steps.h"
#include "engine/store/paged-rows.h"

PlaitSpanList *
plait_index_make_keys (const PlaitJoinPlan *plan,
                       guint side,
                       const PlaitBatch *rows,
                       PlaitRowEncoder encode,
                       gpointer data)
{
  g_autoptr (PlaitKeyEncoder) encoder = plait_key_encoder_new (plan->key_rules);
  g_autoptr (GString) partition = g_string_new (NULL);
  g_autoptr (GString) value = g_string_new (NULL);
  const GPtrArray *decided = plait_join_plan_get_decided (plan, side);
  const PlaitSidePlan *own = &plan->sides[side];
  PlaitSpanList *keys = plait_span_list_new (rows->n_records);

  for (guint i = 0; i < rows->n_records; i++)
    {
      PlaitSpan row = plait_batch_get (rows, i);

      g_string_truncate (partition, 0);
      if ((own->keys->len > 0 && !plait_key_encode_row (encoder, own->keys, row, partition)) ||
          (encode != NULL && !encode (data, own, row, partition, g_string_truncate (value, 0))))
        {
          plait_span_list_skip_item (keys);
          continue;
        }

      plait_entry_append (
          keys->bytes,
          &(PlaitEntry){ plait_decisions_find_spelling (plan->decisions, decided, row),
                         plait_span_of_string (partition), plait_span_of_string (value) });
      plait_span_list_end_item (keys);
    }

  return keys;
}

char *
plait_index_explain_unmatched (const PlaitJoinPlan *plan,
                               guint side,
                               PlaitSpan row,
                               const char *format)
{
  const PlaitSidePlan *own = &plan->sides[side];
  g_autoptr (GPtrArray) paths = g_ptr_array_new ();
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < PLAIT_MAX_COMPARED; i++)
    g_ptr_array_extend (paths, own->compared[i].paths, NULL, NULL);

  g_autofree char *values = plait_key_describe (paths, row);
  g_autofree char *key = plait_key_describe (own->keys, row);

  g_string_printf (text, format, values);
  if (own->keys->len > 0)
    g_string_append_printf (g_string_append_c (text, ' '), _ ("Only rows with the key %s count."),
                            key);
  if (plan->where != NULL)
    g_string_append_printf (text, " %s", _ ("Only rows that meet the condition count."));
  if (plan->partners == PLAIT_PARTNERS_ONCE)
    g_string_append_printf (text, " %s", _ ("A row that is paired already does not count."));
  if (plan->decisions != NULL)
    g_string_append_printf (text, " %s", _ ("The decisions in ‘pairs’ come first."));
  return g_string_free (text, FALSE);
}

gboolean
plait_index_finder_is_rejected (const PlaitIndexFinder *finder,
                                const GPtrArray *decisions,
                                PlaitSpan a,
                                PlaitSpan normal,
                                guint32 group)
{
  if (decisions == NULL)
    return FALSE;

  const PlaitJoinPlan *plan = finder->base.plan;
  const PlaitIndexedSide *b = &finder->sides[PLAIT_B];
  g_autoptr (GString) scratch = g_string_new (NULL);

  /* A spelling that a decision singles out has a group to itself. */
  PlaitSpan row =
      plait_paged_rows_get (&b->rows, plait_value_index_get_first_item (b->values, group), scratch);

  return plait_decisions_reject (
      plan->decisions, decisions, normal,
      plait_decisions_find_spelling (plan->decisions, plait_join_plan_get_decided (plan, PLAIT_A),
                                     a),
      plait_decisions_find_spelling (plan->decisions, plait_join_plan_get_decided (plan, PLAIT_B),
                                     row));
}

void
plait_index_finder_assign (PlaitIndexFinder *finder, guint64 a, PlaitAssignment assignment)
{
  plait_paged_array_write (finder->assignments, a, &assignment, sizeof assignment);
  if (!assignment.has_failed)
    plait_marks_add (&finder->marks, assignment.b - 1, PLAIT_MARK_USED);
}

static void
init (PlaitFinder *finder)
{
  PlaitIndexFinder *self = (PlaitIndexFinder *) finder;
  const PlaitWorkspace *workspace = plait_stage_request_workspace (finder->stage);

  self->type = finder->plan->matcher->index;
  self->state = g_malloc0 (self->type->state_size);
  self->pager = plait_pager_new (workspace);
  self->marks.claim.budget = self->visits.claim.budget = workspace->budget;
  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    {
      self->sides[side].rows = plait_paged_lists_make (self->pager, TRUE);
      self->sides[side].values = plait_value_index_new (self->pager);
      self->scratch[side] = g_string_new (NULL);
    }

  finder->marks = &self->marks;
  finder->takes_a = self->type->takes_a != NULL && self->type->takes_a (finder->plan);
}

static void
clear (PlaitFinder *finder)
{
  PlaitIndexFinder *self = (PlaitIndexFinder *) finder;

  if (self->type->clear != NULL)
    self->type->clear (self);
  g_free (self->state);
  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    {
      plait_value_index_free (self->sides[side].values);
      g_string_free (self->scratch[side], TRUE);
    }

  plait_pager_free (self->pager);
  plait_marks_clear (&self->marks);
  plait_marks_clear (&self->visits);
}

static gboolean
add (PlaitFinder *finder, guint side, PlaitBatch *rows, const PlaitSpanList *keys, GError **error)
{
  PlaitIndexFinder *self = (PlaitIndexFinder *) finder;
  guint64 first = self->sides[side].rows.count;
  PlaitEntry key;

  if (!plait_paged_rows_add (&self->sides[side].rows, rows, error))
    return FALSE;

  finder->n_rows = self->sides[PLAIT_B].rows.count;
  plait_marks_make_room (&self->marks, finder->n_rows);
  for (guint i = 0; i < rows->n_records; i++)
    if (!plait_span_is_absent (keys->items[i]))
      {
        plait_entry_read (keys->items[i].data, &key);
        if (!self->type->add (self, side, (guint32) (first + i), &key, error))
          return FALSE;
      }
    else if (side == PLAIT_B)
      {
        plait_marks_add (&self->marks, first + i, PLAIT_MARK_KEYLESS);
        finder->n_keyless++;
      }

  return plait_pager_check (self->pager, error);
}

static gboolean
build (gpointer data, GError **error)
{
  PlaitIndexFinder *self = data;

  if (!plait_value_index_finish (self->sides[PLAIT_B].values, error) ||
      !plait_value_index_finish (self->sides[PLAIT_A].values, error) ||
      !self->type->build (self, error))
    return FALSE;

  plait_marks_make_room (&self->marks, self->base.n_rows);
  plait_marks_make_room (&self->visits, 2 * self->groups->count);
  plait_pairings_make_room (&self->base.pairings, self->base.n_rows);
  return plait_pager_check (self->pager, error);
}

static gboolean
pair_off (gpointer data, GError **error)
{
  PlaitIndexFinder *self = data;

  self->free_rows = plait_free_rows_make (self->pager, self->groups, &self->marks);
  if (self->type->pair_off == NULL)
    return plait_pager_check (self->pager, error);

  self->assignments = plait_paged_array_new (
      self->pager, self->sides[PLAIT_A].rows.count * sizeof (PlaitAssignment), FALSE);
  return self->type->pair_off (self, error) && plait_pager_check (self->pager, error);
}

static PlaitStep
submit (PlaitIndexFinder *self, PlaitTaskFunc task)
{
  guint64 bytes = self->sides[PLAIT_A].rows.bytes->size + self->sides[PLAIT_B].rows.bytes->size;

  plait_stage_submit_task (self->base.stage, task, self, (gsize) bytes);
  return PLAIT_STEP_DONE;
}

static PlaitStep
begin_to_build (PlaitIndexFinder *self)
{
  return submit (self, build);
}

static PlaitStep
settle (PlaitIndexFinder *self)
{
  return plait_stage_settle (self->base.stage);
}

static PlaitStep
study (PlaitIndexFinder *self)
{
  return self->type->study != NULL ? self->type->study (self) : PLAIT_STEP_DONE;
}

static PlaitStep
begin_to_pair_off (PlaitIndexFinder *self)
{
  return self->base.plan->partners == PLAIT_PARTNERS_ONCE ? submit (self, pair_off)
                                                          : PLAIT_STEP_DONE;
}

static PlaitStep
resolve (PlaitFinder *finder, PlaitSpool *records_of_a, GError **error)
{
  static PlaitStep (*const phases[]) (PlaitIndexFinder *) = {
    begin_to_build, settle, study, begin_to_pair_off, settle,
  };
  PlaitIndexFinder *self = (PlaitIndexFinder *) finder;

  return PLAIT_STEP_THROUGH (phases, &self->phase, self);
}

static PlaitBatch *
read_b (PlaitFinder *finder, guint64 first, GError **error)
{
  PlaitIndexFinder *self = (PlaitIndexFinder *) finder;
  g_autoptr (PlaitBatch) rows = plait_paged_rows_read (&self->sides[PLAIT_B].rows, first);

  return plait_pager_check (self->pager, error) ? g_steal_pointer (&rows) : NULL;
}

static void
finish (PlaitFinder *finder)
{
  PlaitIndexFinder *self = (PlaitIndexFinder *) finder;

  if (self->type->finish != NULL)
    self->type->finish (self);
}

const PlaitFinderType plait_index_finder = {
  .size = sizeof (PlaitIndexFinder),
  .init = init,
  .clear = clear,
  .add = add,
  .resolve = resolve,
  .read_b = read_b,
  .finish = finish,
  .search_size = sizeof (PlaitIndexSearch),
  .begin_search = plait_index_search_begin,
  .clear_search = plait_index_search_clear,
  .prepare = plait_index_search_prepare,
  .start_row = plait_index_search_start_row,
  .next = plait_index_search_next,
  .collect = plait_index_search_collect,
};
