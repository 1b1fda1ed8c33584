#include "engine/inspect/lineup.h"

#include <glib/gi18n.h>

#include "engine/base/suggest.h"
#include "engine/inspect/column-likeness.h"
#include "engine/record/build.h"
#include "engine/record/same-names.h"

#define NONE G_MAXUINT

/* Looking for typos compares every pair, so it is done only among so many columns. */
#define MAX_COLUMNS_FOR_TYPOS 100
#define MIN_BYTES_FOR_TYPOS 5

static PlaitLinedColumn *
get_column (const GArray *lineup, guint place)
{
  return &g_array_index (lineup, PlaitLinedColumn, place);
}

/* @heads has the name of each column of @lineup. */
static PlaitLinedColumn *
ensure_column (GArray *lineup, PlaitNames *heads, PlaitSpan name)
{
  guint place = plait_names_add (heads, name);

  if (place == lineup->len)
    {
      PlaitLinedColumn column = { .names = g_ptr_array_new_with_free_func (g_free),
                                  .likely = PLAIT_NO_LIKELY_COLUMN };

      g_ptr_array_add (column.names, plait_span_dup (name));
      g_array_append_val (lineup, column);
    }

  return get_column (lineup, place);
}

static void
add_field (PlaitLinedColumn *column, guint input, const PlaitField *field)
{
  guint kinds = field->kinds & ~(1u << PLAIT_KIND_NULL | 1u << PLAIT_KIND_ABSENT);

  column->inputs |= 1u << input;
  if (column->first.kinds == 0 || column->first.input == input)
    {
      column->first.input = input;
      column->first.kinds |= kinds;
    }
  else if (column->odd.kinds == 0 && (kinds & column->first.kinds) == 0)
    {
      column->odd.input = input;
      column->odd.kinds = kinds;
    }
}

char *
plait_lined_column_describe_kinds (const PlaitLinedColumn *column,
                                   const char *first,
                                   const char *odd)
{
  g_autofree char *usual =
      plait_field_describe_kinds (&(PlaitField){ .kinds = column->first.kinds });
  g_autofree char *other = plait_field_describe_kinds (&(PlaitField){ .kinds = column->odd.kinds });

  /* Translators: as in "Kinds differ: number in A, text in C". */
  return g_strdup_printf (_ ("Kinds differ: %s in %s, %s in %s"), usual, first, other, odd);
}

/* Names with digits, such as “Sales 2025”, are meant to differ in one character. */
static gboolean
is_typo (const char *a, const char *b)
{
  return MIN (strlen (a), strlen (b)) >= MIN_BYTES_FOR_TYPOS && strpbrk (a, "0123456789") == NULL &&
         strpbrk (b, "0123456789") == NULL &&
         plait_suggest_name (a, (const char *[]){ b, NULL }) != NULL &&
         plait_suggest_name (b, (const char *[]){ a, NULL }) != NULL;
}

static guint
find_typo (const GArray *lineup, const GPtrArray *folded, guint place)
{
  for (guint i = 0; i < place && lineup->len <= MAX_COLUMNS_FOR_TYPOS; i++)
    if ((get_column (lineup, i)->inputs & get_column (lineup, place)->inputs) == 0 &&
        is_typo (folded->pdata[i], folded->pdata[place]))
      return i;
  return PLAIT_NO_LIKELY_COLUMN;
}

static void
find_likely (GArray *lineup)
{
  g_autoptr (GPtrArray) folded = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) firsts = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < lineup->len && get_column (lineup, i)->inputs != 0; i++)
    {
      PlaitLinedColumn *column = get_column (lineup, i);
      char *name = plait_column_name_fold (column->names->pdata[0]);
      gpointer first;

      g_ptr_array_add (folded, name);
      if (g_hash_table_lookup_extended (firsts, name, NULL, &first))
        column->likely = GPOINTER_TO_UINT (first);
      else
        {
          column->likely = find_typo (lineup, folded, i);
          g_hash_table_insert (firsts, name, GUINT_TO_POINTER (i));
        }
    }
}

static void
clear_column (gpointer column)
{
  g_ptr_array_unref (((PlaitLinedColumn *) column)->names);
}

GArray *
plait_lineup_new (PlaitFields *const *inputs, guint n_inputs, PlaitSpan sets)
{
  g_return_val_if_fail (n_inputs <= 32, NULL);

  GArray *lineup = g_array_new (FALSE, FALSE, sizeof (PlaitLinedColumn));
  g_autoptr (PlaitSameNames) same = plait_same_names_new (sets);
  g_autoptr (PlaitNames) heads = plait_names_new ();

  g_array_set_clear_func (lineup, clear_column);
  for (guint input = 0; input < n_inputs; input++)
    for (guint i = 0; inputs[input] != NULL && i < inputs[input]->root->children->len; i++)
      {
        const PlaitField *field = inputs[input]->root->children->pdata[i];
        PlaitSpan head = plait_same_names_get_head (same, plait_span_of_text (field->name));

        add_field (ensure_column (lineup, heads, head), input, field);
      }

  /* A set that no input has just now comes last, and is kept. */
  for (guint i = 0; i < plait_names_get_count (same->names); i++)
    {
      PlaitSpan name = plait_names_get (same->names, i);
      PlaitSpan head = plait_same_names_get_head (same, name);

      if (!plait_span_equal (name, head))
        g_ptr_array_add (ensure_column (lineup, heads, head)->names, plait_span_dup (name));
    }

  find_likely (lineup);
  return lineup;
}

static void
append_names (GString *set, const PlaitLinedColumn *column)
{
  for (guint i = 0; i < column->names->len; i++)
    {
      plait_build_comma (set);
      plait_build_text (set, plait_span_of_text (column->names->pdata[i]));
    }
}

/* @into is NONE to leave the names at @from out of every set. */
static char *
dup_sets (const GArray *lineup, guint into, guint from)
{
  GString *sets = g_string_new ("[");

  for (guint i = 0; i < lineup->len; i++)
    {
      if (i == from || (i != into && get_column (lineup, i)->names->len == 1))
        continue;

      plait_build_element (sets, PLAIT_SPAN ("["));
      append_names (sets, get_column (lineup, i));
      if (i == into)
        append_names (sets, get_column (lineup, from));
      g_string_append_c (sets, ']');
    }

  return g_string_free (g_string_append_c (sets, ']'), FALSE);
}

char *
plait_lineup_dup_united (const GArray *lineup, guint into, guint from)
{
  g_return_val_if_fail (into != from && MAX (into, from) < lineup->len, NULL);

  return dup_sets (lineup, into, from);
}

char *
plait_lineup_dup_parted (const GArray *lineup, guint place)
{
  return dup_sets (lineup, NONE, place);
}
