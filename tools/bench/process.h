/* Clocks, memory and child processes. */
#ifndef VSP_BENCH_PROCESS_H
#define VSP_BENCH_PROCESS_H

#include <vsprite/vsprite.h>

#include <time.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

/** Prints the message and exits with 1: a benchmark that cannot run has nothing to save. */
_Noreturn void die(const char *format, ...) __attribute__((format(printf, 1, 2)));

/** Dies with the error's message unless `succeeded`. */
void require(bool succeeded, const vsp_error *error);

/** Zeroed. Dies when out of memory. */
void *allocate(size_t count, size_t item_bytes);

/** Zeroed memory that a child's writes reach. It is never freed. */
void *allocate_shared(size_t size_bytes);

int64_t clock_ns(clockid_t clock);

/** The resident set, after malloc has given back what is free. */
int64_t resident_bytes(void);

/** The resident set as it is. */
int64_t untrimmed_resident_bytes(void);

/** With the caller. */
int count_threads(void);

/** Waits until no other thread has work, as when the decoders have got as far ahead as they go. Returns the
 *  CPU time that finding that out took. */
int64_t wait_for_other_threads(void);

/** Runs `work` in a fresh child, so that no measurement inherits another's heap, threads or GL driver.
 *  `argument` is copied into the child and back. */
void run_in_child(void (*work)(void *argument), void *argument, size_t argument_bytes);

/** Runs a program, and dies if it fails. */
void run_program(const char *const arguments[]);

#endif
