/* Loads and checks a pipeline, which never runs. What is saved must load, and save the same. */
#include "engine/nodes/registry.h"
#include "engine/pipeline/check.h"
#include "engine/pipeline/load.h"
#include "engine/pipeline/save.h"
#include "tests/fuzz/fuzz.h"

static char *
load_and_save (PlaitSpan text)
{
  g_autoptr (PlaitPipeline) pipeline = plait_pipeline_load_text (plait_node_types (), text,
                                                                 "/nonexistent", NULL);

  if (pipeline == NULL)
    return NULL;

  g_ptr_array_unref (plait_pipeline_check (pipeline));
  return plait_pipeline_to_text (pipeline, PLAIT_SAVE_WHOLE);
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autofree char *saved = load_and_save ((PlaitSpan){ (const char *) data, size });
  g_autofree char *again = saved != NULL ? load_and_save (plait_span_of_text (saved)) : NULL;

  g_assert_cmpstr (again, ==, saved);
  return 0;
}
