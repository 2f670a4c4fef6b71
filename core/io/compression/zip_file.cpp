#include "core/io/compression/zip_file.hpp"

#include <fmt/core.h>
#include <zip.h>

#include <algorithm>
#include <array>
#include <memory>
#include <set>

#include "core/io/text.hpp"
#include "core/system/file_names.hpp"
#include "core/system/files.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

namespace fs = std::filesystem;

using ZipSource = std::unique_ptr<zip_source_t, decltype(&zip_source_free)>;
using OpenZip = std::unique_ptr<zip_t, decltype(&zip_discard)>;
using ZipPiece = std::array<char, 65536>;

ZipSource zip_source_of(std::string_view bytes) {
    return {zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr), zip_source_free};
}

OpenZip open_zip(const ZipSource& source, int flags) {
    OpenZip zip(zip_open_from_source(source.get(), flags, nullptr), zip_discard);
    // An open archive frees its source too.
    if (zip) zip_source_keep(source.get());
    return zip;
}

bool leaves_its_folder(const std::string& name) {
    const fs::path path(name);
    const bool names_a_drive = name.find(":/") == 1;
    // Windows drops the spaces and dots at the end of a name.
    const auto goes_up = [](const fs::path& part) {
        const std::string text = part.string();
        return text.starts_with("..") && text.find_first_not_of(". ") == std::string::npos;
    };
    return path.has_root_path() || names_a_drive || std::any_of(path.begin(), path.end(), goes_up);
}

// libzip reads a name as UTF-8 if it is marked so or is valid as that, and otherwise as code page 437.
tl::expected<fs::path, std::string> zip_entry_name(zip_t* zip, zip_uint64_t index) {
    const char* decoded = zip_get_name(zip, index, ZIP_FL_ENC_GUESS);
    if (decoded == nullptr) return tl::make_unexpected("its list of files is damaged");
    std::string name = valid_utf8(decoded);
    if (name.size() > max_zip_name_bytes)
        return tl::make_unexpected(fmt::format("the name {} is longer than the limit of {} bytes",
                                               in_quotes(name), max_zip_name_bytes));
    std::ranges::replace(name, '\\', '/');  // As some programs for Windows write it.
    if (name.ends_with('/')) return {};     // A folder, which is made when a file needs it.
    if (leaves_its_folder(name))
        return tl::make_unexpected(in_quotes(name) + " lies outside the zip file's own folder");
    return fs::path(name).lexically_normal();
}

std::string_view why_entry_stays_shut(zip_t* zip) {
    switch (zip_error_code_zip(zip_get_error(zip))) {
        case ZIP_ER_NOPASSWD:
        case ZIP_ER_ENCRNOTSUPP: return "needs a password; unpack the zip file with another program";
        case ZIP_ER_COMPNOTSUPP:
            return "is compressed in a way that Moonbeam cannot read; unpack the zip file with another "
                   "program";
        default: return "is damaged";
    }
}

// The error follows the entry's name. libzip tests the checksum, but would read on past the stated size.
tl::expected<std::string, std::string_view> zip_entry_bytes(zip_t* zip, const zip_stat_t& stated) {
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(zip, stated.index, 0),
                                                                  zip_fclose);
    if (!file) return tl::make_unexpected(why_entry_stays_shut(zip));
    std::string bytes;
    ZipPiece piece{};
    for (zip_int64_t count = 0; count >= 0 && bytes.size() <= stated.size;) {
        stop_if_asked();
        count = zip_fread(file.get(), piece.data(), piece.size());
        if (count == 0) return bytes;
        if (count > 0) bytes.append(piece.data(), static_cast<std::size_t>(count));
    }
    return tl::make_unexpected("is damaged");
}

tl::expected<std::vector<ZipEntry>, std::string> entries_of_zip(zip_t* zip) {
    const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(zip, 0));
    if (count > max_zip_entries)
        return tl::make_unexpected(
            fmt::format("it holds {} files and folders, and the limit is {}", count, max_zip_entries));
    // Whatever is wrong with the list is found before anything is unpacked.
    std::vector<std::pair<fs::path, zip_stat_t>> listed;
    std::set<fs::path> names;
    zip_uint64_t room = max_file_bytes;
    for (zip_uint64_t index = 0; index < count; ++index) {
        const tl::expected<fs::path, std::string> name = zip_entry_name(zip, index);
        if (!name) return tl::make_unexpected(name.error());
        if (!name->has_filename() || is_litter(*name)) continue;
        if (!names.insert(*name).second)
            return tl::make_unexpected("it holds two files named " + in_quotes(name->generic_string()));
        zip_stat_t stated{};
        zip_stat_index(zip, index, 0, &stated);
        if (stated.size > room)
            return tl::make_unexpected(
                fmt::format("it unpacks to more than the limit of {} MiB", max_file_bytes >> 20U));
        room -= stated.size;
        listed.emplace_back(*name, stated);
    }
    std::vector<ZipEntry> entries;
    for (const auto& [name, stated] : listed) {
        tl::expected<std::string, std::string_view> bytes = zip_entry_bytes(zip, stated);
        if (!bytes)
            return tl::make_unexpected(fmt::format("{} {}", in_quotes(name.generic_string()), bytes.error()));
        entries.push_back({name, std::move(*bytes)});
    }
    return entries;
}

