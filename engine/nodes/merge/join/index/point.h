/* Reads a value as a point on a line: a number, a time or an address. A point is exact, since it is
 * a decimal number, and quick to compare, since it also has the nearest double. */
#pragma once

#include "engine/record/calendar.h"
#include "engine/record/numeric-text.h"

/* Points of different kinds are never compared. */
typedef enum
{
  PLAIT_POINT_NUMBER,
  PLAIT_POINT_TIME,  /* In seconds, as is the next. */
  PLAIT_POINT_CLOCK, /* A time of day, or a duration. */
  PLAIT_POINT_IPV4,
  PLAIT_POINT_IPV6,
  PLAIT_POINT_BLANK,
  PLAIT_POINT_UNREADABLE,
} PlaitPointKind;

/* A view of an encoded point. */
typedef struct
{
  double approximation;
  PlaitSpan digits; /* Empty for a point beyond all others, which is an infinity. */
} PlaitPoint;

/* Scratch space, so each thread needs its own. Make it with all else zero. */
typedef struct
{
  gboolean takes_addresses;

  /*< private >*/
  GString *text;
  GString *number;
} PlaitPointReader;

void plait_point_reader_clear (PlaitPointReader *reader);

/* Appends the JSON @value of @field, encoded, unless it is blank or unreadable. @error, which may
 * be NULL, says why it is unreadable. */
PlaitPointKind plait_point_read (PlaitPointReader *reader,
                                 PlaitSpan value,
                                 const PlaitTypedField *field,
                                 GString *out,
                                 GError **error);

/* Appends the point below all others, or the one above. */
void plait_point_append_infinity (GString *out, gboolean is_above);

/* Any @encoded that is too short gives zero. */
static inline PlaitPoint
plait_point_decode (PlaitSpan encoded)
{
  PlaitPoint point = { 0, PLAIT_SPAN ("0") };

  if (encoded.len < sizeof point.approximation)
    return point;

  memcpy (&point.approximation, encoded.data, sizeof point.approximation);
  point.digits = plait_span_between (encoded.data + sizeof point.approximation,
                                     plait_span_end (encoded));
  return point;
}

/* Negative, zero or positive. */
int plait_point_compare (PlaitPoint a, PlaitPoint b);

/* Appends bytes that order as points do, none of which is the start of another. */
void plait_point_append_order (PlaitPoint point, GString *scratch, GString *out);

/* A static, translated plural, as "numbers", for a kind that has points. */
const char *plait_point_kind_get_label (PlaitPointKind kind);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlaitPointReader, plait_point_reader_clear)
