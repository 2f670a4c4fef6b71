#include "core/system/folder_lock.hpp"

#include <emscripten.h>

#include <string>

// clang-format off
EM_JS(bool, page_lock_folder, (const char* path), { return lockFolder(UTF8ToString(path)); });
EM_JS(void, page_unlock_folder, (const char* path), { unlockFolder(UTF8ToString(path)); });
// clang-format on

namespace moonbeam {

struct HeldLock {
    explicit HeldLock(std::string locked) : folder(std::move(locked)) {}
    HeldLock(const HeldLock&) = delete;
    HeldLock& operator=(const HeldLock&) = delete;
    ~HeldLock() { page_unlock_folder(folder.c_str()); }

    std::string folder;
};

FolderLock try_to_lock_folder(const std::filesystem::path& folder) {
    return page_lock_folder(folder.c_str()) ? std::make_shared<HeldLock>(folder.string()) : nullptr;
}

// Each page has its own copy of the files, so there is nobody to take turns with.
FolderLock wait_to_lock_folder(const std::filesystem::path& /*folder*/) {
    return nullptr;
}

}  // namespace moonbeam
