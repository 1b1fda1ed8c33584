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
append_param (const PlaitPipeline *pipeline, PlaitSpan spelled, GString *out, GError **error)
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
  if (out->len + strlen (value) >= PATH_MAX)
    return plait_set_error (
        error, PLAIT_ERROR_LIMIT,
        _ ("With its parameters, the file’s name passes the limit of %d bytes. Shorten it."),
        PATH_MAX);

  g_string_append (out, value);
  return TRUE;
}

static char *
fill_in_params (const PlaitPipeline *pipeline, const char *text, GError **error)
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
                                  "“$${” if it is part of the file’s name."));
          return NULL;
        }
      if (!append_param (pipeline, plait_span_between (open + 2, close), out, error))
        return NULL;
      text = close + 1;
    }

  g_string_append (out, text);
  return g_string_free (g_steal_pointer (&out), FALSE);
}

static gboolean
is_relative (const char *path)
{
  return !g_path_is_absolute (path) && !g_str_equal (path, "-");
}

char *
plait_pipeline_resolve_path (const PlaitPipeline *pipeline, const char *text, GError **error)
{
  g_autofree char *path = fill_in_params (pipeline, text, error);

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
  g_autofree char *filled = fill_in_params (move->pipeline, text, NULL);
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

  g_autofree char *from = escape_real_folder (pipeline->folder);
  g_autofree char *to = escape_real_folder (folder);
  g_autoptr (PlaitPipeline) moved = plait_pipeline_assemble (
      pipeline->types, folder, plait_span_of_text (pipeline->members->json), pipeline->nodes);
  Move move = { pipeline, from, to };

  moved->file = g_strdup (pipeline->file);

  g_autoptr (PlaitPipeline) half = plait_pipeline_map_texts (moved, PLAIT_SETTING_INPUT_FILE,
                                                             move_path, &move);

  return plait_pipeline_map_texts (half, PLAIT_SETTING_OUTPUT_FILE, move_path, &move);
}
