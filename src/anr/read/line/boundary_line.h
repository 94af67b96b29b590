/* boundary_line.h: the lines that open and close the parts of a report. */
#pragma once

#include "base/timestamp.h"

typedef enum {
    /* The parts of a file. */
    BOUNDARY_BUGREPORT,     /* == dumpstate: TIME */
    BOUNDARY_SECTION,       /* ------ NAME (source) ------ */
    BOUNDARY_DROPBOX_ENTRY, /* TIME NAME (compressed text, 18211 bytes) */
    BOUNDARY_TOMBSTONE,     /* *** *** *** */
    BOUNDARY_APPENDIX,      /* +++ +++ +++, after which xCrash adds a log and more. */
    /* The start of a report. */
    BOUNDARY_ANR_IN,      /* ANR in NAME (DETAIL) */
    BOUNDARY_CRASHLYTICS, /* Crashlytics - Stack trace */
    BOUNDARY_FATAL,       /* FATAL EXCEPTION: main */
    BOUNDARY_JVM_DUMP,    /* Full thread dump */
    BOUNDARY_EXIT_INFO,   /* ApplicationExitInfo #0: */
    /* The blocks of a dump. */
    BOUNDARY_DUMPING,         /* ----- dumping pid: NUMBER at 2150011 */
    BOUNDARY_PROCESS,         /* ----- pid NUMBER at TIME ----- */
    BOUNDARY_WAIT_CHANNELS,   /* ----- Waiting Channels: pid NUMBER at TIME ----- */
    BOUNDARY_COMMAND_LINE,    /* Cmd line: NAME */
    BOUNDARY_STATISTICS,      /* Zygote loaded classes, the first of the runtime's figures */
    BOUNDARY_RUNTIME_THREADS, /* DALVIK THREADS (NUMBER): */
    BOUNDARY_PROCESS_END,     /* ----- end NUMBER ----- */
    BOUNDARY_DUMP_END,        /* ----- dumping ended at 9620111 */
    BOUNDARY_JVM_SUMMARY,     /* JNI global refs, or Found one Java-level deadlock */
    BOUNDARY_TRUNCATED,       /* [[TRUNCATED]] */
    BOUNDARY_NATIVE_CRASH,    /* signal 11 (SIGSEGV) */
} boundary_kind;

typedef struct {
    boundary_kind kind;
    int64_t number;
    slice name; /* Both borrow from the line. */
    slice detail;
    timestamp time;
    int64_t clock; /* The same time, as scan_take_clock gives it. */
} boundary_line;

bool boundary_line_parse(boundary_line *out, slice text);
