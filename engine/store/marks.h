/* Two bits for each of many rows: all that a node keeps in memory of rows that have spilled. They
 * start clear. Any thread may set and read them, while none makes room. */
#pragma once

#include "engine/store/budget.h"

#define PLAIT_MARKS_PER_WORD 16

/* Make it with the claim's budget, and all else zero. */
typedef struct
{
  PlaitClaim claim;

  /*< private >*/
  guint *words;
  gsize n_words;
} PlaitMarks;

void plait_marks_clear (PlaitMarks *marks);
void plait_marks_make_room (PlaitMarks *marks, guint64 n_rows);

static inline guint
plait_marks_get (const PlaitMarks *marks, guint64 row)
{
  guint word = (guint) g_atomic_int_get (&marks->words[row / PLAIT_MARKS_PER_WORD]);

  return word >> (row % PLAIT_MARKS_PER_WORD * 2) & 3;
}

static inline void
plait_marks_add (PlaitMarks *marks, guint64 row, guint bits)
{
  /* Reading first keeps threads from fighting over a row that many mark. */
  if ((plait_marks_get (marks, row) & bits) != bits)
    g_atomic_int_or (&marks->words[row / PLAIT_MARKS_PER_WORD],
                     bits << (row % PLAIT_MARKS_PER_WORD * 2));
}
