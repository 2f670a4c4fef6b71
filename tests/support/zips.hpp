#pragma once

#include <array>
#include <filesystem>

namespace moonbeam::test {

/// Each holds the folder "game", with a pack of the levels "One" and "Two", which share a backdrop. The
/// files' names are in code page 437, have their accents apart as on a Mac, or differ in case from the
/// pack's.
inline constexpr std::array foreign_zip_names{"cp437.zip", "mac-nfd.zip", "case.zip"};

inline std::filesystem::path foreign_zip(const std::filesystem::path& name) {
    return std::filesystem::path(MOONBEAM_TESTS_FOLDER) / "support/zips" / name;
}

}  // namespace moonbeam::test
