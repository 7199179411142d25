// Has Godot load each .webm as a VSpriteClip.
#pragma once

void add_loader();
void remove_loader();
