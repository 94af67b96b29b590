/* task.c: reads, resolves and packs one record. */
#include "triage/ingest/task.h"

#include "anr/read.h"
#include "base/memory.h"
#include <stdlib.h>

/* SQLite takes a row of a thousand million bytes. */
#define MAX_PACKED_BYTES (900 * MIB)

ingest_task *task_of_record(const anr_record *record)
{
    ingest_task *task = memory_alloc_zeroed(1, sizeof *task);
    task->record = anr_record_keep(record, &task->bytes, &task->memory);
    task->row.name = anr_record_name(record, &task->memory);
    task->size = task->bytes.len;
    return task;
}

ingest_task *task_of_stored(int64_t id, slice name, slice packed)
{
    ingest_task *task = memory_alloc_zeroed(1, sizeof *task);
    task->row.stored_id = id;
    task->row.name = arena_copy(&task->memory, name);
    buffer_add(&task->bytes, packed);
    task->size = packed.len;
    return task;
}

/* A stored input is not read a second time, so it is stored whole or not at all. */
static void give_up(ingest_task *task)
{
    task->row.events.count = 0;
    task->outcome = OUTCOME_UNREADABLE;
    error_prefix(&task->why, "%s", task->row.name.ptr);
}

static void add_events(ingest_task *task, const anr_dump_list *dumps, resolver *r,
                       task_bench *bench)
{
    input_row *row = &task->row;
    LIST_FOR_EACH(const anr_dump, dump, dumps) {
        digest identity = event_identity(dump, &bench->scratch);
        report resolved;
        thaw_error err;
        if (!report_resolve(&resolved, r, row->name, dump, &bench->memory, &err)) {
            task->why = err;
            give_up(task);
            return;
        }
        LIST_PUSH(
            &task->memory, &row->events,
            event_of_report(&resolved, identity, &task->memory, &bench->memory, &bench->scratch));
    }
}

static void run_new(ingest_task *task, resolver *r, task_bench *bench)
{
    anr_dump_list dumps = {0};
    task->outcome = anr_record_read(&dumps, &task->record, &bench->memory, &task->why);
    /* What is left of a cut report would be counted again once its whole copy came. */
    if (!task->record.damage)
        add_events(task, &dumps, r, bench);
    if (task->row.events.count == 0)
        return;
    slice packed = packer_pack(&bench->packer, task->record.bytes);
    if (packed.len > MAX_PACKED_BYTES) {
        error_format(&task->why, ERROR_FAILED, "more than %zu MiB when packed; unzip its ANR files",
                     MAX_PACKED_BYTES / MIB);
        give_up(task);
        return;
    }
    task->row.digest = digest_of(task->record.bytes);
    task->row.packed = arena_copy(&task->memory, packed);
}

static void run_stored(ingest_task *task, resolver *r, task_bench *bench)
{
    bench->unpacked.len = 0;
    if (!packer_unpack(&bench->packer, &bench->unpacked, buffer_slice(&task->bytes))) {
        error_format(&task->why, ERROR_FAILED,
                     "its stored copy is damaged, so its events stay as they are");
        give_up(task);
        return;
    }
    anr_dump_list dumps = {0};
    bool ok = anr_read_bytes(&dumps, task->row.name.ptr, buffer_slice(&bench->unpacked),
                             &bench->memory, &task->why);
    task->outcome = ok ? OUTCOME_ANR : OUTCOME_UNREADABLE;
    add_events(task, &dumps, r, bench);
}

void task_run(ingest_task *task, resolver *r, task_bench *bench)
{
    if (task->row.stored_id)
        run_stored(task, r, bench);
    else
        run_new(task, r, bench);
    buffer_release(&task->bytes);
    arena_reset(&bench->memory);
}

void task_free(ingest_task *task)
{
    buffer_release(&task->bytes);
    arena_release(&task->memory);
    free(task);
}

void task_bench_release(task_bench *bench)
{
    arena_release(&bench->memory);
    buffer_release(&bench->scratch);
    buffer_release(&bench->unpacked);
    packer_release(&bench->packer);
}
