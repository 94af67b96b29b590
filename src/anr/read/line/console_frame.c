#include "anr/read/line/console_frame.h"

#include "anr/read/scan.h"
#include "stack/frame_text.h"

enum { MAX_LINE_BYTES = 2000 };

static bool is_library(slice name)
{
    static const char *const endings[] = {".so",  ".oat", ".odex", ".vdex", ".dex",
                                          ".apk", ".jar", "32",    "64"};
    if (slice_starts_with(name, "[") && slice_ends_with(name, "]"))
        return !ascii_is_digit(name.ptr[1]) && name.len > 2;
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (slice_ends_with(name, endings[i]))
            return endings[i][0] == '.' || slice_contains(name, "app_process");
    return false;
}

static bool set_native(frame *out, slice text, slice library, int64_t pc, slice symbol)
{
    *out = frame_blank(FRAME_NATIVE);
    out->raw = text;
    out->library = library;
    out->pc = pc;
    symbol = slice_trim(symbol);
    slice_take_prefix(&symbol, "- ");
    frame_take_offset(&symbol, &out->offset);
    if (symbol.len > 0 && !slice_is(symbol, "-") && !slice_starts_with(symbol, "<unknown") &&
        !slice_starts_with(symbol, "(Missing"))
        out->symbol = symbol;
    return true;
}

static bool set_java(frame *out, slice text, slice class_name, slice method)
{
    *out = frame_blank(FRAME_JAVA);
    out->raw = text;
    out->class_name = class_name;
    out->method = method;
    return scan_is_dotted_name(class_name) && frame_is_method_name(method);
}

/* The first word, which leaves the text with the spaces after it. */
static slice take_word(slice *text)
{
    slice word = SLICE_UNKNOWN;
    slice_next_word(text, &word);
    *text = slice_trim_start(*text);
    return word;
}

/* "libc.so:368884", whose number is the pc. */
static bool split_library_and_pc(slice word, slice *library, int64_t *pc)
{
    slice digits;
    return slice_cut_last(word, ':', library, &digits) && slice_to_int(digits, pc) && *pc >= 0 &&
           is_library(*library);
}

static bool parse_library_first(frame *out, slice text)
{
    slice rest = text, library = take_word(&rest);
    int64_t number;
    uint64_t pc;
    if (slice_is(library, "<unknown>") && (rest.len == 0 || slice_is(rest, "<unknown>")))
        return set_native(out, text, SLICE_UNKNOWN, NUMBER_UNKNOWN, SLICE_UNKNOWN);
    if (slice_to_int(library, &number))
        library = take_word(&rest);
    slice name;
    if (split_library_and_pc(library, &name, &number))
        return set_native(out, text, name, number, rest);
    /* Without the plus sign, the address is the process's and not the library's. */
    bool is_relative = scan_take_phrase(&rest, "+");
    return is_library(library) && slice_take_prefix(&rest, "0x") && slice_take_hex(&rest, &pc) &&
           set_native(out, text, library,
                      is_relative && pc <= INT64_MAX ? (int64_t)pc : NUMBER_UNKNOWN, rest);
}

static bool parse_library_in_parentheses(frame *out, slice text)
{
    slice symbol, place, library;
    int64_t pc;
    if (!slice_take_prefix(&text, "at ") || !slice_ends_with(text, ")") ||
        !slice_cut_last(slice_head(text, text.len - 1), '(', &symbol, &place))
        return false;
    return split_library_and_pc(place, &library, &pc) && slice_starts_with(library, "/") &&
           set_native(out, text, library, pc, symbol);
}

static bool parse_file_and_name(frame *out, slice text)
{
    slice rest = text, first = take_word(&rest);
    scan_take_phrase(&rest, "-");
    slice second = take_word(&rest), class_name, method;
    bool is_file_first = scan_has_char(first, ':');
    slice place = is_file_first ? first : second, file = slice_before(place, ':');
    return rest.len == 0 &&
           (slice_ends_with(file, ".java") || slice_ends_with(file, ".kt") ||
            slice_is(file, "SourceFile") || slice_starts_with(file, FRAME_MAP_ID_PREFIX) ||
            (file.len < place.len && slice_contains(file, "nknown"))) &&
           slice_cut_last(is_file_first ? second : first, '.', &class_name, &method) &&
           set_java(out, text, class_name, method) && frame_set_location(out, place);
}

/* Leaves what follows the method. */
static bool take_class_and_method(frame *out, slice *text)
{
    slice whole = *text, class_name = take_word(text), method = take_word(text);
    if (slice_is(method, "in") && text->len > 0)
        method = take_word(text);
    return set_java(out, whole, class_name, method);
}

static bool parse_words(frame *out, slice text)
{
    size_t at = slice_find(text, " line ");
    slice before = slice_head(text, at), after = slice_skip(text, at + strlen(" line "));
    int64_t number = at == SLICE_NOT_FOUND ? NUMBER_UNKNOWN : scan_take_number(&after);
    if (number == NUMBER_UNKNOWN || number > INT32_MAX)
        return false;
    if (scan_take_phrase(&after, "at")) {
        /* This number counts bytes from the symbol. */
        if (scan_has_char(after, ' ') || !(slice_starts_with(after, "lib") || is_library(after)))
            return false;
        set_native(out, text, after, NUMBER_UNKNOWN, before);
        out->offset = number;
        return true;
    }
    if (after.len > 0 || !take_class_and_method(out, &before) ||
        (before.len > 0 && !slice_is(before, "at")))
        return false;
    out->raw = text;
    out->line = (int32_t)number;
    return true;
}

bool console_frame_parse(frame *out, slice text)
{
    if (text.len == 0 || text.len > MAX_LINE_BYTES)
        return false;
    if (slice_starts_with(text, "at "))
        return parse_library_in_parentheses(out, text);
    return parse_library_first(out, text) || parse_file_and_name(out, text) ||
           parse_words(out, text);
}

bool console_frame_parse_bare(frame *out, slice text)
{
    return take_class_and_method(out, &text) && text.len == 0 &&
           ascii_is_upper(frame_simple_class(out).ptr[0]);
}
