/* How a node uses an expression from its settings. */
#pragma once

#include "engine/expr/expression.h"
#include "engine/run/stage.h"

/* Compiles the setting @name of @config, which is the stage's own or one of its items, against the
 * pipeline's parameters. The caller frees @expression, which is NULL if the setting is not set. */
gboolean plait_stage_compile (PlaitStage *stage,
                              const PlaitConfig *config,
                              const char *name,
                              PlaitExpression **expression,
                              GError **error);

/* Call once input 0 has been awaited, and before its first record is evaluated: gives the fields of
 * @expression, which may be NULL, the types of their columns. */
void plait_stage_fit_expression (PlaitStage *stage, PlaitExpression *expression);

/* Call once the input has ended and its jobs are collected. @expression may be NULL. */
void plait_stage_warn_of_expression (PlaitStage *stage, const PlaitExpression *expression);

/* Fails a record of input 0 for the @error that evaluating gave. */
void plait_output_fail_expression (PlaitOutput *output, PlaitSpan record, const GError *error);
