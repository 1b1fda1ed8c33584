/* The remedies that a problem carries as data, so that each program can offer them in its own
 * terms. Advice that reads the same in every program is just a part of the message. */
#pragma once

#include <glib.h>

#define PLAIT_MAX_REMEDIES 2

typedef enum
{
  PLAIT_REMEDY_NONE,
  PLAIT_REMEDY_WIRE_FAIL,     /* Wire the node's Fail port. */
  PLAIT_REMEDY_WIRE_OR_LOG,   /* The same, or set its on_error to "log". */
  PLAIT_REMEDY_HANDLE_ERRORS, /* Set its on_error to "route". */
  PLAIT_REMEDY_RECORDS,       /* Set "records" on the source that feeds it. */
  PLAIT_REMEDY_KEY_FIELD,     /* Set "key_field" there. */
  PLAIT_REMEDY_EXPLAIN,       /* Not an edit: have the node explained. */
  PLAIT_N_REMEDIES,
} PlaitRemedy;

typedef struct
{
  PlaitRemedy list[PLAIT_MAX_REMEDIES];
  guint count;
  gsize text_length; /* The bytes that their sentences take, at the end of the message. */
} PlaitRemedies;

/* Adds @remedy, unless it is NONE. *@message is reallocated to end in the remedy's sentence, as it
 * reads for someone who has the pipeline. */
void plait_remedies_add (PlaitRemedies *remedies, PlaitRemedy remedy, char **message);

/* Returns a copy of their @message with a program's own @sentences, which are indexed by remedy
 * and marked with N_(). The caller frees it. */
char *plait_remedies_reword (const PlaitRemedies *remedies,
                             const char *message,
                             const char *const *sentences);
