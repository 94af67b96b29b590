/* frame.h: one stack frame, Java or native, as every stage passes it on. It borrows its text. */
#pragma once

#include "base/list.h"
#include "stack/place.h"

/* For a line, an offset or an id that the input does not give. */
enum { NUMBER_UNKNOWN = -1 };

/* R8 writes this, and its mapping's id, in place of a frame's source file. */
#define FRAME_MAP_ID_PREFIX "r8-map-id-"

typedef enum { FRAME_JAVA, FRAME_NATIVE } frame_kind;
typedef enum { ORIGIN_UNKNOWN, ORIGIN_APP, ORIGIN_LIBRARY, ORIGIN_PLATFORM } frame_origin;

typedef struct frame frame;
typedef LIST_OF(frame) frame_list;

struct frame {
    frame_kind kind;
    slice raw;  /* As the report had it, without "at ". Frames retraced from one share it. */
    slice file; /* Unknown for "Native method", "Unknown Source" and "unavailable". */
    int32_t line;

    /* Java. */
    slice class_name;
    slice method;
    int32_t dex_offset; /* The N of "(unavailable:N)", which is no line. */
    bool is_native_method;

    /* Native. */
    int64_t pc; /* Relative to the library. */
    slice library;
    slice symbol;
    int64_t offset; /* From the symbol. */
    slice build_id;
    bool unverified; /* Symbolised from a library that was matched by its name alone. */

    /* Added while a report is resolved. */
    frame_origin origin;
    const struct rule *code; /* The library rule that claims it, or NULL. */
    bool presumed;           /* It is taken for the app's only since nothing says otherwise. */
    bool inlined;            /* The compiler inlined it into the next frame. */
    bool minified;           /* Its name is one that R8 made up, and no mapping named it back. */
    /* On the innermost frame of an ambiguous retracing: each other reading, innermost first. */
    LIST_OF(frame_list) alternatives;
    place_status status;
    slice path;            /* Relative to the checkout. */
    bool line_is_in_place; /* `line` in `path` is where this frame stood. */
    bool is_inlined_code;  /* It is a Kotlin line past the end of that file. */
    /* Where the named function starts in `path`, for a frame whose own line is no use. */
    int32_t function_line;
    const slice_list *candidates; /* For PLACE_AMBIGUOUS: the files that fit. */
    const built_place *built;     /* NULL without a build, or if that has no such file. */
    const now_place *now;         /* NULL unless the line is in its place in the build. */
};

/* A frame of which nothing is known yet. */
frame frame_blank(frame_kind kind);

const char *frame_origin_name(frame_origin origin); /* NULL for ORIGIN_UNKNOWN. */
slice frame_package(const frame *f);                /* "a.b" of a.b.C$D; empty if it has none. */
slice frame_simple_class(const frame *f);           /* "C$D" of a.b.C$D. */
slice frame_library_name(slice library);            /* "libx.so" of "/data/app/base.apk!libx.so". */
/* Not "SourceFile", a map id or the like, which come with lines that R8 may have renumbered. */
bool frame_has_source_file(const frame *f);
slice frame_map_id(const frame *f); /* The ID of a file "r8-map-id-ID"; else unknown. */
/* Was it followed to a line that has changed or gone? New line breaks alone are no change. */
bool frame_has_changed(const frame *f);
/* Where to send a reader: today's line if the frame was followed, else the report's if that is in
 * the named function, else that function. Never an R8 position or a line past the file's end. */
source_link frame_link(const frame *f);
