#include "engine/pipeline/load.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <stdio.h>

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/base/message.h"
#include "engine/pipeline/file-names.h"
#include "engine/pipeline/members.h"
#include "engine/pipeline/pipeline-private.h"
#include "engine/record/names.h"
#include "engine/record/scan.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define READ_BYTES 16384

#define HEAD_BYTES 256
#define PIPELINE_START "^\\s*\\{\\s*\"plait\"\\s*:\\s*\\d"

static gboolean
set_no_pipeline_error (GError **error)
{
  return plait_set_error (
      error, PLAIT_ERROR_SYNTAX,
      _ ("It is not a pipeline. Choose a “.plait.json” file, which has the members “plait” "
         "and “nodes”; data files are read by a pipeline’s sources."));
}

/* @fault is the scanner's, and says where the JSON breaks. */
static void
set_damage_error (PlaitSpan text, const GError *fault, GError **error)
{
  gsize start = 0;

  while (start < text.len && g_ascii_isspace (text.data[start]))
    start++;

  if (start == text.len)
    g_set_error_literal (error, PLAIT_ERROR, PLAIT_ERROR_SYNTAX,
                         _ ("It is empty. Restore an earlier copy, or choose another file."));
  else if (text.data[start] != '{')
    set_no_pipeline_error (error);
  else
    /* Translators: %s is like "line 3, column 7: expected a comma". */
    g_set_error (
        error, fault->domain, fault->code,
        _ ("Its JSON is damaged at %s. Correct that in a text editor, or restore an earlier copy."),
        fault->message);
}

static char *
scan_pipeline (PlaitSpan text, GError **error)
{
  gsize mark = strlen (BYTE_ORDER_MARK);
  g_autoptr (GError) fault = NULL;
  char *json;

  if (text.len > PLAIT_MAX_PIPELINE_BYTES)
    {
      plait_set_error (
          error, PLAIT_ERROR_LIMIT,
          _ ("It is larger than the limit of %u MiB for a pipeline. Keep data in files of "
             "its own, and read them with sources."),
          (guint) (PLAIT_MAX_PIPELINE_BYTES >> 20));
      return NULL;
    }

  if (text.len >= mark && memcmp (text.data, BYTE_ORDER_MARK, mark) == 0)
    text = plait_span_between (text.data + mark, plait_span_end (text));

  json = plait_scan_document (text, &fault);
  if (json == NULL)
    set_damage_error (text, fault, error);
  return json;
}

static gboolean
can_be_read (PlaitSpan json, GError **error)
{
  PlaitSpan version = plait_member_get (json, "plait");

  if (plait_span_is_absent (version) && !plait_member_exists (json, "nodes"))
    return set_no_pipeline_error (error);

  if (plait_json_kind (version) == PLAIT_KIND_NUMBER &&
      g_ascii_strtod (version.data, NULL) > PLAIT_FORMAT_VERSION)
    {
      g_autofree char *shown = plait_message_excerpt (version);

      return plait_set_error (
          error, PLAIT_ERROR_SYNTAX,
          _ ("It has format version %s, which is later than version %d that this Plait "
             "reads. Use a newer Plait."),
          shown, PLAIT_FORMAT_VERSION);
    }

  if (plait_json_count (plait_member_get (json, "nodes")) > PLAIT_MAX_NODES)
    return plait_set_error (
        error, PLAIT_ERROR_LIMIT,
        _ ("It has more than the limit of %d nodes. Divide it into several pipelines."),
        PLAIT_MAX_NODES);

  return TRUE;
}

/* Gives a stand-in to each node whose id is missing or taken, so that all can be told apart. */
static void
make_ids_unique (GPtrArray *nodes)
{
  g_autoptr (PlaitNames) ids = plait_names_new ();

  plait_names_add (ids, PLAIT_SPAN (""));
  for (guint i = 0; i < nodes->len; i++)
    {
      PlaitNode *node = g_ptr_array_index (nodes, i);
      g_autofree char *numbered = g_strdup_printf ("%s#%u", node->id, i + 1);
      guint count = plait_names_get_count (ids);
      guint number = plait_names_add (ids, plait_span_of_text (node->id));

      if (number == count)
        continue;

      number = plait_names_add_unique (ids, plait_span_of_text (numbered), "#");
      nodes->pdata[i] = plait_node_with_stand_in_id (node, plait_names_get (ids, number).data);
      plait_node_unref (node);
    }
}

