#pragma once

#include <filesystem>
#include <memory>

namespace moonbeam {

struct HeldLock;

/// The lock lasts as long as this does, and the system drops it when a process or a page ends in any way.
using FolderLock = std::shared_ptr<const HeldLock>;

/// Null if another holds the lock.
FolderLock try_to_lock_folder(const std::filesystem::path& folder);
/// Returns at once where there are no locks to wait for.
FolderLock wait_to_lock_folder(const std::filesystem::path& folder);

}  // namespace moonbeam
