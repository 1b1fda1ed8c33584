/* What a sink refuses to write over. The check cannot tell, since it depends on the records or on
 * what an old file holds. */
#pragma once

#include "engine/nodes/files/sink-records.h"

/* It owns nothing. */
typedef struct
{
  const char *path;
  const GPtrArray *sheets; /* Their names. */
  const char *sinks_path;  /* What its sinks name, which may hold {}. */
  guint n_sinks;           /* How many of those are running. */
} PlaitNewWorkbook;

/* Fails if @workbook would replace one of several sheets, and lacks one of them. */
gboolean plait_guard_old_sheets (const PlaitPipeline *pipeline,
                                 const PlaitNewWorkbook *workbook,
                                 GError **error);

/* Fails if two of the @count @portions of a workbook have one name. */
gboolean plait_guard_sheet_names (const PlaitPortion *portions, guint count, GError **error);

/* For a @path that a value made of @pattern: fails if it leads out of its folder, or if the run has
 * another use for the file, but for reading one that the stage may replace. Otherwise the file is
 * the stage's from now on. */
gboolean
plait_guard_split_file (PlaitStage *stage, const char *path, const char *pattern, GError **error);
