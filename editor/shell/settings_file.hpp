#pragma once

#include <filesystem>
#include <optional>
#include <tl/expected.hpp>

#include "core/system/file_error.hpp"
#include "editor/shell/settings.hpp"

namespace moonbeam::editor {

struct LoadedSettings {
    Settings settings;
    std::optional<FileError> damage;
};

/// Never fails: whatever is missing or cannot be read keeps its default.
LoadedSettings load_settings(const std::filesystem::path& file);
tl::expected<void, FileError> save_settings(const Settings& settings, const std::filesystem::path& file);

}  // namespace moonbeam::editor
