/* Budgets, tapes and their merging, under a budget so small that every limit is soon met. */
#include "engine/base/error.h"
#include "engine/store/batch-arena.h"
#include "engine/store/marks.h"
#include "engine/store/tape-set.h"

static void
test_claims (void)
{
  g_autoptr (PlaitBudget) budget = plait_budget_new (4000, 0);
  PlaitClaim first = { .budget = budget };
  PlaitClaim second = { .budget = budget };

  g_assert_cmpuint (plait_budget_get_working_memory (budget), ==, 1000);
  g_assert_true (plait_claim_try (&first, 2000));
  g_assert_false (plait_claim_try (&second, 1001));
  g_assert_cmpuint (second.bytes, ==, 0);
  g_assert_true (plait_claim_try (&second, 1000));

  /* Once it is overdrawn, claims may only shrink. */
  plait_claim_set (&second, 5000);
  g_assert_false (plait_claim_try (&first, 2001));
  g_assert_true (plait_claim_try (&first, 1));

  plait_claim_set (&second, 0);
  g_assert_true (plait_claim_try (&first, 3000));
}

static void
test_marks (void)
{
  g_autoptr (PlaitBudget) budget = plait_budget_new (0, 0);
  PlaitMarks marks = { .claim.budget = budget };

  for (guint row = 0; row < 1000; row++)
    {
      plait_marks_make_room (&marks, row + 1);
      plait_marks_add (&marks, row, row % 7 & 1);
      plait_marks_add (&marks, row, row % 7 & 2);
    }

  for (guint row = 0; row < 1000; row++)
    g_assert_cmpuint (plait_marks_get (&marks, row), ==, row % 7 & 3);
  plait_marks_clear (&marks);
}

/* Three records of about @bytes each, which no other @number gives. */
static PlaitBatch *
make_batch (guint number, int bytes)
{
  g_autoptr (PlaitBatchBuilder) builder = plait_batch_builder_new (0);

  for (guint i = 0; i < 3; i++)
    {
      g_string_append_printf (builder->text, "\"%*u\"", bytes, 3 * number + i);
      plait_batch_builder_end_record (builder);
    }
  return plait_batch_builder_finish (builder);
}

static void
test_batch_arena (void)
{
  const guint count = 300;
  const int bytes = 100000;
  g_autoptr (GPtrArray) kept = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_batch_unref);
  g_autoptr (PlaitBatch) large = make_batch (0, 50 * bytes);
  PlaitBatchArena arena = { 0 };

  for (guint i = 0; i < count; i++)
    {
      g_autoptr (PlaitBatch) whole = make_batch (i, bytes);
      g_autoptr (PlaitBatch) slice = plait_batch_slice (whole, 1, 2);

      g_ptr_array_add (kept, plait_batch_ref (plait_batch_arena_put (&arena, slice)));
      if (i == 0 || i == count - 1)
        g_assert_cmpint (kept->pdata[i] == slice, ==, i == 0);
    }

  g_autoptr (PlaitBatch) kept_large = plait_batch_ref (plait_batch_arena_put (&arena, large));

  g_assert_true (kept_large == large);
  plait_batch_arena_clear (&arena);

  for (guint i = 0; i < count; i++)
    {
      g_autoptr (PlaitBatch) whole = make_batch (i, bytes);
      g_autoptr (PlaitBatch) last = plait_batch_slice (kept->pdata[i], 1, 1);

      g_assert_true (
          plait_span_equal (plait_batch_get (kept->pdata[i], 0), plait_batch_get (whole, 1)));
      g_assert_true (plait_span_equal (plait_batch_get (last, 0), plait_batch_get (whole, 2)));
    }
}

static PlaitEntry
make_entry (guint index, const char *filler)
{
  /* Sizes lie on both sides of a block's, and numbers on both sides of each width. */
  return (PlaitEntry){ (G_GUINT64_CONSTANT (1) << index % 64) - index % 2,
                       { filler, index % 130 },
                       { filler + 1, index % 50 == 0 ? 100 * index : index % 3 } };
}

