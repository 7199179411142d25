/* For a build without the sound library. */
#include "export_audio.h"

#include "report.h"

bool export_audio(reader *source, frame_list *frames) {
    (void)source;
    (void)frames;
    return FAIL("this vsprite was built without sound; build it with -DVSPRITE_AUDIO=ON");
}
