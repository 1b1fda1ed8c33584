/* Wires, and how a node's "inputs" member spells them. */
#pragma once

#include "engine/base/span.h"

/* A wire is held by the node that it goes into. */
typedef struct
{
  char *input;
  char *from_node;
  char *from_port; /* "success" where the file names none. */
} PlaitWire;

/* @from is "node" or "node.port". @input may be NULL, to name a port alone. */
PlaitWire *plait_wire_parse (const char *input, const char *from);
void plait_wire_free (PlaitWire *wire);

gboolean plait_wire_equal (const PlaitWire *a, const PlaitWire *b);

/* Returns an array that owns the wires that @inputs spells. What spells none is passed over. */
GPtrArray *plait_wires_parse (PlaitSpan inputs);

/* Returns "inputs" for @wires, in its canonical form, for the caller to free. Whatever spelled no
 * wire in @old_inputs is carried over. */
char *plait_wires_spell (const GPtrArray *wires, PlaitSpan old_inputs);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitWire, plait_wire_free)
