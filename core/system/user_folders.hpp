#pragma once

#include <filesystem>

namespace moonbeam {

struct UserFolders {
    std::filesystem::path config;
    std::filesystem::path state;
    std::filesystem::path data;

    std::filesystem::path settings_file() const { return config / "settings.json"; }

    /// Moonbeam's own folders, by the XDG Base Directory rules.
    static UserFolders from_environment();
};

std::filesystem::path home_folder();

}  // namespace moonbeam
