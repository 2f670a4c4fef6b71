#include "core/system/native_files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace moonbeam::native {
namespace {

namespace fs = std::filesystem;

// The 3 of /dev/fd/3.
std::optional<int> descriptor_named(const fs::path& path) {
    std::error_code error;
    if (!fs::equivalent(path.parent_path(), "/dev/fd", error) || !fs::is_symlink(path, error))
        return std::nullopt;
    return std::atoi(path.filename().c_str());
}

// Unlike fs::canonical, this follows a link whose target does not exist yet, and stops at an open stream.
fs::path follow_links(fs::path path) {
    std::error_code error;
    for (int hops = 0; hops < 40 && fs::is_symlink(path, error) && !descriptor_named(path); ++hops) {
        path = path.parent_path() / fs::read_symlink(path, error);
    }
    return path;
}

bool still_names(const fs::path& name, const OpenFile& file) {
    struct stat named {};
    struct stat opened {};
    return ::lstat(name.c_str(), &named) == 0 && ::fstat(file.descriptor(), &opened) == 0 &&
           named.st_dev == opened.st_dev && named.st_ino == opened.st_ino;
}

// Its lock tells other saves that it is not abandoned. One of them may have removed it before it was locked.
OpenFile create_beside(const fs::path& target, fs::path& name) {
    for (unsigned attempt = 0;; ++attempt) {
        name = target.parent_path() / temporary_name(::getpid(), attempt);
        OpenFile file(::open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
        if (!file && errno == EEXIST) continue;
        if (!file || ::flock(file.descriptor(), LOCK_EX) != 0 || still_names(name, file)) return file;
    }
}

bool copy_permissions(const OpenFile& file, const struct stat& old) {
    // Only root may give a file away; anyone else can still keep its group.
    if (::fchown(file.descriptor(), old.st_uid, old.st_gid) != 0) {
        [[maybe_unused]] const int group_kept =
            ::fchown(file.descriptor(), static_cast<uid_t>(-1), old.st_gid);
    }
    // Some file systems have no permissions to set.
    return ::fchmod(file.descriptor(), old.st_mode & 07777U) == 0 || errno == EPERM || errno == ENOTSUP;
}

}  // namespace

void remove_unless_held(const fs::path& file) {
    const OpenFile held(::open(file.c_str(), O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
    if (held && ::flock(held.descriptor(), LOCK_EX | LOCK_NB) == 0 && still_names(file, held))
        ::unlink(file.c_str());
}

OpenFile open_to_read(const fs::path& path) {
    return OpenFile(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
}

OpenFile open_to_append(const fs::path& path) {
    return OpenFile(::open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
}

std::optional<int> stream_behind(const fs::path& path) {
    return descriptor_named(follow_links(path));
}

tl::expected<void, FileError> replace_file(const fs::path& path, std::string_view bytes) {
    const fs::path target = follow_links(path);
    struct stat old {};
    const bool exists = ::stat(path.c_str(), &old) == 0;
    if (!exists && errno != ENOENT) return failure(path, "write");
    if (exists && !S_ISREG(old.st_mode)) {  // A pipe or a device must not be replaced.
        const OpenFile stream(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
        if (!stream || !write_all(stream.descriptor(), bytes)) return failure(path, "write");
        return {};
    }
    // A rename would get round a read-only file.
    if (exists && ::access(path.c_str(), W_OK) != 0) return failure(path, "write");

    remove_abandoned_temporaries(target.parent_path());
    fs::path temporary;
    const OpenFile file = create_beside(target, temporary);
    if (!file) return failure(path, "write");
    if ((exists && !copy_permissions(file, old)) || !write_all(file.descriptor(), bytes) ||
        ::fsync(file.descriptor()) != 0 || ::rename(temporary.c_str(), target.c_str()) != 0) {
        const int cause = errno;
        ::unlink(temporary.c_str());
        return failure(path, "write", cause);
    }
    const OpenFile folder = open_to_read(target.parent_path() / ".");
    if (folder) ::fsync(folder.descriptor());
    return {};
}

}  // namespace moonbeam::native
