#include "ui/document/document-trace.h"

#include "ui/document/discard.h"
#include "ui/document/document-private.h"

const PlaitTrace *
plait_document_get_trace (PlaitDocument *self)
{
  return self->trace;
}

void
plait_document_take_trace (PlaitDocument *self, PlaitTrace *trace)
{
  g_return_if_fail (PLAIT_IS_DOCUMENT (self));

  if (trace == self->trace)
    return;

  plait_discard_pointer (&self->trace, plait_trace_free);
  self->trace = trace;
  plait_document_notify_changes (self);
}
