#include "core/system/user_folders.hpp"

#include <pwd.h>
#include <unistd.h>

#include <cstdlib>

namespace moonbeam {
namespace {

// The XDG rules ignore a relative path.
std::filesystem::path folder_from(const char* variable, const std::filesystem::path& otherwise) {
    const char* value = std::getenv(variable);
    return value != nullptr && value[0] == '/' ? value : otherwise;
}

}  // namespace

std::filesystem::path home_folder() {
    const passwd* user = ::getpwuid(::getuid());
    return folder_from("HOME", user != nullptr ? user->pw_dir : "/");
}

std::vector<std::filesystem::path> drives() {
    return {};
}

std::filesystem::path first_folder() {
    std::error_code error;
    const std::filesystem::path here = std::filesystem::current_path(error);
    return error ? home_folder() : here;
}

UserFolders UserFolders::from_environment() {
    const std::filesystem::path home = home_folder();
#ifdef __APPLE__
    const std::filesystem::path support = home / "Library/Application Support/Moonbeam";
    return {support, support, support, home / "Documents/Moonbeam playtests"};
#else
    return {folder_from("XDG_CONFIG_HOME", home / ".config") / "moonbeam",
            folder_from("XDG_STATE_HOME", home / ".local/state") / "moonbeam",
            folder_from("XDG_DATA_HOME", home / ".local/share") / "moonbeam", home / "Moonbeam playtests"};
#endif
}

}  // namespace moonbeam
