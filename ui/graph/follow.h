/* Adds a node to the flow at one of another node's ports, and makes room for its card. @settings is
 * for plait_node_with_settings(). Each returns the new node's id, for the caller to free. The node
 * @id must be in the pipeline that @change started from, and a new node of @type must have an input
 * and an output. */
#pragma once

#include "ui/graph/change.h"

/* The new node takes the records of the output @port, and feeds all that the port fed. */
char *plait_edit_add_after (PlaitChange *change,
                            const char *id,
                            const char *port,
                            const PlaitNodeType *type,
                            const char *settings);

/* The new node takes the records of the output @port, beside all that do already. It needs no
 * output of its own. */
char *plait_edit_add_beside (PlaitChange *change,
                             const char *id,
                             const char *port,
                             const PlaitNodeType *type,
                             const char *settings);

/* The new node takes all the wires of the input @port, and feeds that alone. */
char *plait_edit_add_before (PlaitChange *change,
                             const char *id,
                             const char *port,
                             const PlaitNodeType *type,
                             const char *settings);

/* The name belongs to its port. */
char *plait_port_name_at (const GPtrArray *ports, guint index);
