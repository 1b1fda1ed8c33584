/* Words a message for the editor, which shows labels where a file has names. The caller frees each
 * text. */
#pragma once

#include "engine/pipeline/pipeline.h"
#include "engine/pipeline/problem.h"

/* For a message: the id of @node, which the editor shows as its title. */
char *plait_node_mention (const PlaitNode *node);

/* The message of @problem, after such a mention of its node in @flat, if it has one. */
char *plait_problem_mention (const PlaitProblem *problem, const PlaitPipeline *flat);

/* @message as the editor shows it. Each ‘name’ in it becomes the label that @node has for it, or
 * else one of @types. @node and @message may be NULL. */
char *
plait_label_message (const PlaitNodeType *const *types, const PlaitNode *node, const char *message);

/* The source upstream of the node @id that has yet to be given a setting which that node's @message
 * names. It belongs to @pipeline, and is NULL unless there is just one. */
const PlaitNode *
plait_pipeline_find_mentioned (const PlaitPipeline *pipeline, const char *id, const char *message);
