#include "engine/nodes/merge/join/join-checks.h"

#include "engine/nodes/common/key-check.h"
#include "engine/nodes/common/key-pair.h"

struct _PlaitJoinChecks
{
  const PlaitJoinPlan *plan;
  PlaitStage *stage;
  GPtrArray *sides[PLAIT_N_SIDES]; /* A check for each setting that names any field. */
};

static void
add_fields (GPtrArray *side, GPtrArray *paths, const char *input, const char *setting)
{
  if (paths->len > 0)
    g_ptr_array_add (side, plait_key_check_new_for_fields (paths, input, setting));
}

PlaitJoinChecks *
plait_join_checks_new (const PlaitJoinPlan *plan, PlaitStage *stage)
{
  PlaitJoinChecks *checks = g_new (PlaitJoinChecks, 1);

  *checks = (PlaitJoinChecks){ .plan = plan, .stage = stage };
  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    {
      const PlaitSidePlan *own = &plan->sides[side];
      const char *input = plait_stage_get_input_name (stage, side);
      GPtrArray *list = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_key_check_free);

      if (own->keys->len > 0)
        g_ptr_array_add (list,
                         plait_key_check_new (own->keys, input, plait_key_pair_settings[side]));
      for (guint i = 0; i < PLAIT_MAX_COMPARED; i++)
        add_fields (list, own->compared[i].paths, input, plan->matcher->compared[side][i]);
      if (side == PLAIT_B)
        add_fields (list, plan->fields_b, input, "fields_b");
      checks->sides[side] = list;
    }

  return checks;
}

void
plait_join_checks_free (PlaitJoinChecks *checks)
{
  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    g_ptr_array_unref (checks->sides[side]);
  g_free (checks);
}

gboolean
plait_join_checks_add (PlaitJoinChecks *checks, guint side, const PlaitBatch *rows)
{
  gboolean has_all = TRUE;

  for (guint i = 0; i < checks->sides[side]->len; i++)
    has_all &= rows != NULL && plait_key_check_add (checks->sides[side]->pdata[i], rows);
  return has_all;
}

gboolean
plait_join_checks_finish (PlaitJoinChecks *checks, GError **error)
{
  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    {
      g_autoptr (PlaitColumns) columns = plait_join_dup_row_columns (checks->plan, checks->stage,
                                                                     side);

      for (guint i = 0; i < checks->sides[side]->len; i++)
        if (!plait_key_check_finish (checks->sides[side]->pdata[i], columns, error))
          return FALSE;
    }

  return TRUE;
}
