#include "engine/nodes/files/sink-destination.h"

#include "engine/nodes/files/sink-guards.h"
#include "engine/nodes/files/sink-names.h"
#include "engine/pipeline/resource.h"

struct _PlaitDestination
{
  char *path;
  gboolean is_workbook;
  guint n_sinks;
  guint n_handed_in;
  gboolean is_required;

  GPtrArray *sheets;        /* The names that the sinks' settings give. */
  gboolean is_split;        /* So there are sheets or files that only the records will tell of. */
  gboolean may_lose_sheets; /* One of its sinks allows that. */
  gboolean loses_no_sheets; /* That was found before the run. */

  GArray *portions;
  PlaitFileTarget *own_target; /* That of @path itself, or NULL. */
  GPtrArray *targets;          /* All that it has opened. The run owns them. */
  PlaitStaging *staging;       /* For those that are closed early, or NULL. */
};

static void
destination_free (gpointer data)
{
  PlaitDestination *destination = data;

  g_free (destination->path);
  g_ptr_array_unref (destination->sheets);
  g_clear_pointer (&destination->portions, g_array_unref);
  g_ptr_array_unref (destination->targets);
  g_clear_pointer (&destination->staging, plait_staging_unref);
  g_free (destination);
}

static PlaitDestination *
find_or_add (PlaitStage *stage, const char *path, gboolean is_workbook)
{
  g_autofree char *identity = is_workbook && !g_str_equal (path, "-") ? plait_file_identify (path)
                                                                      : NULL;
  g_autofree char *key = identity != NULL
                             ? g_strconcat ("workbook ", identity, NULL)
                             : g_strconcat ("output of ", plait_stage_get_node (stage)->id, NULL);
  PlaitDestination *destination = plait_stage_find_shared (stage, key);

  if (destination != NULL)
    return destination;

  destination = g_new (PlaitDestination, 1);
  *destination = (PlaitDestination){
    .path = g_strdup (path),
    .is_workbook = is_workbook,
    .sheets = g_ptr_array_new_with_free_func (g_free),
    .portions = plait_portions_new (),
    .targets = g_ptr_array_new (),
  };
  plait_stage_share (stage, key, destination, destination_free);
  return destination;
}

PlaitDestination *
plait_destination_join (PlaitStage *stage,
                        const char *path,
                        const PlaitSinkRecords *records,
                        gboolean may_fail)
{
  const PlaitConfig *config = &records->node->config;
  PlaitDestination *destination = find_or_add (stage, path, records->book != NULL);

  destination->n_sinks++;
  destination->is_required |= !may_fail;
  destination->is_split |= plait_config_is_set (config, "split_by");
  destination->may_lose_sheets |= plait_config_get_flag (config, "replace_workbook");
  if (records->book != NULL)
    g_ptr_array_add (destination->sheets, plait_config_dup_text (config, "sheet"));
  return destination;
}

const char *
plait_destination_get_path (const PlaitDestination *destination)
{
  return destination->path;
}

static PlaitFileTarget *
open_target (PlaitDestination *destination, PlaitStage *stage, const char *path, GError **error)
{
  PlaitFileTarget *target = plait_file_target_open (path, error);

  if (target != NULL)
    {
      plait_stage_keep_target (stage, PLAIT_TARGET (target));
      g_ptr_array_add (destination->targets, target);
    }

  return target;
}

gboolean
plait_destination_reserve (PlaitDestination *destination,
                           PlaitStage *stage,
                           gboolean has_many_files,
                           GError **error)
{
  if (has_many_files)
    {
      g_autoptr (PlaitFileTarget) trial = plait_file_target_open (destination->path, error);

      return trial != NULL;
    }

  if (destination->own_target == NULL)
    destination->own_target = open_target (destination, stage, destination->path, error);
  return destination->own_target != NULL;
}

