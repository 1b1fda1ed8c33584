#include "engine/pipeline/wire.h"

#include "engine/record/build.h"

#define DEFAULT_PORT "success"

PlaitWire *
plait_wire_parse (const char *input, const char *from)
{
  PlaitWire *wire = g_new (PlaitWire, 1);
  const char *dot = strchr (from, '.');

  wire->input = g_strdup (input);
  wire->from_node = dot != NULL ? plait_span_dup (plait_span_between (from, dot)) : g_strdup (from);
  wire->from_port = g_strdup (dot != NULL ? dot + 1 : DEFAULT_PORT);
  return wire;
}

void
plait_wire_free (PlaitWire *wire)
{
  g_free (wire->input);
  g_free (wire->from_node);
  g_free (wire->from_port);
  g_free (wire);
}

typedef void (*EntryFunc) (const char *input, PlaitSpan entry, gpointer user_data);

/* An entry is an input's value, or each element of it if it is a list. */
static void
foreach_entry (PlaitSpan inputs, EntryFunc func, gpointer user_data)
{
  if (plait_json_kind (inputs) != PLAIT_KIND_OBJECT)
    return;

  for (PlaitJsonIter member = plait_json_iter (inputs); plait_json_iter_next (&member);)
    {
      g_autofree char *input = plait_json_dup_text (member.name);

      if (plait_json_kind (member.value) != PLAIT_KIND_ARRAY)
        func (input, member.value, user_data);
      else
        for (PlaitJsonIter list = plait_json_iter (member.value); plait_json_iter_next (&list);)
          func (input, list.value, user_data);
    }
}

static void
add_wire (const char *input, PlaitSpan entry, gpointer wires)
{
  g_autofree char *from = plait_json_dup_text (entry);

  if (plait_json_kind (entry) == PLAIT_KIND_TEXT)
    g_ptr_array_add (wires, plait_wire_parse (input, from));
}

gboolean
plait_wire_equal (const PlaitWire *a, const PlaitWire *b)
{
  return g_str_equal (a->input, b->input) && g_str_equal (a->from_node, b->from_node) &&
         g_str_equal (a->from_port, b->from_port);
}

GPtrArray *
plait_wires_parse (PlaitSpan inputs)
{
  GPtrArray *wires = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_wire_free);

  foreach_entry (inputs, add_wire, wires);
  return wires;
}

static int
compare_names (gconstpointer a, gconstpointer b, gpointer user_data)
{
  return strcmp (a, b);
}

static void
free_list (gpointer list)
{
  g_string_free (list, TRUE);
}

/* @lists holds a JSON array, still open, for each input. */
static void
add_entry (GTree *lists, const char *input, PlaitSpan entry)
{
  GString *list = g_tree_lookup (lists, input);

  if (list == NULL)
    {
      list = g_string_new ("[");
      g_tree_insert (lists, g_strdup (input), list);
    }
  plait_build_element (list, entry);
}

static void
keep_stray_entry (const char *input, PlaitSpan entry, gpointer lists)
{
  if (plait_json_kind (entry) != PLAIT_KIND_TEXT)
    add_entry (lists, input, entry);
}

static gboolean
append_input (gpointer input, gpointer open_list, gpointer out)
{
  PlaitSpan list = plait_span_of_string (g_string_append_c ((GString *) open_list, ']'));
  PlaitSpan first = plait_json_element (list, 0);
  gboolean single = plait_json_count (list) == 1 && plait_json_kind (first) != PLAIT_KIND_ARRAY;

  plait_build_name (out, input);
  plait_append (out, single ? first : list);
  return FALSE;
}

char *
plait_wires_spell (const GPtrArray *wires, PlaitSpan old_inputs)
{
  g_autoptr (GTree) lists = g_tree_new_full (compare_names, NULL, g_free, free_list);
  GString *out = g_string_new ("{");

  for (guint i = 0; i < wires->len; i++)
    {
      const PlaitWire *wire = g_ptr_array_index (wires, i);
      const char *port = g_str_equal (wire->from_port, DEFAULT_PORT) ? NULL : wire->from_port;
      g_autofree char *from = g_strjoin (".", wire->from_node, port, NULL);
      g_autofree char *entry = plait_build_quote (from);

      add_entry (lists, wire->input, plait_span_of_text (entry));
    }
  foreach_entry (old_inputs, keep_stray_entry, lists);

  g_tree_foreach (lists, append_input, out);
  g_string_append_c (out, '}');
  return g_string_free (out, FALSE);
}
