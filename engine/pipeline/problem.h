/* Something that is wrong: a finding of the check, or a node's error or warning in a run. Each
 * program words it in its own terms; see message.h and remedies.h. It owns all of its strings. */
#pragma once

#include "engine/base/answers.h"
#include "engine/base/remedies.h"

typedef struct
{
  char *node;    /* An id, or NULL for a problem of the pipeline as a whole. */
  char *setting; /* A top-level setting's name, or NULL. */
  char *message; /* The cause, then what to do. It does not name the node. */
  char *rival;   /* The id of a node that uses the same file or stream, if that is the problem. */
  PlaitRemedies remedies;
  GPtrArray *answers; /* Of PlaitAnswer, for the node's settings. NULL if it asks nothing. */
  char *clue;         /* Leads to further answers: see clue.h. May be NULL. */

  /* For showing it beside the value that is at fault. Both may be NULL. */
  char *place; /* The path to that value, as "routes.0.where". */
  char *brief; /* The message, without saying where. */
} PlaitProblem;

/* Copies the id @node, which may be NULL, and takes over @message. */
PlaitProblem *plait_problem_new (const char *node, char *message);
void plait_problem_free (PlaitProblem *problem);

/* Its text with the file's spellings, after the node's id. The caller frees it. */
char *plait_problem_describe (const PlaitProblem *problem);

/* The same as a message, in which the node goes by @name. */
char *plait_problem_attribute (const PlaitProblem *problem, const char *name);
