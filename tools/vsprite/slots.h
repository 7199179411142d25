/* --slot NAME=FILE.png */
#ifndef VSP_CLI_SLOTS_H
#define VSP_CLI_SLOTS_H

#include "options.h"

/** Reads each picture, and puts it into its slot. */
bool slots_fill(const options *given, vsp_player *player);

#endif
