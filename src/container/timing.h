/* When each frame starts, and the constant rate behind rounded timestamps. */
#ifndef VSP_CONTAINER_TIMING_H
#define VSP_CONTAINER_TIMING_H

#include "container/document.h"

/** Fills in `start_ns`, the duration and the rate. With no stamps, the tags must have a rate. */
bool vsp_timing_build(vsp_index *index, const vsp_document *document, const vsp_frames *frames,
                      const vsp_tags *tags);

/** The frame boundary, from 0 to the number of frames, nearest to a time on the file's own clock. */
int32_t vsp_timing_nearest_boundary(const vsp_index *index, uint64_t file_time_ns);

/** The same for a time of the clip. */
int32_t vsp_timing_boundary_near(const vsp_index *index, int64_t time_ns);

#endif
