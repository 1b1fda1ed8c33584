#include "engine/nodes/shape/transform/kind-step.h"

#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/base/message.h"
#include "engine/record/kind-change.h"

struct _PlaitKindStep
{
  const GPtrArray *paths;
  PlaitColumnType *types; /* For each of those. */
  char *date_format;
  GStrv null_values;
  PlaitKindChange change;
};

PlaitKindStep *
plait_kind_step_new (const PlaitConfig *item, const GPtrArray *paths)
{
  PlaitKindStep *step = g_new0 (PlaitKindStep, 1);
  g_autofree char *mark = plait_config_dup_text (item, "decimal_mark");

  step->paths = paths;
  step->types = g_new0 (PlaitColumnType, paths->len);
  step->date_format = plait_config_dup_text (item, "format");
  step->null_values = plait_config_dup_texts (item, "null_values");
  step->change = (PlaitKindChange){
    .kind = PLAIT_COLUMN_TEXT + plait_config_get_choice (item, "kind"),
    .date_format = step->date_format,
    .null_values = (const char *const *) step->null_values,
  };
  if (mark != NULL)
    step->change.decimal_mark = mark[0];
  return step;
}

void
plait_kind_step_free (PlaitKindStep *step)
{
  g_free (step->types);
  g_free (step->date_format);
  g_strfreev (step->null_values);
  g_free (step);
}

void
plait_kind_step_apply_to_types (PlaitKindStep *step,
                                PlaitFieldEditor *editor,
                                PlaitTypeIndex *types,
                                gboolean fits)
{
  g_autoptr (GString) leaf = g_string_new (NULL);

  for (guint i = 0; i < step->paths->len; i++)
    {
      const PlaitPath *path = step->paths->pdata[i];
      PlaitColumnType type = plait_column_type_parse (plait_type_index_find (types, path));

      if (fits)
        step->types[i] = type;
      plait_column_type_append (plait_kind_change_get_type (&step->change, type),
                                g_string_truncate (leaf, 0));
      plait_field_editor_set (editor, path, path, plait_span_of_string (leaf), NULL);
    }
}

/* It has a place for the value, and one for the field. */
static const char *
get_refusal (PlaitColumnKind kind, PlaitKindOutcome outcome)
{
  if (kind == PLAIT_COLUMN_BOOLEAN)
    return _ ("“%s” in “%s” is none of true, false, yes, no, 1 and 0. Replace it in an earlier "
              "step, or list it in this step’s ‘null_values’.");
  if (kind == PLAIT_COLUMN_NUMBER && outcome == PLAIT_KIND_AMBIGUOUS)
    return _ ("“%s” in “%s” could be two numbers. Set this step’s ‘decimal_mark’ to say which.");
  if (kind == PLAIT_COLUMN_NUMBER)
    return _ ("“%s” in “%s” is not a number. Replace it in an earlier step, or set this step’s "
              "‘decimal_mark’ or ‘null_values’.");
  if (outcome == PLAIT_KIND_AMBIGUOUS)
    return _ ("“%s” in “%s” has its day and month in digits. Set this step’s ‘format’ to say "
              "which comes first in this column.");
  return _ ("“%s” in “%s” cannot be read as a date. Replace it in an earlier step, or set this "
            "step’s ‘format’ or ‘null_values’.");
}

static gboolean
refuse (const char *format, PlaitSpan text, const PlaitPath *path, GError **error)
{
  g_autofree char *value = plait_message_excerpt (text);
  g_autofree char *field = plait_message_excerpt (plait_span_of_text (path->whole_name));

  return plait_set_error (error, PLAIT_ERROR_DATA, format, value, field);
}

gboolean
plait_kind_step_apply (const PlaitKindStep *step, PlaitFieldEditor *editor, GError **error)
{
  PlaitTree *record = editor->record;
  GString *scratch = editor->scratch;
  GString *out = editor->piece;

  for (guint i = 0; i < step->paths->len; i++)
    {
      PlaitTreeItem *item = plait_tree_find (record, step->paths->pdata[i]);

      if (item == NULL)
        continue;

      PlaitSpan value = plait_tree_get_value (record, item);
      PlaitKindOutcome outcome = plait_kind_change_apply (&step->change, value, step->types[i],
                                                          scratch, g_string_truncate (out, 0));

      if (outcome != PLAIT_KIND_CHANGED)
        return refuse (get_refusal (step->change.kind, outcome), plait_json_text (value, scratch),
                       step->paths->pdata[i], error);
      plait_tree_set_value (record, item, plait_span_of_string (out));
    }

  return TRUE;
}
