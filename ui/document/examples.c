#include "ui/document/examples.h"

#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/base/message.h"
#include "engine/io/file-target.h"
#include "engine/nodes/registry.h"
#include "engine/pipeline/inner.h"
#include "engine/pipeline/load.h"
#include "engine/pipeline/resource.h"
#include "engine/record/build.h"
#include "engine/record/json.h"
#include "ui/document/document-run.h"

/* Each folder in it holds data files, and pipelines that use them. */
#define ROOT "/org/plait/Plait/examples/"
#define INSTALLED_ROOT "/share/plait/examples/"
#define METHODS_FOLDER "methods/"

/* The texts that po/list-example-strings gives to translators. No result depends on them. */
#define WORDS_PATTERN "\"(?:title|description|label|text)\": \\K\"(?:[^\"\\\\]|\\\\.)*\""

static GStrv
list_children (const char *path)
{
  return g_resources_enumerate_children (path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
}

/* Resources are part of the program, so the bytes last. */
static PlaitSpan
read_resource (const char *folder, const char *file)
{
  g_autofree char *path = g_strconcat (ROOT, folder, file, NULL);
  g_autoptr (GBytes) bytes = g_resources_lookup_data (path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);

  return (PlaitSpan){ g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes) };
}

static gboolean
append_translated (const GMatchInfo *match, GString *out, gpointer data)
{
  g_autofree char *json = g_match_info_fetch (match, 0);
  g_autofree char *words = plait_json_dup_text (plait_span_of_text (json));

  plait_build_text (out, plait_span_of_text (g_dpgettext2 (NULL, "example", words)));
  return FALSE;
}

static char *
read_translated (const char *folder, const char *file)
{
  g_autoptr (GRegex) words = g_regex_new (WORDS_PATTERN, 0, 0, NULL);
  PlaitSpan english = read_resource (folder, file);

  return g_regex_replace_eval (words, english.data, (gssize) english.len, 0, 0, append_translated,
                               NULL, NULL);
}

/* A pipeline that has ports is no example of its own, but a part of the one beside it. */
static gboolean
is_example (PlaitSpan text)
{
  g_autoptr (PlaitPipeline) pipeline = plait_pipeline_load_text (plait_node_types (), text,
                                                                 G_DIR_SEPARATOR_S, NULL);

  return pipeline != NULL && plait_pipeline_count_ports (pipeline) == 0;
}

static PlaitPipeline *
load (const PlaitExample *example, const char *folder)
{
  g_autofree char *file = g_strconcat (example->name, PLAIT_PIPELINE_SUFFIX, NULL);
  g_autofree char *text = read_translated (example->folder, file);

  return plait_pipeline_load_text (plait_node_types (), plait_span_of_text (text), folder, NULL);
}

static void
example_free (gpointer data)
{
  PlaitExample *example = data;

  g_free (example->name);
  g_free (example->folder);
  g_free (example->title);
  g_free (example->description);
  g_free (example);
}

static PlaitExample *
example_new (const char *folder, const char *file)
{
  PlaitExample *example = g_new0 (PlaitExample, 1);
  g_autoptr (PlaitPipeline) pipeline = NULL;

  example->name = g_strdup (file);
  plait_cut_pipeline_suffix (example->name);
  example->folder = g_strdup (folder);
  example->is_method = g_str_equal (folder, METHODS_FOLDER);

  pipeline = load (example, G_DIR_SEPARATOR_S);
  example->title = plait_json_dup_text (plait_pipeline_get_member (pipeline, "title"));
  example->description = plait_json_dup_text (plait_pipeline_get_member (pipeline, "description"));

  return example;
}

static int
compare_titles (gconstpointer a, gconstpointer b)
{
  return g_utf8_collate ((*(PlaitExample *const *) a)->title, (*(PlaitExample *const *) b)->title);
}