static PlaitPipeline *
read_pipeline (const PlaitNodeType *const *types, PlaitSpan json, const char *folder)
{
  g_autoptr (GString) members = g_string_new ("{");
  PlaitSpan member = plait_member_get (json, "nodes");
  PlaitSpan list = plait_json_kind (member) == PLAIT_KIND_ARRAY ? member : PLAIT_ABSENT;
  g_autoptr (GPtrArray) nodes = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_node_unref);

  for (PlaitJsonIter iter = plait_json_iter (list); plait_json_iter_next (&iter);)
    g_ptr_array_add (nodes, plait_node_parse (types, iter.value));
  make_ids_unique (nodes);

  for (PlaitJsonIter iter = plait_json_iter (json); plait_json_iter_next (&iter);)
    if (iter.value.data != list.data)
      plait_build_member (members, iter.name, iter.value);
  g_string_append_c (members, '}');

  return plait_pipeline_assemble (types, folder, plait_span_of_string (members), nodes);
}

PlaitPipeline *
plait_pipeline_load_text (const PlaitNodeType *const *types,
                          PlaitSpan text,
                          const char *folder,
                          GError **error)
{
  g_return_val_if_fail (types != NULL && folder != NULL, NULL);

  g_autofree char *json = scan_pipeline (text, error);

  if (json == NULL || !can_be_read (plait_span_of_text (json), error))
    return NULL;
  return read_pipeline (types, plait_span_of_text (json), folder);
}

/* Stops once it is past the limit, so that a huge or endless file is refused quickly. */
static gboolean
read_file (const char *path, GString *text, GError **error)
{
  FILE *file = fopen (path, "rbe");
  int fault = file == NULL ? errno : 0;

  while (fault == 0 && !feof (file) && text->len <= PLAIT_MAX_PIPELINE_BYTES)
    {
      char bytes[READ_BYTES];
      gsize count = fread (bytes, 1, sizeof bytes, file);

      fault = ferror (file) ? errno : 0;
      plait_append (text, (PlaitSpan){ bytes, count });
    }
  if (file != NULL)
    (void) fclose (file);

  if (fault != 0)
    plait_set_error (error, PLAIT_ERROR_FILE, _ ("%s. Check the file’s name."), g_strerror (fault));
  return fault == 0;
}

/* A pipeline that comes by /dev/stdin or the like has no folder, so it gets the current one. */
static char *
find_folder (const char *path)
{
  g_autofree char *folder = plait_file_name_dup_folder (path);

  if (g_str_equal (folder, "/dev") || g_str_has_prefix (folder, "/proc/"))
    return g_get_current_dir ();
  return g_steal_pointer (&folder);
}

PlaitPipeline *
plait_pipeline_load_file (const PlaitNodeType *const *types, const char *path, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *folder = find_folder (path);
  g_autofree char *shown = plait_message_escape (plait_span_of_text (path));
  g_autofree char *file = plait_file_name_make_absolute (path);
  g_autoptr (PlaitPipeline) pipeline = NULL;

  if (read_file (path, text, error))
    pipeline = plait_pipeline_load_text (types, plait_span_of_string (text), folder, error);
  if (pipeline != NULL)
    return plait_pipeline_with_file (pipeline, file);

  g_prefix_error (error, _ ("Cannot read the pipeline “%s”: "), shown);
  return NULL;
}

void
plait_cut_pipeline_suffix (char *name)
{
  if (g_str_has_suffix (name, PLAIT_PIPELINE_SUFFIX))
    name[strlen (name) - strlen (PLAIT_PIPELINE_SUFFIX)] = '\0';
}

gboolean
plait_is_pipeline_file (const char *path)
{
  g_autoptr (GMappedFile) file = NULL;
  g_autofree char *head = NULL;

  if (g_str_has_suffix (path, PLAIT_PIPELINE_SUFFIX))
    return TRUE;

  /* Opening a pipe would wait for its writer. */
  if (g_file_test (path, G_FILE_TEST_IS_REGULAR))
    file = g_mapped_file_new (path, FALSE, NULL);
  if (file != NULL)
    head = g_strndup (g_mapped_file_get_contents (file),
                      MIN (g_mapped_file_get_length (file), HEAD_BYTES));

  return head != NULL && g_regex_match_simple (PIPELINE_START, head, G_REGEX_RAW, 0);
}
