#pragma once

namespace moonbeam::shell {

/// Lets the interface put pictures into the OpenGL context that is current.
void provide_textures();

}  // namespace moonbeam::shell
