#include "engine/pipeline/presets.h"

#include "engine/record/json.h"

static gboolean
holds (const PlaitPreset *preset, const PlaitConfig *config)
{
  PlaitJsonIter iter = plait_json_iter (plait_span_of_text (preset->settings));

  while (plait_json_iter_next (&iter))
    {
      g_autofree char *name = plait_json_dup_text (iter.name);

      if (plait_json_kind (iter.value) == PLAIT_KIND_NULL
              ? plait_config_is_set (config, name)
              : !plait_span_equal (plait_config_get (config, name), iter.value))
        return FALSE;
    }

  return TRUE;
}

int
plait_presets_find (const PlaitPresets *presets, const PlaitConfig *config)
{
  for (int i = 0; presets->list[i].label != NULL; i++)
    if (holds (&presets->list[i], config))
      return i;
  return -1;
}
