/* split.h: separates the lines that ran together, as when HTML drops their line ends, or when a
 * console shows the first frame beside the thread's name. */
#pragma once

#include "base/slice.h"

/* Takes the first of them off `rest`, without its margins. Most lines are one piece. */
slice split_take_piece(slice *rest);
