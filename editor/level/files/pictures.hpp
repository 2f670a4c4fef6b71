#pragma once

#include "editor/editor.hpp"

// Bringing a designer's pictures into the level in view.
namespace moonbeam::editor {

enum class PictureRole : std::uint8_t { backdrop, skin, scenery, sketch };

void browse_for_picture(Editor& editor, std::function<void(const PicturePath&)> chosen);
void use_picture(Editor& editor, const PicturePath& picture, PictureRole role);
/// For a picture that was opened or dropped on the window.
void ask_what_picture_is_for(Editor& editor, const std::filesystem::path& file);

/// Copies each picture that lies outside the level's folder into "art" there, and uses the copy.
void collect_pictures(Editor& editor);

/// The pictures of the level in view, then of the other tabs, then of the pack.
std::vector<PicturePaths> pictures_wanted(const Editor& editor);

}  // namespace moonbeam::editor
