/* Notices when a file that a pipeline reads is changed, replaced, made or removed. */
#pragma once

#include <gio/gio.h>

#include "engine/pipeline/resource.h"

typedef struct _PlaitSourceWatch PlaitSourceWatch;

/* It watches the files that have @flags. @changed is called once the files have been quiet for a
 * moment. */
PlaitSourceWatch *
plait_source_watch_new (PlaitResourceFlags flags, GSourceOnceFunc changed, gpointer user_data);
void plait_source_watch_free (PlaitSourceWatch *watch);

/* Watches the files of @pipeline in place of any others. */
void plait_source_watch_follow (PlaitSourceWatch *watch, const PlaitPipeline *pipeline);
