/* vsprite export. */
#ifndef VSP_CLI_EXPORT_H
#define VSP_CLI_EXPORT_H

#include "reader.h"

bool export_frames(reader *source);

#endif
