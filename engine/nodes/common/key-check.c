#include "engine/nodes/common/key-check.h"

#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/base/message.h"
#include "engine/base/suggest.h"
#include "engine/record/clue.h"
#include "engine/record/names.h"
#include "engine/record/spellings.h"
#include "engine/record/tree.h"

/* Names to offer come from the first rows, and from no deeper than people look. */
#define ROWS_TO_LEARN_FROM 1000
#define DEPTH_TO_LEARN 3
#define NAMES_TO_OFFER 5

/* An object with this many members, all of them objects, is taken to be a table of rows. */
#define MEMBERS_OF_A_TABLE 8

struct _PlaitKeyCheck
{
  GPtrArray *paths;
  const char *input;
  const char *setting;
  gboolean is_key;
  gboolean *seen;
  guint n_unseen;
  guint64 n_rows;
  PlaitTree *row;     /* The one that it is looking at. */
  PlaitNames *fields; /* The paths that rows do have. */
  char *first_row;    /* Kept only if it lacks the key. */
};

PlaitKeyCheck *
plait_key_check_new (GPtrArray *paths, const char *input, const char *setting)
{
  PlaitKeyCheck *check = g_new (PlaitKeyCheck, 1);

  *check = (PlaitKeyCheck){
    .paths = g_ptr_array_ref (paths),
    .input = input,
    .setting = setting,
    .is_key = TRUE,
    .seen = g_new0 (gboolean, paths->len),
    .n_unseen = paths->len,
    .row = plait_tree_new (),
    .fields = plait_names_new (),
  };
  return check;
}

PlaitKeyCheck *
plait_key_check_new_for_fields (GPtrArray *paths, const char *input, const char *setting)
{
  PlaitKeyCheck *check = plait_key_check_new (paths, input, setting);

  check->is_key = FALSE;
  return check;
}

void
plait_key_check_free (PlaitKeyCheck *check)
{
  g_ptr_array_unref (check->paths);
  g_free (check->seen);
  plait_tree_free (check->row);
  plait_names_free (check->fields);
  g_free (check->first_row);
  g_free (check);
}

static void
learn_fields (PlaitNames *fields, PlaitSpan value, const char *prefix, guint depth)
{
  PlaitJsonIter iter = plait_json_iter (value);

  for (guint i = 0; plait_names_get_count (fields) < PLAIT_MAX_COLUMNS; i++)
    {
      if (!plait_json_iter_next (&iter))
        break;

      g_autofree char *name = iter.has_names ? plait_json_dup_text (iter.name)
                                             : g_strdup_printf ("%u", i);
      g_autofree char *step = plait_path_quote_name (name);
      g_autofree char *path = prefix != NULL ? g_strjoin (".", prefix, step, NULL)
                                             : g_strdup (step);

      plait_names_add (fields, plait_span_of_text (path));
      if (depth < DEPTH_TO_LEARN && plait_json_kind (iter.value) == PLAIT_KIND_OBJECT)
        learn_fields (fields, iter.value, path, depth + 1);
    }
}

static void
look_for_parts (PlaitKeyCheck *check, PlaitSpan row)
{
  plait_tree_set_record (check->row, row);
  for (guint part = 0; part < check->paths->len; part++)
    if (!check->seen[part] &&
        !plait_span_is_absent (plait_tree_read (check->row, check->paths->pdata[part])))
      {
        check->seen[part] = TRUE;
        check->n_unseen--;
      }
}

gboolean
plait_key_check_add (PlaitKeyCheck *check, const PlaitBatch *rows)
{
  for (guint i = 0; i < rows->n_records && check->n_unseen > 0; i++)
    {
      PlaitSpan row = plait_batch_get (rows, i);

      look_for_parts (check, row);
      if (check->n_rows == 0 && check->n_unseen > 0)
        check->first_row = plait_span_dup (row);
      if (check->n_rows++ < ROWS_TO_LEARN_FROM && check->n_unseen > 0)
        learn_fields (check->fields, row, NULL, 1);
    }

  return check->n_unseen == 0;
}

/* A model does not say what is within the value of a column. */
static gboolean
may_be_within_column (const PlaitPath *key, PlaitSpan model)
{
  for (guint i = 0; i < key->n_steps && plait_json_kind (model) == PLAIT_KIND_OBJECT; i++)
    model = plait_json_member (model, key->steps[i].name);
  return !plait_span_is_absent (model);
}

/* Returns whether they show that the key is missing, even with no rows. */
static gboolean
add_columns (PlaitKeyCheck *check, const PlaitColumns *columns)
{
  gboolean is_ruled_out = FALSE;

  look_for_parts (check, columns->model);
  if (check->n_unseen == 0)
    return FALSE;
  learn_fields (check->fields, columns->model, NULL, 1);

  for (guint part = 0; columns->ordered && check->n_rows == 0 && part < check->paths->len; part++)
    if (!check->seen[part] && may_be_within_column (check->paths->pdata[part], columns->model))
      check->seen[part] = TRUE;
    else
      is_ruled_out |= !check->seen[part];
  return is_ruled_out;
}

/* What to do about a key that no row has. It owns its strings. */
typedef struct
{
  char *sentences;
  PlaitRemedy remedy;
  char *clue;
} Advice;

/* The path that @key has in the elements of the array @value, which is in the field @name; or NULL
 * if they lack it. The key may lead through that field, as staff.id does. The caller frees it. */
