/* Builds the rows of a flat join, in which A's fields and B's stand side by side. */
#pragma once

#include "engine/nodes/merge/join/join-plan.h"
#include "engine/nodes/merge/survey.h"

/* What to do with each name that both inputs have. Immutable. */
typedef struct
{
  gboolean makes_arrays;
  gboolean mixes_values;  /* Some field of a result could come from either input. */
  PlaitNames *names;      /* Those that the results have between them. */
  GPtrArray *shared_keys; /* B's paths, borrowed, to the key fields that appear once. */

  /*< private >*/
  const PlaitJoinPlan *plan;
  gboolean is_partial; /* An input has more names than were surveyed, so each pair is looked at. */
  const PlaitNames *names_of_a; /* Borrowed from its survey. */
  gsize widths[PLAIT_N_SIDES];

  /* The names that both inputs have: the key fields that appear once, and then the clashes. */
  PlaitNames *shared;
  guint n_keys;
  GPtrArray *new_names; /* As JSON, what B's field of each clash is renamed to. */
} PlaitFlatLayout;

/* Scratch space for building; each thread needs its own. */
typedef struct _PlaitFlatBuilder PlaitFlatBuilder;

/* @surveys are of the whole of A and of B. It may add to their names. They and @plan must
 * outlive the result. */
PlaitFlatLayout *
plait_flat_layout_new (const PlaitJoinPlan *plan, PlaitSurvey *const *surveys, GError **error);
void plait_flat_layout_free (PlaitFlatLayout *layout);

PlaitFlatBuilder *plait_flat_builder_new (const PlaitFlatLayout *layout);
void plait_flat_builder_free (PlaitFlatBuilder *builder);

/* The @row of @side as the results have it: among objects, an array's cells go by their numbers. It
 * is valid until the next row of that side. */
PlaitSpan plait_flat_builder_adapt (PlaitFlatBuilder *builder, guint side, PlaitSpan row);

/* Appends the row that @a and @b make. One of them is absent for a row that stands alone, and @b
 * has only the fields that come across. It fails only for a clash that the layout could not
 * foresee. */
gboolean plait_flat_builder_append (PlaitFlatBuilder *builder,
                                    GString *out,
                                    PlaitSpan a,
                                    PlaitSpan b,
                                    GError **error);
