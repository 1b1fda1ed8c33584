/* Finds outputs that would overwrite each other, an input or the pipeline itself, and sources that
 * would share a pipe, under whatever names. */

#include <fnmatch.h>
#include <glib/gi18n.h>
#include <limits.h>
#include <unistd.h>

#include "engine/base/message.h"
#include "engine/io/glob.h"
#include "engine/pipeline/check-private.h"
#include "engine/pipeline/file-names.h"
#include "engine/pipeline/mentions.h"
#include "engine/pipeline/resource.h"

typedef struct
{
  char *pattern;
  const PlaitResource *resource;
} Glob;

typedef struct
{
  PlaitNodeCheck *check;
  GHashTable *readers;   /* From a file's identity to a PlaitResource that reads it. */
  GHashTable *writers;   /* The same for writing. */
  GHashTable *sheets;    /* The same for the sheets that are written. */
  GHashTable *pipelines; /* The same for the files of sub-pipelines. */
  GHashTable *pipes;     /* The same for the pipes that are read. */
  GHashTable *globs;     /* From what precedes their first wildcard to an array of Globs. */
  const char *own_file;  /* The identity of the pipeline's file, or NULL. */
  const PlaitResource *standard_input;
  const PlaitResource *standard_output;
} Files;

static gboolean
is_read (const PlaitResource *resource)
{
  return (resource->type->flags & PLAIT_RESOURCE_READ) != 0;
}

static gboolean
is_stream (const PlaitResource *resource)
{
  return g_str_equal (resource->address, "-");
}

/* @format takes the file's name, and then the name of the @other resource's node, if there is one.
 */
static void
report_clash (Files *files,
              const PlaitResource *resource,
              const PlaitResource *other,
              const char *format)
{
  PlaitNodeCheck *check = files->check;
  const char *name = is_stream (resource) && other != NULL ? other->address : resource->address;
  const char *inside = plait_file_name_inside (name, plait_pipeline_get_folder (check->pipeline));
  const char *rival = other != NULL ? other->node->id : NULL;
  g_autofree char *file = plait_message_escape (plait_span_of_text (inside ? inside : name));
  g_autofree char *node = other != NULL ? plait_node_mention (other->node) : NULL;

  check->node = resource->node;
  plait_node_check_add (check, resource->setting, format, file, node);
  plait_check_get_last (check)->rival = g_strdup (rival);
}

static void
glob_clear (gpointer glob)
{
  g_free (((Glob *) glob)->pattern);
}

static void
note_glob (Files *files, const PlaitResource *resource, const char *pattern)
{
  Glob glob = { g_canonicalize_filename (pattern, "/"), resource };
  g_autofree char *start = g_strndup (glob.pattern, strcspn (glob.pattern, "*?[\\"));
  GArray *alike = g_hash_table_lookup (files->globs, start);

  if (alike == NULL)
    {
      alike = g_array_new (FALSE, FALSE, sizeof (Glob));
      g_array_set_clear_func (alike, glob_clear);
      g_hash_table_insert (files->globs, g_steal_pointer (&start), alike);
    }
  g_array_append_val (alike, glob);
}

static void
note_pipe (Files *files, const PlaitResource *resource, const char *path)
{
  g_autofree char *identity = plait_pipe_identify (path);

  if (identity == NULL)
    return;

  const PlaitResource *reader = g_hash_table_lookup (files->pipes, identity);

  if (g_strcmp0 (identity, files->own_file) == 0)
    report_clash (files, resource, NULL,
                  _ ("The pipeline itself came by the pipe “%s”, so nothing is left there to read. "
                     "Keep the pipeline or the data in a file."));
  else if (reader != NULL)
    report_clash (
        files, resource, reader,
        _ ("The pipe “%s” is read by “%s” too, and each would get only some of its records. "
           "Read it once, and wire that source to every node that needs it."));
  else
    g_hash_table_insert (files->pipes, g_steal_pointer (&identity), (gpointer) resource);
}

