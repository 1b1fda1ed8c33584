/* Which stubs can be wired to which. */
#pragma once

#include "ui/graph/scene.h"

/* A wire that could be made. */
typedef struct
{
  PlaitLink link;
  gboolean replaces; /* The wires that its input has would go. */
} PlaitConnection;

/* Whether a new wire into @stub takes the place of those that it has, unless the user adds one. */
gboolean plait_stub_is_replaced (const PlaitStub *stub);

/* A new set of the cards that would close a cycle if @anchor were wired to them. */
GHashTable *plait_stub_list_barred (const PlaitStub *anchor);

/* Whether @stub can be wired to @anchor, whose set is @barred. */
gboolean plait_stubs_fit (const PlaitStub *anchor, GHashTable *barred, const PlaitStub *stub);

/* The new wires that could enter or leave @card, the likeliest first, in an array that owns its
 * PlaitConnections and that the caller frees. */
GPtrArray *plait_connections_list (const PlaitScene *scene, const PlaitCard *card);
