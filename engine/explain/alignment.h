/* Finds what tells two texts apart. Codes, and texts that are nearly equal, are compared letter by
 * letter. Other texts are compared word by word, whatever their order, case and punctuation. */
#pragma once

#include <glib.h>

typedef struct
{
  gunichar c;
  gboolean differs;
  gboolean joins_words; /* It is marked only for standing between two words that are. */
} PlaitLetter;

/* Marks the PlaitLetters of both, and returns whether they differ at all. Which of the two comes
 * first makes no difference. */
gboolean plait_letters_align (GArray *one, GArray *other);

/* Whether it is of several words, and not one code. */
gboolean plait_letters_have_space (const GArray *letters);
