/* cache.h: the folder of indexes, one for each path of a mapping. Any failure here is silent. */
#pragma once

#include "base/arena.h"

enum {
    R8_CACHE_DEFAULT_MIB = 1024, /* THAW_CACHE_LIMIT_MB overrides it. */
    R8_CACHE_MAX_INDEXES = 256,
};

/* NULL without a cache folder, or if the mapping does not exist. */
const char *r8_cache_index_path(const char *mapping_path, arena *a);
/* Deletes the indexes that were used longest ago until the cache is within its bounds. */
void r8_cache_trim(void);
