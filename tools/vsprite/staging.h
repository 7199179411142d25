/* A hidden folder where files wait until all of them are complete. A process has one at a time.
 *
 * While it exists, the signals that end a program are held back, so that it can be removed first. */
#ifndef VSP_CLI_STAGING_H
#define VSP_CLI_STAGING_H

#include "system.h"

typedef struct staging {
    char folder[PATH_BYTES]; /* Where the files are to go. */
    char hidden[PATH_BYTES]; /* Inside it; empty until it is made. */
    int folders_made;        /* How many of the last parts of `folder` did not exist. */
} staging;

/** Makes the folder too, if need be. Call staging_end afterwards even if this fails. */
bool staging_begin(staging *stage, const char *folder);

/** Opens a file that will replace `name`, and has its permissions. It never replaces the file `input`. */
FILE *staging_open(const staging *stage, const char *name, const char *input);

/** Moves the files into place if `keep`, and removes all else that it made. Returns whether they were kept.
 *  If a signal was held back, it keeps nothing, and the signal ends the program now. */
bool staging_end(staging *stage, bool keep);

/** Whether a signal is being held back: the work should stop. */
bool staging_is_interrupted(void);

#endif
