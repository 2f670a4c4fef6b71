#include "app/browser/archive.hpp"

#include <fmt/chrono.h>
#include <minizip/unzip.h>
#include <minizip/zip.h>

#include "core/io/exchange/import_log.hpp"
#include "core/io/text.hpp"
#include "core/system/file_limit.hpp"

namespace moonbeam::web {
namespace {

namespace fs = std::filesystem;

tl::unexpected<FileError> archive_fault(const fs::path& archive, std::string cause) {
    return tl::make_unexpected(FileError{std::move(cause), 0, {}, archive.filename().string()});
}

bool add_entry(zipFile zip, const std::string& name, const std::string& bytes) {
    constexpr uLong name_is_utf8 = 1U << 11U;
    const std::tm now = fmt::localtime(std::time(nullptr));
    zip_fileinfo info{};
    using Part = decltype(info.tmz_date.tm_sec);
    info.tmz_date = {static_cast<Part>(now.tm_sec),  static_cast<Part>(now.tm_min),
                     static_cast<Part>(now.tm_hour), static_cast<Part>(now.tm_mday),
                     static_cast<Part>(now.tm_mon),  static_cast<Part>(now.tm_year)};
    // Some programs believe the flag only of an archive that says it was made on Unix.
    constexpr uLong made_on_unix = 3U << 8U;
    constexpr uLong ordinary_file = 0100644U << 16U;
    info.external_fa = ordinary_file;
    return zipOpenNewFileInZip4(zip, name.c_str(), &info, nullptr, 0, nullptr, 0, nullptr, Z_DEFLATED,
                                Z_DEFAULT_COMPRESSION, 0, -MAX_WBITS, DEF_MEM_LEVEL, Z_DEFAULT_STRATEGY,
                                nullptr, 0, made_on_unix, name_is_utf8) == ZIP_OK &&
           zipWriteInFileInZip(zip, bytes.data(), static_cast<unsigned>(bytes.size())) == ZIP_OK &&
           zipCloseFileInZip(zip) == ZIP_OK;
}

// The entry that the archive stands at. `room` is what is left of the limit.
tl::expected<void, std::string> unpack_entry(unzFile zip, const fs::path& folder, std::size_t& room) {
    unz_file_info info{};
    unzGetCurrentFileInfo(zip, &info, nullptr, 0, nullptr, 0, nullptr, 0);
    std::string name(info.size_filename, '\0');
    unzGetCurrentFileInfo(zip, nullptr, name.data(), info.size_filename, nullptr, 0, nullptr, 0);
    name = valid_utf8(name);
    std::ranges::replace(name, '\\', '/');
    const fs::path inside = fs::path(name).lexically_normal();
    if (!inside.has_filename()) return {};
    if (inside.is_absolute() || *inside.begin() == "..")
        return tl::make_unexpected(in_quotes(name) + " lies outside the archive's own folder");
    if (info.uncompressed_size > room)
        return tl::make_unexpected(
            fmt::format("it unpacks to more than the limit of {} MiB", max_file_bytes >> 20U));
    room -= info.uncompressed_size;

    std::string bytes(info.uncompressed_size, '\0');
    if (unzOpenCurrentFile(zip) != UNZ_OK ||
        unzReadCurrentFile(zip, bytes.data(), static_cast<unsigned>(bytes.size())) != std::ssize(bytes) ||
        unzCloseCurrentFile(zip) != UNZ_OK)
        return tl::make_unexpected(in_quotes(name) + " is damaged, or needs a password");
    std::error_code error;
    fs::create_directories((folder / inside).parent_path(), error);
    return write_file(folder / inside, bytes).map_error([](const FileError& fault) {
        return fault.message();
    });
}

}  // namespace

tl::expected<void, FileError> write_zip(const fs::path& archive, const fs::path& folder,
                                        std::span<const fs::path> files) {
    const std::unique_ptr<void, int (*)(zipFile)> zip(zipOpen(archive.c_str(), APPEND_STATUS_CREATE),
                                                      [](zipFile open) { return zipClose(open, nullptr); });
    for (const fs::path& file : files) {
        const tl::expected<std::string, FileError> bytes = read_file(file);
        if (!bytes) return tl::make_unexpected(bytes.error());
        if (!zip || !add_entry(zip.get(), file.lexically_relative(folder).string(), *bytes))
            return archive_fault(archive, "cannot write the file");
    }
    return {};
}

tl::expected<void, FileError> unpack_zip(const fs::path& archive, const fs::path& folder) {
    const std::unique_ptr<void, int (*)(unzFile)> zip(unzOpen(archive.c_str()), unzClose);
    if (!zip) return archive_fault(archive, "this is no zip file, or only a part of one");
    std::size_t room = max_file_bytes;
    int found = unzGoToFirstFile(zip.get());
    for (; found == UNZ_OK; found = unzGoToNextFile(zip.get())) {
        if (const auto unpacked = unpack_entry(zip.get(), folder, room); !unpacked)
            return archive_fault(archive, unpacked.error());
    }
    if (found != UNZ_END_OF_LIST_OF_FILE) return archive_fault(archive, "its list of files is damaged");
    return {};
}

}  // namespace moonbeam::web
