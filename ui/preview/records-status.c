/* The pages that a records view shows when it has no records. */

#include <glib/gi18n.h>

#include "ui/preview/records-private.h"

#include "ui/document/wording.h"

static const PlaitStatusText faults[] = {
  [PLAIT_RESULT_PROBLEM] = { "dialog-warning-symbolic", "warning", N_ ("Needs Attention") },
  [PLAIT_RESULT_FAILED] = { "dialog-error-symbolic", "error", N_ ("This Node Failed") },
  [PLAIT_RESULT_NEEDS_RUN] = { "media-playback-start-symbolic", NULL, N_ ("Needs a Run") },
  [PLAIT_RESULT_BLOCKED] = { "action-unavailable-symbolic", NULL,
                             N_ ("Blocked by an Earlier Node") },
  [PLAIT_RESULT_STOPPED] = { "media-playback-stop-symbolic", NULL, N_ ("Preview Stopped") },
};

static const PlaitStatusText question = { .icon = "dialog-information-symbolic",
                                          .style = "accent",
                                          .title = N_ ("Which Is Meant?") };

static gboolean
has_unwired_input (const PlaitNode *node)
{
  for (guint i = 0; i < node->ports.inputs->len; i++)
    {
      const PlaitPort *port = g_ptr_array_index (node->ports.inputs, i);

      if (port->role != PLAIT_PORT_FREE && plait_node_find_wire (node, port->name) == NULL)
        return TRUE;
    }

  return FALSE;
}

static PlaitStatusText
describe_fault (const PlaitPortRecords *records)
{
  gboolean upstream = !g_str_equal (records->cause, records->node->id);
  gboolean blocks = records->state == PLAIT_RESULT_PROBLEM || records->state == PLAIT_RESULT_FAILED;
  PlaitStatusText text = records->is_question
                             ? question
                             : faults[upstream && blocks ? PLAIT_RESULT_BLOCKED : records->state];

  text.title = _ (text.title);
  text.description = records->message;
  text.answers = records->answers;
  text.asker = records->cause;

  if (records->state == PLAIT_RESULT_BLOCKED)
    {
      text.button = _ ("Show Problems");
      text.action = "preview.problems";
    }
  else if (upstream)
    {
      text.button = _ ("Go to That Node");
      text.action = "preview.reveal";
      text.target = records->cause;
    }
  else if (records->state == PLAIT_RESULT_NEEDS_RUN)
    {
      text.button = _ ("Run to Here");
      text.action = "win.run-to-here";
    }
  else if (records->mentioned != NULL)
    {
      text.button = _ ("Open the Source’s Settings");
      text.action = "win.review";
      text.target = records->mentioned;
    }
  else if (has_unwired_input (records->node))
    {
      text.button = _ ("Connect to…");
      text.action = "canvas.connect";
    }
  else
    {
      text.button = _ ("Open Settings");
      text.action = "canvas.open";
    }

  return text;
}

static PlaitStatusText
describe_empty (const PlaitListing *listing)
{
  const PlaitPortRecords *records = listing->records;

  if (plait_rows_get_count (listing->all_rows) > 0)
    return (PlaitStatusText){ .icon = "system-search-symbolic",
                              .title = _ ("No Rows Found"),
                              .description = _ ("No value holds that text.") };

  if (records->port->role == PLAIT_PORT_FAIL)
    return (PlaitStatusText){ .icon = "emblem-ok-symbolic",
                              .style = "success",
                              .title = _ ("No Failed Records") };

  return (PlaitStatusText){
    .icon = "view-list-symbolic",
    .title = listing->unwrapped ? _ ("No Rows") : _ ("No Records"),
    .description = listing->unwrapped  ? _ ("The array is empty.")
                   : records->is_input ? _ ("Nothing arrives at this input.")
                                       : _ ("Nothing leaves by this output."),
  };
}

/* A NULL title means that there are records. @progress and @error may be NULL. */
static PlaitStatusText
describe (PlaitRecordsView *self, const char *progress, const char *error)
{
  const PlaitLister *lister = &self->lister;

  if (lister->records == NULL)
    return (PlaitStatusText){ .icon = "view-list-symbolic",
                              .title = _ ("No Node Selected"),
                              .description = _ ("Select a node or a wire to see its records.") };

  if (!plait_port_records_is_sound (lister->records))
    return describe_fault (lister->records);

  if (error != NULL)
    return (PlaitStatusText){ .icon = "dialog-error-symbolic",
                              .style = "error",
                              .title = _ ("Cannot Show These Records"),
                              .description = error };

  if (lister->records->state == PLAIT_RESULT_PENDING && self->paused)
    return (PlaitStatusText){ .icon = "media-playback-pause-symbolic",
                              .title = _ ("Preview Paused"),
                              .description = _ ("This node’s records have not been worked out."),
                              .button = _ ("Resume"),
                              .action = "preview.paused" };

  if (plait_lister_is_current (lister) && plait_listing_get_n_lines (lister->listing) > 0)
    return (PlaitStatusText){ 0 };

  return plait_lister_is_finished (lister) ? describe_empty (lister->listing)
                                           : (PlaitStatusText){ .title = _ ("Working…"),
                                                                .description = progress,
                                                                .button = _ ("Pause"),
                                                                .action = "preview.paused" };
}

static char *
describe_progress (const PlaitPortRecords *records)
{
  if (records == NULL || records->state != PLAIT_RESULT_PENDING)
    return NULL;

  return plait_progress_describe (&records->progress, PLAIT_PROGRESS_FULL);
}

gboolean
plait_records_view_show_status (PlaitRecordsView *self)
{
  g_autofree char *progress = describe_progress (self->lister.records);
  g_autofree char *error = self->lister.error != NULL
                               ? plait_node_label_message (NULL, self->lister.error->message)
                               : NULL;
  PlaitStatusText text = describe (self, progress, error);
  gboolean waiting = text.title != NULL && text.icon == NULL;

  if (text.title != NULL && !(waiting && self->spinner_delay != 0))
    {
      plait_status_show (self->status, &text);
      gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->status));
      plait_grid_set_listing (self->grid, NULL);
    }

  return text.title != NULL;
}
