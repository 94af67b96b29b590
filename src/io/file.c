#include "io/file.h"
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_standard_input(const char *path)
{
    return strcmp(path, "-") == 0;
}

const char *file_display_name(const char *path)
{
    return is_standard_input(path) ? "standard input" : path;
}

static const char *advice_for(int error_number)
{
    switch (error_number) {
    case ENOENT:
    case ENOTDIR:
        return "check the path";
    case EACCES:
    case EPERM:
        return "check its permissions";
    case EISDIR:
        return "name a file in it";
    case ENOSPC:
    case EDQUOT:
        return "free some space and try again";
    case EROFS:
        return "choose a place that can be written";
    default:
        return NULL;
    }
}

void file_format_error(thaw_error *err, const char *verb, const char *name)
{
    int number = errno;
    error_format_errno(err, "cannot %s %s", verb, name);
    if (advice_for(number))
        error_advise(err, "%s", advice_for(number));
    errno = number;
}

int file_open(const char *path)
{
    return is_standard_input(path) ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
}

ssize_t file_read_some(int fd, char *into, size_t room)
{
    ssize_t count;
    do
        count = read(fd, into, size_min(room, GIB));
    while (count < 0 && errno == EINTR);
    return count;
}

bool file_read_at(int fd, uint64_t offset, void *into, size_t length)
{
    for (size_t done = 0; done < length;) {
        ssize_t count =
            pread(fd, (char *)into + done, size_min(length - done, GIB), (off_t)(offset + done));
        if (count == 0)
            errno = 0;
        if (count <= 0)
            return false;
        done += (size_t)count;
    }
    return true;
}

static bool read_to_end(buffer *out, int fd, const char *name, size_t max_bytes, thaw_error *err)
{
    struct stat info;
    bool is_regular = fstat(fd, &info) == 0 && S_ISREG(info.st_mode);
    size_t expected = is_regular ? (size_t)info.st_size : 0;

    for (size_t total = 0; total <= max_bytes && expected <= max_bytes;) {
        size_t room = total <= expected && expected > 0 ? expected - total + 1 : 64 * KIB;
        ssize_t count = file_read_some(fd, buffer_reserve(out, room), room);
        if (count <= 0)
            return count == 0 || file_error(err, "read", name);
        out->len += (size_t)count;
        total += (size_t)count;
    }
    return error_set(err, "%s is larger than the limit of %zu MiB; check that it is the right file",
                     name, max_bytes / MIB);
}

bool file_read(buffer *out, const char *path, size_t max_bytes, thaw_error *err)
{
    int fd = file_open(path);
    if (fd < 0)
        return file_error(err, "read", file_display_name(path));
    bool ok = read_to_end(out, fd, file_display_name(path), max_bytes, err);
    close(fd);
    return ok;
}

bool file_write_all(int fd, slice bytes)
{
    while (bytes.len) {
        ssize_t count = write(fd, bytes.ptr, size_min(bytes.len, GIB));
        if (count < 0 && errno != EINTR)
            return false;
        if (count > 0)
            bytes = slice_skip(bytes, (size_t)count);
    }
    return true;
}

bool file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool file_is_folder(const char *path)
{
    struct stat info;
    return stat(path, &info) == 0 && S_ISDIR(info.st_mode);
}

bool file_is_same(const char *one, const char *other)
{
    struct stat a, b;
    return stat(one, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

bool file_make_folders(const char *path, thaw_error *err)
{
    arena a = {0};
    slice whole = slice_of(path);
    bool ok = true;
    for (size_t end = 1; ok && end <= whole.len; end++) {
        if (end < whole.len && path[end] != '/')
            continue;
        const char *folder = arena_copy(&a, slice_head(whole, end)).ptr;
        /* Look again after a failure: another process may have made it meanwhile. */
        if (!file_is_folder(folder) && mkdir(folder, 0777) != 0) {
            file_format_error(err, "make the folder", folder);
            ok = file_is_folder(folder);
        }
    }
    arena_release(&a);
    return ok;
}

const char *path_join(arena *a, const char *folder, const char *name)
{
    if (name[0] == '/' || folder[0] == '\0' || strcmp(folder, ".") == 0)
        return arena_copy(a, slice_of(name)).ptr;
    const char *separator = slice_ends_with(slice_of(folder), "/") ? "" : "/";
    return arena_format(a, "%s%s%s", folder, separator, name).ptr;
}

const char *path_folder(arena *a, const char *path)
{
    slice folder;
    if (!slice_cut_last(slice_of(path), '/', &folder, NULL))
        return ".";
    return folder.len ? arena_copy(a, folder).ptr : "/";
}

const char *path_from_environment(const char *variable)
{
    const char *value = getenv(variable);
    return value && value[0] ? value : NULL;
}

static const char *user_folder(arena *a, const char *own_variable, const char *xdg_variable,
                               const char *under_home)
{
    const char *own = path_from_environment(own_variable);
    const char *xdg = path_from_environment(xdg_variable);
    const char *home = path_from_environment("HOME");
    if (own)
        return arena_copy(a, slice_of(own)).ptr;
    if (xdg)
        return path_join(a, xdg, "thaw");
    return home ? path_join(a, home, under_home) : NULL;
}

const char *path_cache_folder(arena *a)
{
    return user_folder(a, "THAW_CACHE_DIR", "XDG_CACHE_HOME", ".cache/thaw");
}

const char *path_data_folder(arena *a)
{
    return user_folder(a, "THAW_DATA_DIR", "XDG_DATA_HOME", ".local/share/thaw");
}