/* Takes over @identity, which may be NULL. */
static void
note_read (Files *files, const PlaitResource *resource, const char *path, char *identity)
{
  note_pipe (files, resource, path);
  if (identity != NULL)
    g_hash_table_insert (files->readers, identity, (gpointer) resource);
}

static void
note_standard_input (Files *files, const PlaitResource *resource)
{
  if (files->standard_input != NULL)
    {
      report_clash (files, resource, files->standard_input,
                    _ ("Standard input (“%s”) is read by “%s” too. "
                       "Read it once, and wire that source to every node that needs it."));
      return;
    }

  files->standard_input = resource;
  note_read (files, resource, "-", plait_stream_identify (STDIN_FILENO));
}

static void
note_input (Files *files, const PlaitResource *resource)
{
  g_auto (GStrv) paths = plait_glob_list_visible (resource->address);
  g_autofree char *pattern = plait_glob_dup_pattern (resource->address);

  for (guint i = 0; paths[i] != NULL; i++)
    note_read (files, resource, paths[i], plait_file_identify (paths[i]));

  if (pattern != NULL)
    note_glob (files, resource, pattern);
}

/* An output that is not there yet would be read from the second run on. */
static const PlaitResource *
find_matching_glob (const Files *files, const char *path)
{
  g_autofree char *canonical = g_canonicalize_filename (path, "/");
  g_autoptr (GString) start = g_string_new (canonical);

  for (g_string_truncate (start, PATH_MAX); start->len > 0;
       g_string_truncate (start, start->len - 1))
    {
      const GArray *alike = g_hash_table_lookup (files->globs, start->str);

      for (guint i = 0; alike != NULL && i < alike->len; i++)
        {
          const Glob *glob = &g_array_index (alike, Glob, i);

          if (fnmatch (glob->pattern, canonical, FNM_PATHNAME | FNM_PERIOD) == 0)
            return glob->resource;
        }
    }

  return NULL;
}

static char *
dup_sheet (const PlaitResource *resource)
{
  const PlaitNode *node = resource->node;

  return node->type->dup_sheet != NULL && !is_stream (resource)
             ? node->type->dup_sheet (node, resource->address)
             : NULL;
}

static void
note_sheet (Files *files, const PlaitResource *resource, const char *identity, const char *sheet)
{
  g_autofree char *key = g_strconcat (identity, "/", sheet, NULL);
  const PlaitResource *writer = g_hash_table_lookup (files->sheets, key);

  if (writer != NULL)
    report_clash (
        files, resource, writer,
        _ ("Its output “%s” is the same file that “%s” writes, and the same sheet. Give each its own ‘sheet’, or wire both streams into one sink."));
  else
    g_hash_table_insert (files->sheets, g_steal_pointer (&key), (gpointer) resource);
}

static void
note_writer (Files *files, const PlaitResource *resource, const char *identity)
{
  const PlaitResource *first = g_hash_table_lookup (files->writers, identity);
  g_autofree char *first_sheet = first != NULL ? dup_sheet (first) : NULL;
  g_autofree char *sheet = dup_sheet (resource);

  if (first == NULL)
    g_hash_table_insert (files->writers, g_strdup (identity), (gpointer) resource);

  if (first != NULL && (sheet == NULL || first_sheet == NULL))
    report_clash (
        files, resource, first,
        _ ("Its output “%s” is the same file that “%s” writes. Give each its own file, or "
           "wire both streams into one sink."));
  else if (sheet != NULL)
    note_sheet (files, resource, identity, sheet);
}

