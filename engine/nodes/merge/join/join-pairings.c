#include "engine/nodes/merge/join/join-pairings.h"

#include "engine/base/error.h"

/* The marks of a row of B. */
enum
{
  HAS_PARTNER = 1 << 0,
  SHARES_PARTNER = 1 << 1, /* A row of A that it is a partner of has others too. */
};

PlaitPairings
plait_pairings_make (const PlaitJoinPlan *plan, PlaitBudget *budget)
{
  return (PlaitPairings){ .plan = plan,
                          .partners.claim.budget = budget,
                          .counted_keys.claim.budget = budget };
}

void
plait_pairings_clear (PlaitPairings *pairings)
{
  plait_marks_clear (&pairings->partners);
  plait_marks_clear (&pairings->counted_keys);
  g_free (pairings->many_to_many_key);
}

void
plait_pairings_make_room (PlaitPairings *pairings, guint64 n_rows)
{
  plait_marks_make_room (&pairings->partners, n_rows);
  plait_marks_make_room (&pairings->counted_keys, n_rows);
}

static const char *
word_refusal (const PlaitJoinPlan *plan, guint side)
{
  if (plan->match != PLAIT_MATCH_EXACT || plan->decisions != NULL)
    return side == PLAIT_A
               ? _ ("The row with %s of input %s has a partner that an earlier row has too, which "
                    "the ‘cardinality’ setting rules out. Add a key field, set ‘partners’ to "
                    "‘once’, or loosen that setting.")
               : _ ("The row with %s has several partners in input %s, which the ‘cardinality’ "
                    "setting rules out. Remove the repeats, add a key field, or loosen that "
                    "setting.");
  if (plan->where == NULL)
    return _ ("The key %s repeats in input %s, which the ‘cardinality’ setting rules out. Remove "
              "the repeats, add a key field, or loosen that setting.");
  return _ ("Under the key %s, several rows of %s meet the condition for one row of the other "
            "input, which the ‘cardinality’ setting rules out. Narrow ‘where’, remove the "
            "repeats, or loosen that setting.");
}

gboolean
plait_pairings_refuse (const PlaitPairings *pairings, PlaitSpan a, guint side, GError **error)
{
  g_autofree char *key = plait_join_describe_row (pairings->plan, PLAIT_A, a);
  g_autofree char *refusal = g_strdup_printf (word_refusal (pairings->plan, side), key,
                                              side == PLAIT_A ? "A" : "B");
  g_autofree char *message = g_strjoin (" ", refusal, side == PLAIT_B ? pairings->hint : NULL,
                                        NULL);

  return plait_set_error (error, PLAIT_ERROR_DATA, "%s", message);
}

void
plait_pairings_note_many_to_many (PlaitPairings *pairings, PlaitSpan a)
{
  if (pairings->n_many_to_many++ == 0)
    pairings->many_to_many_key = plait_join_describe_row (pairings->plan, PLAIT_A, a);
}

gboolean
plait_pairings_add (PlaitPairings *pairings,
                    const PlaitBatch *rows,
                    const PlaitPairing *pairing,
                    GError **error)
{
  PlaitSpan a = plait_batch_get (rows, pairing->a);
  guint before = plait_marks_get (&pairings->partners, pairing->b);
  guint now = before | HAS_PARTNER | (pairing->is_one_of_several ? SHARES_PARTNER : 0);

  pairings->repeats[PLAIT_A] |= before != 0;
  pairings->repeats[PLAIT_B] |= pairing->is_one_of_several;
  for (guint side = 0; side < PLAIT_N_SIDES && !pairings->is_lenient; side++)
    if (pairings->repeats[side] && pairings->plan->sides[side].must_be_unique)
      return plait_pairings_refuse (pairings, a, side, error);

  plait_marks_add (&pairings->partners, pairing->b, now);
  if (before != 0 && (now & SHARES_PARTNER) &&
      !plait_marks_get (&pairings->counted_keys, pairing->first_of_key))
    {
      plait_marks_add (&pairings->counted_keys, pairing->first_of_key, TRUE);
      plait_pairings_note_many_to_many (pairings, a);
    }

  return TRUE;
}

static void
warn_of_shared_partners (const PlaitPairings *pairings, PlaitStage *stage)
{
  g_autofree char *warning = g_strdup_printf (
      _ ("Some rows of A have several partners and share them with other rows "
         "(many-to-many), such as the one with %s. If that is not meant, add a key "
         "field or remove the repeats."),
      pairings->many_to_many_key);
  g_autofree char *message = g_strjoin (" ", warning, pairings->hint, NULL);

  plait_stage_warn (stage, "%s", message);
}

void
plait_pairings_warn (const PlaitPairings *pairings, PlaitStage *stage)
{
  gulong count = (gulong) pairings->n_many_to_many;

  if (count == 0 || !pairings->plan->matcher->is_keyed)
    return;

  if (pairings->plan->match != PLAIT_MATCH_EXACT)
    warn_of_shared_partners (pairings, stage);
  else
    plait_stage_warn (
        stage,
        ngettext ("%lu key repeats in both inputs (many-to-many): %s. If that is not "
                  "meant, add a key field or remove the repeats.",
                  "%lu keys repeat in both inputs (many-to-many), such as %s. If that "
                  "is not meant, add a key field or remove the repeats.",
                  count),
        count, pairings->many_to_many_key);
}
