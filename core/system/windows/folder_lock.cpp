#include "core/system/folder_lock.hpp"

#include <windows.h>

#include <string>

namespace moonbeam {

// An open file in the folder would keep the folder from being removed. So the lock is a semaphore that is
// named after the folder: whoever makes it holds the lock, and it goes with its last handle.
struct HeldLock {
    explicit HeldLock(const std::wstring& name)
        : handle(::CreateSemaphoreW(nullptr, 0, 1, name.c_str())), outcome(::GetLastError()) {}
    HeldLock(const HeldLock&) = delete;
    HeldLock& operator=(const HeldLock&) = delete;
    ~HeldLock() {
        if (handle != nullptr) ::CloseHandle(handle);
    }

    HANDLE handle;
    DWORD outcome;
};

FolderLock try_to_lock_folder(const std::filesystem::path& folder) {
    std::error_code error;
    std::wstring place = std::filesystem::canonical(folder, error).make_preferred().wstring();
    if (error) return nullptr;
    ::CharLowerW(place.data());
    ::SetLastError(ERROR_SUCCESS);
    const auto lock =
        std::make_shared<HeldLock>(L"Global\\moonbeam-" + std::to_wstring(std::hash<std::wstring>{}(place)));
    return lock->handle != nullptr && lock->outcome != ERROR_ALREADY_EXISTS ? lock : nullptr;
}

FolderLock wait_to_lock_folder(const std::filesystem::path& folder) {
    // A turn lasts for one small write, so whatever takes longer is not a holder.
    constexpr int most_tries = 500;
    constexpr DWORD milliseconds_between = 10;
    std::error_code error;
    for (int tries = 0; tries < most_tries && std::filesystem::is_directory(folder, error); ++tries) {
        if (FolderLock lock = try_to_lock_folder(folder)) return lock;
        ::Sleep(milliseconds_between);
    }
    return nullptr;
}

}  // namespace moonbeam
