/* stamp.c: the state of a file. */
#include "r8map/index/stamp.h"

#include "r8map/index/index.h"
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

#define SECOND_NS ((uint64_t)1000000000)
#define FINE_TICK_NS (SECOND_NS / 50)  /* Twice the longest timer tick of Linux. */
#define COARSE_TICK_NS (2 * SECOND_NS) /* That of FAT. */

static uint64_t nanoseconds(struct timespec time)
{
    return (uint64_t)time.tv_sec * SECOND_NS + (uint64_t)time.tv_nsec;
}

/* R8 puts the hash of all that follows into the first lines. */
static uint64_t checksum_of_ends(int fd, off_t size)
{
    char bytes[4 * KIB];
    off_t room = (off_t)sizeof bytes;
    const off_t starts[] = {0, size > room ? size - room : 0};
    uint64_t sum = 0;

    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        ssize_t count = pread(fd, bytes, sizeof bytes, starts[i]);
        sum = r8_checksum(sum, (slice){bytes, count > 0 ? (size_t)count : 0});
    }
    return sum;
}

bool r8_stamp_take(r8_stamp *out, int fd)
{
    struct stat status;

    if (fstat(fd, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    *out = (r8_stamp){.device = (uint64_t)status.st_dev,
                      .inode = status.st_ino,
                      .size = (uint64_t)status.st_size,
                      .modified_ns = nanoseconds(status.st_mtim),
                      .changed_ns = nanoseconds(status.st_ctim),
                      .checksum_of_ends = checksum_of_ends(fd, status.st_size)};
    return true;
}

bool r8_stamp_settle(const r8_stamp *stamp)
{
    struct timespec now;

    clock_gettime(CLOCK_REALTIME, &now);

    /* A server's clock may be ahead of ours. */
    uint64_t age_ns =
        nanoseconds(now) > stamp->changed_ns ? nanoseconds(now) - stamp->changed_ns : 0;
    if (stamp->changed_ns % SECOND_NS == 0)
        return age_ns > COARSE_TICK_NS;
    return age_ns >= FINE_TICK_NS ||
           nanosleep(&(struct timespec){.tv_nsec = (long)(FINE_TICK_NS - age_ns)}, NULL) == 0;
}

bool r8_stamp_has_same_contents(const r8_stamp *stamp, int fd)
{
    struct stat status;

    return fstat(fd, &status) == 0 && (uint64_t)status.st_size == stamp->size &&
           nanoseconds(status.st_mtim) == stamp->modified_ns;
}
