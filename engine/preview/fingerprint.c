#include "engine/preview/fingerprint.h"

#include <sys/stat.h>

#include "engine/io/glob.h"
#include "engine/pipeline/params.h"

/* With its length, so that no two lists of pieces give the same bytes. */
static void
add_span (GChecksum *sum, PlaitSpan span)
{
  g_checksum_update (sum, (const guchar *) &span.len, sizeof span.len);
  g_checksum_update (sum, (const guchar *) span.data, (gssize) span.len);
}

static void
add_text (GChecksum *sum, const char *text)
{
  add_span (sum, plait_span_of_text (text));
}

static void
add_file_stamps (GChecksum *sum, const PlaitPipeline *pipeline, const char *text)
{
  g_autofree char *path = plait_pipeline_resolve_path (pipeline, text, NULL);
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) files = path != NULL ? plait_glob_expand (path, &error) : NULL;

  if (error != NULL)
    add_text (sum, error->message);

  for (guint i = 0; files != NULL && files[i] != NULL; i++)
    {
      struct stat file;

      if (stat (files[i], &file) != 0)
        continue;

      gint64 stamp[] = { (gint64) file.st_ino, file.st_size, file.st_ctim.tv_sec,
                         file.st_ctim.tv_nsec };

      add_text (sum, files[i]);
      add_span (sum, (PlaitSpan){ (const char *) stamp, sizeof stamp });
    }
}

char *
plait_fingerprint_node (const PlaitPipeline *pipeline,
                        const PlaitNode *node,
                        const GPtrArray *upstream,
                        const char *fail_wires)
{
  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_SHA256);

  add_text (sum, node->id);
  add_text (sum, node->type_name);
  add_text (sum, node->bypass ? "bypass" : "");
  add_span (sum, node->config.json);
  add_span (sum, plait_pipeline_get_member (pipeline, "params"));
  add_text (sum, fail_wires);

  for (guint i = 0; i < node->wires->len; i++)
    {
      const PlaitWire *wire = node->wires->pdata[i];

      add_text (sum, wire->input);
      add_text (sum, upstream->pdata[i]);
      add_text (sum, wire->from_port);
    }

  for (const PlaitSetting *setting = node->config.settings; setting->name != NULL; setting++)
    {
      g_autofree char *text = setting->kind == PLAIT_SETTING_INPUT_FILE
                                  ? plait_config_dup_text (&node->config, setting->name)
                                  : NULL;

      if (text != NULL)
        add_file_stamps (sum, pipeline, text);
    }

  return g_strdup (g_checksum_get_string (sum));
}