GPtrArray *
plait_examples_list (void)
{
  GPtrArray *examples = g_ptr_array_new_with_free_func (example_free);
  g_auto (GStrv) folders = list_children (ROOT);

  for (guint i = 0; folders[i] != NULL; i++)
    {
      g_autofree char *path = g_strconcat (ROOT, folders[i], NULL);
      g_auto (GStrv) files = list_children (path);

      for (guint j = 0; files[j] != NULL; j++)
        if (g_str_has_suffix (files[j], PLAIT_PIPELINE_SUFFIX) &&
            is_example (read_resource (folders[i], files[j])))
          g_ptr_array_add (examples, example_new (folders[i], files[j]));
    }

  g_ptr_array_sort (examples, compare_titles);

  return examples;
}

char *
plait_example_recognise (const char *path)
{
  const char *root = g_strrstr (path, INSTALLED_ROOT);
  g_autofree char *text = NULL;
  gsize length;

  /* The copies in the user's own data folder have the same shape, but data of their own. */
  if (root == NULL || g_str_has_prefix (path, g_get_user_data_dir ()))
    return NULL;

  g_autofree char *resource = g_strconcat (ROOT, root + strlen (INSTALLED_ROOT), NULL);
  g_autoptr (GBytes) built_in = g_resources_lookup_data (resource, G_RESOURCE_LOOKUP_FLAGS_NONE,
                                                         NULL);

  if (built_in == NULL || !g_file_get_contents (path, &text, &length, NULL))
    return NULL;

  g_autoptr (GBytes) installed = g_bytes_new_static (text, length);

  if (!g_bytes_equal (installed, built_in) || !is_example ((PlaitSpan){ text, length }))
    return NULL;

  char *name = g_path_get_basename (path);

  plait_cut_pipeline_suffix (name);
  return name;
}

static gboolean
copy_file (const PlaitExample *example, const char *file, const char *folder, GError **error)
{
  g_autofree char *path = g_build_filename (folder, file, NULL);
  PlaitSpan bytes = read_resource (example->folder, file);

  if (!g_str_has_suffix (file, PLAIT_PIPELINE_SUFFIX))
    return plait_file_target_write_whole (path, bytes, NULL, error);

  /* The user may have edited a sub-pipeline, and saved it there. */
  if (is_example (bytes) || g_file_test (path, G_FILE_TEST_EXISTS))
    return TRUE;

  g_autofree char *text = read_translated (example->folder, file);

  return plait_file_target_write_whole (path, plait_span_of_text (text), NULL, error);
}

static gboolean
copy_data (const PlaitExample *example, const char *folder, GError **error)
{
  g_autofree char *source = g_strconcat (ROOT, example->folder, NULL);
  g_auto (GStrv) files = list_children (source);

  /* If this fails, so does writing the first file, with the reason. */
  g_mkdir_with_parents (folder, 0700);

  for (guint i = 0; files[i] != NULL; i++)
    if (!copy_file (example, files[i], folder, error))
      return FALSE;

  return TRUE;
}

static PlaitDocument *
open_copy (const PlaitExample *example, GError **error)
{
  g_autofree char *folder = g_build_filename (g_get_user_data_dir (), "plait", "examples",
                                              example->name, NULL);
  g_autoptr (PlaitPipeline) pipeline = load (example, folder);
  g_autoptr (GPtrArray) outputs = NULL;
  PlaitDocument *document;

  if (!copy_data (example, folder, error))
    return NULL;

  /* Whatever is there already came from an earlier run of it. */
  document = plait_document_new_for_pipeline (pipeline);
  outputs = plait_pipeline_list_outputs (plait_document_get_pipeline (document));
  plait_consent_allow_replacing (plait_document_get_consent (document), outputs);

  return document;
}

PlaitDocument *
plait_example_open (const char *name, GError **error)
{
  g_autoptr (GPtrArray) examples = plait_examples_list ();
  g_autofree const char **names = g_new0 (const char *, examples->len + 1);
  g_autofree char *typed = plait_message_excerpt (plait_span_of_text (name));
  g_autofree char *choices = NULL;

  for (guint i = 0; i < examples->len; i++)
    {
      const PlaitExample *example = g_ptr_array_index (examples, i);

      if (g_str_equal (example->name, name))
        return open_copy (example, error);

      names[i] = example->name;
    }

  choices = plait_message_list (names);
  plait_set_error (error, PLAIT_ERROR_FILE, _ ("There is no example “%s”. The examples are %s."),
                   typed, choices);

  return NULL;
}
