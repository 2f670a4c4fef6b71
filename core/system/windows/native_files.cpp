#include "core/system/native_files.hpp"

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <atomic>
#include <bit>
#include <vector>

namespace moonbeam::native {
namespace {

namespace fs = std::filesystem;

// So that errors read the same on every system.
int errno_of(DWORD error) {
    switch (error) {
        case ERROR_FILE_NOT_FOUND:
        case ERROR_PATH_NOT_FOUND:
        case ERROR_INVALID_DRIVE:
        case ERROR_BAD_NETPATH: return ENOENT;
        case ERROR_ACCESS_DENIED:
        case ERROR_WRITE_PROTECT: return EACCES;
        case ERROR_SHARING_VIOLATION:
        case ERROR_LOCK_VIOLATION: return EBUSY;
        case ERROR_FILE_EXISTS: return EEXIST;
        case ERROR_DISK_FULL: return ENOSPC;
        case ERROR_FILENAME_EXCED_RANGE: return ENAMETOOLONG;
        case ERROR_INVALID_NAME: return EINVAL;
        default: return EIO;
    }
}

bool has_attribute(const fs::path& path, DWORD attribute) {
    const DWORD attributes = ::GetFileAttributesW(path.c_str());
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & attribute) != 0;
}

// As on other systems, others may write, rename and delete the file meanwhile. A game goes on writing its
// capture while that is read.
OpenFile open_shared(const fs::path& path, DWORD access, DWORD creation, int flags,
                     SECURITY_ATTRIBUTES* security = nullptr) {
    HANDLE handle =
        ::CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, security,
                      creation, FILE_ATTRIBUTE_NORMAL, nullptr);
    if (handle != INVALID_HANDLE_VALUE)
        return OpenFile(::_open_osfhandle(reinterpret_cast<std::intptr_t>(handle), flags | O_BINARY));
    const int cause = errno_of(::GetLastError());
    errno = has_attribute(path, FILE_ATTRIBUTE_DIRECTORY) ? EISDIR : cause;
    return OpenFile();
}

HANDLE handle_of(const OpenFile& file) {
    return std::bit_cast<HANDLE>(::_get_osfhandle(file.descriptor()));
}

// Behind any symbolic link.
fs::path final_path(const OpenFile& file, const fs::path& otherwise) {
    std::wstring path(::GetFinalPathNameByHandleW(handle_of(file), nullptr, 0, 0), L'\0');
    path.resize(
        ::GetFinalPathNameByHandleW(handle_of(file), path.data(), static_cast<DWORD>(path.size()), 0));
    return path.empty() ? otherwise : fs::path(path);
}

// A virus scanner or an indexer holds a file for a moment after it was written.
int move_over(const fs::path& from, const fs::path& to) {
    constexpr int most_tries = 10;
    constexpr DWORD milliseconds_between = 50;
    for (int tries = 1;; ++tries) {
        if (::MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0)
            return 0;
        const int cause = errno_of(::GetLastError());
        if ((cause != EACCES && cause != EBUSY) || tries == most_tries) return cause;
        ::Sleep(milliseconds_between);
    }
}

// Who may do what with the file. It is empty if there is no such file, or its disk keeps no permissions.
std::vector<std::byte> permissions_of(const fs::path& path) {
    DWORD size = 0;
    ::GetFileSecurityW(path.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
    std::vector<std::byte> descriptor(size);
    if (::GetFileSecurityW(path.c_str(), DACL_SECURITY_INFORMATION, descriptor.data(), size, &size) == 0)
        return {};
    return descriptor;
}

// It has the permissions of `target` from the start, so that nobody else can open it meanwhile.
OpenFile create_beside(const fs::path& target, fs::path& name) {
    static std::atomic<unsigned> made = 0;
    std::vector<std::byte> permissions = permissions_of(target);
    SECURITY_ATTRIBUTES security{sizeof security, permissions.empty() ? nullptr : permissions.data(), FALSE};
    for (;;) {
        name = target.parent_path() / temporary_name(::GetCurrentProcessId(), made++);
        OpenFile file = open_shared(name, GENERIC_WRITE, CREATE_NEW, O_WRONLY, &security);
        if (file || errno != EEXIST) return file;
    }
}

}  // namespace

// To open it without sharing fails while a save has it open.
void remove_unless_held(const fs::path& file) {
    HANDLE handle = ::CreateFileW(file.c_str(), DELETE, 0, nullptr, OPEN_EXISTING,
                                  FILE_FLAG_DELETE_ON_CLOSE | FILE_FLAG_OPEN_REPARSE_POINT, nullptr);
    if (handle != INVALID_HANDLE_VALUE) ::CloseHandle(handle);
}

OpenFile open_to_read(const fs::path& path) {
    return open_shared(path, GENERIC_READ, OPEN_EXISTING, O_RDONLY);
}

OpenFile open_to_append(const fs::path& path) {
    return open_shared(path, GENERIC_WRITE, OPEN_EXISTING, O_WRONLY | O_APPEND);
}

std::optional<int> stream_behind(const fs::path& /*path*/) {
    return std::nullopt;
}

tl::expected<void, FileError> replace_file(const fs::path& path, std::string_view bytes) {
    // After a colon comes the name of a hidden part of the file, where nobody would find what was saved.
    if (path.filename().native().find(L':') != std::wstring::npos) return failure(path, "write", EINVAL);
    fs::path target = path;
    if (const OpenFile old = open_shared(path, GENERIC_WRITE, OPEN_EXISTING, O_WRONLY)) {
        if (::GetFileType(handle_of(old)) != FILE_TYPE_DISK) {  // A pipe or a device must not be replaced.
            if (!write_all(old.descriptor(), bytes)) return failure(path, "write");
            return {};
        }
        if (has_attribute(path, FILE_ATTRIBUTE_REPARSE_POINT)) target = final_path(old, path);
    } else if (errno != ENOENT && errno != EBUSY) {
        return failure(path, "write");
    }
    remove_abandoned_temporaries(target.parent_path());
    fs::path temporary;
    // It stays open until it has been moved, which tells other saves that it is not abandoned.
    const OpenFile file = create_beside(target, temporary);
    if (!file) return failure(path, "write");
    const bool written = write_all(file.descriptor(), bytes) && ::_commit(file.descriptor()) == 0;
    const int cause = written ? move_over(temporary, target) : errno;
    if (cause == 0) return {};
    ::DeleteFileW(temporary.c_str());
    return failure(path, "write", cause);
}

}  // namespace moonbeam::native
