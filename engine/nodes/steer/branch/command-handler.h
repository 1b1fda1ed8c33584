/* Runs a branch's command on one record after another, with its timeout and its retries. */
#pragma once

#include "engine/run/stage.h"

typedef struct _PlaitCommandHandler PlaitCommandHandler;

/* @config is the handler's item. @stage must outlive it. */
PlaitCommandHandler *plait_command_handler_new (PlaitStage *stage, const PlaitConfig *config);

/* Kills the command if it is still at work. */
void plait_command_handler_free (PlaitCommandHandler *handler);

/* @line is a record and its line feed, and must last until the handler has finished with it. */
void plait_command_handler_begin (PlaitCommandHandler *handler, PlaitSpan line);

/* Does what can be done without blocking, and returns whether it has finished with the record.
 * If not, the stage now waits for it. The call that finishes sets @error if the last try failed. */
gboolean plait_command_handler_advance (PlaitCommandHandler *handler, GError **error);
