/* naming.c: keeps every name short enough for a title. */
#include "classify/naming.h"

#include "base/utf8.h"
#include "classify/engine/engine.h"
#include "classify/engine/symbol.h"
#include "stack/frame_text.h"
#include "text/pattern.h"

/* A C++ symbol or a damaged line can run to any length. */
enum { LONGEST_NAME_BYTES = 120 };
/* A longer one is a public API's, and says more without its minified class. */
enum { LONGEST_MINIFIED_METHOD = 5 };

static const char *shortened(slice name, arena *a)
{
    slice head = utf8_head(name, LONGEST_NAME_BYTES);
    return arena_format(a, "%.*s%s", SLICE_ARGS(head), head.len < name.len ? "..." : "").ptr;
}

const char *naming_frame(const frame *f, arena *a)
{
    buffer name = {0};
    frame java = frame_blank(FRAME_JAVA);

    /* "a.b" alone would read as a package. */
    if (f->minified && f->origin == ORIGIN_UNKNOWN)
        buffer_format(&name, "%.*s.%.*s", SLICE_ARGS(f->class_name), SLICE_ARGS(f->method));
    else if (f->origin == ORIGIN_LIBRARY && has_minified_class(f) &&
             f->method.len > LONGEST_MINIFIED_METHOD && f->method.ptr[0] != '<')
        buffer_add(&name, f->method);
    else if (!symbol_add_demangled(&name, f->symbol))
        frame_format_name(&name, symbol_java_name(f, &java.class_name, &java.method) ? &java : f);
    const char *text = shortened(buffer_slice(&name), a);
    buffer_release(&name);
    return text;
}

const char *naming_site(const frame *f, arena *a)
{
    const char *library = naming_library(f);
    const char *name = naming_frame(f, a);

    /* "Gson.fromJson" needs no "(Gson)". */
    return library && !strstr(name, library) ? arena_format(a, "%s (%s)", name, library).ptr : name;
}

const char *naming_place(const frame *f, arena *a)
{
    return f ? arena_format(a, " in %s", naming_site(f, a)).ptr : "";
}

const char *naming_thread(const anr_thread *thread, arena *a)
{
    if (thread->is_main)
        return "the main thread";
    if (thread->name.len == 0)
        return "an unnamed thread";
    return arena_format(a, "\"%s\"", shortened(thread->name, a)).ptr;
}

const char *naming_library(const frame *f)
{
    return f->origin == ORIGIN_LIBRARY && f->code ? f->code->library : NULL;
}

/* A rule without a name lists many libraries, which only their packages tell apart. */
slice library_name(const frame *f)
{
    slice class_name;
    slice method;

    if (f->code && f->code->library)
        return slice_of(f->code->library);
    if (!symbol_java_name(f, &class_name, &method))
        return frame_library_name(f->library);
    slice longest = SLICE_UNKNOWN;
    for (size_t i = 0; f->code && i < f->code->packages.count; i++) {
        slice package = f->code->packages.items[i];
        if (package.len > longest.len && slice_has_prefix(class_name, package) &&
            (class_name.len == package.len ||
             pattern_matches_any(".* $*", slice_skip(class_name, package.len))))
            longest = package;
    }
    return longest.len ? longest : organisation_of(class_name);
}

const char *naming_owner(const frame *f, arena *a)
{
    if (f->origin == ORIGIN_LIBRARY || f->presumed)
        return shortened(library_name(f), a);
    return f->origin == ORIGIN_PLATFORM ? "Android" : "other code";
}
