/* reader.h: a binary Perfetto trace. First every packet is read: names go straight into the
 * recording, and events into a queue. Then the queue gives the events to the sink, by time. */
#pragma once

#include "trace/packets.h"
#include "trace/perfetto/queue.h"
#include "trace/recording.h"

/* False if reading failed, or if there was no event. A cut file is only marked as such in `r`. With
 * `describe`, the kernel's events get the detail that ftrace text would have. */
bool perfetto_read(input *in, trace_recording *r, const trace_sink *sink, bool describe,
                   thaw_error *err);

/* The rest is shared by the files of this folder. */

enum { CLOCK_ID_MONOTONIC = 3, CLOCK_ID_MONOTONIC_RAW = 5, CLOCK_ID_BOOT = 6 };

/* A queued event's kind is one of these, or else the number of its field in FtraceEvent. */
enum { QUEUED_TRACK_EVENT = 0, QUEUED_LOSS = 1 };

/* One writer's packets, and what they leave for its later ones. */
typedef struct {
    uint32_t id;
    uint32_t generation; /* Counts the times that its state was cleared. */
    bool is_broken;      /* Packets were lost since then. */
    bool has_bundles;
    uint32_t default_clock;
    uint64_t own_track;    /* The number of the track of an event that names none, or 0. */
    uint64_t reference_us; /* From the ThreadDescriptor of old writers. */
} perfetto_sequence;

typedef struct {
    int64_t last_read_ns;
    int32_t tid; /* What it runs, as the events leave the queue; or TRACE_NO_ID. */
} perfetto_cpu;

typedef struct {
    trace_recording *recording;
    arena memory;
    event_queue queue;
    dict names; /* An event in the queue has a name's index here, plus one. */
    dict sequences;
    dict interned;                      /* By sequence and id. */
    dict tracks;                        /* By uuid. */
    dict clocks;                        /* By id, and for some by sequence. */
    perfetto_sequence *latest_sequence; /* Packets come in long runs of one. */
    struct clock_state *latest_clock;
    uint32_t trace_clock;
    uint64_t ftrace_offset_ns;
    LIST_OF(perfetto_cpu) cpus;
    uint64_t damaged; /* Messages inside sound packets. */
    buffer detail;
} perfetto_reader;

#define KEY_OF(value) ((slice){(const char *)&(value), sizeof(value)})

/* reader.c */
uint64_t perfetto_name_number(perfetto_reader *p, slice name); /* 0 for an empty one. */
slice perfetto_name(const perfetto_reader *p, uint64_t number);
/* A pid of 0 and an empty name say nothing. */
void perfetto_add_thread(perfetto_reader *p, uint64_t tid, uint64_t pid, slice name);
void perfetto_add_process(perfetto_reader *p, uint64_t pid, slice name);

/* clocks.c */
void clocks_add_snapshot(perfetto_reader *p, uint32_t sequence, slice snapshot);
/* False for a time that is out of range, or on a sequence's clock that no snapshot has defined. */
bool clocks_convert(perfetto_reader *p, uint32_t sequence, uint32_t clock, uint64_t stamp,
                    int64_t *time_ns);

/* kernel.c */
void kernel_read_bundle(perfetto_reader *p, slice bundle, bool follows_loss);
void kernel_make_event(perfetto_reader *p, const queued_event *queued, trace_event *out);
void kernel_describe(perfetto_reader *p, const queued_event *queued, trace_event *event);

/* tracks.c. `time_ns` is negative if the packet has no time. */
void tracks_read_state(perfetto_reader *p, perfetto_sequence *sequence,
                       const perfetto_packet *packet);
void tracks_read_descriptor(perfetto_reader *p, slice descriptor);
void tracks_read_thread(perfetto_reader *p, perfetto_sequence *sequence, slice descriptor);
void tracks_read_event(perfetto_reader *p, perfetto_sequence *sequence, slice bytes,
                       int64_t time_ns);
void tracks_make_event(perfetto_reader *p, const queued_event *queued, trace_event *out);

/* Negative ids mean nothing, and are the analysis's own. */
static inline int32_t perfetto_id(uint64_t number)
{
    return number <= INT32_MAX ? (int32_t)number : TRACE_NO_ID;
}
