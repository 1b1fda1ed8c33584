#include "engine/schema/breach.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/record/path.h"

#define MOST_LISTED_VALUES 10

static void
append_path (GString *path, const PlaitCheckedValue *value)
{
  if (value->parent->parent != NULL)
    {
      append_path (path, value->parent);
      g_string_append_c (path, '.');
    }

  if (plait_span_is_absent (value->name))
    {
      g_string_append_printf (path, "%" G_GSIZE_FORMAT, value->index);
      return;
    }

  g_autoptr (GString) scratch = g_string_new (NULL);
  g_autofree char *name = plait_message_excerpt (plait_json_text (value->name, scratch));
  g_autofree char *step = plait_path_quote_name (name);

  g_string_append (path, step);
}

char *
plait_checked_value_describe (const PlaitCheckedValue *value)
{
  g_autoptr (GString) path = g_string_new (NULL);

  /* Translators: this and the next start a sentence, such as "… is 7, but must be text." */
  if (value->parent == NULL)
    return g_strdup (_ ("The record"));

  append_path (path, value);
  if (value->json.data != NULL && value->json.data == value->name.data)
    return g_strdup_printf (_ ("The name of “%s”"), path->str);
  return g_strdup_printf (_ ("“%s”"), path->str);
}

/* A whole object or array would bury the rest of the message. */
static char *
show (PlaitSpan json)
{
  if (plait_json_kind (json) == PLAIT_KIND_OBJECT)
    return g_strdup (_ ("an object"));
  if (plait_json_kind (json) == PLAIT_KIND_ARRAY)
    return g_strdup (_ ("an array"));
  return plait_message_excerpt (json);
}

/* Joins the @choices as "a, b or c". */
static char *
join_choices (GPtrArray *choices)
{
  g_autofree char *last = g_ptr_array_steal_index (choices, choices->len - 1);

  if (choices->len == 0)
    return g_steal_pointer (&last);

  g_ptr_array_add (choices, NULL);

  g_autofree char *others = g_strjoinv (", ", (GStrv) choices->pdata);

  /* Translators: a list with commas, and its last item. */
  return g_strdup_printf (_ ("%s or %s"), others, last);
}

static char *
describe_types (guint types)
{
  static const struct
  {
    guint bit;
    const char *phrase;
  } phrases[] = {
    { PLAIT_TYPE_BIT (PLAIT_KIND_TEXT), N_ ("text") },
    { PLAIT_INTEGER_BIT, N_ ("a whole number") },
    { PLAIT_TYPE_BIT (PLAIT_KIND_NUMBER), N_ ("a number") },
    { PLAIT_TYPE_BIT (PLAIT_KIND_BOOLEAN), N_ ("true or false") },
    { PLAIT_TYPE_BIT (PLAIT_KIND_ARRAY), N_ ("an array") },
    { PLAIT_TYPE_BIT (PLAIT_KIND_OBJECT), N_ ("an object") },
    { PLAIT_TYPE_BIT (PLAIT_KIND_NULL), N_ ("null") },
  };
  g_autoptr (GPtrArray) choices = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < G_N_ELEMENTS (phrases); i++)
    if ((types & phrases[i].bit) != 0)
      g_ptr_array_add (choices, g_strdup (_ (phrases[i].phrase)));
  return join_choices (choices);
}

static char *
describe_values (const PlaitBreach *breach)
{
  g_autoptr (GPtrArray) choices = g_ptr_array_new_with_free_func (g_free);
  PlaitJsonIter iter = plait_json_iter (breach->values->json);
  guint count = plait_names_get_count (breach->values->keys);

  if (breach->values == &breach->subschema->constant)
    return plait_message_excerpt (breach->values->json);
  if (count > MOST_LISTED_VALUES)
    return plait_count_format (_ ("one of the %s values that the schema lists"), count);

  while (choices->len < MOST_LISTED_VALUES && plait_json_iter_next (&iter))
    g_ptr_array_add (choices, plait_message_excerpt (iter.value));
  return join_choices (choices);
}

