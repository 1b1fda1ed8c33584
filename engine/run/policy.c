#include "engine/run/policy.h"

#include <glib/gi18n.h>

#include "engine/base/error.h"

void
plait_policy_init (PlaitPolicy *policy, const PlaitConfig *config)
{
  *policy = (PlaitPolicy){
    .on_error = PLAIT_ON_ERROR_STOP,
    .max_records = G_MAXINT64,
    .max_failed = G_MAXINT64,
  };
  if (config == NULL)
    return;

  policy->on_error = plait_config_get_choice (config, "on_error");
  policy->explains_failures = plait_config_get_flag (config, "explain_failures");
  policy->min_records = (guint64) plait_config_get_count (config, "min_records", 0);
  policy->max_records = (guint64) plait_config_get_count (config, "max_records", G_MAXINT64);
  policy->max_failed = (guint64) plait_config_get_count (config, "max_failed", G_MAXINT64);
  policy->required_fields = plait_config_dup_paths (config, "required_fields");
  if (policy->required_fields->len == 0)
    g_clear_pointer (&policy->required_fields, g_ptr_array_unref);
}

void
plait_policy_clear (PlaitPolicy *policy)
{
  g_clear_pointer (&policy->required_fields, g_ptr_array_unref);
}

gboolean
plait_policy_check_counts (const PlaitPolicy *policy,
                           const PlaitNodeReport *report,
                           gboolean final,
                           GError **error)
{
  guint64 count = 0;

  /* A sink's count is known only at the end, since it takes records before any of them fail. */
  if (plait_ports_count (report->node->ports.outputs, PLAIT_PORT_MAIN) > 0)
    count = report->records_out[0];
  else if (final && report->node->ports.inputs->len > 0)
    count = report->records_in[0] - report->failed;

  if (report->failed > policy->max_failed)
    return plait_set_error (
        error, PLAIT_ERROR_DATA,
        _ ("More records failed than ‘max_failed’ allows (%llu). Correct the data, or raise that "
           "setting. The first: %s"),
        (unsigned long long) policy->max_failed,
        ((const PlaitFailure *) report->failures->pdata[0])->message);
  if (count > policy->max_records)
    return plait_set_error (
        error, PLAIT_ERROR_DATA,
        _ ("It gave more records than ‘max_records’ allows (%llu). Check its input, or raise that "
           "setting."),
        (unsigned long long) policy->max_records);
  if (final && count < policy->min_records)
    return plait_set_error (
        error, PLAIT_ERROR_DATA,
        _ ("It gave fewer records (%llu) than ‘min_records’ asks for (%llu). Check its input, or "
           "lower that setting."),
        (unsigned long long) count, (unsigned long long) policy->min_records);
  return TRUE;
}
