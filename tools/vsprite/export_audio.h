/* vsprite export --raw audio. */
#ifndef VSP_CLI_EXPORT_AUDIO_H
#define VSP_CLI_EXPORT_AUDIO_H

#include "frame_list.h"
#include "reader.h"

bool export_audio(reader *source, frame_list *frames);

#endif
