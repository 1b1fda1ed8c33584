#include "tests/support/reading.h"

#include <unistd.h>

#include "engine/formats/reader.h"
#include "engine/nodes/files/source.h"

#define MAX_PIECE 100

typedef struct
{
  GString *records;
  GString *remarks;
  GError *error;
  PlaitSpan unsent;
  int pipe_fd;
} Reading;

static PlaitInput *
open_pipe (Reading *reading)
{
  g_autofree char *path = NULL;
  PlaitInput *input;
  int fds[2];

  g_assert_no_errno (pipe (fds));
  path = g_strdup_printf ("/dev/fd/%d", fds[0]);
  input = plait_input_open (path, NULL, NULL);
  g_assert_nonnull (input);
  close (fds[0]);
  reading->pipe_fd = fds[1];
  return input;
}

static void
send_piece (Reading *reading, GRand *rand)
{
  gsize count = (gsize) g_rand_int_range (rand, 1, g_rand_boolean (rand) ? 4 : MAX_PIECE);

  count = MIN (count, reading->unsent.len);
  if (count == 0)
    {
      close (reading->pipe_fd);
      reading->pipe_fd = -1;
      return;
    }

  g_assert_cmpint (write (reading->pipe_fd, reading->unsent.data, count), ==, count);
  reading->unsent = (PlaitSpan){ reading->unsent.data + count, reading->unsent.len - count };
}

static void
parse_some (Reading *reading, PlaitReader *reader, PlaitChunk *chunk)
{
  g_autoptr (PlaitParsedChunk) parsed = plait_chunk_parse (chunk);
  g_autoptr (PlaitBatch) records = plait_batch_builder_finish (parsed->records);
  g_autoptr (PlaitBatch) failures = plait_batch_builder_finish (parsed->failures);

  if (!plait_reader_collect (reader, &parsed->watch, &reading->error))
    return;

  if (records != NULL)
    plait_append (reading->records, plait_batch_get_lines (records));
  for (guint i = 0; failures != NULL && i < failures->n_records; i++)
    g_string_append_printf (reading->remarks, "failed: %s\n",
                            plait_batch_get_note (failures, i).message);
  reading->error = g_steal_pointer (&parsed->error);
}

static void
read_all (Reading *reading, PlaitReader *reader, GRand *rand)
{
  PlaitRead result = PLAIT_READ_SOME;

  while (result != PLAIT_READ_END && reading->error == NULL)
    {
      g_autoptr (PlaitChunk) chunk = NULL;

      result = plait_reader_next (reader, &chunk, &reading->error);
      if (result == PLAIT_READ_WAIT)
        send_piece (reading, rand);
      if (result == PLAIT_READ_END && plait_reader_end_table (reader))
        result = PLAIT_READ_SOME;
      if (chunk == NULL)
        continue;

      do
        parse_some (reading, reader, chunk);
      while (plait_chunk_get_size (chunk) > 0 && reading->error == NULL);
    }
}

char *
plait_read_bytes (PlaitSpan bytes, const char *settings, GRand *rand)
{
  g_autoptr (GString) remarks = g_string_new (NULL);
  Reading reading = { g_string_new (NULL), remarks, .unsent = bytes, .pipe_fd = -1 };
  g_autofree char *json = g_strdelimit (g_strdup (settings), "'", '"');
  PlaitConfig config = { plait_node_type_get_settings (&plait_source_type),
                         .json = plait_span_of_text (json) };
  g_autoptr (PlaitReader) reader =
      plait_reader_new (rand != NULL ? open_pipe (&reading) : plait_input_new_for_text (bytes),
                        NULL, &config, (PlaitReadRequest){ 0 });
  PlaitProblem *warning;

  read_all (&reading, reader, rand);
  for (; (warning = g_queue_pop_head (&reader->warnings)) != NULL; plait_problem_free (warning))
    g_string_append_printf (remarks, "warning: %s\n", warning->message);
  if (reading.error != NULL)
    g_string_append_printf (remarks, "error: %s\n", reading.error->message);

  g_clear_error (&reading.error);
  if (reading.pipe_fd >= 0)
    close (reading.pipe_fd);
  return g_string_free (g_string_append (reading.records, remarks->str), FALSE);
}
