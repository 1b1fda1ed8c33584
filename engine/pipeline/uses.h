/* What a pipeline would use outside itself if it ran: files to read and write, and programs. */
#pragma once

#include "engine/pipeline/pipeline.h"

typedef struct
{
  const PlaitNode *node; /* It belongs to the pipeline. */
  const char *setting;   /* The top-level setting that holds it. */
  PlaitSettingKind kind; /* INPUT_FILE, OUTPUT_FILE or COMMAND. */
  char *subject;         /* An absolute path or glob, "-", or the shell-quoted command. */
} PlaitUse;

/* Returns an array that owns its PlaitUses, for the caller to free. Bypassed nodes use nothing. */
GPtrArray *plait_pipeline_list_uses (const PlaitPipeline *pipeline);

/* The absolute paths that a run of @pipeline writes, in an array that the caller frees. */
GPtrArray *plait_pipeline_list_outputs (const PlaitPipeline *pipeline);

/* The files that one of these reads or writes, for the caller to free. */
GStrv plait_use_list_files (const PlaitUse *use);

/* Returns a text, for the caller to free, that is the same for all names of one file, whether it
 * exists yet or not. NULL for a device such as /dev/null, which any number of nodes may share. */
char *plait_file_identify (const char *path);

/* The same for the file that the standard stream @fd is redirected to; NULL if not regular. */
char *plait_stream_identify (int fd);

/* The same for a pipe, which gives each byte to only one of its readers; NULL for anything else.
 * "-" is standard input. */
char *plait_pipe_identify (const char *path);

/* @words as one line for a shell, quoted only where they need it. The caller frees it. */
char *plait_command_quote (const char *const *words);
