#include "engine/pipeline/ports.h"

#include <glib/gi18n.h>

#include "engine/pipeline/wire.h"

#define N_LETTERS 26
#define FEWEST_OF_MANY 2

static void
port_free (gpointer data)
{
  PlaitPort *port = data;

  g_free (port->name);
  g_free (port->label);
  g_free (port);
}

static void
add_port (GPtrArray *list, const char *name, const char *label, PlaitPortRole role)
{
  PlaitPort *port = g_new (PlaitPort, 1);

  *port = (PlaitPort){ g_strdup (name), g_strdup (label), role };
  g_ptr_array_add (list, port);
}

static void
add_letter (PlaitPorts *ports, guint letter, PlaitPortRole role)
{
  char name[] = { (char) ('a' + letter), '\0' };
  char label[] = { (char) ('A' + letter), '\0' };

  add_port (ports->inputs, name, label, role);
}

void
plait_ports_add_input (PlaitPorts *ports, const char *name, const char *label)
{
  add_port (ports->inputs, name, label, PLAIT_PORT_MAIN);
}

void
plait_ports_add_output (PlaitPorts *ports, const char *name, const char *label)
{
  add_port (ports->outputs, name, label, PLAIT_PORT_MAIN);
}

void
plait_ports_add_in (PlaitPorts *ports)
{
  plait_ports_add_input (ports, "in", _ ("In"));
}

void
plait_ports_add_lettered (PlaitPorts *ports, guint count)
{
  for (guint letter = 0; letter < count; letter++)
    add_letter (ports, letter, PLAIT_PORT_MAIN);
}

void
plait_ports_add_success (PlaitPorts *ports)
{
  plait_ports_add_output (ports, "success", _ ("Success"));
}

int
plait_ports_find (const GPtrArray *list, const char *name)
{
  for (guint i = 0; i < list->len; i++)
    {
      const PlaitPort *port = g_ptr_array_index (list, i);

      if (g_str_equal (port->name, name))
        return (int) i;
    }

  return -1;
}

GStrv
plait_ports_dup_names (const GPtrArray *list)
{
  GStrv names = g_new0 (char *, list->len + 1);

  for (guint i = 0; i < list->len; i++)
    names[i] = g_strdup (((const PlaitPort *) g_ptr_array_index (list, i))->name);
  return names;
}

/* A bit for each of "a" to "z" that is wired, and for the first others if those are too few. */
static guint
find_letters_in_use (const GPtrArray *wires, int fewest)
{
  guint letters = 0;

  for (guint i = 0; i < wires->len; i++)
    {
      const PlaitWire *wire = g_ptr_array_index (wires, i);

      if (g_ascii_islower (wire->input[0]) && wire->input[1] == '\0')
        letters |= 1u << (wire->input[0] - 'a');
    }

  for (guint letter = 0; __builtin_popcount (letters) < fewest; letter++)
    letters |= 1u << letter;
  return letters;
}

static void
add_many_inputs (PlaitPorts *ports, const GPtrArray *wires)
{
  guint letters = find_letters_in_use (wires, ports->one_will_do ? 1 : FEWEST_OF_MANY);
  guint next = g_bit_storage (letters);

  for (guint letter = 0; letter < N_LETTERS; letter++)
    if (letters & (1u << letter))
      add_letter (ports, letter, PLAIT_PORT_MAIN);

  /* The free stub follows the last input, so that a new wire does not change the others' order.
   * Only once "z" is taken does it fill a gap. */
  if (next == N_LETTERS)
    next = (guint) g_bit_nth_lsf (~letters, -1);
  if (next < N_LETTERS)
    add_letter (ports, next, PLAIT_PORT_FREE);
}

void
plait_ports_init (PlaitPorts *ports)
{
  *ports = (PlaitPorts){
    .inputs = g_ptr_array_new_with_free_func (port_free),
    .outputs = g_ptr_array_new_with_free_func (port_free),
  };
}

void
plait_ports_complete (PlaitPorts *ports, const GPtrArray *wires, gboolean routes_failures)
{
  if (ports->many_inputs)
    add_many_inputs (ports, wires);

  if (routes_failures && ports->splits_failures)
    {
      add_port (ports->outputs, "fail_a", _ ("Fail A"), PLAIT_PORT_FAIL);
      add_port (ports->outputs, "fail_b", _ ("Fail B"), PLAIT_PORT_FAIL);
    }
  else if (routes_failures && plait_ports_find (ports->outputs, "fail") < 0)
    add_port (ports->outputs, "fail", _ ("Fail"), PLAIT_PORT_FAIL);
}

void
plait_ports_clear (PlaitPorts *ports)
{
  g_clear_pointer (&ports->inputs, g_ptr_array_unref);
  g_clear_pointer (&ports->outputs, g_ptr_array_unref);
}

guint
plait_ports_count (const GPtrArray *list, PlaitPortRole role)
{
  guint count = 0;

  for (guint i = 0; i < list->len; i++)
    count += ((const PlaitPort *) g_ptr_array_index (list, i))->role == role;
  return count;
}
