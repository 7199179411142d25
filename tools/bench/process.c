#include "process.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

void die(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("vsprite-bench: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    _exit(EXIT_FAILURE);
}

void require(bool succeeded, const vsp_error *error) {
    if (!succeeded) {
        die("%s", error->message);
    }
}

void *allocate(size_t count, size_t item_bytes) {
    void *memory = calloc(count, item_bytes);
    if (!memory) {
        die("out of memory");
    }
    return memory;
}

void *allocate_shared(size_t size_bytes) {
    void *memory = mmap(NULL, size_bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) {
        die("out of memory");
    }
    return memory;
}

int64_t clock_ns(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

/* Leaves `text` empty if it cannot. */
static void read_text(int folder, const char *path, char *text, size_t room_bytes) {
    int file = openat(folder, path, O_RDONLY);
    ssize_t length = file >= 0 ? read(file, text, room_bytes - 1) : 0;
    text[length > 0 ? length : 0] = '\0';
    if (file >= 0) {
        close(file);
    }
}

/* Those whose line of status holds `mark`, with the caller. */
static int count_marked_threads(const char *mark) {
    int folder = open("/proc/self/task", O_RDONLY | O_DIRECTORY);
    struct dirent64 entries[32]; /* opendir would count as an allocation. */
    int count = 0;
    for (ssize_t length; (length = getdents64(folder, entries, sizeof entries)) > 0;) {
        for (ssize_t offset = 0; offset < length;) {
            const struct dirent64 *entry = (const void *)((const char *)entries + offset);
            offset += entry->d_reclen;
            char path[sizeof entry->d_name + 8];
            char text[128];
            snprintf(path, sizeof path, "%s/stat", entry->d_name);
            read_text(folder, path, text, sizeof text);
            count += entry->d_name[0] != '.' && strstr(text, mark);
        }
    }
    close(folder);
    return count;
}

int count_threads(void) {
    return count_marked_threads(") ");
}

int64_t wait_for_other_threads(void) {
    int64_t start_ns = clock_ns(CLOCK_THREAD_CPUTIME_ID);
    while (count_marked_threads(") R ") > 1) {
        nanosleep(&(struct timespec){.tv_nsec = 200000}, NULL);
    }
    return clock_ns(CLOCK_THREAD_CPUTIME_ID) - start_ns;
}

int64_t resident_bytes(void) {
    wait_for_other_threads();
    malloc_trim(0);
    return untrimmed_resident_bytes();
}

int64_t untrimmed_resident_bytes(void) {
    /* This walks the page tables. The figures in statm and status come from counters that may lag. */
    char text[4096];
    read_text(AT_FDCWD, "/proc/self/smaps_rollup", text, sizeof text);
    const char *line = strstr(text, "\nRss:");
    if (!line) {
        die("cannot read the resident set from /proc/self/smaps_rollup");
    }
    return strtoll(line + strlen("\nRss:"), NULL, 10) * 1024;
}

/* Returns true in the child. In the parent it waits, and exits if the child failed. */
static bool is_child(int signal_when_orphaned) {
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, signal_when_orphaned);
        return true;
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) < 0) {
        die("cannot run a child process: %s", strerror(errno));
    }
    if (WIFSIGNALED(status)) {
        die("a child process was ended by a signal: %s", strsignal(WTERMSIG(status)));
    }
    if (WEXITSTATUS(status) != 0) {
        _exit(EXIT_FAILURE); /* It has said why. */
    }
    return false;
}

void run_in_child(void (*work)(void *argument), void *argument, size_t argument_bytes) {
    void *shared = allocate_shared(argument_bytes);
    if (is_child(SIGKILL)) {
        work(argument);
        memcpy(shared, argument, argument_bytes);
        _exit(EXIT_SUCCESS);
    }
    memcpy(argument, shared, argument_bytes);
    munmap(shared, argument_bytes);
}

void run_program(const char *const arguments[]) {
    if (is_child(SIGTERM)) {
        execv(arguments[0], (char *const *)arguments);
        die("cannot run %s: %s", arguments[0], strerror(errno));
    }
}
