/* A trace that is being computed, shared by the files that run it and walk it. */
#pragma once

#include "engine/pipeline/resource.h"
#include "engine/run/scheduler.h"
#include "engine/trace/spot-set.h"
#include "engine/trace/trace-entry.h"
#include "engine/trace/trace.h"

typedef struct _PlaitTracer PlaitTracer;

/* One node that the trace runs or may reach. */
typedef struct
{
  PlaitTracer *tracer;
  PlaitNode *node;
  PlaitStage *stage;                    /* NULL if it cannot run. */
  const PlaitLineageRecorder *recorder; /* NULL if the trail cannot pass it. */
  char *obstacle;                       /* Why it cannot run, naming the node at fault. */
  PlaitSpool *records; /* Backwards, those of a source's first port, until they are listed. */
  PlaitSpotSet *marks; /* The spots that the trail passes. */
  gboolean is_reached;
} PlaitVisit;

struct _PlaitTracer
{
  const PlaitTraceRequest *request;
  PlaitTrace *trace;
  PlaitScheduler *scheduler;
  GPtrArray *visits; /* Each after those that feed it. */
  GHashTable *by_id;
  PlaitVisit *start;
  PlaitTrailSpot spot; /* Of the traced record. */
  GError *error;

  /* Entries on their way to the trace's spools. */
  PlaitBatchBuilder *sources;
  PlaitBatchBuilder *fates;
};

/* plan.c: adds the visits and their stages. There is no start if it lies past a cycle. */
void plait_tracer_plan (PlaitTracer *tracer);

/* walk.c: what both directions share. */

/* The visit that @wire comes from, or NULL, and the first @spot of its port. */
PlaitVisit *
plait_tracer_find_producer (PlaitTracer *tracer, const PlaitWire *wire, PlaitTrailSpot *spot);

/* Follows the links of the visit's stage, which stops the trace on an error. */
void plait_visit_follow (PlaitVisit *visit, gboolean backwards, PlaitLinkFunc func, gpointer data);

/* Adds a finding about the visit's node. */
void plait_visit_report (PlaitVisit *visit, PlaitTraceEntry entry);
void plait_tracer_flush (PlaitTracer *tracer);

/* Whether a program makes its records; and the finding that says so. */
gboolean plait_visit_is_opaque (const PlaitVisit *visit);
void plait_visit_report_opaque (PlaitVisit *visit);

/* Why it did not finish, naming the node at fault, for the caller to free; NULL if it did. */
char *plait_visit_explain_obstacle (const PlaitVisit *visit);

/* How an entry names the absolute @path. The caller frees it. */
char *plait_tracer_name_file (const PlaitTracer *tracer, const char *path);

/* backwards.c and forwards.c. Each deals with one visit, in its own order. */

void plait_visit_walk_backwards (PlaitVisit *visit);
void plait_visit_walk_forwards (PlaitVisit *visit);

/* Ends a walk backwards. */
void plait_tracer_list_sources (PlaitTracer *tracer);
