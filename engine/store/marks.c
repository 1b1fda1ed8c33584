#include "engine/store/marks.h"

#include <string.h>

void
plait_marks_clear (PlaitMarks *marks)
{
  g_clear_pointer (&marks->words, g_free);
  marks->n_words = 0;
  plait_claim_set (&marks->claim, 0);
}

void
plait_marks_make_room (PlaitMarks *marks, guint64 n_rows)
{
  gsize n_needed = (gsize) (n_rows / PLAIT_MARKS_PER_WORD + 1);

  if (n_needed <= marks->n_words)
    return;

  gsize n_words = n_needed + n_needed / 4;

  marks->words = g_renew (guint, marks->words, n_words);
  memset (marks->words + marks->n_words, 0, (n_words - marks->n_words) * sizeof (guint));
  marks->n_words = n_words;
  plait_claim_set (&marks->claim, n_words * sizeof (guint));
}