/* A file is replaced only after all of it has been read. A stream or a pipe is written at once. */
static void
check_replacing (Files *files, const PlaitResource *resource, const PlaitResource *reader)
{
  g_autofree char *pipe = plait_pipe_identify (resource->address);

  if (is_stream (resource))
    report_clash (files, resource, reader,
                  _ ("Standard output is redirected to “%s”, which “%s” reads. "
                     "Redirect it to another file."));
  else if (pipe != NULL ||
           plait_config_find (&resource->node->config, PLAIT_REPLACE_SOURCE_SETTING) == NULL)
    report_clash (files, resource, reader,
                  _ ("Its output “%s” is also an input: “%s” reads it. Write to another file."));
  else if (!plait_config_get_flag (&resource->node->config, PLAIT_REPLACE_SOURCE_SETTING))
    report_clash (files, resource, reader,
                  _ ("Its output “%s” is also an input: “%s” reads it. Write to another file, or "
                     "set ‘replace_source’."));
}

static void
check_output (Files *files, const PlaitResource *resource)
{
  g_auto (GStrv) identities = resource->type->list_identities (resource->address);
  const char *identity = identities[0];
  const PlaitResource *reader;

  if (identity == NULL)
    return;

  if (g_strcmp0 (identity, files->own_file) == 0)
    report_clash (files, resource, NULL,
                  _ ("Its output “%s” is the pipeline’s own file. Write to another file."));

  reader = g_hash_table_lookup (files->pipelines, identity);
  if (reader != NULL)
    report_clash (files, resource, reader,
                  _ ("Its output “%s” is the pipeline that “%s” runs. Write to another file."));

  reader = g_hash_table_lookup (files->readers, identity);
  if (reader == NULL && !is_stream (resource))
    reader = find_matching_glob (files, resource->address);
  if (reader != NULL)
    check_replacing (files, resource, reader);

  note_writer (files, resource, identity);
}

static void
check_standard_output (Files *files, const PlaitResource *resource)
{
  if (files->standard_output != NULL)
    {
      report_clash (files, resource, files->standard_output,
                    _ ("Standard output (“%s”) is written by “%s” too. "
                       "Wire both streams into one sink, or give one a file."));
      return;
    }

  files->standard_output = resource;
  check_output (files, resource);
}

static void
note_pipeline (Files *files, const PlaitResource *resource)
{
  g_auto (GStrv) identities = resource->type->list_identities (resource->address);

  if (identities[0] != NULL)
    g_hash_table_insert (files->pipelines, g_strdup (identities[0]), (gpointer) resource);
}

static void
check_file (Files *files, const PlaitResource *resource)
{
  if (resource->type->flags & PLAIT_RESOURCE_PIPELINE)
    note_pipeline (files, resource);
  else if (is_read (resource) &&
           (is_stream (resource) || g_str_equal (resource->address, "/dev/stdin")))
    note_standard_input (files, resource);
  else if (is_read (resource))
    note_input (files, resource);
  else if (is_stream (resource))
    check_standard_output (files, resource);
  else
    check_output (files, resource);
}

/* Inputs first, and then by id. */
static int
compare_resources (gconstpointer a, gconstpointer b)
{
  const PlaitResource *first = *(const PlaitResource *const *) a;
  const PlaitResource *second = *(const PlaitResource *const *) b;
  int order = is_read (second) - is_read (first);

  return order != 0 ? order : strcmp (first->node->id, second->node->id);
}

void
plait_check_files (PlaitNodeCheck *check)
{
  g_autoptr (GPtrArray) resources = plait_pipeline_list_resources (check->pipeline,
                                                                   PLAIT_RESOURCE_FILE);
  g_autoptr (GHashTable) readers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) writers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) sheets = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) globs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                                        (GDestroyNotify) g_array_unref);
  g_autoptr (GHashTable) pipes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) pipelines = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree char *own_file = plait_pipeline_identify (check->pipeline);
  Files files = {
    .check = check,
    .readers = readers,
    .writers = writers,
    .sheets = sheets,
    .pipes = pipes,
    .pipelines = pipelines,
    .globs = globs,
    .own_file = own_file,
  };

  g_ptr_array_sort (resources, compare_resources);
  for (guint i = 0; i < resources->len; i++)
    check_file (&files, g_ptr_array_index (resources, i));
}