static char *
describe_bound (const PlaitBreach *breach)
{
  static const char *const formats[PLAIT_N_BOUNDS] = {
    [PLAIT_BOUND_MINIMUM] = N_ ("at least %s"),
    [PLAIT_BOUND_EXCLUSIVE_MINIMUM] = N_ ("more than %s"),
    [PLAIT_BOUND_MAXIMUM] = N_ ("at most %s"),
    [PLAIT_BOUND_EXCLUSIVE_MAXIMUM] = N_ ("less than %s"),
    [PLAIT_BOUND_MULTIPLE] = N_ ("a multiple of %s"),
  };
  g_autofree char *bound = plait_message_excerpt (breach->subschema->bounds[breach->bound]);

  return g_strdup_printf (_ (formats[breach->bound]), bound);
}

/* Frees @wanted. */
static char *
word_mismatch (const PlaitBreach *breach, const char *subject, char *wanted)
{
  g_autofree char *phrase = wanted;
  g_autofree char *shown = show (breach->value->json);

  if (breach->kind == PLAIT_BREACH_TYPE && plait_json_kind (breach->value->json) == PLAIT_KIND_TEXT)
    /* Translators: a field, its value in quotes, and a phrase such as "a number". */
    return g_strdup_printf (_ ("%s is the text %s, but must be %s."), subject, shown, phrase);
  /* Translators: a field, its value, and a phrase such as "a number" or "at least 5". */
  return g_strdup_printf (_ ("%s is %s, but must be %s."), subject, shown, phrase);
}

static const char *
get_count_format (PlaitCounted counted, gulong count)
{
  switch (counted)
    {
    case PLAIT_COUNTED_CHARACTERS:
      return ngettext ("%s character", "%s characters", count);
    case PLAIT_COUNTED_ELEMENTS:
      return ngettext ("%s element", "%s elements", count);
    case PLAIT_COUNTED_MATCHES:
      return ngettext ("%s element of the kind that it must contain",
                       "%s elements of the kind that it must contain", count);
    default:
      return ngettext ("%s field", "%s fields", count);
    }
}

static char *
word_count (const PlaitBreach *breach, const char *subject)
{
  guint64 least = breach->subschema->least[breach->counted];
  gboolean is_short = breach->count < least;
  g_autofree char *has = plait_count_format (get_count_format (breach->counted, breach->count),
                                             breach->count);
  g_autofree char *limit =
      plait_count_to_text (is_short ? least : breach->subschema->most[breach->counted]);

  /* Translators: a field, a phrase such as "3 characters", and a number. */
  return g_strdup_printf (is_short ? _ ("%s has %s, but must have at least %s.")
                                   : _ ("%s has %s, but may have at most %s."),
                          subject, has, limit);
}

static char *
word_pattern (const PlaitBreach *breach, const char *subject)
{
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_autofree char *shown = show (breach->value->json);
  g_autofree char *pattern =
      plait_message_excerpt (plait_json_text (breach->subschema->pattern.json, scratch));

  return g_strdup_printf (_ ("%s is %s, which does not match the pattern “%s”."), subject, shown,
                          pattern);
}

static char *
word_negation (const PlaitBreach *breach, const char *subject)
{
  g_autofree char *shown = show (breach->value->json);
  g_autofree char *place = plait_subschema_dup_place (breach->subschema->negated);

  return g_strdup_printf (_ ("%s is %s, which the schema rules out at “%s”."), subject, shown,
                          place);
}

static char *
word_missing (const PlaitBreach *breach, const char *subject, const char *needer)
{
  g_autofree char *missing =
      needer != NULL ? g_strdup_printf (_ ("%s is missing, but %s needs it."), subject, needer)
                     : g_strdup_printf (_ ("%s is missing."), subject);

  if (breach->lookalike == NULL)
    return g_steal_pointer (&missing);

  g_autofree char *lookalike = plait_checked_value_describe (breach->lookalike);

  /* Translators: a sentence that says which field is missing, and the name of another in quotes. */
  return g_strdup_printf (_ ("%s There is %s, but letter case counts in a schema."), missing,
                          lookalike);
}

