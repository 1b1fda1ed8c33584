/* Cuts text into chunks of whole lines. They end as the first line does. */
#include "engine/formats/reader-type.h"

static PlaitCut
find_line_end (PlaitReader *reader)
{
  PlaitReadBuffer *buffer = &reader->buffer;
  const char *end = plait_span_end (buffer->text);
  const char *start = buffer->text.data + reader->searched;
  const char *feed = memchr (start, '\n', (gsize) (end - start));
  const char *stop = feed != NULL ? feed : end;

  /* Returns are only white space if a line feed follows them, or yet may. */
  while (stop > start && stop[-1] == '\r')
    stop--;
  buffer->place.returns_end_lines = stop > start &&
                                    memchr (start, '\r', (gsize) (stop - start)) != NULL;
  if (feed == NULL && !buffer->place.returns_end_lines && !buffer->ended)
    {
      /* Of many returns, the last is enough to look at again. */
      reader->searched = stop < end ? buffer->text.len - 1 : buffer->text.len;
      return PLAIT_CUT_NEEDS_MORE;
    }

  reader->knows_line_end = TRUE;
  reader->searched = 0;
  return PLAIT_CUT_AGAIN;
}

PlaitCut
plait_cut_lines (PlaitReader *reader, PlaitChunk **chunk, GError **error)
{
  PlaitSpan text = reader->buffer.text;
  char line_end = reader->buffer.place.returns_end_lines ? '\r' : '\n';

  if (!reader->knows_line_end)
    return find_line_end (reader);

  const char *feed = memrchr (text.data + reader->searched, line_end, text.len - reader->searched);
  if (feed == NULL && !reader->buffer.ended)
    {
      reader->searched = text.len;
      return PLAIT_CUT_NEEDS_MORE;
    }
  if (text.len == 0)
    return PLAIT_CUT_END;

  *chunk = plait_reader_cut_to (reader, feed != NULL ? feed + 1 : plait_span_end (text));
  reader->searched = reader->buffer.text.len;
  return PLAIT_CUT_AGAIN;
}
