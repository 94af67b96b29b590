/* symbol.c: reduces symbols to names that rules can list. */
#include "classify/engine/symbol.h"

#include "base/ascii.h"
#include "stack/synthetic.h"
#include "text/pattern.h"

/* Takes only the length-prefixed scopes, which is all that a rule needs of a mangled name. */
static slice take_scopes(slice *mangled, symbol_storage *storage)
{
    slice rest = *mangled;
    bool is_nested = slice_take_prefix(&rest, "N");
    size_t len = 0;
    uint64_t size;

    slice_take_prefix(&rest, "K");
    slice_take_prefix(&rest, "L");
    while (slice_take_decimal(&rest, &size) && size <= rest.len &&
           len + size + 2 <= sizeof storage->text) {
        if (len > 0) {
            storage->text[len++] = ':';
            storage->text[len++] = ':';
        }
        memcpy(storage->text + len, rest.ptr, size);
        len += size;
        rest = slice_skip(rest, size);
        if (!is_nested)
            break;
        slice_take_prefix(&rest, "L");
    }
    *mangled = rest;
    return (slice){storage->text, len};
}

/* Each is two letters of a mangled name, then the sign that they stand for. */
static const char operators[] = "cl() ix[] pt-> aS= eq== ne!= lt< gt> le<= ge>= ls<< rs>> pl+ mi- "
                                "ml* dv/ pL+= mI-= pp++ mm--";

bool symbol_add_demangled(buffer *out, slice symbol)
{
    symbol_storage storage;
    bool is_nested = slice_starts_with(symbol, "_ZN");
    slice name = slice_take_prefix(&symbol, "_Z") ? take_scopes(&symbol, &storage) : SLICE_UNKNOWN;

    if (name.len == 0)
        return false;
    buffer_add(out, name);
    if (!is_nested || pattern_matches_any("E* B*", symbol))
        return true;
    /* The scopes end at a class, or at template arguments that its method may follow. */
    if (pattern_matches_any("C* D0* D1* D2*", symbol)) {
        buffer_add_string(out, symbol.ptr[0] == 'D' ? "::~" : "::");
        buffer_add(out, slice_after_last(name, ':'));
    } else if (symbol.len >= 2 && ascii_is_lower(symbol.ptr[0])) {
        buffer_add_string(out, "::operator");
        for (slice rest = slice_of(operators), entry; slice_next_word(&rest, &entry);)
            if (slice_has_prefix(symbol, slice_head(entry, 2)))
                buffer_add(out, slice_skip(entry, 2));
    } else {
        buffer_add_string(out, slice_starts_with(symbol, "I") ? "<...>" : "::...");
    }
    return true;
}

/* Without the return type, template arguments and parameters. */
static slice bare_name(slice symbol)
{
    size_t start = 0;
    size_t end = 0;

    slice_take_prefix(&symbol, "(anonymous namespace)::");
    for (; end < symbol.len; end++) {
        char c = symbol.ptr[end];
        if (c == '(' || c == '[' || (c == '<' && end > 0 && symbol.ptr[end - 1] != '.'))
            break;
        if (c == ' ' && end + 1 < symbol.len && ascii_is_letter(symbol.ptr[end + 1]) &&
            !slice_starts_with(slice_skip(symbol, end), " const"))
            start = end + 1;
    }
    return slice_before(slice_skip(slice_head(symbol, end), start), ' ');
}

slice symbol_function(slice symbol, symbol_storage *storage)
{
    if (slice_take_prefix(&symbol, "_Z"))
        return take_scopes(&symbol, storage);
    return bare_name(symbol);
}

bool symbol_java_name(const frame *f, slice *class_name, slice *method)
{
    if (f->kind == FRAME_JAVA) {
        *class_name = f->class_name;
        *method = f->method;
        return true;
    }
    /* In a shared library a dot starts a linker's suffix, such as ".cfi" or ".llvm.123". */
    if (slice_ends_with(f->library, ".so"))
        return false;
    slice name = bare_name(f->symbol);
    return slice_find_char(name, ':') == SLICE_NOT_FOUND && !slice_starts_with(name, "_") &&
           slice_cut_last(name, '.', class_name, method) &&
           slice_find_char(*class_name, '.') != SLICE_NOT_FOUND;
}

/* Large apps use up the two-letter names; "App" and "Api" are words, "abc" and "a0B" are not. */
static bool is_minified_class(slice name)
{
    if (name.len <= 2)
        return true;
    return name.len <= 4 &&
           (!ascii_is_upper(name.ptr[0]) || (name.len == 3 && ascii_is_digit(name.ptr[2])));
}

/* Google's SDKs ship with names such as zzbbc and zaa, which a mapping may bear out with a file. */
static bool is_googles_short_name(const frame *f, slice name)
{
    return slice_starts_with(f->class_name, "com.google.") && name.len <= 5 &&
           pattern_matches_any("zz* za* zb*", name);
}

static bool has_source_file(const frame *f)
{
    return frame_has_source_file(f) && ascii_is_upper(f->file.ptr[0]);
}

bool has_minified_class(const frame *f)
{
    slice name = slice_before(frame_simple_class(f), '$');

    /* An old D8 names a lambda's class -$$Lambda$Host$hash. */
    if (f->kind != FRAME_JAVA || slice_is(name, "-"))
        return false;
    return is_googles_short_name(f, name) || (!has_source_file(f) && is_minified_class(name));
}

bool has_minified_name(const frame *f)
{
    return has_minified_class(f) || is_googles_short_name(f, f->method) ||
           (f->kind == FRAME_JAVA && f->method.len <= 2 && !has_source_file(f) &&
            !synthetic_forwards(f->class_name, f->method));
}

bool symbol_is_standard(slice symbol)
{
    return slice_starts_with(symbol, "std::") || slice_starts_with(symbol, "_ZNSt") ||
           slice_starts_with(symbol, "_ZNKSt");
}
