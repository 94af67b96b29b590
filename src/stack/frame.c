#include "stack/frame.h"

frame frame_blank(frame_kind kind)
{
    return (frame){
        .kind = kind,
        .line = NUMBER_UNKNOWN,
        .dex_offset = NUMBER_UNKNOWN,
        .pc = NUMBER_UNKNOWN,
        .offset = NUMBER_UNKNOWN,
    };
}

const char *frame_origin_name(frame_origin origin)
{
    static const char *const names[] = {
        [ORIGIN_APP] = "app",
        [ORIGIN_LIBRARY] = "library",
        [ORIGIN_PLATFORM] = "platform",
    };
    return names[origin];
}

slice frame_package(const frame *f)
{
    slice package = SLICE_LITERAL("");
    slice_cut_last(f->class_name, '.', &package, NULL);
    return package;
}

slice frame_simple_class(const frame *f)
{
    return slice_after_last(f->class_name, '.');
}

slice frame_library_name(slice library)
{
    return slice_after_last(slice_after_last(library, '/'), '!');
}

slice frame_map_id(const frame *f)
{
    slice id = f->file;
    return slice_take_prefix(&id, FRAME_MAP_ID_PREFIX) && id.len ? id : SLICE_UNKNOWN;
}

bool frame_has_source_file(const frame *f)
{
    if (f->kind == FRAME_NATIVE)
        return slice_contains(f->file, ".");
    return slice_ends_with(f->file, ".kt") || slice_ends_with(f->file, ".java");
}

bool frame_has_changed(const frame *f)
{
    return f->now && f->now->state != NOW_SAME && !f->now->is_rewrapped;
}

source_link frame_link(const frame *f)
{
    if (f->now)
        return (source_link){f->now->path, f->now->line};
    if (f->line > 0 && (f->line_is_in_place || f->kind == FRAME_NATIVE))
        return (source_link){f->path, f->line};
    return (source_link){f->path, f->function_line > 0 ? f->function_line : NUMBER_UNKNOWN};
}
