#include "engine/explain/date-style.h"

#include "engine/expr/date-order.h"
#include "engine/record/json.h"
#include "engine/record/key-rules.h"

#define SHORTEST_KEY "[20260403]"
#define DAY_DIGITS 8
#define TIME_DIGITS 14
#define ISO_DAY "2026-04-03"

/* Times in one layout are equal only if their digits are, unless they have offsets. */
static PlaitDateStyle
find_layout (PlaitSpan text)
{
  PlaitDateStyle layout = 0;

  for (gsize i = 0; i < text.len; i++)
    {
      if (text.data[i] == '+' || (text.data[i] == '-' && i >= strlen (ISO_DAY)))
        return PLAIT_DATES_VARY;
      layout = layout * 131 + (guchar) (g_ascii_isdigit (text.data[i]) ? '0' : text.data[i]);
    }

  return MAX (layout, PLAIT_DATES_VARY);
}

static PlaitDateStyle
find_style (PlaitSpan text)
{
  PlaitSpan rest = text;

  if (plait_span_take_digits (&rest).len < text.len)
    {
      if (!plait_text_is_date (plait_text_trim (text)))
        return PLAIT_NO_DATES;
      return plait_text_starts_as_iso (text) ? find_layout (text) : PLAIT_DATES_VARY;
    }

  if (text.len == TIME_DIGITS)
    return find_layout (text);
  return text.len == DAY_DIGITS ? PLAIT_DATES_IN_DIGITS : PLAIT_NO_DATES;
}

PlaitDateStyle
plait_date_style_find (PlaitSpan parts, GString *scratch)
{
  PlaitJsonIter iter = plait_json_iter (parts);
  PlaitDateStyle style = PLAIT_NO_DATES;

  while (parts.len >= strlen (SHORTEST_KEY) && plait_json_iter_next (&iter))
    style = plait_date_style_merge (style, find_style (plait_json_text (iter.value, scratch)));
  return style;
}
