/* reader.h: what the readers of the formats build a call tree with. */
#pragma once

#include "profile/samples.h"

/* A million samples have tens of millions of frames, so their look-ups go through a cache. */
enum { RECENT_FUNCTION_BITS = 16 };

struct recent_function {
    uint64_t key;
    uint32_t function;
};

static inline size_t spread(uint64_t key, unsigned bits)
{
    return (size_t)((key * UINT64_C(0x9e3779b97f4a7c15)) >> (64 - bits));
}

/* Each gives the index of the one with that key, and adds it if it is new. */
uint32_t samples_thread(profile_samples *s, int64_t tid);
uint32_t samples_function(profile_samples *s, slice key, bool *is_new);

uint32_t samples_child(profile_samples *s, uint32_t parent, uint32_t function);

static inline uint32_t samples_function_numbered(profile_samples *s, uint64_t key)
{
    struct recent_function *recent = &s->recent_functions[spread(key, RECENT_FUNCTION_BITS)];
    if (recent->key != key || recent->function == 0)
        *recent = (struct recent_function){
            key, samples_function(s, (slice){(const char *)&key, sizeof key}, NULL)};
    return recent->function;
}

void samples_add(profile_samples *s, uint32_t node, uint64_t weight, uint64_t on_cpu);
/* The node of a chain of functions that is innermost first. */
uint32_t samples_chain(profile_samples *s, uint32_t thread, const index_list *functions);
void samples_count(profile_samples *s, uint64_t time_ns); /* One sample; 0 if it has no time. */
/* Sets the clock and the unit from a perf event's name. */
void samples_set_event(profile_samples *s, slice event);
PRINTF_LIKE(2, 3) void samples_note(profile_samples *s, const char *format, ...);

/* A thread that left the CPU in some stack stays in it until it next shows up. */
typedef struct {
    uint32_t node;
    uint64_t since_ns;
    bool is_on_cpu;
} pending_sample;
typedef LIST_OF(pending_sample) pending_samples;
/* Ends the thread's pending sample, and gives it for the caller to fill again. */
pending_sample *samples_settle(profile_samples *s, pending_samples *all, uint32_t thread,
                               uint64_t time_ns);
void samples_leave_open(profile_samples *s, const pending_samples *all);

/* Each returns false for a file that is damaged, and sets `is_cut` for one that ends early. */
bool art_read(profile_samples *s, input *in, thaw_error *err);
bool simpleperf_read(profile_samples *s, input *in, thaw_error *err);
bool perfetto_read_samples(profile_samples *s, input *in, thaw_error *err);
void script_read(profile_samples *s, input *in);
void folded_read(profile_samples *s, input *in);

bool script_is_its_text(slice head);
bool folded_is_its_text(slice head);

static inline uint64_t little_endian(slice bytes, size_t at, size_t size)
{
    const uint8_t *b = (const uint8_t *)bytes.ptr;
    if (size == 4) /* Spelled out, it becomes one load. */
        return b[at] | (uint32_t)b[at + 1] << 8 | (uint32_t)b[at + 2] << 16 |
               (uint32_t)b[at + 3] << 24;
    uint64_t value = 0;
    while (size-- > 0)
        value = value << 8 | b[at + size];
    return value;
}
