/* The edits that would settle a problem. It carries them as data, and the editor offers each as a
 * button. */
#pragma once

#include <glib.h>

/* It owns its strings. The last three may be NULL. */
typedef struct
{
  char *label;    /* Translated plain text, which may quote users' text. */
  char *settings; /* A JSON object of the settings to set on its node, as {"header":false}. */
  char *sample;   /* How the data would then read, as plain text. */
  char *others;   /* A JSON object that has such settings under the ids of other nodes. */
  char *port;     /* An output of its node to wire to a new file, in place of any settings. */
} PlaitAnswer;

/* Adds an answer to *@answers, an array of PlaitAnswer that is made if it is NULL. It returns the
 * answer, which the array owns, for the caller to fill in the rest. */
PlaitAnswer *plait_answers_add (GPtrArray **answers, const char *label, const char *settings);

/* NULL gives NULL. The caller unrefs the copy. */
GPtrArray *plait_answers_copy (const GPtrArray *answers);

/* Either may be NULL. */
gboolean plait_answers_equal (const GPtrArray *a, const GPtrArray *b);
