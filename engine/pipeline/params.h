/* A pipeline's parameters, and the file paths that use them. The caller frees each result. */
#pragma once

#include "engine/pipeline/pipeline.h"

/* NULL if there is no such parameter. */
char *plait_pipeline_dup_param (const PlaitPipeline *pipeline, const char *name);
PlaitPipeline *
plait_pipeline_with_param (const PlaitPipeline *pipeline, const char *name, const char *value);

/* Fills in each ${name} of a value that is handed to a sub-pipeline. The caller frees the result
 * of this, and of the next three. */
char *plait_pipeline_fill_in (const PlaitPipeline *pipeline, const char *text, GError **error);

/* The name in a @text that is wholly ${name}, or else NULL. */
char *plait_param_dup_whole_name (const char *text);

/* The words of the command @name of @config. One that is wholly ${name} of a parameter is its
 * value. */
GStrv plait_pipeline_dup_command (const PlaitPipeline *pipeline,
                                  const PlaitConfig *config,
                                  const char *name);

/* Fills in ${name}, and starts a relative path at the pipeline's folder. "-" stays as it is. */
char *plait_pipeline_resolve_path (const PlaitPipeline *pipeline, const char *text, GError **error);

/* The reverse: how a setting spells the absolute @path, relative and with "${" escaped. */
char *plait_pipeline_spell_path (const PlaitPipeline *pipeline, const char *path);

/* Escapes "${", so that a setting names the very file @path. */
char *plait_path_escape_params (const char *path);

/* Moves @pipeline to @folder, respelling relative paths so that they name the same files. */
PlaitPipeline *plait_pipeline_with_folder (const PlaitPipeline *pipeline, const char *folder);
