/* A columns merge at work: it reads each input into an index over shared ids, then sends the rows.
 */
#pragma once

#include "engine/nodes/common/key-check.h"
#include "engine/nodes/merge/row-index.h"
#include "engine/nodes/merge/survey.h"
#include "engine/nodes/merge/wide-row.h"

typedef struct
{
  PlaitRowIndex index; /* Its groups are the numbers of the ids. */
  PlaitSurvey *survey;
  PlaitKeyCheck *id_check;
  guint *columns; /* The output column of each name in @survey. */
  guint row;      /* Its row in the pairing that is next, or PLAIT_NO_ROW. */
} PlaitAlignInput;

typedef struct
{
  GPtrArray *id; /* One path. */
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
