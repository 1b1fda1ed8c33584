#include "ui/document/document-status.h"

#include <glib/gi18n.h>

#include "engine/inspect/first-cause.h"
#include "engine/pipeline/flat.h"
#include "ui/document/document-private.h"

static PlaitResult *
get_result (PlaitDocument *self, const char *id)
{
  return plait_preview_get_result (plait_previewer_get_preview (self->previewer), id);
}

static const PlaitNodeReport *
get_run_report (PlaitDocument *self, const char *id)
{
  return self->report != NULL && self->report_is_current ? plait_report_find_node (self->report, id)
                                                         : NULL;
}

static PlaitNodeStatus
judge_report (const PlaitNodeReport *report)
{
  if (report->error != NULL)
    return (PlaitNodeStatus){ PLAIT_STATE_FAILED, report->error->message };

  if (report->warnings->len > 0)
    return (PlaitNodeStatus){ PLAIT_STATE_WARNING,
                              ((PlaitProblem *) report->warnings->pdata[0])->message };

  return (PlaitNodeStatus){ PLAIT_STATE_READY, NULL };
}

static PlaitNodeStatus
judge_result (PlaitDocument *self, PlaitResult *result)
{
  static const PlaitState states[] = {
    [PLAIT_RESULT_PENDING] = PLAIT_STATE_STALE, [PLAIT_RESULT_PROBLEM] = PLAIT_STATE_PROBLEM,
    [PLAIT_RESULT_FAILED] = PLAIT_STATE_FAILED, [PLAIT_RESULT_NEEDS_RUN] = PLAIT_STATE_STALE,
    [PLAIT_RESULT_BLOCKED] = PLAIT_STATE_STALE, [PLAIT_RESULT_STOPPED] = PLAIT_STATE_WARNING,
  };
  PlaitResultState state = plait_result_get_state (result);

  if (state == PLAIT_RESULT_READY)
    return judge_report (plait_result_get_report (result));

  if (state == PLAIT_RESULT_PENDING && plait_previewer_is_busy (self->previewer))
    return (PlaitNodeStatus){ PLAIT_STATE_RUNNING, NULL };

  return (PlaitNodeStatus){ states[state], plait_result_get_message (result) };
}

/* That of a node within the sub-pipeline @id which failed, or else its own. */
static const PlaitNodeReport *
find_worst_report (PlaitDocument *self, const char *id)
{
  const PlaitNodeReport *own = get_run_report (self, id);

  for (guint i = 0; own != NULL && own->node->is_summary && i < self->report->nodes->len; i++)
    {
      const PlaitNodeReport *part = self->report->nodes->pdata[i];

      if (part->error != NULL && plait_id_is_within (part->node->id, id))
        return part;
    }
  return own;
}

PlaitNodeStatus
plait_document_get_status (PlaitDocument *self, const char *id)
{
  PlaitResult *result = get_result (self, id);
  const PlaitNodeReport *report = find_worst_report (self, id);
  PlaitNodeStatus status = { PLAIT_STATE_STALE, NULL };

  if (plait_document_is_running_node (self, id))
    return (PlaitNodeStatus){ PLAIT_STATE_RUNNING, NULL };

  if (result != NULL)
    status = judge_result (self, result);
  if (status.state == PLAIT_STATE_PROBLEM &&
      plait_preview_has_only_consequences (plait_previewer_get_preview (self->previewer), id))
    status = (PlaitNodeStatus){ PLAIT_STATE_STALE,
                                _ ("It waits for an earlier node, which failed.") };

  /* A run finds what a preview cannot, such as a file that will not be written. */
  if (report != NULL && (report->error != NULL || (status.state == PLAIT_STATE_STALE &&
                                                   self->report->status == PLAIT_RUN_SUCCEEDED)))
    return judge_report (report);

  return status;
}

char *
plait_document_dup_remark (PlaitDocument *self, const char *id)
{
  PlaitResult *result = get_result (self, id);
  const PlaitNodeReport *report = NULL;

  if (result != NULL && plait_result_get_state (result) == PLAIT_RESULT_READY)
    report = plait_result_get_report (result);
  else if (self->report != NULL && self->report->status == PLAIT_RUN_SUCCEEDED)
    report = get_run_report (self, id);

  return report != NULL && report->section != NULL ? report->section->remark (report->section_data)
                                                   : NULL;
}

static gboolean
count_by_run (PlaitDocument *self, const char *id, const char *port, guint64 *count)
{
  const PlaitNodeReport *report = get_run_report (self, id);
  int index = report != NULL ? plait_ports_find (report->node->ports.outputs, port) : -1;

  if (index < 0 || self->report->status != PLAIT_RUN_SUCCEEDED)
    return FALSE;

  *count = report->records_out[index];

  return TRUE;
}

gboolean
plait_document_count_records (PlaitDocument *self, const char *id, const char *port, guint64 *count)
{
  PlaitResult *result = get_result (self, id);
  PlaitSpool *records = result != NULL ? plait_result_get_records (result, port) : NULL;
  PlaitResultState state = records != NULL ? plait_result_get_state (result) : PLAIT_RESULT_STOPPED;

  if (state != PLAIT_RESULT_READY && state != PLAIT_RESULT_PENDING)
    return count_by_run (self, id, port, count);

  *count = plait_spool_get_n_records (records);

  return state == PLAIT_RESULT_READY || *count > 0;
}
