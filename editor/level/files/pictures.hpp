#pragma once

#include "core/pictures/picture_files.hpp"
#include "editor/level/tab.hpp"

// Bringing a designer's pictures into the level in view.
namespace moonbeam::editor {

enum class PictureRole : std::uint8_t { backdrop, skin, scenery, sketch };

void browse_for_picture(LevelEditor& editor, std::function<void(const PicturePath&)> chosen);
void use_picture(LevelEditor& editor, const PicturePath& picture, PictureRole role);
/// For a picture that was opened or dropped on the window.
void ask_what_picture_is_for(LevelEditor& editor, const std::filesystem::path& file);

/// Copies each picture that lies outside the level's folder into "art" there, and uses the copy.
void collect_pictures(LevelEditor& editor);

/// The pictures of the level in view, then of the other tabs, then of the pack.
std::vector<PicturePaths> pictures_wanted(const LevelEditor& editor);

}  // namespace moonbeam::editor
