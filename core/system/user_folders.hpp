#pragma once

#include <filesystem>
#include <vector>

namespace moonbeam {

struct UserFolders {
    std::filesystem::path config;
    std::filesystem::path state;
    std::filesystem::path data;
    std::filesystem::path playtests;  ///< In plain sight, because testers send what is in it.

    std::filesystem::path settings_file() const { return config / "settings.json"; }

    /// Moonbeam's own folders, where the system has programs keep such things.
    static UserFolders from_environment();
};

std::filesystem::path home_folder();

/// Where a file dialog starts if nothing suggests another folder.
std::filesystem::path first_folder();
/// The drives of Windows. Other systems have one tree, and none of these.
std::vector<std::filesystem::path> drives();

}  // namespace moonbeam
