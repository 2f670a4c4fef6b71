#include "editor/level/recovery.hpp"

#include <fmt/core.h>

#include <charconv>
#include <chrono>

#include "core/io/level_file.hpp"
#include "editor/level/edits/structure.hpp"
#include "editor/shell/folder_listing.hpp"

namespace moonbeam::editor {
namespace {

namespace fs = std::filesystem;

// Beside each draft: the hash of the file that it came from, "@" and the time, a space, and that file's path.
// The time is there because a browser does not keep those of its files.
fs::path origin_file(fs::path draft) {
    return draft.replace_extension(".origin");
}

std::optional<std::time_t> time_of_last_write(const fs::path& file) {
    using std::chrono::system_clock;
    std::error_code error;
    const auto age = fs::file_time_type::clock::now() - fs::last_write_time(file, error);
    if (error || is_in_browser) return std::nullopt;
    return system_clock::to_time_t(system_clock::now() -
                                   std::chrono::duration_cast<system_clock::duration>(age));
}

void read_origin(const fs::path& file, Draft& draft) {
    const std::string text = read_file(origin_file(file)).value_or("");
    const char* const end = text.data() + text.size();
    std::from_chars_result read = std::from_chars(text.data(), end, draft.origin_hash);
    if (*read.ptr == '@') {
        read = std::from_chars(read.ptr + 1, end, draft.written_at.emplace());
    } else {
        draft.written_at = time_of_last_write(file);
    }
    if (read.ec == std::errc{} && *read.ptr == ' ') draft.origin = read.ptr + 1;
}

std::vector<FolderEntry> entries_in(const fs::path& folder) {
    return list_folder(folder).value_or(std::vector<FolderEntry>{});
}

}  // namespace

Recovery::~Recovery() {
    std::error_code not_empty;
    if (lock_) fs::remove(folder_, not_empty);
}

fs::path Recovery::file_for(std::uint64_t tab) {
    std::error_code error;
    if (!lock_ || !fs::is_directory(folder_, error)) {
        folder_ = root_ / make_level_id();
        fs::create_directories(folder_, error);
        fs::permissions(folder_, fs::perms::owner_all, error);
        lock_ = try_to_lock_folder(folder_);
    }
    return folder_ / fmt::format("{}.json", tab);
}

tl::expected<void, FileError> write_draft(const Draft& draft, const fs::path& file) {
    const std::string text = level_text(draft.level);
    return write_file(origin_file(file),
                      fmt::format("{}@{} {}", draft.origin_hash, std::time(nullptr), draft.origin.string()))
        .and_then([&] { return write_file(file, text); });
}

void Recovery::forget(std::uint64_t tab) {
    if (!lock_) return;
    const fs::path file = folder_ / fmt::format("{}.json", tab);
    std::error_code error;
    fs::remove(file, error);
    fs::remove(origin_file(file), error);
}

Recovery::Abandoned Recovery::claim_abandoned() {
    Abandoned found;
    for (const FolderEntry& folder : entries_in(root_)) {
        FolderLock lock = try_to_lock_folder(folder.path);
        if (!lock) continue;
        for (const FolderEntry& file : entries_in(folder.path)) {
            tl::expected<LoadedLevel, FileError> loaded = load_level(file.path);
            if (!loaded) {
                found.unreadable.push_back(loaded.error());
                continue;
            }
            read_origin(file.path, found.drafts.emplace_back(Draft{std::move(loaded->level)}));
        }
        claimed_.emplace(folder.path, std::move(lock));
    }
    std::ranges::stable_sort(found.drafts, std::greater{}, &Draft::written_at);
    return found;
}

void Recovery::discard_abandoned(FileStep* step) {
    std::error_code error;
    for (const auto& [folder, lock] : claimed_) {
        for (const FolderEntry& file : entries_in(folder)) {
            if (load_level(file.path)) continue;
            fs::rename(file.path, root_ / (folder.filename().string() + "-" + file.name + ".damaged"), error);
        }
        // Drafts that cannot be deleted are offered again.
        if (step != nullptr) static_cast<void>(step->remove(folder));
        if (step == nullptr) fs::remove_all(folder, error);
    }
    claimed_.clear();
}

}  // namespace moonbeam::editor
