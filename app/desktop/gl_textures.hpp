#pragma once

namespace moonbeam::desktop {

/// Lets the interface put pictures into the OpenGL context that is current.
void provide_textures();

}  // namespace moonbeam::desktop
