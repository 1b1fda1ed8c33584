/* What the palette and the picker offer to add: each node type, and each use that a type declares.
 */
#pragma once

#include "ui/graph/change.h"

/* Its texts are translated. */
typedef struct
{
  const PlaitNodeType *type;
  const char *title;
  const char *help;
  const char *keywords; /* Parted by commas, in English and in the user's language. */
  const char *settings; /* Those of a use; NULL for the type itself. */
} PlaitOffer;

/* From worst to best. */
typedef enum
{
  PLAIT_FOUND_NOT,
  PLAIT_FOUND_BY_HELP,
  PLAIT_FOUND_BY_KEYWORD,
  PLAIT_FOUND_BY_TITLE,
  PLAIT_FOUND_BY_PHRASE, /* The title has the words together, and in the order typed. */
  PLAIT_FOUND_BY_WHOLE_KEYWORD,
  PLAIT_FOUND_BY_WHOLE_TITLE,
} PlaitFound;

/* The types in their order, and then the uses. It is static, and ends with a NULL type. */
const PlaitOffer *plait_offers (void);

/* How well @typed finds something that has these texts, of which the last two may be NULL. Neither
 * letter case, accents nor hyphens count. */
PlaitFound
plait_search_rate (const char *typed, const char *title, const char *help, const char *keywords);

/* The same for an offer. Where nothing is typed, a use is not found. */
PlaitFound plait_offer_rate (const PlaitOffer *offer, const char *typed);

/* Adds a node that is set up as offered, and returns its id for the caller to free. */
char *
plait_edit_add_offer (PlaitChange *change, const PlaitOffer *offer, graphene_point_t position);
