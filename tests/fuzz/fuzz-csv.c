/* The CSV reader: finding its own way, and with its settings given. */
#include "tests/fuzz/fuzz.h"
#include "tests/support/reading.h"

/* On a pipe, the warning about a title waits for more rows, so an error may come in its place. */
static void
drop_warnings_before_error (char *result)
{
  char *warnings = strstr (result, "warning: The text");
  const char *error = warnings != NULL ? strstr (warnings, "\nerror: ") : NULL;

  if (error != NULL)
    memmove (warnings, error + 1, strlen (error));
}

static char *
read_csv (PlaitSpan bytes, PlaitReadOptions options, GRand *rand)
{
  char *result;

  if (options.decimal_mark == ',')
    {
      options.null_values = g_strsplit ("NA", ",", -1);
      options.numbers = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_path_free);
      g_ptr_array_add (options.numbers, plait_path_parse ("1", NULL));
    }

  result = plait_read_bytes (bytes, &options, rand);
  plait_fuzz_check_reading (result);
  drop_warnings_before_error (result);
  return result;
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  static const PlaitReadOptions settings[] = {
    { .format = PLAIT_FORMAT_CSV, .header = TRUE },
    { .format = PLAIT_FORMAT_TSV, .header = TRUE, .header_row = 2 },
    { .format = PLAIT_FORMAT_CSV, .separator = ';', .decimal_mark = ',' },
  };
  PlaitSpan bytes = { (const char *) data, size };
  g_autoptr (GRand) rand = g_rand_new_with_seed ((guint32) size);

  /* How the bytes arrive must not matter. */
  for (guint i = 0; i < G_N_ELEMENTS (settings); i++)
    {
      g_autofree char *whole = read_csv (bytes, settings[i], NULL);
      g_autofree char *trickled = read_csv (bytes, settings[i], rand);

      /* But a pipe is not held up to see what else its start might be, so a start that is refused
       * may be refused for another reason, or have a signature that goes unseen, or a title. */
      if (strstr (trickled, "The pipe paused") == NULL &&
          !g_str_has_prefix (whole, "error: The text: ") &&
          !(g_str_has_prefix (whole, "error: ") && g_str_has_prefix (trickled, "error: ")))
        g_assert_cmpstr (whole, ==, trickled);
    }

  return 0;
}
