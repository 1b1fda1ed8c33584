#include "engine/nodes/files/pattern-survey.h"

#include "engine/formats/reader.h"
#include "engine/nodes/files/file-settings.h"

#define READ_SIZE (16 << 10)
#define START_SIZE (4 << 10)

struct _PlaitPatternSurvey
{
  const PlaitNode *node;
  const char *const *next;
  PlaitReader *reader;
  GString *start; /* Of the reader's file. */
  PlaitColumns *so_far;

  /* The first line of the last file whose header stood there, or nothing. Most files of a pattern
   * start with the same line, and need no reader. */
  GString *header;
};

static const PlaitFormat *
get_format (const PlaitNode *node, const char *path)
{
  g_autoptr (PlaitNode) settled = plait_file_node_for_path (node, path);

  return plait_config_get_format (&settled->config);
}

/* Only a table in plain text has a separator, on which its numbers depend. */
static gboolean
may_differ (const PlaitNode *node, const char *const *paths)
{
  const PlaitFormat *first = get_format (node, paths[0]);

  for (guint i = 1; paths[i] != NULL; i++)
    if ((first->is_table && first->binary == NULL) || get_format (node, paths[i]) != first)
      return TRUE;
  return FALSE;
}

PlaitPatternSurvey *
plait_pattern_survey_new (const PlaitNode *node, const char *const *paths)
{
  if (!may_differ (node, paths))
    return NULL;

  PlaitPatternSurvey *survey = g_new (PlaitPatternSurvey, 1);

  *survey = (PlaitPatternSurvey){
    .node = node,
    .next = paths,
    .start = g_string_new (NULL),
    .so_far = plait_columns_new_of_types (PLAIT_NO_TYPES),
    .header = g_string_new (NULL),
  };
  return survey;
}

void
plait_pattern_survey_free (PlaitPatternSurvey *survey)
{
  g_clear_pointer (&survey->reader, plait_reader_free);
  plait_columns_unref (survey->so_far);
  g_string_free (survey->start, TRUE);
  g_string_free (survey->header, TRUE);
  g_free (survey);
}

static void
add_types (PlaitPatternSurvey *survey, PlaitTypes types)
{
  g_autoptr (GString) shape = g_string_new (NULL);

  plait_columns_set_types (survey->so_far, plait_types_merge (survey->so_far->types, types, shape));
}

static gboolean
has_known_header (PlaitPatternSurvey *survey, const PlaitConfig *config, const char *path)
{
  g_autoptr (PlaitInput) input = plait_open_source_data (config, path, NULL);

  g_string_truncate (survey->start, 0);
  if (input != NULL)
    plait_input_read_up_to (input, START_SIZE, survey->start, NULL);
  return survey->header->len > 0 && g_str_has_prefix (survey->start->str, survey->header->str);
}

/* A line that holds the names of two columns also holds the separator between them. */
static void
note_header (PlaitPatternSurvey *survey, const PlaitColumns *columns)
{
  gsize length = strcspn (survey->start->str, "\r\n");
  PlaitJsonIter iter = plait_json_iter (columns->model);
  g_autoptr (GString) scratch = g_string_new (NULL);

  for (guint i = 0; i < 2; i++)
    {
      PlaitSpan name = plait_json_iter_next (&iter) ? plait_json_text (iter.name, scratch)
                                                    : PLAIT_ABSENT;

      if (name.len == 0 || memmem (survey->start->str, length, name.data, name.len) == NULL)
        return;
    }

  if (survey->start->str[length] != '\0')
    g_string_append_len (g_string_truncate (survey->header, 0), survey->start->str,
                         (gssize) length + 1);
}

static void
open_file (PlaitPatternSurvey *survey, const char *path)
{
  g_autoptr (PlaitNode) settled = plait_file_node_for_path (survey->node, path);
  PlaitReadRequest request = { .is_one_of_many = TRUE, .read_size = READ_SIZE };

  if (!plait_config_get_format (&settled->config)->is_table)
    {
      add_types (survey, PLAIT_UNKNOWN_TYPES);
      return;
    }

  if (has_known_header (survey, &settled->config, path))
    return;

  PlaitInput *input = plait_open_source_data (&settled->config, path, NULL);

  if (input != NULL)
    survey->reader = plait_reader_new (input, "", &settled->config, request);
}

static void
read_some (PlaitPatternSurvey *survey)
{
  g_autoptr (GError) ignored = NULL;
  g_autoptr (PlaitChunk) chunk = NULL;
  PlaitRead result = plait_reader_next (survey->reader, &chunk, &ignored);

  if (survey->reader->columns != NULL)
    {
      add_types (survey, survey->reader->columns->types);
      note_header (survey, survey->reader->columns);
    }
  if (survey->reader->columns != NULL || chunk != NULL || result != PLAIT_READ_SOME)
    g_clear_pointer (&survey->reader, plait_reader_free);
}

gboolean
plait_pattern_survey_step (PlaitPatternSurvey *survey)
{
  if (survey->reader != NULL)
    read_some (survey);
  else if (*survey->next != NULL)
    open_file (survey, *survey->next++);
  else
    return FALSE;
  return TRUE;
}

PlaitTypes
plait_pattern_survey_get_types (const PlaitPatternSurvey *survey)
{
  return survey->so_far->types;
}
