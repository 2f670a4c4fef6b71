#include "core/system/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <optional>

#include "core/system/file_limit.hpp"

namespace moonbeam {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view standard_output_stem = "<stdout>";

tl::unexpected<FileError> system_failure(const fs::path& path, std::string_view verb, int code = errno) {
    return tl::make_unexpected(
        FileError{fmt::format("cannot {} the file: {}", verb, std::generic_category().message(code)),
                  0,
                  {},
                  path.string()});
}

bool write_all(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) return false;
        if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
    }
    return true;
}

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

OpenFile open_folder(const fs::path& folder) {
    return OpenFile(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
}

OpenFile create_beside(const fs::path& target, fs::path& name) {
    for (int attempt = 0;; ++attempt) {
        name = target.parent_path() / fmt::format(".moonbeam-{}-{}.tmp", ::getpid(), attempt);
        OpenFile file(::open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
        if (file || errno != EEXIST) return file;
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

tl::expected<std::string, FileError> read_all(int descriptor, const fs::path& path) {
    struct stat status {};
    if (::fstat(descriptor, &status) != 0) return system_failure(path, "read");

    std::string bytes;
    std::array<char, 65536> block{};
    // A pipe does not know its size, so the bytes are counted as well.
    while (std::max(static_cast<std::size_t>(status.st_size), bytes.size()) <= max_file_bytes) {
        const ssize_t count = ::read(descriptor, block.data(), block.size());
        if (count == 0) return bytes;
        if (count < 0 && errno != EINTR) return system_failure(path, "read");
        if (count > 0) bytes.append(block.data(), static_cast<std::size_t>(count));
    }
    return tl::make_unexpected(
        FileError{fmt::format("the file is larger than the limit of {} MiB", max_file_bytes >> 20U),
                  0,
                  {},
                  path.string()});
}

}  // namespace

OpenFile::~OpenFile() {
    if (descriptor_ >= 0) ::close(descriptor_);
}

fs::path standard_input() {
    return "<stdin>";
}

bool is_standard_input(const fs::path& path) {
    return path == standard_input() || path == "/dev/stdin";
}

fs::path standard_output(std::string_view ending) {
    return fs::path(standard_output_stem).replace_extension(ending);
}

bool is_standard_output(const fs::path& path) {
    return (!path.has_parent_path() && path.stem() == standard_output_stem) ||
           descriptor_named(follow_links(path)) == STDOUT_FILENO;
}

fs::path file_behind(const fs::path& path) {
    if (is_standard_input(path)) return "/dev/stdin";
    return is_standard_output(path) ? "/dev/stdout" : path;
}

tl::expected<std::string, FileError> read_file(const fs::path& path) {
    if (is_standard_input(path)) {
        // It can be read only once, and a command first asks what kind of file it is.
        static const tl::expected<std::string, FileError> input = read_all(STDIN_FILENO, path);
        return input;
    }
    const OpenFile file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    if (!file) return system_failure(path, "read");
    return read_all(file.descriptor(), path);
}

tl::expected<void, FileError> write_file(const fs::path& path, std::string_view bytes) {
    const fs::path target = follow_links(path);
    // Opened anew, the stream would lose its place in a file that the shell appends to.
    if (const std::optional<int> stream =
            is_standard_output(path) ? STDOUT_FILENO : descriptor_named(target)) {
        if (!write_all(*stream, bytes)) return system_failure(path, "write");
        return {};
    }
    struct stat old {};
    const bool exists = ::stat(path.c_str(), &old) == 0;
    if (!exists && errno != ENOENT) return system_failure(path, "write");
    if (exists && !S_ISREG(old.st_mode)) {  // A pipe or a device must not be replaced.
        const OpenFile stream(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
        if (!stream || !write_all(stream.descriptor(), bytes)) return system_failure(path, "write");
        return {};
    }
    // A rename would get round a read-only file.
    if (exists && ::access(path.c_str(), W_OK) != 0) return system_failure(path, "write");

    fs::path temporary;
    const OpenFile file = create_beside(target, temporary);
    if (!file) return system_failure(path, "write");
    if ((exists && !copy_permissions(file, old)) || !write_all(file.descriptor(), bytes) ||
        ::fsync(file.descriptor()) != 0 || ::rename(temporary.c_str(), target.c_str()) != 0) {
        const int cause = errno;
        ::unlink(temporary.c_str());
        return system_failure(path, "write", cause);
    }
    const OpenFile folder = open_folder(target.parent_path() / ".");
    if (folder) ::fsync(folder.descriptor());
    return {};
}

tl::expected<void, FileError> append_to_file(const fs::path& path, std::string_view bytes) {
    const OpenFile file(::open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
    if (!file) return system_failure(path, "write");
    const off_t end = ::lseek(file.descriptor(), 0, SEEK_END);
    if (write_all(file.descriptor(), bytes)) return {};
    const int cause = errno;
    [[maybe_unused]] const int cut = ::ftruncate(file.descriptor(), end);
    return system_failure(path, "write", cause);
}

tl::expected<FileStream, FileError> FileStream::open(const fs::path& path) {
    FileStream stream;
    stream.path_ = path;
    stream.file_ = OpenFile(is_standard_input(path) ? ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                                    : ::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    if (!stream.file_) return system_failure(path, "read");
    return stream;
}

tl::expected<std::size_t, FileError> FileStream::read(std::span<char> buffer) {
    std::size_t filled = 0;
    while (filled < buffer.size()) {
        const ssize_t count = ::read(file_.descriptor(), &buffer[filled], buffer.size() - filled);
        if (count == 0) break;
        if (count < 0 && errno != EINTR) return system_failure(path_, "read");
        if (count > 0) filled += static_cast<std::size_t>(count);
    }
    return filled;
}

std::optional<std::uint64_t> FileStream::size() const {
    struct stat status {};
    if (::fstat(file_.descriptor(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
    return static_cast<std::uint64_t>(status.st_size);
}

void FileStream::seek(std::uint64_t offset) {
    ::lseek(file_.descriptor(), static_cast<off_t>(offset), SEEK_SET);
}

OpenFile try_to_lock_folder(const fs::path& folder) {
    OpenFile lock = open_folder(folder);
    return lock && ::flock(lock.descriptor(), LOCK_EX | LOCK_NB) == 0 ? std::move(lock) : OpenFile();
}

OpenFile wait_to_lock_folder(const fs::path& folder) {
    OpenFile lock = open_folder(folder);
    while (lock && ::flock(lock.descriptor(), LOCK_EX) != 0 && errno == EINTR) {
    }
    return lock;
}

std::vector<fs::path> files_under(const fs::path& folder, std::vector<FileError>& errors) {
    std::error_code error;
    std::vector<fs::directory_entry> entries;
    for (fs::directory_iterator next(folder, error); !error && next != fs::directory_iterator();
         next.increment(error)) {
        if (!next->path().filename().string().starts_with('.')) entries.push_back(*next);
    }
    if (error) errors.push_back({"cannot read the folder: " + error.message(), 0, {}, folder.string()});
    std::sort(entries.begin(), entries.end());
    std::vector<fs::path> files;
    for (const fs::directory_entry& entry : entries) {
        if (!entry.is_directory(error)) {
            if (!entry.is_other(error)) files.push_back(entry.path());
        } else if (!entry.is_symlink(error)) {
            const std::vector<fs::path> below = files_under(entry.path(), errors);
            files.insert(files.end(), below.begin(), below.end());
        }
    }
    return files;
}

}  // namespace moonbeam
