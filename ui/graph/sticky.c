#include "ui/graph/sticky.h"

#include "engine/pipeline/members.h"
#include "ui/graph/geometry.h"

/* No id holds this byte, since it is not UTF-8. */
#define KEY_PREFIX "\377"

PlaitSpan
plait_stickies_get (const PlaitPipeline *pipeline)
{
  PlaitSpan layout = plait_pipeline_get_member (pipeline, "layout");
  PlaitSpan list = plait_member_get (layout, "notes");

  return plait_json_kind (list) == PLAIT_KIND_ARRAY ? list : PLAIT_ABSENT;
}

static float
read_coordinate (PlaitSpan value)
{
  g_autofree char *text = plait_json_dup_text (value);
  double coordinate = plait_json_kind (value) == PLAIT_KIND_NUMBER ? g_ascii_strtod (text, NULL)
                                                                   : 0;

  return (float) CLAMP (coordinate, -PLAIT_MAX_COORDINATE, PLAIT_MAX_COORDINATE);
}

graphene_point_t
plait_sticky_get_position (PlaitSpan sticky)
{
  PlaitSpan at = plait_member_get (sticky, "at");

  return GRAPHENE_POINT_INIT (read_coordinate (plait_json_element (at, 0)),
                              read_coordinate (plait_json_element (at, 1)));
}

char *
plait_sticky_dup_text (PlaitSpan sticky)
{
  char *text = plait_json_dup_text (plait_member_get (sticky, "text"));

  return text != NULL ? text : g_strdup ("");
}

char *
plait_sticky_make_key (guint index)
{
  return g_strdup_printf (KEY_PREFIX "%u", index);
}

gboolean
plait_sticky_parse_key (const char *key, guint *index)
{
  guint64 number = 0;

  if (!g_str_has_prefix (key, KEY_PREFIX) ||
      !g_ascii_string_to_unsigned (key + strlen (KEY_PREFIX), 10, 0, G_MAXUINT, &number, NULL))
    return FALSE;

  *index = (guint) number;

  return TRUE;
}
