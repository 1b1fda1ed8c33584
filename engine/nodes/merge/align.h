/* A columns merge at work: it reads each input into an index over shared ids, then sends the rows.
 */
#pragma once

#include "engine/nodes/common/keyed-input.h"
#include "engine/nodes/common/row-index.h"
#include "engine/nodes/merge/survey.h"
#include "engine/nodes/merge/wide-row.h"

typedef struct
{
  PlaitKeyedInput *keyed;
  PlaitRowIndex index; /* Its groups are the numbers of the ids. */
  PlaitSurvey *survey;
  guint *columns; /* The output column of each name in @survey. */
  guint row;      /* Its row in the pairing that is next, or PLAIT_NO_ROW. */
} PlaitAlignInput;

typedef struct
{
  const GPtrArray *id; /* One path, which belongs to the first input. */
  gboolean keeps_all;
  guint n_inputs;
  PlaitAlignInput *inputs;
  guint n_read; /* Inputs. */

  /* In first-seen order. Where all rows are kept, each blank id has an entry of its own. */
  PlaitNames *ids;
  PlaitWideLayout *layout; /* NULL until every input is read. */

  /* How far the sending has got. */
  guint next_id;
  gboolean is_in_id;
  guint swept_input;
  guint swept_row;
} PlaitAlign;

/* Sends some joined rows, and after them the failed ones. Returns whether there are more. */
gboolean plait_align_send (PlaitAlign *align, PlaitOutput *output);
