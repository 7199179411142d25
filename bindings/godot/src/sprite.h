// VSprite2D: a node that plays a clip. It draws an ordinary texture, so materials, lights and filters just
// work.
#pragma once

void bind_sprite();
