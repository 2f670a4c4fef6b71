#include "core/system/user_folders.hpp"

#include <windows.h>

// After windows.h, which it needs.
#include <shlobj.h>

namespace moonbeam {
namespace {

std::filesystem::path known_folder(const KNOWNFOLDERID& id) {
    wchar_t* found = nullptr;
    const bool is_known = SUCCEEDED(::SHGetKnownFolderPath(id, KF_FLAG_CREATE, nullptr, &found));
    std::filesystem::path folder = is_known ? found : L".";
    ::CoTaskMemFree(found);
    return folder;
}

}  // namespace

std::filesystem::path home_folder() {
    return known_folder(FOLDERID_Profile);
}

std::vector<std::filesystem::path> drives() {
    std::vector<std::filesystem::path> roots;
    DWORD present = ::GetLogicalDrives();
    for (char letter = 'A'; present != 0; ++letter, present >>= 1U) {
        if ((present & 1U) != 0) roots.emplace_back(std::string{letter, ':', '\\'});
    }
    return roots;
}

std::filesystem::path first_folder() {
    // The current folder is usually the program's own, which the next release replaces.
    return known_folder(FOLDERID_Documents);
}

UserFolders UserFolders::from_environment() {
    const std::filesystem::path roaming = known_folder(FOLDERID_RoamingAppData) / "Moonbeam";
    return {roaming, known_folder(FOLDERID_LocalAppData) / "Moonbeam", roaming,
            known_folder(FOLDERID_Documents) / "Moonbeam playtests"};
}

}  // namespace moonbeam
