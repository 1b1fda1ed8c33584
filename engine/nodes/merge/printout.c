#include "engine/nodes/merge/printout.h"

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/record/build.h"
#include "engine/record/scan.h"

static const char *
find_line_end (const char *at, const char *end)
{
  const char *found = memchr (at, '\n', (gsize) (end - at));

  return found != NULL ? found : end;
}

static void
fail_line (const PlaitPrintout *printout, PlaitSpan line, const char *fault, PlaitOutput *output)
{
  g_autofree char *text = g_utf8_make_valid (line.data, (gssize) line.len);
  g_autofree char *record = plait_build_quote (text);
  g_autofree char *message =
      g_strdup_printf (_ ("Line %lu of the program’s output is not JSON: %s."),
                       (gulong) (printout->n_lines + 1), fault);
  PlaitNote note = { .reason = PLAIT_REASON_MALFORMED,
                     .origin = printout->n_lines + 1,
                     .message = message };

  plait_output_fail (output, plait_span_of_text (record), &note);
}

/* Deals with the value that starts at @start, and returns its end; NULL if it is not all there. */
static const char *
send_value (const PlaitPrintout *printout, PlaitScan scan, PlaitOutput *output)
{
  const char *start = scan.at;
  PlaitScanStatus status = plait_scan_value (&scan, plait_output_begin (output, 0));

  if (status == PLAIT_SCAN_CUT_SHORT && scan.more_follows)
    return NULL;

  PlaitScan rest = { .at = scan.at, .end = find_line_end (scan.at, scan.end) };

  if (status == PLAIT_SCAN_OK && !plait_scan_skip_space (&rest))
    {
      plait_output_end (output, 0);
      return rest.end;
    }

  PlaitSpan line = plait_span_between (start, find_line_end (start, scan.end));

  plait_output_cancel (output, 0);
  fail_line (printout, line,
             status == PLAIT_SCAN_OK ? _ ("expected nothing more after the value") : scan.fault,
             output);
  return plait_span_end (line);
}

static void
move_to (PlaitPrintout *printout, const char **at, const char *place)
{
  for (*at = find_line_end (*at, place); *at < place; *at = find_line_end (*at + 1, place))
    printout->n_lines++;
}

gboolean
plait_printout_send (PlaitPrintout *printout,
                     PlaitStage *stage,
                     gboolean is_flowing,
                     gboolean is_over,
                     GError **error)
{
  GString *text = printout->text;

  /* Trying a long value again only once it has doubled keeps the work linear. */
  if (!is_over &&
      (text->len == printout->n_tried || (is_flowing && text->len < 2 * printout->n_tried)))
    return TRUE;

  const char *lines_end = is_over ? text->str + text->len : memrchr (text->str, '\n', text->len);
  const char *done = text->str;
  PlaitScan scan = { .at = done,
                     .end = lines_end != NULL ? lines_end : done,
                     .more_follows = !is_over };

  /* The line feed is what shows that a number has ended. */
  scan.end += !is_over && lines_end != NULL;
  while (scan.at != NULL && plait_scan_skip_space (&scan))
    {
      move_to (printout, &done, scan.at);
      scan.at = send_value (printout, scan, plait_stage_get_output (stage));
    }

  if (scan.at != NULL)
    move_to (printout, &done, scan.at);
  g_string_erase (text, 0, done - text->str);
  printout->n_tried = text->len;

  if (text->len <= PLAIT_MAX_RECORD_BYTES)
    return TRUE;
  plait_set_record_size_error (error);
  return FALSE;
}
