/* Brings a frame to a lower density. */
#ifndef VSPRITE_VPX_SHRINK_H
#define VSPRITE_VPX_SHRINK_H

#include "program.h"

/* Gives the frame of a picture's size that the player stretches into the best likeness of `frame`. */
void shrink(const uint32_t *frame, uint32_t *smaller);

#endif
