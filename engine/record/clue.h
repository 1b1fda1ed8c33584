/* What a node saw when something went wrong, where the remedy depends on more than the node knows,
 * such as which source a value came from. A clue travels as one text, with an error, a warning or a
 * failed record. The editor makes answers of it (answer-finder.h). */
#pragma once

#include "engine/base/span.h"

typedef enum
{
  PLAIT_CLUE_NUMBER, /* The one text, in the field, is not one number. */
  PLAIT_CLUE_DATE,   /* The same for a date. There may be several. */
  PLAIT_CLUE_VALUE,  /* The same for a value of another kind. */
  PLAIT_CLUE_FIELD,  /* No record has the field. Any texts are the nearest that some have. */
  PLAIT_CLUE_ARRAY, /* The rows are in an array. The texts are its path, and the field's in them. */
  PLAIT_CLUE_MEMBERS, /* The rows are an object's members. The one text is a field for their names.
                       */
} PlaitClueKind;

typedef struct
{
  PlaitClueKind kind;
  char *setting; /* The one that names the field, or NULL if that is not known. */
  char *field;
  GStrv texts;
} PlaitClue;

/* Both return a clue for the caller to free. @texts end in NULL. The second gives NULL if @field is
 * NULL, or the plain @text is too long to be a number, a date or a word for no value. */
char *plait_clue_new (PlaitClueKind kind,
                      const char *setting,
                      const char *field,
                      const char *const *texts);
char *plait_clue_new_for_value (PlaitClueKind kind, const char *field, PlaitSpan text);

/* The caller clears the result. */
PlaitClue plait_clue_read (const char *text);
void plait_clue_clear (PlaitClue *clue);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlaitClue, plait_clue_clear)
