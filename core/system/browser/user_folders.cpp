#include "core/system/user_folders.hpp"
#include "core/system/process.hpp"

namespace moonbeam {

// app/browser/storage.js keeps this folder in the browser's storage.
std::filesystem::path home_folder() {
    return "/browser";
}

std::vector<std::filesystem::path> drives() {
    return {};
}

std::filesystem::path first_folder() {
    return home_folder();
}

UserFolders UserFolders::from_environment() {
    const std::filesystem::path own = home_folder() / ".moonbeam";
    return {own, own, own, home_folder() / "playtests"};
}

// app/browser/start.js puts the fonts and the web player there.
std::filesystem::path program_folder() {
    return "/program";
}

}  // namespace moonbeam
