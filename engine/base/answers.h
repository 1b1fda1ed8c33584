/* The ways to settle an input that could mean two things. A problem carries them as data, and the
 * editor offers each as a button. */
#pragma once

#include <glib.h>

typedef struct
{
  char *label;    /* Translated plain text, which may quote users' text. */
  char *settings; /* A JSON object of the settings to set, as {"header":false}. */
} PlaitAnswer;

/* Adds an answer to *@answers, an array of PlaitAnswer that is made if it is NULL. */
void plait_answers_add (GPtrArray **answers, const char *label, const char *settings);

/* NULL gives NULL. The caller unrefs the copy. */
GPtrArray *plait_answers_copy (const GPtrArray *answers);
