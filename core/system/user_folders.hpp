#pragma once

#include <filesystem>

namespace moonbeam {

struct UserFolders {
    std::filesystem::path config;
    std::filesystem::path state;
    std::filesystem::path data;
    std::filesystem::path playtests;  ///< In plain sight, because testers send what is in it.

    std::filesystem::path settings_file() const { return config / "settings.json"; }

    /// Moonbeam's own folders, by the XDG Base Directory rules.
    static UserFolders from_environment();
};

std::filesystem::path home_folder();

/// "2026-03-14", where the user is.
std::string todays_date();

}  // namespace moonbeam
