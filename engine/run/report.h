/* What happened in a run, node by node. A report owns all that it points to. */
#pragma once

#include "engine/pipeline/node.h"
#include "engine/pipeline/problem.h"
#include "engine/record/batch.h"

#define PLAIT_REPORT_MAX_FAILURES 100

typedef struct
{
  char *record;      /* Its JSON. */
  const char *input; /* The port's name, or NULL in a source. */
  PlaitReason reason;
  char *message;
  char *clue; /* May be NULL. */
} PlaitFailure;

/* A part of a node's report that its type defines. The functions read the report's section data. */
typedef struct
{
  const char *name; /* Of its object in the report's JSON. */
  void (*build_members) (gconstpointer data, GString *out);

  /* Returns line @index, for the caller to free, and sets its static @title. NULL past the last. */
  char *(*describe) (gconstpointer data, guint index, const char **title);

  /* The same in whole sentences, as messages, for the editor. */
  char *(*narrate) (gconstpointer data, guint index, const char **title);

  /* Returns a few words for the node's card, or NULL, for the caller to free. */
  char *(*remark) (gconstpointer data);

  GDestroyNotify free_data;

  PlaitRemedy failure_remedy; /* Offered for failed records that nothing keeps. May be NONE. */
} PlaitReportSection;

/* Reference-counted. It does not change once its stage has ended. */
typedef struct
{
  PlaitNode *node;
  guint64 *records_in;  /* One for each of the node's inputs. */
  guint64 *records_out; /* One for each of its outputs. */
  guint64 failed;
  guint64 dropped;
  gint64 microseconds; /* Spent on it, on all threads together. */
  GPtrArray *warnings; /* Of PlaitProblem. */
  GPtrArray *failures; /* The first PlaitFailures. */
  gsize failure_bytes; /* Of their records. */
  PlaitProblem *error; /* Why it failed, or NULL. */

  GPtrArray *files; /* The absolute paths of the outputs that it named as it ran, or NULL. */

  const PlaitReportSection *section; /* NULL if its type adds none. */
  gpointer section_data;             /* Freed by its section. */

  char *counts; /* Tallies of values as JSON, {"NAME":[{"value":V,"count":N}]}, or NULL. */
} PlaitNodeReport;

typedef enum
{
  PLAIT_LEFTOVER_FAILED,
  PLAIT_LEFTOVER_UNWRITTEN, /* They are the result of a node that nothing follows. */
  PLAIT_LEFTOVER_SET_ASIDE, /* Their node parted them from its result, as a filter is meant to. */
  PLAIT_N_LEFTOVER_KINDS,
} PlaitLeftoverKind;

/* Records that left by an output which has no wire. It points into the report's nodes. */
typedef struct
{
  const PlaitNode *node;
  const PlaitPort *port;
  guint64 count;
  PlaitLeftoverKind kind;
} PlaitLeftover;

typedef enum
{
  PLAIT_RUN_SUCCEEDED,
  PLAIT_RUN_FAILED,
  PLAIT_RUN_CANCELLED,
} PlaitRunStatus;

typedef struct
{
  PlaitRunStatus status;
  char *error; /* Why it failed, naming the node; it may have several lines. Else NULL. */
  gint64 microseconds;
  GPtrArray *nodes;  /* Of PlaitNodeReport, each after those that feed it. */
  GPtrArray *files;  /* The paths that it wrote, if it succeeded. */
  GArray *leftovers; /* Of PlaitLeftover, in the order of the nodes. */
} PlaitReport;

PlaitNodeReport *plait_node_report_new (PlaitNode *node);
PlaitNodeReport *plait_node_report_ref (PlaitNodeReport *report);
void plait_node_report_unref (PlaitNodeReport *report);

/* The counts of a sub-pipeline as a whole. @reports has one under the id of each of its nodes. */
PlaitNodeReport *plait_node_report_sum_up (PlaitNode *summary, GHashTable *reports);

/* How many more failures it may keep: none once those that it has are large. */
guint plait_node_report_count_room (const PlaitNodeReport *report);

PlaitReport *plait_report_new (void);
void plait_report_free (PlaitReport *report);

/* NULL if the node did not take part. */
PlaitNodeReport *plait_report_find_node (const PlaitReport *report, const char *id);

/* Its error, or NULL if that only repeats those of its nodes. It belongs to the report. */
const char *plait_report_get_own_error (const PlaitReport *report);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitNodeReport, plait_node_report_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitReport, plait_report_free)
