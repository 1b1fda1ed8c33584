/* The numbers of the first two inputs of a merge or a compare. */
#pragma once

enum
{
  PLAIT_A,
  PLAIT_B,
  PLAIT_N_SIDES,
};
