/* What vsprite::audio needs of the core: the play to come, each update, and packets. It is not installed. */
#ifndef VSPRITE_PRIVATE_SOUND_H
#define VSPRITE_PRIVATE_SOUND_H

#include <vsprite/vsprite.h>

/** A stretch of play with no jump in it. Its times are from now, as if the speed were 1. */
typedef struct vsp_span {
    vsp_clip *clip;
    int64_t start_ns, end_ns; /**< One that is under way has started at 0 or before. */
    int64_t clip_time_ns;     /**< Where in the clip it starts. */
    /** Between these its weight goes from 0 to 1, or back if it `fades_out`. Equal if there is no fade. */
    int64_t fade_start_ns, fade_end_ns;
    int32_t direction; /**< 1 toward later frames, or -1. */
    vsp_bool fades_out;
} vsp_span;

/** The order of play from now on, if no command changes it: what is fading out, and then the loops and the
 *  queue. Returns how many spans it wrote, which is 0 for a stopped or finished player. */
VSP_API int32_t vsp_player_get_spans(const vsp_player *player, vsp_span *spans, int32_t capacity);

/** What an update is about to do to a player. */
typedef struct vsp_step {
    int64_t elapsed_ns; /**< The update's own. */
    /** The player's share, before its speed. A listener may change it, unless it is 0, to set the pace. */
    int64_t step_ns;
    int64_t advanced_ns; /**< What vsp_player_advance has moved it by since the last update, likewise. */
    double clock_scale;
    bool was_played;       /**< It starts a range in this update. */
    int32_t playing_count; /**< Of all the engine's listeners, those whose players have something to play. */
    vsp_error_code fault;  /**< A listener sets it to give the player an error event. */
} vsp_step;

/** Follows one player through time. The functions run on the game thread. They may read players and clips,
 *  use demuxers, and reserve and release memory. */
typedef struct vsp_listener {
    uint32_t size;
    /** Before each update moves the player. Returns false to be removed. */
    bool (*update)(void *user, vsp_step *step);
    /** The last call: after that, or as the player is about to be destroyed. */
    void (*removed)(void *user);
    void *user;
} vsp_listener;

/** Copies `listener`, which needs both functions. */
VSP_API bool vsp_player_add_listener(vsp_player *player, const vsp_listener *listener, vsp_error *error);

/** Gives the packets of one of a clip's audio tracks, in order. Any thread, but one at a time. */
typedef struct vsp_demuxer vsp_demuxer;

typedef struct vsp_audio_packet {
    const uint8_t *data; /**< Valid until the next call on its demuxer. */
    size_t size_bytes;
    /** Its block's timestamp, from the clip's first frame. The file has rounded it, usually to a millisecond,
     *  and the track's `delay_ns` is still to be taken off. */
    int64_t time_ns;
    int64_t discard_ns; /**< DiscardPadding: to drop from its end, or if negative from its start. */
    int32_t lace;       /**< Its place in its block. All but the first follow on from the packet before. */
} vsp_audio_packet;

typedef enum vsp_demux_result {
    VSP_DEMUX_PACKET = 0,
    VSP_DEMUX_END = 1,
    VSP_DEMUX_PENDING = 2, /**< The clip is streamed, and the packet has yet to be read. */
    VSP_DEMUX_FAILED = 3   /**< It could not be read. The next call tries again. */
} vsp_demux_result;

/** Starts at the track's first packet, and keeps the clip but not the engine. So each demuxer must be
 * destroyed before the engine ends, in an observer's `engine_closed` at the latest. */
VSP_API vsp_demuxer *vsp_demuxer_create(vsp_clip *clip, int32_t track, vsp_error *error);
VSP_API void vsp_demuxer_destroy(vsp_demuxer *demuxer);

/** Lets go of what a streamed clip has read ahead for it, until the next read. */
VSP_API void vsp_demuxer_rest(vsp_demuxer *demuxer);

/** Why the last read that failed did so. */
VSP_API vsp_error_code vsp_demuxer_get_fault(const vsp_demuxer *demuxer);

/** Goes to the start of a block a little before the packet that holds `time_ns`, or else to the next. */
VSP_API void vsp_demuxer_seek(vsp_demuxer *demuxer, int64_t time_ns);

/** Takes the next packet. With `timeout_ns` (or VSP_FOREVER) it waits for a streamed clip's read, or makes
 *  that itself if the engine has no threads. It may take the engine's lock, so it is not for audio callbacks.
 */
VSP_API vsp_demux_result vsp_demuxer_read(vsp_demuxer *demuxer, int64_t timeout_ns, vsp_audio_packet *packet);

#endif