static gboolean
allows_nothing (const PlaitBreach *breach)
{
  return (breach->kind == PLAIT_BREACH_TYPE && breach->types == 0) ||
         (breach->kind == PLAIT_BREACH_VALUE && breach->values->types == 0);
}

static char *
word (const PlaitBreach *breach)
{
  g_autofree char *subject = plait_checked_value_describe (breach->value);
  g_autofree char *other = breach->other != NULL ? plait_checked_value_describe (breach->other)
                                                 : NULL;

  if (allows_nothing (breach))
    return g_strdup_printf (_ ("%s is not allowed."), subject);

  switch (breach->kind)
    {
    case PLAIT_BREACH_TYPE:
      return word_mismatch (breach, subject, describe_types (breach->types));
    case PLAIT_BREACH_VALUE:
      return word_mismatch (breach, subject, describe_values (breach));
    case PLAIT_BREACH_BOUND:
      return word_mismatch (breach, subject, describe_bound (breach));
    case PLAIT_BREACH_FORMAT:
      return word_mismatch (breach, subject,
                            g_strdup (plait_value_format_describe (breach->subschema->format)));
    case PLAIT_BREACH_COUNT:
      return word_count (breach, subject);
    case PLAIT_BREACH_PATTERN:
      return word_pattern (breach, subject);
    case PLAIT_BREACH_MISSING:
      return word_missing (breach, subject, other);
    case PLAIT_BREACH_REPEAT:
      return g_strdup_printf (_ ("%s is the same as %s, but must differ."), subject, other);
    case PLAIT_BREACH_NEGATED:
      return word_negation (breach, subject);
    case PLAIT_BREACH_NO_CHOICE:
      return g_strdup_printf (_ ("%s fits none of the schema’s choices."), subject);
    default:
      return g_strdup_printf (_ ("%s fits several of the schema’s choices, but must fit just one."),
                              subject);
    }
}

static gboolean
wants_no_text (const PlaitBreach *breach)
{
  guint types = breach->kind == PLAIT_BREACH_VALUE ? breach->values->types : breach->types;

  return plait_json_kind (breach->value->json) == PLAIT_KIND_TEXT &&
         (types & PLAIT_TYPE_BIT (PLAIT_KIND_TEXT)) == 0 &&
         (types & (PLAIT_INTEGER_BIT | PLAIT_TYPE_BIT (PLAIT_KIND_NUMBER) |
                   PLAIT_TYPE_BIT (PLAIT_KIND_BOOLEAN))) != 0;
}

gboolean
plait_checker_add_breach (PlaitSchemaChecker *checker, const PlaitBreach *breach)
{
  if (checker->is_quiet || checker->has_given_up)
    return FALSE;

  if (plait_names_get_count (checker->breaches) == PLAIT_MAX_BREACHES)
    {
      g_free (checker->obstacle);
      checker->obstacle = plait_count_format (
          _ ("Only the first %s breaches of the schema are listed."), PLAIT_MAX_BREACHES);
      checker->has_given_up = TRUE;
      return FALSE;
    }

  g_autofree char *sentence = word (breach);
  /* Translators: the number of one of a schema's alternatives, and why a value does not fit it. */
  g_autofree char *numbered = checker->choice > 0 ? g_strdup_printf (_ ("(Choice %u: %s)"),
                                                                     checker->choice, sentence)
                                                  : NULL;

  /* Two parts of a schema may ask for the same, which is said once. */
  plait_names_add (checker->breaches, plait_span_of_text (numbered != NULL ? numbered : sentence));
  checker->wants_no_text |= wants_no_text (breach);
  return FALSE;
}
