/* The flags that change a pipeline before it is checked or run: --param, --set, --now and
 * --trust. */
#pragma once

#include "engine/pipeline/check.h"
#include "engine/pipeline/resource.h"

typedef struct
{
  GStrv params;   /* Each NAME=VALUE; NULL for none. */
  GStrv settings; /* Each NODE.SETTING=VALUE; NULL for none. */
  char *now;
  gboolean trust;
  gboolean is_from_flags; /* "plait-cli merge" made the pipeline, so the user gave every path. */
} PlaitOverrides;

void plait_overrides_add_flags (PlaitOverrides *overrides, GOptionContext *context);
void plait_overrides_clear (PlaitOverrides *overrides);

/* Both return a new reference to the changed pipeline, or print an error and return NULL. */
PlaitPipeline *plait_overrides_apply (const PlaitOverrides *overrides, PlaitPipeline *pipeline);
PlaitPipeline *plait_overrides_load (const PlaitOverrides *overrides, const char *path);

/* The day number (date.h) that --now gives, or 0. */
guint32 plait_overrides_get_today (const PlaitOverrides *overrides);

/* Words @problem with a file's spellings, or with the flags of "merge". The caller frees it. */
char *plait_overrides_describe (const PlaitOverrides *overrides,
                                const PlaitPipeline *pipeline,
                                const PlaitProblem *problem);

/* Whether the user allowed @risk, with --trust or by giving that very path. */
gboolean plait_overrides_allow (const PlaitOverrides *overrides,
                                const PlaitPipeline *pipeline,
                                const PlaitResource *risk);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlaitOverrides, plait_overrides_clear)