static char *
find_in_elements (const PlaitPath *key, const char *name, PlaitSpan value)
{
  PlaitSpan first = plait_json_element (value, 0);

  if (!plait_span_is_absent (plait_path_read (key, first)))
    return g_strdup (key->text);
  if (key->n_steps < 2 || !plait_equal_but_for_case (key->steps[0].name, plait_span_of_text (name)))
    return NULL;

  g_autoptr (GString) rest = g_string_new (NULL);

  for (guint i = 1; i < key->n_steps; i++)
    {
      g_autofree char *step = plait_path_quote_name (key->steps[i].name.data);

      g_string_append (g_string_append (rest, i > 1 ? "." : ""), step);
    }

  g_autoptr (PlaitPath) inner = plait_path_parse (rest->str, NULL);

  return inner != NULL && !plait_span_is_absent (plait_path_read (inner, first))
             ? g_strdup (rest->str)
             : NULL;
}

static Advice
advise_on_array (const PlaitKeyCheck *check,
                 const PlaitPath *key,
                 const char *name,
                 const char *inner)
{
  g_autofree char *shown = plait_message_excerpt (plait_span_of_text (name));
  g_autofree char *shown_inner = plait_message_excerpt (plait_span_of_text (inner));
  g_autofree char *path = plait_path_quote_name (name);

  return (Advice){
    g_str_equal (inner, key->text)
        ? g_strdup_printf (_ ("The elements of its array “%s” have it."), shown)
        : g_strdup_printf (_ ("“%s” is an array, and its elements have it as “%s”."), shown,
                           shown_inner),
    PLAIT_REMEDY_RECORDS,
    plait_clue_new (PLAIT_CLUE_ARRAY, check->setting, key->text,
                    (const char *[]){ path, inner, NULL }),
  };
}

static Advice
advise_on_members (const PlaitKeyCheck *check,
                   const PlaitPath *key,
                   const char *sentence,
                   const char *name_field)
{
  return (Advice){ g_strdup (sentence), PLAIT_REMEDY_KEY_FIELD,
                   plait_clue_new (PLAIT_CLUE_MEMBERS, check->setting, key->text,
                                   (const char *[]){ name_field, NULL }) };
}

/* A whole document read as one row is the usual cause: the real rows are one level down. */
static Advice
suggest_unwrapping (const PlaitKeyCheck *check, const PlaitPath *key)
{
  PlaitJsonIter iter = plait_json_iter (plait_span_of_text (check->first_row));
  guint n_holders = 0;
  gsize n_objects = 0;

  while (iter.has_names && plait_json_iter_next (&iter))
    {
      g_autofree char *name = plait_json_dup_text (iter.name);
      g_autofree char *inner = find_in_elements (key, name, iter.value);

      n_holders += !plait_span_is_absent (plait_path_read (key, iter.value));
      n_objects += plait_json_kind (iter.value) == PLAIT_KIND_OBJECT;
      if (inner != NULL)
        return advise_on_array (check, key, name, inner);
    }

  if (check->n_rows == 1 && n_holders > 1)
    return advise_on_members (check, key, _ ("The members of its one object have it."), "member");
  if (check->n_rows == 1 && n_objects >= MEMBERS_OF_A_TABLE &&
      n_objects == plait_json_count (plait_span_of_text (check->first_row)))
    return advise_on_members (check, key, _ ("It is one object whose members look like rows."),
                              key->whole_name);
  return (Advice){ 0 };
}

static Advice
advise (const PlaitKeyCheck *check, const PlaitPath *key)
{
  Advice advice = suggest_unwrapping (check, key);

  if (advice.sentences != NULL)
    return advice;

  g_auto (GStrv) fields = plait_names_dup_list (check->fields);
  g_auto (GStrv) nearest = plait_suggest_nearest (key->text, (const char *const *) fields,
                                                  NAMES_TO_OFFER);
  g_autofree char *offered = plait_message_list ((const char *const *) nearest);

  if (nearest[0] == NULL)
    return (Advice){ .sentences = g_strdup (
                         _ ("Its rows have no fields at all, so check what is wired to it.")) };

  advice.clue = plait_clue_new (PLAIT_CLUE_FIELD, check->setting, key->text,
                                (const char *const *) nearest);
  advice.sentences = g_strdup_printf (
      ngettext ("Set ‘%s’ to a field that it has: %s.",
                "Set ‘%s’ to a field that it has; the nearest are %s.", g_strv_length (nearest)),
      check->setting, offered);
  return advice;
}

gboolean
plait_key_check_finish (PlaitKeyCheck *check, const PlaitColumns *columns, GError **error)
{
  gboolean is_ruled_out = columns != NULL && add_columns (check, columns);
  guint part = 0;

  if (check->n_unseen == 0 || (check->n_rows == 0 && !is_ruled_out))
    return TRUE;

  while (check->seen[part])
    part++;

  const PlaitPath *key = check->paths->pdata[part];
  g_autofree char *shown = plait_message_excerpt (plait_span_of_text (key->text));
  Advice found = advise (check, key);
  g_autofree char *advice = found.sentences;
  g_autofree char *input = g_ascii_strup (check->input, -1);

  /* Translators: the last %s is advice, in whole sentences. */
  if (!check->is_key && g_str_equal (check->input, "in"))
    plait_set_error (error, PLAIT_ERROR_DATA, _ ("No row of its input has the field “%s”. %s"),
                     shown, advice);
  else if (!check->is_key)
    plait_set_error (error, PLAIT_ERROR_DATA, _ ("No row of input %s has the field “%s”. %s"),
                     input, shown, advice);
  else if (g_str_equal (check->input, "in"))
    plait_set_error (error, PLAIT_ERROR_DATA, _ ("No row of its input has the key “%s”. %s"), shown,
                     advice);
  else
    plait_set_error (error, PLAIT_ERROR_DATA, _ ("No row of input %s has the key “%s”. %s"), input,
                     shown, advice);
  plait_error_add_remedy (error, found.remedy);
  plait_error_take_clue (error, found.clue);
  return FALSE;
}
