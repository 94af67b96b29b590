/* load.c: what the device's load means for this ANR. It stands beside the verdict, never in its
 * place. A figure that the report lacks is NAN, which passes no threshold. */
#include "anr/diagnose/steps.h"

#include "base/buffer.h"
#include <math.h>

#define SATURATED_CPU_PERCENT 90.0
#define SMALL_SHARE_PERCENT 30.0
#define WHOLE_CORE_PERCENT 80.0
#define HIGH_IOWAIT_PERCENT 15.0
#define HIGH_PRESSURE 10.0
#define BUSY_KSWAPD_PERCENT 10.0
#define LONG_RUN_QUEUE_WAIT_NS INT64_C(2000000000)
enum { TOP_PROCESSES = 3 };

static void add_sentence(buffer *out, const char *text)
{
    if (out->len > 0)
        buffer_add_char(out, ' ');
    buffer_add_string(out, text);
}

static bool kswapd_is_busy(const anr_load *load)
{
    for (size_t i = 0; i < size_min(load->cpu_users.count, TOP_PROCESSES); i++)
        if (slice_starts_with(load->cpu_users.items[i].name, "kswapd") &&
            load->cpu_users.items[i].percent >= BUSY_KSWAPD_PERCENT)
            return true;
    return false;
}

/* Each of these says whether it found the device at fault. */

static bool describe_freezer(buffer *out, const anr_dump *dump, const anr_thread *main)
{
    if (!dump->frozen && !(main && slice_contains(main->wait_channel, "freezer")))
        return false;
    add_sentence(out, "The system had frozen the process, so none of its threads could run.");
    return true;
}

static bool describe_storage(buffer *out, const anr_load *load)
{
    if (load->memory_pressure >= HIGH_PRESSURE || kswapd_is_busy(load))
        add_sentence(out, "The device was short of memory, which makes any file access slow.");
    else if (load->iowait_percent >= HIGH_IOWAIT_PERCENT || load->io_pressure >= HIGH_PRESSURE)
        add_sentence(out, "The device's storage was saturated, which makes any file access slow.");
    else
        return false;
    return true;
}

/* The table lists the busiest first, so an app that it lacks used less than its last row. */
static bool app_got_little(const anr_dump *dump)
{
    const anr_load *load = &dump->load;
    size_t rows = load->cpu_users.count;

    if (!isnan(load->app_cpu_percent))
        return load->app_cpu_percent < SMALL_SHARE_PERCENT;
    return (dump->pid != NUMBER_UNKNOWN || slice_is_known(dump->process)) && rows > 0 &&
           load->cpu_users.items[rows - 1].percent < SMALL_SHARE_PERCENT;
}

static bool describe_cpu(buffer *out, const anr_dump *dump)
{
    const anr_load *load = &dump->load;
    bool is_starved = load->cpu_total_percent >= SATURATED_CPU_PERCENT && app_got_little(dump);

    if (is_starved)
        add_sentence(out, "The CPU was saturated and the app got little of it.");
    else if (load->app_cpu_percent >= WHOLE_CORE_PERCENT)
        add_sentence(out, "The app itself kept a core busy.");
    else if (load->cpu_total_percent >= SATURATED_CPU_PERCENT)
        add_sentence(out, isnan(load->app_cpu_percent)
                              ? "The CPU was saturated; the report does not show the app's share."
                              : "The CPU was saturated, partly by the app.");
    else if (out->len == 0 && !isnan(load->cpu_total_percent))
        add_sentence(out, "The device was not overloaded.");
    return is_starved;
}

static void describe_run_queue(buffer *out, const anr_thread *main)
{
    if (main->running_ns >= 0 && main->waiting_ns >= main->running_ns &&
        main->waiting_ns >= LONG_RUN_QUEUE_WAIT_NS)
        add_sentence(out,
                     "Since its start, the main thread has waited for a CPU longer than it has "
                     "run, which suggests a starved process.");
}

void load_summarise(diagnoser *d)
{
    const anr_load *load = &d->dump->load;
    const anr_thread *main = anr_main_thread(d->dump);
    buffer text = {0};

    d->is_overloaded = describe_freezer(&text, d->dump, main);
    if (load->known) {
        d->is_overloaded |= describe_storage(&text, load);
        d->is_overloaded |= describe_cpu(&text, d->dump);
    }
    if (main && !d->is_overloaded)
        describe_run_queue(&text, main);
    if (text.len > 0)
        d->result->load_summary = arena_copy(d->memory, buffer_slice(&text));
    buffer_release(&text);
}