static gboolean
check_loss (const PlaitDestination *destination,
            PlaitStage *stage,
            const char *path,
            const GPtrArray *sheets,
            GError **error)
{
  PlaitNewWorkbook workbook = { path, sheets, destination->path, destination->n_sinks };

  return destination->may_lose_sheets || destination->loses_no_sheets ||
         plait_guard_old_sheets (plait_stage_get_pipeline (stage), &workbook, error);
}

gboolean
plait_destination_check_early (PlaitDestination *destination, PlaitStage *stage, GError **error)
{
  if (!destination->is_workbook || destination->is_split)
    return TRUE;

  destination->loses_no_sheets = check_loss (destination, stage, destination->path,
                                             destination->sheets, error);
  return destination->loses_no_sheets;
}

static int
compare_portions (gconstpointer a, gconstpointer b)
{
  const PlaitPortion *first = a;
  const PlaitPortion *second = b;
  int order = strcmp (first->path, second->path);

  if (order == 0)
    order = first->is_filler - second->is_filler;
  if (order == 0)
    order = PLAIT_COMPARE (first->sheet_order, second->sheet_order);
  if (order == 0 && first->sheet != NULL)
    order = plait_sink_names_compare (first->sheet, second->sheet);
  return order != 0 ? order : strcmp (first->records->node->id, second->records->node->id);
}

GArray *
plait_destination_hand_in (PlaitDestination *destination, GArray *portions)
{
  GArray *all = destination->portions;
  gsize count;
  g_autofree PlaitPortion *taken = g_array_steal (portions, &count);

  g_array_append_vals (all, taken, (guint) count);
  if (++destination->n_handed_in < destination->n_sinks)
    return NULL;

  g_array_sort (all, compare_portions);
  while (all->len > 1 && g_array_index (all, PlaitPortion, all->len - 1).is_filler)
    g_array_remove_index (all, all->len - 1);
  return g_steal_pointer (&destination->portions);
}

/* For the files that values name, which are written one after another. */
static PlaitFileTarget *
open_next (PlaitDestination *destination, PlaitStage *stage, const char *path, GError **error)
{
  const GPtrArray *earlier = destination->targets;
  PlaitNodeReport *report = plait_stage_get_report (stage);

  if (earlier->len > 0 &&
      !plait_file_target_spare_fd (earlier->pdata[earlier->len - 1], destination->path,
                                   &destination->staging, error))
    return NULL;

  if (report->files == NULL)
    report->files = g_ptr_array_new_with_free_func (g_free);
  g_ptr_array_add (report->files, g_strdup (path));
  return open_target (destination, stage, path, error);
}

PlaitFileTarget *
plait_destination_open (PlaitDestination *destination,
                        PlaitStage *stage,
                        const PlaitPortion *portions,
                        guint count,
                        GError **error)
{
  const char *path = portions[0].path;
  gboolean is_own = destination->own_target != NULL && g_str_equal (path, destination->path);
  g_autoptr (GPtrArray) sheets = g_ptr_array_new ();

  for (guint i = 0; i < count; i++)
    g_ptr_array_add (sheets, portions[i].sheet);

  if (!is_own && !plait_guard_split_file (stage, path, destination->path, error))
    return NULL;
  if (destination->is_workbook && (!plait_guard_sheet_names (portions, count, error) ||
                                   !check_loss (destination, stage, path, sheets, error)))
    return NULL;
  return is_own ? destination->own_target : open_next (destination, stage, path, error);
}

gboolean
plait_destination_is_optional (const PlaitDestination *destination)
{
  return !destination->is_required;
}

/* The sink that has failed hands nothing in, so no other goes on to write. */
void
plait_destination_abandon (PlaitDestination *destination, PlaitStage *stage)
{
  for (guint i = 0; i < destination->targets->len; i++)
    plait_stage_abandon_target (stage, destination->targets->pdata[i]);
  g_ptr_array_set_size (destination->targets, 0);
  destination->own_target = NULL;
  g_clear_pointer (&plait_stage_get_report (stage)->files, g_ptr_array_unref);
}