bool add_zip_entry(zip_t* zip, const ZipEntry& entry) {
    constexpr zip_uint32_t ordinary_file = 0100644U << 16U;
    const ZipSource source = zip_source_of(entry.bytes);
    const zip_int64_t index =
        zip_file_add(zip, entry.name.generic_string().c_str(), source.get(), ZIP_FL_ENC_UTF_8);
    if (index < 0) return false;
    zip_source_keep(source.get());
    return zip_file_set_external_attributes(zip, static_cast<zip_uint64_t>(index), 0, ZIP_OPSYS_UNIX,
                                            ordinary_file) == 0;
}

bool has_all_entries(const fs::path& folder, std::span<const ZipEntry> entries) {
    return std::ranges::all_of(entries, [&](const ZipEntry& entry) {
        std::error_code error;
        return fs::is_regular_file(folder / entry.name, error) &&
               read_file(folder / entry.name) == entry.bytes;
    });
}

// Gives the cause of a failure.
tl::expected<void, std::string> write_zip_entries(const fs::path& folder, std::span<const ZipEntry> entries) {
    for (const ZipEntry& entry : entries) {
        const fs::path file = folder / entry.name;
        const std::string name = in_quotes(entry.name.generic_string());
        std::error_code error;
        // Where the case of letters does not count, two different names can be one file.
        if (fs::exists(file, error)) return tl::make_unexpected(name + " would replace another of its files");
        if (fs::create_directories(file.parent_path(), error); error)
            return tl::make_unexpected(
                fmt::format("cannot make the folder of {}: {}", name, error.message()));
        if (const auto written = write_file(file, entry.bytes); !written)
            return tl::make_unexpected(name + ": " + written.error().cause);
    }
    return {};
}

}  // namespace

tl::expected<std::vector<ZipEntry>, FileError> parse_zip(std::string_view bytes, std::string_view source) {
    const auto fault = [&](std::string cause) {
        return FileError{std::move(cause), 0, {}, std::string(source)};
    };
    const OpenZip zip =
        bytes.empty() ? OpenZip(nullptr, zip_discard) : open_zip(zip_source_of(bytes), ZIP_RDONLY);
    if (!zip) return tl::make_unexpected(fault("this is no zip file, or it is damaged or cut short"));
    return entries_of_zip(zip.get()).map_error(fault);
}

tl::expected<std::string, FileError> zip_bytes(std::span<const ZipEntry> entries) {
    const auto failure = [] { return tl::make_unexpected(FileError{"the zip file cannot be made"}); };
    const ZipSource made = zip_source_of({});
    OpenZip zip = open_zip(made, ZIP_TRUNCATE);
    const auto add = [&](const ZipEntry& entry) { return add_zip_entry(zip.get(), entry); };
    if (!zip || !std::ranges::all_of(entries, add)) return failure();
    // Closing frees the archive only if it succeeds.
    if (zip_t* const closing = zip.release(); zip_close(closing) != 0) {
        zip_discard(closing);
        return failure();
    }
    if (zip_source_open(made.get()) != 0) return failure();
    std::string bytes;
    ZipPiece piece{};
    for (zip_int64_t count = 0; (count = zip_source_read(made.get(), piece.data(), piece.size())) > 0;)
        bytes.append(piece.data(), static_cast<std::size_t>(count));
    return bytes;
}

tl::expected<UnpackedZip, FileError> unpack_zip(const fs::path& archive, const fs::path& parent) {
    const auto entries = read_file(archive).and_then(
        [&](const std::string& bytes) { return parse_zip(bytes, archive.string()); });
    if (!entries) return tl::make_unexpected(entries.error());
    if (entries->empty()) return file_failure(archive, "it holds no files");

    const std::string name = as_file_name(archive.stem().string());
    UnpackedZip unpacked{parent / name};
    std::error_code error;
    const auto is_taken = [&] { return fs::exists(fs::symlink_status(unpacked.folder, error)); };
    for (int number = 2; is_taken() && !has_all_entries(unpacked.folder, *entries); ++number)
        unpacked.folder = parent / fmt::format("{} {}", name, number);
    for (const ZipEntry& entry : *entries) unpacked.files.push_back(unpacked.folder / entry.name);
    std::sort(unpacked.files.begin(), unpacked.files.end());
    if (is_taken()) return unpacked;

    if (!fs::create_directory(unpacked.folder, error))
        return file_failure(
            archive, fmt::format("cannot make the folder {}: {}", unpacked.folder.string(), error.message()));
    if (const auto written = write_zip_entries(unpacked.folder, *entries); !written) {
        fs::remove_all(unpacked.folder, error);
        return file_failure(archive, written.error());
    }
    return unpacked;
}

}  // namespace moonbeam
