/* What a document proposes for the files that are added to it, and the answers to its questions. */
#pragma once

#include "ui/document/document.h"
#include "ui/document/proposer.h"

/* Call it right after the edit that added the sources @ids, which end in NULL. What is proposed
 * becomes a part of that undo step. */
void plait_document_propose (PlaitDocument *self, const char *const *ids);

/* Makes the @changes of an answer (answer-finder.h), as one undo step. */
void plait_document_answer (PlaitDocument *self, const char *changes);

/* Wires the output @port of the node @id to a new file, as one undo step. */
void plait_document_keep_port (PlaitDocument *self, const char *id, const char *port);

/* Drops the question about the source @id, and proposes no more for it. */
void plait_document_dismiss (PlaitDocument *self, const char *id);

/* Takes on what a dialog's proposer has for the source @id, once its changes have been applied. */
void plait_document_adopt (PlaitDocument *self, const PlaitProposer *other, const char *id);

/* It belongs to the document. */
const PlaitProposer *plait_document_get_proposer (PlaitDocument *self);

/* Whether a join that has been wired may yet take a suggested key: see key-proposer.h. */
gboolean plait_document_awaits_keys (PlaitDocument *self);
