#include "engine/inspect/origins.h"

#include "engine/base/limits.h"
#include "engine/base/ref-counting.h"
#include "engine/inspect/port-settings.h"
#include "engine/inspect/rows.h"
#include "engine/pipeline/input-names.h"
#include "engine/record/names.h"

struct _PlaitOrigins
{
  PlaitNames *names;
  GArray *inputs; /* An int for each name. */
  int other;      /* The input of any other name. */
  gboolean has_too_many;
};

static void
clear_origins (gpointer data)
{
  PlaitOrigins *origins = data;

  plait_names_free (origins->names);
  g_array_unref (origins->inputs);
}

PLAIT_DEFINE_REF_COUNTING (PlaitOrigins, plait_origins, clear_origins)

/* The column "customer.name" belongs to the field "customer", unless a field has that very name. */
int
plait_origins_find (const PlaitOrigins *origins, PlaitSpan name)
{
  if (origins == NULL || origins->has_too_many)
    return PLAIT_NO_INPUT;

  for (const char *end = plait_span_end (name); end != NULL;
       end = memrchr (name.data, '.', (gsize) (end - name.data)))
    {
      guint number = plait_names_find (origins->names, plait_span_between (name.data, end));

      if (number != PLAIT_NO_NAME)
        return g_array_index (origins->inputs, int, number);
    }

  return origins->other;
}

/* A name that is claimed twice keeps its first input. */
static void
claim (PlaitOrigins *origins, PlaitSpan name, int input)
{
  if (plait_names_add (origins->names, name) == origins->inputs->len)
    g_array_append_val (origins->inputs, input);
}

/* The cells of an array row go by their numbers. */
static void
add_field_names (PlaitNames *names, PlaitSpan row, GString *scratch)
{
  if (plait_json_kind (row) != PLAIT_KIND_ARRAY)
    {
      plait_names_add_members (names, row, scratch);
      return;
    }

  for (gsize cell = MIN (plait_json_count (row), PLAIT_MAX_COLUMNS); cell > 0; cell--)
    {
      g_string_printf (scratch, "%" G_GSIZE_FORMAT, cell - 1);
      plait_names_add (names, plait_span_of_string (scratch));
    }
}

/* Without a @rows_path, @record is the only row. */
static void
add_names_of_rows (PlaitNames *names,
                   PlaitSpan record,
                   const PlaitPath *rows_path,
                   GString *scratch)
{
  if (rows_path == NULL)
    {
      add_field_names (names, record, scratch);
      return;
    }

  for (PlaitJsonIter iter = plait_json_iter (plait_path_read (rows_path, record));
       plait_json_iter_next (&iter);)
    add_field_names (names, iter.value, scratch);
}

static gboolean
are_too_many (const PlaitNames *names)
{
  return plait_names_get_count (names) > PLAIT_MAX_COLUMNS;
}

/* It gives up once there are too many, as when every record has names of its own. */
static PlaitNames *
list_field_names (PlaitPortRecords *input, GCancellable *cancellable)
{
  g_autofree char *rows_text = plait_port_dup_rows (input->node, input->port->name);
  g_autoptr (PlaitPath) rows_path = rows_text != NULL ? plait_path_parse (rows_text, NULL) : NULL;
  g_autoptr (PlaitRows) rows = plait_rows_new (input, G_MAXUINT64);
  g_autoptr (PlaitRowReader) reader = plait_row_reader_new (rows, cancellable);
  g_autoptr (GString) scratch = g_string_new (NULL);
  PlaitNames *names = plait_names_new ();
  PlaitRow row;

  for (guint64 i = 0; i < input->n_records && !are_too_many (names) &&
                      plait_row_reader_get (reader, i, &row, NULL);
       i++)
    add_names_of_rows (names, row.json, rows_path, scratch);

  return names;
}

