#include "core/system/files.hpp"
#include <string_view>

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <optional>

#include "core/system/file_names.hpp"
#include "core/system/native_files.hpp"

namespace moonbeam {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view standard_output_stem = "<stdout>";

// Windows counts the bytes of one read or write in an int.
unsigned one_piece_of(std::size_t bytes) {
    constexpr std::size_t largest_piece = std::size_t{1} << 30U;
    return static_cast<unsigned>(std::min(bytes, largest_piece));
}

tl::expected<std::string, FileError> read_all(int descriptor, const fs::path& path) {
    struct stat status {};
    if (::fstat(descriptor, &status) != 0) return native::failure(path, "read");

    std::string bytes;
    std::array<char, 65536> block{};
    // A pipe does not know its size, so the bytes are counted as well.
    while (std::max<std::uint64_t>(static_cast<std::uint64_t>(status.st_size), bytes.size()) <=
           max_file_bytes) {
        const ssize_t count = ::read(descriptor, block.data(), one_piece_of(block.size()));
        if (count == 0) return bytes;
        if (count < 0 && errno != EINTR) return native::failure(path, "read");
        if (count > 0) bytes.append(block.data(), static_cast<std::size_t>(count));
    }
    return file_failure(path,
                        fmt::format("the file is larger than the limit of {} MiB", max_file_bytes >> 20U));
}

constexpr std::string_view temporary_start = ".moonbeam-";
constexpr std::string_view temporary_ending = ".tmp";

bool is_temporary_name(std::string_view name) {
    return name.starts_with(temporary_start) && name.ends_with(temporary_ending) &&
           name.find_first_not_of("0123456789-", temporary_start.size()) ==
               name.size() - temporary_ending.size();
}

}  // namespace

tl::unexpected<FileError> native::failure(const fs::path& path, std::string_view verb, int code) {
    return file_failure(path,
                        fmt::format("cannot {} the file: {}", verb, std::generic_category().message(code)));
}

bool native::write_all(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor, bytes.data(), one_piece_of(bytes.size()));
        if (written < 0 && errno != EINTR) return false;
        if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
    }
    return true;
}

fs::path native::temporary_name(std::int64_t process, unsigned number) {
    return fmt::format("{}{}-{}{}", temporary_start, process, number, temporary_ending);
}

void native::remove_abandoned_temporaries(const fs::path& folder) {
    std::error_code error;
    for (fs::directory_iterator next(folder / ".", error); !error && next != fs::directory_iterator();
         next.increment(error)) {
        const fs::path name = next->path().filename();
        // Windows allows names that have no UTF-8, so only a likely one is read as text.
        if (name.extension() == temporary_ending && is_temporary_name(name.string()))
            remove_unless_held(folder / name);
    }
}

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
           native::stream_behind(path) == STDOUT_FILENO;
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
    const OpenFile file = native::open_to_read(path);
    if (!file) return native::failure(path, "read");
    return read_all(file.descriptor(), path);
}

tl::expected<void, FileError> write_file(const fs::path& path, std::string_view bytes) {
    // Opened anew, the stream would lose its place in a file that the shell appends to.
    const std::optional<int> stream = is_standard_output(path) ? STDOUT_FILENO : native::stream_behind(path);
    if (!stream) return native::replace_file(path, bytes);
    if (!native::write_all(*stream, bytes)) return native::failure(path, "write");
    return {};
}

tl::expected<void, FileError> append_to_file(const fs::path& path, std::string_view bytes) {
    const OpenFile file = native::open_to_append(path);
    if (!file) return native::failure(path, "write");
    const off_t end = ::lseek(file.descriptor(), 0, SEEK_END);
    if (native::write_all(file.descriptor(), bytes)) return {};
    const int cause = errno;
    [[maybe_unused]] const int cut = ::ftruncate(file.descriptor(), end);
    return native::failure(path, "write", cause);
}

tl::expected<FileStream, FileError> FileStream::open(const fs::path& path) {
    FileStream stream;
    stream.path_ = path;
    stream.file_ = is_standard_input(path) ? OpenFile(::dup(STDIN_FILENO)) : native::open_to_read(path);
    if (!stream.file_) return native::failure(path, "read");
    return stream;
}

tl::expected<std::size_t, FileError> FileStream::read(std::span<char> buffer) {
    std::size_t filled = 0;
    while (filled < buffer.size()) {
        const ssize_t count =
            ::read(file_.descriptor(), &buffer[filled], one_piece_of(buffer.size() - filled));
        if (count == 0) break;
        if (count < 0 && errno != EINTR) return native::failure(path_, "read");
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

std::vector<fs::path> files_under(const fs::path& folder, std::vector<FileError>& errors) {
    std::error_code error;
    std::vector<fs::directory_entry> entries;
    for (fs::directory_iterator next(folder, error); !error && next != fs::directory_iterator();
         next.increment(error)) {
        if (!is_hidden_name(next->path().filename().string())) entries.push_back(*next);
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
