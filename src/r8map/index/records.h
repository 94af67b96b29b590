/* records.h: how the index stores each thing. A change here needs a new R8_INDEX_VERSION. */
#pragma once

#include "r8map/index/table.h"
#include "r8map/parse/scan.h"
#include "r8map/r8map.h"

typedef struct {
    r8map_build build;
    r8map_hash_verdict hash;
    r8_notice_list notices;
    size_t class_count;
    size_t source_file_count;
    size_t text_blocks;
    bool is_plain; /* Otherwise the index holds the text too. */
} r8_summary;

extern const r8_codec r8_summary_codec;
extern const r8_codec r8_class_codec;
extern const r8_codec r8_source_file_codec;
extern const r8_codec r8_members_codec;