/* A name that is taken already is claimed with the suffix that the merge gives it, if any. */
static void
claim_fields (PlaitOrigins *origins,
              PlaitPortRecords *records,
              guint input,
              const GPtrArray *only,
              const char *suffix,
              GCancellable *cancellable)
{
  g_autoptr (PlaitNames) names = list_field_names (records->inputs->pdata[input], cancellable);
  g_autoptr (GString) renamed = g_string_new (NULL);

  origins->has_too_many |= are_too_many (names);
  for (guint i = 0; i < plait_names_get_count (names); i++)
    {
      PlaitSpan name = plait_names_get (names, i);

      if (only != NULL && !plait_paths_may_enter (only, name))
        continue;

      if (suffix != NULL && plait_names_find (origins->names, name) != PLAIT_NO_NAME)
        {
          g_string_printf (renamed, "%s_%s", name.data, suffix);
          name = plait_span_of_string (renamed);
        }
      claim (origins, name, (int) input);
    }
}

static void
claim_columns (PlaitOrigins *origins, PlaitPortRecords *records, GCancellable *cancellable)
{
  g_auto (GStrv) names = plait_node_dup_input_names (records->node);

  origins->other = PLAIT_NO_INPUT;
  for (guint i = 0; i < records->inputs->len; i++)
    claim_fields (origins, records, i, NULL, names[i], cancellable);
}

static gboolean
first_record_has (PlaitPortRecords *records, const char *name, GCancellable *cancellable)
{
  g_autoptr (PlaitRows) rows = plait_rows_new (records, 1);
  g_autoptr (PlaitRowReader) reader = plait_row_reader_new (rows, cancellable);
  PlaitRow row;

  return records->n_records > 0 && plait_row_reader_get (reader, 0, &row, NULL) &&
         !plait_span_is_absent (plait_json_member (row.json, plait_span_of_text (name)));
}

/* Where A has a field of that name, B's may have got a suffix. */
static void
claim_nest (PlaitOrigins *origins,
            PlaitPortRecords *records,
            const char *nest,
            const char *suffix,
            GCancellable *cancellable)
{
  g_autofree char *suffixed = g_strconcat (nest, suffix, NULL);
  gboolean has_clashed = first_record_has (records, suffixed, cancellable) &&
                         !first_record_has (records->inputs->pdata[0], suffixed, cancellable);

  claim (origins, plait_span_of_text (has_clashed ? suffixed : nest), 1);
}

static gboolean
get_rule (const PlaitPortRecords *records, PlaitOriginRule *rule)
{
  const PlaitNodeType *type = records->node->type;

  if (records->inputs->len < 2 || records->port->role != PLAIT_PORT_MAIN || records->node->bypass)
    return FALSE;
  return type != NULL && type->get_origin_rule != NULL &&
         type->get_origin_rule (&records->node->config, rule);
}

PlaitOrigins *
plait_origins_new (PlaitPortRecords *records, gboolean unwrapped, GCancellable *cancellable)
{
  PlaitOriginRule rule;

  if (!get_rule (records, &rule))
    return NULL;

  g_autofree char *nest = rule.nest;
  g_autofree char *suffix = rule.suffix;
  g_autoptr (GPtrArray) fields_of_winner = rule.fields_of_winner;

  /* Only a nested result can be told without seeing all of the inputs' fields. */
  if (rule.is_wrapped != unwrapped || (nest == NULL && records->state != PLAIT_RESULT_READY))
    return NULL;

  PlaitOrigins *origins = g_atomic_rc_box_new0 (PlaitOrigins);

  origins->names = plait_names_new ();
  origins->inputs = g_array_new (FALSE, FALSE, sizeof (int));

  if (nest != NULL)
    claim_nest (origins, records, nest, suffix, cancellable);
  else if (rule.suffixes_clashes)
    claim_columns (origins, records, cancellable);
  else
    {
      claim_fields (origins, records, rule.winner, fields_of_winner, NULL, cancellable);
      origins->other = 1 - (int) rule.winner;
    }

  return origins;
}
