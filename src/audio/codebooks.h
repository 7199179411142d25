/* Checks a Vorbis setup header before libvorbis sees it. A few bytes there can declare millions of entries,
 * which libvorbis would sort on the stack. */
#ifndef VSP_AUDIO_CODEBOOKS_H
#define VSP_AUDIO_CODEBOOKS_H

#include <ogg/ogg.h>
#include <stdbool.h>

/** Whether its codebooks are whole, and not far larger than any encoder's. */
bool vsp_codebooks_are_sane(const ogg_packet *header);

#endif
