// VSpriteTexture: a clip that plays wherever a Texture2D goes.
#pragma once

void bind_texture();
