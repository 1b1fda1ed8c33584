/* Gives a join that has just been wired its suggested key, once its inputs have been read and where
 * one is clearly best. The key becomes a part of the undo step that wired it. */
#pragma once

#include "ui/document/document.h"

typedef struct _PlaitKeyProposer PlaitKeyProposer;

/* @document owns it, and must have its previewer. */
PlaitKeyProposer *plait_key_proposer_new (PlaitDocument *document);
void plait_key_proposer_free (PlaitKeyProposer *self);

/* Call it for each edit, before @after is previewed. */
void plait_key_proposer_note_edit (PlaitKeyProposer *self,
                                   const PlaitPipeline *before,
                                   const PlaitPipeline *after);

/* Whether a join of the present pipeline may yet get a key. */
gboolean plait_key_proposer_is_waiting (const PlaitKeyProposer *self);
