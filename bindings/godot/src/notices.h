// What a phone tells a game: that memory is low, or that it goes to the background.
#pragma once

// Once there is a scene tree.
void listen_for_notices();
