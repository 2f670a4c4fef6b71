#include "app/shell/gl_textures.hpp"

#include <bit>

#include "app/shell/opengl.hpp"
#include "core/pictures/picture_codec.hpp"
#include "editor/toolkit/painter.hpp"

namespace moonbeam::shell {
namespace {

ImTextureID upload_texture(const Picture& picture, bool repeats) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    for (const GLenum wrap : {GLenum{GL_TEXTURE_WRAP_S}, GLenum{GL_TEXTURE_WRAP_T}})
        glTexParameteri(GL_TEXTURE_2D, wrap, repeats ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, picture.width, picture.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 with_colors_spread(picture).data());
    glGenerateMipmap(GL_TEXTURE_2D);
    return std::bit_cast<ImTextureID>(std::uintptr_t{texture});
}

}  // namespace

void provide_textures() {
    ui::textures().upload = upload_texture;
    ui::textures().release = [](ImTextureID id) {
        const auto texture = static_cast<GLuint>(std::bit_cast<std::uintptr_t>(id));
        glDeleteTextures(1, &texture);
    };
}

}  // namespace moonbeam::shell
