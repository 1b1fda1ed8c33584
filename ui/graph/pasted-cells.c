#include "ui/graph/pasted-cells.h"

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/formats/format.h"
#include "engine/record/build.h"

#define CELL_ENDS "\t\r\n"

/* Nothing is guessed, left out or taken off. */
#define EXACT_SETTINGS                                                                             \
  "\"separator\":\"tab\",\"escape\":\"quote\",\"footer_rows\":0,\"protect_formulas\":false"

gboolean
plait_text_is_cells (const char *text)
{
  const char *start = text + strspn (text, " " CELL_ENDS);
  const char *end = start + strcspn (start, CELL_ENDS);

  if (*end == '\t')
    return TRUE;
  return *start != '{' && *start != '[' && end[strspn (end, " " CELL_ENDS)] != '\0';
}

/* Whether every line has as many tabs as the first, which has some. No cell then spans lines. */
static gboolean
is_plain_grid (const char *text)
{
  guint expected = 0;
  guint n_tabs = 0;

  for (; *text != '\0'; text++)
    {
      n_tabs += *text == '\t';
      if (*text != '\n' && text[1] != '\0')
        continue;
      if (n_tabs == 0 || (expected > 0 && n_tabs != expected))
        return FALSE;

      expected = n_tabs;
      n_tabs = 0;
    }

  return TRUE;
}

/* A spreadsheet puts a cell in quotes only for the sake of a line break, a tab or a quote within
 * it. Other quotes are a part of the value. Returns the length of such a @cell, or else 0. */
static gsize
measure_quoted (const char *cell, gboolean is_grid)
{
  const char *at = cell + 1;
  gboolean needs_quotes = FALSE;

  if (*cell != '"')
    return 0;

  for (; *at != '"' || at[1] == '"'; at += *at == '"' ? 2 : 1)
    {
      gboolean ends_cell = strchr (CELL_ENDS, *at) != NULL;

      if (*at == '\0' || (ends_cell && is_grid))
        return 0;
      needs_quotes |= ends_cell || *at == '"';
    }

  return needs_quotes && strchr (CELL_ENDS, at[1]) != NULL ? (gsize) (at + 1 - cell) : 0;
}

static void
append_quoted (GString *out, const char *cell, gsize length)
{
  g_string_append_c (out, '"');
  for (gsize i = 0; i < length; i++)
    g_string_append_len (out, cell[i] == '"' ? "\"\"" : cell + i, cell[i] == '"' ? 2 : 1);
  g_string_append_c (out, '"');
}

/* The same cells, with quotes as a file would have them. */
static GString *
requote (const char *text)
{
  GString *out = g_string_new (NULL);
  gboolean is_grid = is_plain_grid (text);

  while (*text != '\0')
    {
      gsize quoted = measure_quoted (text, is_grid);
      gsize length = quoted > 0 ? quoted : strcspn (text, CELL_ENDS);

      if (quoted == 0 && memchr (text, '"', length) != NULL)
        append_quoted (out, text, length);
      else
        g_string_append_len (out, text, (gssize) length);

      text += length;
      if (*text != '\0')
        g_string_append_c (out, *text++);
    }

  return out;
}

/* Whether a cell of the first line starts with a digit, so that the line may be a record. */
static gboolean
may_lack_header (const char *text)
{
  for (const char *at = text; *at != '\0' && *at != '\n'; at++)
    if (g_ascii_isdigit (*at) && (at == text || at[-1] == '\t'))
      return TRUE;
  return FALSE;
}

static char *
spell_settings (const char *text)
{
  g_autoptr (GString) cells = requote (text + strspn (text, "\r\n"));
  GString *settings = g_string_new ("{" EXACT_SETTINGS);

  /* Without it a first row may be skipped as a title, and with it the source does not ask. */
  if (!may_lack_header (cells->str))
    plait_build_count_member (settings, "header_row", 1);
  plait_build_text_member (settings, "format", plait_default_formats.cells->name);
  plait_build_text_member (settings, "text", cells->str);
  return g_string_free (g_string_append_c (settings, '}'), FALSE);
}

static gsize
measure_settings (const PlaitPipeline *pipeline)
{
  gsize size = 0;

  for (guint i = 0; i < plait_pipeline_get_n_nodes (pipeline); i++)
    size += plait_pipeline_get_node (pipeline, i)->config.json.len;
  return size;
}

char *
plait_edit_add_cells (PlaitChange *change,
                      const char *text,
                      graphene_point_t position,
                      GError **error)
{
  const PlaitPipeline *pipeline = plait_change_get_base (change);
  const char *setting = NULL;
  const PlaitNodeType *type = plait_node_type_find_by_setting (plait_pipeline_get_types (pipeline),
                                                               PLAIT_SETTING_INPUT_FILE, &setting);
  g_autofree char *settings = strlen (text) <= PLAIT_MAX_PASTED_BYTES ? spell_settings (text)
                                                                      : NULL;

  /* The rest of the file needs room too. */
  if (settings == NULL || measure_settings (pipeline) + strlen (settings) >
                              PLAIT_MAX_PIPELINE_BYTES - PLAIT_MAX_PASTED_BYTES)
    {
      plait_set_error (
          error, PLAIT_ERROR_LIMIT,
          _ ("Too many cells to keep in the pipeline. Save them as a file, and add that."));
      return NULL;
    }

  g_autofree char *label = plait_change_make_label (change, _ ("Pasted Cells"));
  char *id = plait_change_make_id (change, "pasted");
  g_autoptr (PlaitNode) bare = plait_node_new (type, id);
  g_autoptr (PlaitNode) labelled = plait_node_with_label (bare, label);

  plait_change_take_node (change, plait_node_with_settings (labelled, settings));
  plait_change_place (change, id, position);
  return id;
}
