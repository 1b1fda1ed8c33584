#include "engine/pipeline/params.h"

#include <glib/gi18n.h>
#include <limits.h>

#include "engine/base/error.h"
#include "engine/pipeline/file-names.h"
#include "engine/pipeline/members.h"
#include "engine/pipeline/pipeline-private.h"
#include "engine/pipeline/unknown-name.h"

/* Every node may name an unknown parameter, so a close name is sought only among so many. */
#define MOST_PARAMS_TO_SUGGEST 100

typedef struct
{
  const PlaitPipeline *pipeline;
  const char *from; /* The two real folders, with "${" escaped. */
  const char *to;
} Move;

typedef struct
{
  int bytes;
  const char *refusal;
} Limit;

static const Limit path_limit = {
  PATH_MAX, N_ ("With its parameters, the file’s name passes the limit of %d bytes. Shorten it.")
};
static const Limit value_limit = {
  1 << 20, N_ ("With its parameters, the value passes the limit of %d bytes. Shorten it.")
};

char *
plait_pipeline_dup_param (const PlaitPipeline *pipeline, const char *name)
{
  return plait_json_dup_text (plait_member_look_up (pipeline->members->params, name));
}

PlaitPipeline *
plait_pipeline_with_param (const PlaitPipeline *pipeline, const char *name, const char *value)
{
  g_autoptr (GString) params = plait_members_copy (plait_pipeline_get_member (pipeline, "params"));

  plait_member_set_text (params, name, value);
  return plait_pipeline_with_member (pipeline, "params", plait_span_of_string (params));
}

static gboolean
append_param (const PlaitPipeline *pipeline,
              PlaitSpan spelled,
              const Limit *limit,
              GString *out,
              GError **error)
{
  g_autofree char *name = plait_span_dup (spelled);
  g_autofree char *value = plait_pipeline_dup_param (pipeline, name);

  if (value == NULL)
    {
      g_auto (GStrv) names =
          g_hash_table_size (pipeline->members->params) <= MOST_PARAMS_TO_SUGGEST
              ? plait_members_dup_names (plait_pipeline_get_member (pipeline, "params"))
              : NULL;
      g_autofree char *message = plait_describe_unknown_name (PLAIT_NAME_OF_PARAM, name, names);

      return plait_set_error (error, PLAIT_ERROR_SYNTAX, "%s", message);
    }

  /* A long value used many times would otherwise take any amount of memory. */
  if (out->len + strlen (value) >= (gsize) limit->bytes)
    return plait_set_error (error, PLAIT_ERROR_LIMIT, _ (limit->refusal), limit->bytes);

  g_string_append (out, value);
  return TRUE;
}

static char *
fill_in_params (const PlaitPipeline *pipeline, const char *text, const Limit *limit, GError **error)
{
  g_autoptr (GString) out = g_string_new (NULL);
  const char *open;

  while ((open = strstr (text, "${")) != NULL)
    {
      const char *close;

      plait_append (out, plait_span_between (text, open));
      if (open > text && open[-1] == '$')
        {
          g_string_append_c (out, '{');
          text = open + 2;
          continue;
        }

      close = strchr (open, '}');
      if (close == NULL)
        {
          g_set_error_literal (error, PLAIT_ERROR, PLAIT_ERROR_SYNTAX,
                               _ ("“${” starts a parameter that no “}” closes. Close it, or write "
                                  "“$${” if it is meant as it stands."));
          return NULL;
        }
      if (!append_param (pipeline, plait_span_between (open + 2, close), limit, out, error))
        return NULL;
      text = close + 1;
    }

  g_string_append (out, text);
  return g_string_free (g_steal_pointer (&out), FALSE);
}

char *
plait_pipeline_fill_in (const PlaitPipeline *pipeline, const char *text, GError **error)
{
  return fill_in_params (pipeline, text, &value_limit, error);
}

char *
plait_param_dup_whole_name (const char *text)
{
  const char *close = strchr (text, '}');

  if (!g_str_has_prefix (text, "${") || close == NULL || close[1] != '\0')
    return NULL;
  return plait_span_dup (plait_span_between (text + 2, close));
}

GStrv
plait_pipeline_dup_command (const PlaitPipeline *pipeline,
                            const PlaitConfig *config,
                            const char *name)
{
  GStrv words = plait_config_dup_texts (config, name);

  for (guint i = 0; words[i] != NULL; i++)
    {
      g_autofree char *param = plait_param_dup_whole_name (words[i]);
      char *value = param != NULL ? plait_pipeline_dup_param (pipeline, param) : NULL;

      if (value != NULL)
        {
          g_free (words[i]);
          words[i] = value;
        }
    }
  return words;
}

static gboolean
is_relative (const char *path)
{
  return !g_path_is_absolute (path) && !g_str_equal (path, "-");
}

char *
plait_pipeline_resolve_path (const PlaitPipeline *pipeline, const char *text, GError **error)
{
  g_autofree char *path = fill_in_params (pipeline, text, &path_limit, error);

  if (path == NULL || !is_relative (path))
    return g_steal_pointer (&path);
  return g_build_filename (plait_pipeline_get_folder (pipeline), path, NULL);
}

char *
plait_path_escape_params (const char *path)
{
  GString *escaped = g_string_new (path);

  g_string_replace (escaped, "${", "$${", 0);
  return g_string_free (escaped, FALSE);
}

/* A file that is called "-" must not turn into a standard stream. */
static char *
spell_relative (const char *path, const char *folder)
{
  g_autofree char *relative = plait_file_name_relative (path, folder);

  return g_strconcat (g_str_equal (relative, "-") ? "./" : "", relative, NULL);
}

char *
plait_pipeline_spell_path (const PlaitPipeline *pipeline, const char *path)
{
  g_autofree char *relative = NULL;

  if (!g_path_is_absolute (path))
    return plait_path_escape_params (path);

  relative = spell_relative (path, plait_pipeline_get_folder (pipeline));
  return plait_path_escape_params (relative);
}

static char *
escape_real_folder (const char *folder)
{
  g_autofree char *real = plait_file_name_resolve (folder);

  return plait_path_escape_params (real);
}

/* Respells a file's name for the pipeline that is moving. Its parameters stay in it. */
static char *
move_path (const char *text, gconstpointer data)
{
  const Move *move = data;
  g_autofree char *filled = fill_in_params (move->pipeline, text, &path_limit, NULL);
  g_autofree char *absolute = g_canonicalize_filename (text, move->from);

  if (*text == '\0' || !is_relative (filled != NULL ? filled : text) ||
      g_str_equal (move->from, move->to))
    return g_strdup (text);
  return spell_relative (absolute, move->to);
}

PlaitPipeline *
plait_pipeline_with_folder (const PlaitPipeline *pipeline, const char *folder)
{
  g_return_val_if_fail (g_path_is_absolute (folder), NULL);

  static const PlaitSettingKind kinds[] = { PLAIT_SETTING_INPUT_FILE, PLAIT_SETTING_OUTPUT_FILE,
                                            PLAIT_SETTING_PIPELINE_FILE };
  g_autofree char *from = escape_real_folder (pipeline->folder);
  g_autofree char *to = escape_real_folder (folder);
  g_autoptr (PlaitPipeline) moved = plait_pipeline_assemble (
      pipeline->types, folder, plait_span_of_text (pipeline->members->json), pipeline->nodes);
  Move move = { pipeline, from, to };

  moved->file = g_strdup (pipeline->file);

  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      g_autoptr (PlaitPipeline) before = moved;

      moved = plait_pipeline_map_texts (before, kinds[i], move_path, &move);
    }
  return g_steal_pointer (&moved);
}
