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
#include "engine/pipeline/uses.h"

typedef struct
{
  char *pattern;
  const PlaitUse *use;
} Glob;

typedef struct
{
  PlaitNodeCheck *check;
  GHashTable *readers;  /* From a file's identity to a PlaitUse that reads it. */
  GHashTable *writers;  /* The same for writing. */
  GHashTable *pipes;    /* The same for the pipes that are read. */
  GHashTable *globs;    /* From what precedes their first wildcard to an array of Globs. */
  const char *own_file; /* The identity of the pipeline's file, or NULL. */
  const PlaitUse *standard_input;
  const PlaitUse *standard_output;
} Files;

static gboolean
is_stream (const PlaitUse *use)
{
  return g_str_equal (use->subject, "-");
}

/* @format takes the file's name, and then the id of the node that has the @other use, if any. */
static void
report_clash (Files *files, const PlaitUse *use, const PlaitUse *other, const char *format)
{
  PlaitNodeCheck *check = files->check;
  const char *name = is_stream (use) && other != NULL ? other->subject : use->subject;
  const char *inside = plait_file_name_inside (name, plait_pipeline_get_folder (check->pipeline));
  const char *rival = other != NULL ? other->node->id : NULL;
  g_autofree char *file = plait_message_escape (plait_span_of_text (inside ? inside : name));
  g_autofree char *node = plait_message_excerpt (plait_span_of_text (rival));

  check->node = use->node;
  plait_node_check_add (check, use->setting, format, file, node);
  plait_check_get_last (check)->rival = g_strdup (rival);
}

static void
glob_clear (gpointer glob)
{
  g_free (((Glob *) glob)->pattern);
}

static void
note_glob (Files *files, const PlaitUse *use, const char *pattern)
{
  Glob glob = { g_canonicalize_filename (pattern, "/"), use };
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
note_pipe (Files *files, const PlaitUse *use, const char *path)
{
  g_autofree char *identity = plait_pipe_identify (path);
  const PlaitUse *reader = identity != NULL ? g_hash_table_lookup (files->pipes, identity) : NULL;

  if (identity == NULL)
    return;

  if (g_strcmp0 (identity, files->own_file) == 0)
    report_clash (files, use, NULL,
                  _ ("The pipeline itself came by the pipe “%s”, so nothing is left there to read. "
                     "Keep the pipeline or the data in a file."));
  else if (reader != NULL)
    report_clash (
        files, use, reader,
        _ ("The pipe “%s” is read by “%s” too, and each would get only some of its records. "
           "Read it once, and wire that source to every node that needs it."));
  else
    g_hash_table_insert (files->pipes, g_steal_pointer (&identity), (gpointer) use);
}

/* Takes over @identity, which may be NULL. */
static void
note_reader (Files *files, const PlaitUse *use, char *identity)
{
  if (identity != NULL)
    g_hash_table_insert (files->readers, identity, (gpointer) use);
}

static void
note_standard_input (Files *files, const PlaitUse *use)
{
  if (files->standard_input != NULL)
    {
      report_clash (files, use, files->standard_input,
                    _ ("Standard input (“%s”) is read by “%s” too. "
                       "Read it once, and wire that source to every node that needs it."));
      return;
    }

  files->standard_input = use;
  note_pipe (files, use, "-");
  note_reader (files, use, plait_stream_identify (STDIN_FILENO));
}

static void
note_input (Files *files, const PlaitUse *use)
{
  g_auto (GStrv) paths = plait_use_list_files (use);
  g_autofree char *pattern = plait_glob_dup_pattern (use->subject);

  for (guint i = 0; paths[i] != NULL; i++)
    {
      note_pipe (files, use, paths[i]);
      note_reader (files, use, plait_file_identify (paths[i]));
    }

  if (pattern != NULL)
    note_glob (files, use, pattern);
}

/* An output that is not there yet would be read from the second run on. */
static const PlaitUse *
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
            return glob->use;
        }
    }

  return NULL;
}

static void
check_output (Files *files, const PlaitUse *use)
{
  g_autofree char *identity = is_stream (use) ? plait_stream_identify (STDOUT_FILENO)
                                              : plait_file_identify (use->subject);
  const PlaitUse *reader;
  const PlaitUse *writer;

  if (identity == NULL)
    return;

  if (g_strcmp0 (identity, files->own_file) == 0)
    report_clash (files, use, NULL,
                  _ ("Its output “%s” is the pipeline’s own file. Write to another file."));

  reader = g_hash_table_lookup (files->readers, identity);
  if (reader == NULL && !is_stream (use))
    reader = find_matching_glob (files, use->subject);
  if (reader != NULL)
    report_clash (
        files, use, reader,
        is_stream (use)
            ? _ ("Standard output is redirected to “%s”, which “%s” reads. "
                 "Redirect it to another file.")
            : _ ("Its output “%s” is also an input: “%s” reads it. Write to another file."));

  writer = g_hash_table_lookup (files->writers, identity);
  if (writer != NULL)
    report_clash (
        files, use, writer,
        _ ("Its output “%s” is the same file that “%s” writes. Give each its own file, or "
           "wire both streams into one sink."));
  else
    g_hash_table_insert (files->writers, g_steal_pointer (&identity), (gpointer) use);
}

static void
check_standard_output (Files *files, const PlaitUse *use)
{
  if (files->standard_output != NULL)
    {
      report_clash (files, use, files->standard_output,
                    _ ("Standard output (“%s”) is written by “%s” too. "
                       "Wire both streams into one sink, or give one a file."));
      return;
    }

  files->standard_output = use;
  check_output (files, use);
}

static void
check_use (Files *files, const PlaitUse *use)
{
  gboolean reads = use->kind == PLAIT_SETTING_INPUT_FILE;

  if (reads && (is_stream (use) || g_str_equal (use->subject, "/dev/stdin")))
    note_standard_input (files, use);
  else if (reads)
    note_input (files, use);
  else if (is_stream (use))
    check_standard_output (files, use);
  else
    check_output (files, use);
}

/* Inputs first, and then by id. */
static int
compare_uses (gconstpointer a, gconstpointer b)
{
  const PlaitUse *first = *(const PlaitUse *const *) a;
  const PlaitUse *second = *(const PlaitUse *const *) b;
  int order = (second->kind == PLAIT_SETTING_INPUT_FILE) -
              (first->kind == PLAIT_SETTING_INPUT_FILE);

  return order != 0 ? order : strcmp (first->node->id, second->node->id);
}

void
plait_check_files (PlaitNodeCheck *check)
{
  g_autoptr (GPtrArray) uses = plait_pipeline_list_uses (check->pipeline);
  g_autoptr (GHashTable) readers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) writers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) globs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                                        (GDestroyNotify) g_array_unref);
  g_autoptr (GHashTable) pipes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  const char *file = plait_pipeline_get_file (check->pipeline);
  g_autofree char *own_file = file != NULL ? plait_file_identify (file) : NULL;
  Files files = {
    .check = check,
    .readers = readers,
    .writers = writers,
    .pipes = pipes,
    .globs = globs,
    .own_file = own_file,
  };

  g_ptr_array_sort (uses, compare_uses);
  for (guint i = 0; i < uses->len; i++)
    {
      const PlaitUse *use = g_ptr_array_index (uses, i);

      if (use->kind != PLAIT_SETTING_COMMAND)
        check_use (&files, use);
    }
}
