#include "engine/record/build.h"

#include "engine/base/message.h"
#include "engine/record/names.h"
#include "engine/record/text-run.h"

static void
append_escape (GString *out, char c)
{
  static const char meanings[] = "\b\f\n\r\t\"\\";
  static const char letters[] = "bfnrt\"\\";
  const char *known = memchr (meanings, c, sizeof meanings - 1);

  g_string_append_c (out, '\\');
  if (known != NULL)
    g_string_append_c (out, letters[known - meanings]);
  else
    g_string_append_printf (out, "u%04x", (guint) c);
}

void
plait_build_text (GString *out, PlaitSpan text)
{
  gsize done = 0;

  g_string_append_c (out, '"');
  while (done < text.len)
    {
      const char *start = text.data + done;
      const char *stop = plait_text_run_end (start, plait_span_end (text), FALSE);

      plait_append (out, plait_span_between (start, stop));
      done += (gsize) (stop - start);
      if (done < text.len)
        append_escape (out, text.data[done++]);
    }
  g_string_append_c (out, '"');
}

void
plait_build_texts (GString *out, const char *const *texts)
{
  g_string_append_c (out, '[');
  for (guint i = 0; texts[i] != NULL; i++)
    {
      plait_build_comma (out);
      plait_build_text (out, plait_span_of_text (texts[i]));
    }
  g_string_append_c (out, ']');
}

void
plait_build_open_member (GString *out, const char *name, char bracket)
{
  plait_build_name (out, name);
  g_string_append_c (out, bracket);
}

char *
plait_build_quote (const char *text)
{
  GString *out = g_string_new (NULL);

  plait_build_text (out, plait_span_of_text (text));
  return g_string_free (out, FALSE);
}

void
plait_build_name_span (GString *out, PlaitSpan name)
{
  plait_build_comma (out);
  plait_build_text (out, name);
  g_string_append_c (out, ':');
}

void
plait_build_name (GString *out, const char *name)
{
  plait_build_name_span (out, plait_span_of_text (name));
}

void
plait_build_text_member (GString *out, const char *name, const char *text)
{
  if (text == NULL)
    return;

  plait_build_name (out, name);
  plait_build_text (out, plait_span_of_text (text));
}

void
plait_build_message_member (GString *out, const char *name, const char *message)
{
  g_autofree char *text = plait_message_to_text (message);

  plait_build_text_member (out, name, text);
}

void
plait_build_count_member (GString *out, const char *name, guint64 count)
{
  plait_build_name (out, name);
  g_string_append_printf (out, "%" G_GUINT64_FORMAT, count);
}

void
plait_build_replaced (GString *out, PlaitSpan whole, PlaitSpan part, PlaitSpan replacement)
{
  plait_append (out, plait_span_between (whole.data, part.data));
  plait_append (out, replacement);
  plait_append (out, plait_span_between (plait_span_end (part), plait_span_end (whole)));
}

void
plait_build_with_member (GString *out, PlaitSpan object, PlaitSpan name, PlaitSpan value)
{
  PlaitJsonIter iter = plait_json_iter (object);
  gboolean is_due = !plait_span_is_absent (value);
  gboolean may_have_it = plait_json_may_hold_name (object, name);

  g_string_append_c (out, '{');
  if (!may_have_it)
    plait_build_contents (out, object);

  while (may_have_it && plait_json_iter_next (&iter))
    {
      if (!plait_json_text_equal (iter.name, name))
        plait_build_member (out, iter.name, iter.value);
      else if (is_due)
        {
          plait_build_member (out, iter.name, value);
          is_due = FALSE;
        }
    }

  if (is_due)
    {
      plait_build_name_span (out, name);
      plait_append (out, value);
    }
  g_string_append_c (out, '}');
}

typedef struct
{
  PlaitSpan sides[2];
} Pair;

/* @outer is NULL, or walks the two objects that @a and @b are in. */
static void
append_merged (GString *out, PlaitSpan a, PlaitSpan b, const PlaitJsonIter *outer)
{
  if (plait_json_kind (a) != PLAIT_KIND_OBJECT || plait_json_kind (b) != PLAIT_KIND_OBJECT)
    {
      plait_append (out, plait_span_is_absent (b) ? a : b);
      return;
    }

  g_autoptr (PlaitNames) names = plait_names_new ();
  g_autoptr (GArray) pairs = g_array_new (FALSE, TRUE, sizeof (Pair));
  g_autoptr (GString) scratch = g_string_new (NULL);
  PlaitJsonIter iters[] = { plait_json_iter_within (outer, a),
                            plait_json_iter_within (outer != NULL ? outer + 1 : NULL, b) };

  for (guint side = 0; side < 2; side++)
    while (plait_json_iter_next (&iters[side]))
      {
        guint number = plait_names_add (names, plait_json_text (iters[side].name, scratch));

        g_array_set_size (pairs, plait_names_get_count (names));
        g_array_index (pairs, Pair, number).sides[side] = iters[side].value;
      }

  g_string_append_c (out, '{');
  for (guint i = 0; i < pairs->len; i++)
    {
      const Pair *pair = &g_array_index (pairs, Pair, i);

      plait_build_name_span (out, plait_names_get (names, i));
      append_merged (out, pair->sides[0], pair->sides[1], iters);
    }
  g_string_append_c (out, '}');

  plait_json_iter_clear (&iters[0]);
  plait_json_iter_clear (&iters[1]);
}

void
plait_build_merged (GString *out, PlaitSpan a, PlaitSpan b)
{
  append_merged (out, a, b, NULL);
}

static void
start_line (GString *out, guint depth)
{
  g_string_append_c (out, '\n');
  for (guint i = 0; i < depth; i++)
    plait_append (out, PLAIT_SPAN ("  "));
}

void
plait_build_pretty (GString *out, PlaitSpan value, guint depth)
{
  PlaitJsonIter iter = plait_json_iter (value);

  if (iter.at == iter.end)
    {
      plait_append (out, value);
      return;
    }

  g_string_append_c (out, value.data[0]);
  while (plait_json_iter_next (&iter))
    {
      start_line (out, depth + 1);
      if (iter.has_names)
        {
          plait_append (out, iter.name);
          plait_append (out, PLAIT_SPAN (": "));
        }
      plait_build_pretty (out, iter.value, depth + 1);
      if (iter.at < iter.end)
        g_string_append_c (out, ',');
    }
  start_line (out, depth);
  g_string_append_c (out, *iter.end);
}
