/* The ports that a node has with its present settings and wires. */
#pragma once

#include <glib.h>

typedef enum
{
  PLAIT_PORT_MAIN,
  PLAIT_PORT_FAIL, /* An output of failed records. These come last. */
  PLAIT_PORT_FREE, /* The one unwired stub of a many-input node. It comes last, and is no input. */
} PlaitPortRole;

typedef struct
{
  char *name;
  char *label; /* Translated already, or a name that the user gave. */
  PlaitPortRole role;
} PlaitPort;

typedef struct
{
  GPtrArray *inputs; /* Of PlaitPort, which these arrays own. */
  GPtrArray *outputs;

  /* A type sets these two, and the ports that follow from them are added for it. */
  gboolean many_inputs;     /* Those of a to z that are wired, at least two, and a free stub. */
  gboolean one_will_do;     /* With that: at least one. */
  gboolean splits_failures; /* fail_a and fail_b in place of fail. */

  gboolean inputs_unite;     /* Its inputs are one fan-in, so they must carry the same schema. */
  gboolean inputs_are_sides; /* Each is one table as a rule, so a new wire replaces the old. */
} PlaitPorts;

/* Both copy their texts. */
void plait_ports_add_input (PlaitPorts *ports, const char *name, const char *label);
void plait_ports_add_output (PlaitPorts *ports, const char *name, const char *label);

/* The usual ones: "in"; the first @count of "a", "b" ...; "success". */
void plait_ports_add_in (PlaitPorts *ports);
void plait_ports_add_lettered (PlaitPorts *ports, guint count);
void plait_ports_add_success (PlaitPorts *ports);

/* The place of @name among @inputs or @outputs, or -1. */
int plait_ports_find (const GPtrArray *list, const char *name);

guint plait_ports_count (const GPtrArray *list, PlaitPortRole role);

/* The names in @inputs or @outputs, for the caller to free. */
GStrv plait_ports_dup_names (const GPtrArray *list);

/* For a node that is being made: before its type lists its ports, after that, and at its end. */
void plait_ports_init (PlaitPorts *ports);
void plait_ports_complete (PlaitPorts *ports, const GPtrArray *wires, gboolean routes_failures);
void plait_ports_clear (PlaitPorts *ports);
