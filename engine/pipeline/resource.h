/* A resource is something outside a pipeline that a node's setting names: a file to read or write,
 * or a program. Each kind is one constant descriptor, which checks, trust and previews consult. */
#pragma once

#include "engine/pipeline/pipeline.h"

/* A function that takes these finds the resources that have all of them. */
typedef enum
{
  PLAIT_RESOURCE_ANY = 0,
  PLAIT_RESOURCE_READ = 1 << 0,
  PLAIT_RESOURCE_WRITTEN = 1 << 1,
  PLAIT_RESOURCE_STARTED = 1 << 2,
  PLAIT_RESOURCE_FILE = 1 << 3,     /* Its address is an absolute path or glob, or "-". */
  PLAIT_RESOURCE_PIPELINE = 1 << 4, /* It is the file of a sub-pipeline. */
} PlaitResourceFlags;

/* The caller frees what the functions return, unless it is const. All but the first may be NULL. */
typedef struct
{
  PlaitResourceFlags flags;

  /* What the setting @name of @config refers to, or NULL for nothing. */
  char *(*dup_address) (const PlaitPipeline *pipeline, const PlaitConfig *config, const char *name);

  /* A text for each thing that @address stands for, the same under all names of that thing. */
  GStrv (*list_identities) (const char *address);

  /* Appends a text that changes whenever the content may have. */
  void (*append_stamp) (const char *address, GString *stamp);

  /* Why a preview may not read it, as a translated sentence; NULL if it may. */
  const char *(*refuse_preview) (const char *address);

  /* What the user must agree to in a @pipeline from someone else; NULL if it is harmless. @home is
   * that, or the sub-pipeline that has the node. */
  char *(*dup_risk) (const PlaitPipeline *pipeline, const PlaitPipeline *home, const char *address);
  const char *risk_verb;    /* Stored consent holds it, so it must never change. */
  const char *risk_title;   /* Marked with N_(). Its %s is the node. */
  const char *risk_refusal; /* Likewise, and its %s is the risk. */
} PlaitResourceType;

extern const PlaitResourceType plait_input_file_resource;
extern const PlaitResourceType plait_output_file_resource;
extern const PlaitResourceType plait_pipeline_file_resource;
extern const PlaitResourceType plait_command_resource;

/* It owns its members, so it may outlive its pipeline. */
typedef struct
{
  const PlaitResourceType *type;
  PlaitNode *node;
  const char *setting; /* The top-level setting that holds it. Static. */
  char *address;
  char *risk; /* Set only by plait_pipeline_list_risks(). */
} PlaitResource;

gboolean plait_setting_names_resource (const PlaitSetting *setting, PlaitResourceFlags flags);

/* These return an array that owns its PlaitResources, for the caller to unref. A bypassed node has
 * none. Risks are the resources that a pipeline from someone else must not use unasked. A
 * pipeline's include those of its sub-pipelines. */
GPtrArray *plait_node_list_resources (const PlaitNode *node,
                                      const PlaitPipeline *pipeline,
                                      PlaitResourceFlags flags);
GPtrArray *plait_pipeline_list_resources (const PlaitPipeline *pipeline, PlaitResourceFlags flags);
GPtrArray *plait_pipeline_list_risks (const PlaitPipeline *pipeline);

/* The absolute paths that a run of @pipeline writes, each once, in an array that the caller unrefs.
 * One that has PLAIT_VALUE_PLACE in its last name may stand for many files. */
GPtrArray *plait_pipeline_list_outputs (const PlaitPipeline *pipeline);

/* The flag by which a node that writes a file may replace one that the pipeline reads. */
#define PLAIT_REPLACE_SOURCE_SETTING "replace_source"

#define PLAIT_VALUE_PLACE "{}"

/* Whether @path has a place for a value, and some value might make it @file. */
gboolean plait_output_path_may_name (const char *path, const char *file);

/* Whether writing such a @path may replace a regular file. */
gboolean plait_output_path_is_taken (const char *path);

/* Returns a text, for the caller to free, that is the same for all names of one file, whether it
 * exists yet or not. NULL for a device such as /dev/null, which any number of nodes may share. */
char *plait_file_identify (const char *path);

/* The same for the file that @pipeline was loaded from; NULL if there is none. */
char *plait_pipeline_identify (const PlaitPipeline *pipeline);

/* The same for the file that the standard stream @fd is redirected to; NULL if not regular. */
char *plait_stream_identify (int fd);

/* The same for a pipe, which gives each byte to only one of its readers; NULL for anything else.
 * "-" is standard input. */
char *plait_pipe_identify (const char *path);

/* @words as one line for a shell, quoted only where they need it. The caller frees it. */
char *plait_command_quote (const char *const *words);
