/* The inside of a batch's matches, for the cursor that walks them. */
#pragma once

#include "engine/nodes/common/lookup/lookup-private.h"
#include "engine/nodes/common/lookup/matches.h"

typedef struct
{
  PlaitExtent rows; /* In the matches' bytes, or in the file of large groups. Empty for none. */
  guint flags;
} PlaitAnswer;

struct _PlaitMatches
{
  PlaitLookup *lookup;
  guint count;

  /* In memory, for each row: its group or PLAIT_NO_NAME, and its first match or PLAIT_NO_ROW. */
  guint *groups;
  guint *firsts;

  /* Spilled. */
  PlaitAnswer *answers;
  GString *bytes;
};
