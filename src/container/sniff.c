/* Names the files that people mistake for clips. */
#include "container/index.h"

#include <string.h>

#define CONVERT_VIDEO "convert it with vsprite-encode"
#define CONVERT_IMAGES "encode a folder of PNG frames with vsprite-encode"
#define CONVERT_SOURCE "export its frames as PNGs, and encode those with vsprite-encode"
#define UNPACK "unpack it first"
#define DOWNLOAD "download the clip itself"
#define AT(offset, text) offset, sizeof(text) - 1, text

/* The first match wins. */
static const struct {
    size_t offset, size_bytes;
    const char *magic, *kind, *way_out;
} SIGNATURES[] = {
    {AT(0, "version https://git-lfs"), "a Git LFS pointer", "run `git lfs pull` to fetch the real file"},
    {AT(0, "/annex/objects/"), "a git-annex pointer", "run `git annex get` to fetch the real file"},
    {AT(4, "ftypqt"), "a QuickTime (MOV) video", CONVERT_VIDEO},
    {AT(4, "ftypavi"), "an AVIF image", CONVERT_SOURCE},
    {AT(4, "ftyp"), "an MP4 video", CONVERT_VIDEO},
    {AT(4, "moov"), "a QuickTime (MOV) or MP4 video", CONVERT_VIDEO},
    {AT(4, "mdat"), "a QuickTime (MOV) or MP4 video", CONVERT_VIDEO},
    {AT(0, "GIF8"), "a GIF", CONVERT_VIDEO},
    {AT(0, "\x89PNG"), "a PNG image", CONVERT_IMAGES},
    {AT(0, "\xff\xd8\xff"), "a JPEG image", CONVERT_IMAGES},
    {AT(0, "BIK"), "a Bink video", CONVERT_SOURCE},
    {AT(0, "KB2"), "a Bink 2 video", CONVERT_SOURCE},
    {AT(0, "SMK"), "a Smacker video", CONVERT_SOURCE},
    {AT(0, "CRID"), "a CRI USM video", CONVERT_SOURCE},
    {AT(0, "8BPS"), "a Photoshop document", CONVERT_SOURCE},
    {AT(8, "WEBP"), "a WebP image", CONVERT_SOURCE},
    {AT(8, "AVI "), "an AVI video", CONVERT_VIDEO},
    {AT(8, "WAVE"), "a WAV sound", "vsprite plays only video"},
    {AT(0, "ID3"), "an MP3 sound", "vsprite plays only video"},
    {AT(0, "OggS"), "an Ogg file", CONVERT_VIDEO},
    {AT(0, "FLV\x01"), "a Flash video", CONVERT_VIDEO},
    {AT(0, "DKIF"), "a bare IVF stream", "wrap it with `ffmpeg -i IN.ivf -c copy OUT.webm`"},
    {AT(0, "PK\x03\x04"), "a ZIP archive", UNPACK},
    {AT(0, "\x1f\x8b"), "a gzip archive", UNPACK},
    {AT(0, "<!DOCTYPE"), "a web page", DOWNLOAD},
    {AT(0, "<!doctype"), "a web page", DOWNLOAD},
    {AT(0, "<html"), "a web page", DOWNLOAD},
    {AT(0, "\x1f\x43\xb6\x75"), "a later piece of a recording", "join it to the pieces before it"},
    {AT(0, "\x1a\x45\xef\xbf\xbd"), "a clip that was mangled as text", "copy it again as binary"},
};

bool vsp_index_sniff(const uint8_t *data, size_t size_bytes, vsp_error *error) {
    if (size_bytes == 0) {
        return VSP_FAIL(error, VSP_ERROR_NOT_WEBM,
                        "the file is empty, not a WebM; copy or encode the clip again");
    }
    if (size_bytes >= 4 && memcmp(data, "\x1a\x45\xdf\xa3", 4) == 0) {
        return true;
    }
    for (size_t i = 0; i < sizeof SIGNATURES / sizeof SIGNATURES[0]; i++) {
        if (size_bytes >= SIGNATURES[i].offset + SIGNATURES[i].size_bytes &&
            memcmp(data + SIGNATURES[i].offset, SIGNATURES[i].magic, SIGNATURES[i].size_bytes) == 0) {
            return VSP_FAIL(error, VSP_ERROR_NOT_WEBM, "the file is %s, not a WebM; %s", SIGNATURES[i].kind,
                            SIGNATURES[i].way_out);
        }
    }
    return VSP_FAIL(error, VSP_ERROR_NOT_WEBM, "the file is not a WebM; make a clip with vsprite-encode");
}
