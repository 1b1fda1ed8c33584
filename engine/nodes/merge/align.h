/* The state of a columns merge, which reads all its inputs into one lookup and then sends rows. */
#pragma once

#include "engine/nodes/common/keyed-input.h"
#include "engine/nodes/common/lookup/matches.h"
#include "engine/nodes/merge/survey.h"
#include "engine/nodes/merge/wide-row.h"

typedef struct
{
  PlaitKeyedInput *keyed;
  guint64 first; /* The number that its first row has in the lookup. */
  PlaitSurvey *survey;
  guint *columns; /* The output column of each name in @survey. */
} PlaitAlignInput;

typedef struct
{
  const GPtrArray *id; /* One path, which belongs to the first input. */
  gboolean keeps_all;
  guint n_inputs;
  PlaitAlignInput *inputs;
  guint n_read; /* Inputs. */

  PlaitLookup *rows;
  PlaitSpanList *layout; /* NULL until every input is read. */

  /* It goes through the rows twice: to pair them, and then to fail those that were left out. */
  guint64 n_paired;
  guint64 n_swept;
} PlaitAlign;

/* A step, which sends the joined rows, and after them the failed ones. */
PlaitStep plait_align_send (PlaitAlign *align, PlaitStage *stage, GError **error);
