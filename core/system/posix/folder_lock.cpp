#include "core/system/folder_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <cerrno>

#include "core/system/files.hpp"

namespace moonbeam {

struct HeldLock {
    explicit HeldLock(const std::filesystem::path& path)
        : folder(::open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {}

    OpenFile folder;
};

FolderLock try_to_lock_folder(const std::filesystem::path& folder) {
    const auto lock = std::make_shared<HeldLock>(folder);
    return lock->folder && ::flock(lock->folder.descriptor(), LOCK_EX | LOCK_NB) == 0 ? lock : nullptr;
}

FolderLock wait_to_lock_folder(const std::filesystem::path& folder) {
    auto lock = std::make_shared<HeldLock>(folder);
    while (lock->folder && ::flock(lock->folder.descriptor(), LOCK_EX) != 0 && errno == EINTR) {
    }
    return lock;
}

}  // namespace moonbeam
