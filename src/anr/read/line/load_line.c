/* load_line.c: load averages, pressure figures and CPU tables. Of two tables the first is kept: the
 * second samples half a second of the dump itself. */
#include "anr/read/line/load_line.h"

#include "anr/read/scan.h"

#include <math.h>

enum { THREAD_ROW_DEPTH = 2 }; /* A thread's row stands this much deeper than its process's. */

static bool take_share(slice *text, double *percent)
{
    if (!slice_take_prefix(text, "+")) /* The process started, or ended, in the interval. */
        slice_take_prefix(text, "-");
    *percent = scan_take_real(text);
    return !isnan(*percent) && slice_take_prefix(text, "% ");
}

static bool is_row(slice text)
{
    double percent;
    return take_share(&text, &percent) &&
           (slice_starts_with(text, "TOTAL") ||
            (scan_take_number(&text) != NUMBER_UNKNOWN && slice_starts_with(text, "/")));
}

bool load_line_is(slice text)
{
    static const char *const starts[] = {"Load: ", "CPU usage from", "some avg10=", "full avg10="};
    if (slice_starts_with(text, "--"))
        return slice_contains(text, "utput from /proc/pressure/");
    return scan_starts_with_any(text, starts, COUNT_OF(starts)) || is_row(text);
}

static void read_averages(anr_load *load, slice text)
{
    for (size_t i = 0; i < COUNT_OF(load->load_average); i++) {
        load->load_average[i] = scan_take_real(&text);
        scan_take_phrase(&text, "/");
    }
    load->known |= !isnan(load->load_average[0]);
}

static pressure_kind pressure_named(slice text)
{
    slice name = scan_first_word(slice_after_last(text, '/'));
    if (slice_is(name, "memory"))
        return PRESSURE_MEMORY;
    if (slice_is(name, "cpu"))
        return PRESSURE_CPU;
    return slice_is(name, "io") ? PRESSURE_IO : PRESSURE_NONE;
}

static void read_pressure(anr_load *load, pressure_kind kind, slice text)
{
    double *const figures[] = {[PRESSURE_MEMORY] = &load->memory_pressure,
                               [PRESSURE_CPU] = &load->cpu_pressure,
                               [PRESSURE_IO] = &load->io_pressure};
    if (kind != PRESSURE_NONE && isnan(*figures[kind])) {
        *figures[kind] = scan_take_real(&text);
        load->known = true;
    }
}

static void start_table(load_reader *reader, anr_load *load, slice text)
{
    bool is_later = slice_contains(text, " later");
    reader->skips_table = reader->has_table && (is_later || !load->cpu_measured_later);
    if (reader->skips_table)
        return;
    slice_cut(text, "(", NULL, &text);
    reader->time = timestamp_take(&text);
    reader->has_table = true;
    load->cpu_users.count = 0;
    load->cpu_measured_later = is_later;
}

/* The figure before a word, as in "26% iowait" and "2210 major"; NAN without the word. */
static double figure_before(slice text, const char *word)
{
    slice before;
    if (!slice_cut(text, word, &before, NULL))
        return NAN;
    before = slice_after_last(before, ' ');
    return scan_take_real(&before);
}

/* Names hold ':' too, so the last one before the first share is what ends a name. */
static slice row_name(slice text)
{
    slice name = slice_before(text, '%');
    slice_cut_last(name, ':', &name, NULL);
    return name;
}

static void read_row(load_reader *reader, anr_load *load, slice text, size_t indent, arena *a)
{
    anr_cpu_user user = {0};
    indent += slice_starts_with(text, "+") || slice_starts_with(text, "-");
    if (reader->skips_table || !take_share(&text, &user.percent))
        return;
    load->known = reader->has_table = true;
    if (slice_starts_with(text, "TOTAL")) {
        double iowait = figure_before(text, "% iowait");
        load->cpu_total_percent = user.percent;
        load->iowait_percent = isnan(iowait) && slice_contains(text, "% kernel") ? 0 : iowait;
        reader->skips_table = true;
        return;
    }
    if (load->cpu_users.count == 0)
        reader->row_indent = indent;
    if (indent >= reader->row_indent + THREAD_ROW_DEPTH)
        return;
    double faults = figure_before(text, " major");
    user.pid = scan_take_number(&text);
    user.name = arena_copy(a, row_name(slice_skip(text, 1)));
    user.major_faults = faults < 1e15 ? (int64_t)faults : 0; /* Android leaves a zero out. */
    LIST_PUSH(a, &load->cpu_users, user);
}

void load_read(load_reader *reader, anr_load *load, slice text, size_t indent, arena *a)
{
    if (slice_take_prefix(&text, "Load:")) {
        if (isnan(load->load_average[0]))
            read_averages(load, text);
    } else if (slice_starts_with(text, "--")) {
        reader->pressure = pressure_named(text);
    } else if (slice_take_prefix(&text, "some avg10=")) {
        read_pressure(load, reader->pressure, text);
    } else if (slice_starts_with(text, "CPU usage")) {
        start_table(reader, load, text);
    } else {
        read_row(reader, load, text, indent, a);
    }
}

static int compare_users(const void *left, const void *right)
{
    const anr_cpu_user *a = left, *b = right;
    if (a->percent != b->percent)
        return COMPARE(b->percent, a->percent);
    return a->pid != b->pid ? COMPARE(a->pid, b->pid) : slice_compare(a->name, b->name);
}

void load_finish(anr_dump *dump)
{
    anr_load *load = &dump->load;
    LIST_SORT(&load->cpu_users, compare_users);
    slice name = slice_is_known(dump->process) ? dump->process : dump->package;
    LIST_FOR_EACH(const anr_cpu_user, user, &load->cpu_users) {
        if (dump->pid != NUMBER_UNKNOWN ? user->pid == dump->pid
                                        : name.len > 0 && slice_equals(user->name, name)) {
            load->app_cpu_percent = user->percent;
            return;
        }
    }
}