static void
test_tape (void)
{
  g_autoptr (PlaitBudget) budget = plait_budget_new (1, 0);
  PlaitWorkspace workspace = plait_workspace_make (budget, 1, 1, NULL);
  g_autoptr (PlaitSpillFile) file = plait_spill_file_new (budget);
  g_autoptr (PlaitTape) tape = plait_tape_new (&workspace, file);
  g_auto (PlaitTapeReader) reader = { .tape = tape };
  g_autoptr (GString) filler = g_string_new (NULL);
  PlaitEntry entry;

  while (filler->len < 100000)
    g_string_append_c (filler, (char) g_test_rand_int ());

  for (guint i = 0; i < 1000; i++)
    {
      entry = make_entry (i, filler->str);
      g_assert_true (plait_tape_append (tape, &entry, NULL));
    }
  g_assert_true (plait_tape_finish (tape, NULL));

  for (guint i = 0; i < 1000; i++)
    {
      PlaitEntry expected = make_entry (i, filler->str);

      g_assert_true (plait_tape_read (&reader, &entry));
      g_assert_cmpuint (entry.number, ==, expected.number);
      g_assert_true (plait_span_equal (entry.key, expected.key));
      g_assert_true (plait_span_equal (entry.value, expected.value));
    }

  g_assert_false (plait_tape_read (&reader, &entry));
  g_assert_true (plait_tape_reader_check (&reader, NULL));
}

static void
test_tape_faults (void)
{
  g_autoptr (PlaitBudget) budget = plait_budget_new (1, 100);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  PlaitWorkspace workspace = plait_workspace_make (budget, 1, 1, cancellable);
  g_autoptr (PlaitSpillFile) file = plait_spill_file_new (budget);
  g_autoptr (PlaitTape) fitting = plait_tape_new (&workspace, file);
  g_autoptr (PlaitTape) surplus = plait_tape_new (&workspace, file);
  g_auto (PlaitTapeReader) reader = { .tape = fitting };
  g_autofree char *text = g_strnfill (60, 'x');
  PlaitEntry entry = { .value = plait_span_of_text (text) };
  g_autoptr (GError) error = NULL;

  g_assert_true (plait_tape_append (fitting, &entry, NULL) && plait_tape_finish (fitting, NULL));
  g_assert_true (plait_tape_append (surplus, &entry, NULL));
  g_assert_false (plait_tape_finish (surplus, &error));
  g_assert_error (error, PLAIT_ERROR, PLAIT_ERROR_LIMIT);
  g_clear_error (&error);

  g_cancellable_cancel (cancellable);
  g_assert_false (plait_tape_read (&reader, &entry));
  g_assert_false (plait_tape_reader_check (&reader, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

/* Keys grow with the number, and often tie, in their first eight bytes and in full. */
static void
write_key (GString *key, guint64 number, gboolean has_keys)
{
  g_string_truncate (key, 0);
  if (has_keys)
    g_string_printf (key, "%010u", (guint) number / 3);
}

static void
check_tape_set (guint n_runs, gboolean has_keys)
{
  g_autoptr (PlaitBudget) budget = plait_budget_new (1, 0);
  PlaitWorkspace workspace = plait_workspace_make (budget, 1, 1, NULL);
  g_autoptr (PlaitTapeSet) set = plait_tape_set_new (&workspace);
  g_autoptr (GPtrArray) tapes = g_ptr_array_new ();
  g_autoptr (GString) key = g_string_new (NULL);
  guint64 n_entries = n_runs * 40;
  guint64 n_read = 0;

  for (guint i = 0; i < n_runs; i++)
    g_ptr_array_add (tapes, plait_tape_set_begin (set));

  for (guint64 number = 0; number < n_entries; number++)
    {
      PlaitTape *tape = tapes->pdata[g_test_rand_int_range (0, (int) n_runs)];

      write_key (key, number, has_keys);
      g_assert_true (plait_tape_append (
          tape, &(PlaitEntry){ .number = number, .key = plait_span_of_string (key) }, NULL));
    }

  for (guint i = 0; i < n_runs; i++)
    g_assert_true (plait_tape_set_add (set, tapes->pdata[i], NULL));

  g_autoptr (PlaitMerger) merger = plait_tape_set_merge (set);

  for (; plait_merger_peek (merger) != NULL; plait_merger_advance (merger))
    g_assert_cmpuint (plait_merger_peek (merger)->number, ==, n_read++);
  g_assert_cmpuint (n_read, ==, n_entries);
  g_assert_true (plait_merger_check (merger, NULL));
}

static void
test_tape_set (void)
{
  static const guint counts[] = { 0, 1, 2, 3, 7, 8, 9, 100 };

  for (guint i = 0; i < G_N_ELEMENTS (counts); i++)
    {
      check_tape_set (counts[i], FALSE);
      check_tape_set (counts[i], TRUE);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/store/claims", test_claims);
  g_test_add_func ("/store/marks", test_marks);
  g_test_add_func ("/store/batch-arena", test_batch_arena);
  g_test_add_func ("/store/tape", test_tape);
  g_test_add_func ("/store/tape-faults", test_tape_faults);
  g_test_add_func ("/store/tape-set", test_tape_set);
  return g_test_run ();
}
