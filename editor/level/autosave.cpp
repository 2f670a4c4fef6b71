#include "editor/level/autosave.hpp"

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

constexpr double seconds_before_retry = 30;

// Writing a draft takes longer for a large level, so it is done less often.
double draft_interval(const Level& level) {
    constexpr double objects_for_each_second = 5000;
    return 1 + static_cast<double>(level.objects.size()) / objects_for_each_second;
}

Draft draft_of(const Tab& tab) {
    return {tab.with_typed_text.value_or(tab.document().committed()), tab.file.path, tab.file.content_hash};
}

bool needs_draft(const Tab& tab) {
    return tab.document().unsaved() || tab.with_typed_text;
}

// Neither part ever goes down, so the sum changes with either.
std::uint64_t draft_revision(const Tab& tab) {
    return tab.document().committed_revision() + tab.typed_revision;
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

Autosave::Failure Autosave::take_result(double now, Grace grace) {
    writing_.poll(grace);
    if (writing_.running() || writing_tab_ == 0) return std::nullopt;
    Kept& kept = kept_[std::exchange(writing_tab_, 0)];
    if (writing_.result() && *writing_.result()) {
        kept.revision = writing_revision_;
        return std::nullopt;
    }
    kept.not_before = now + seconds_before_retry;
    return writing_.result() ? writing_.result()->error().message() : writing_.failure();
}

Autosave::Failure Autosave::update(Tabs tabs, double now, Grace grace) {
    Failure failure = take_result(now, {});
    for (Tab* tab : tabs) {
        if (!needs_draft(*tab)) {
            forget(tab->number());
            continue;
        }
        Kept& kept = kept_[tab->number()];
        if (writing_.running() || kept.revision == draft_revision(*tab) || now < kept.not_before) continue;
        kept.not_before = now + draft_interval(tab->document().committed());
        writing_tab_ = tab->number();
        writing_revision_ = draft_revision(*tab);
        writing_.start([draft = draft_of(*tab), file = recovery_.file_for(tab->number())](auto& link) {
            link.publish(write_draft(draft, file));
        });
        if (Failure at_once = take_result(now, grace)) failure = std::move(at_once);
    }
    return failure;
}

Autosave::Failure Autosave::keep_all_now(Tabs tabs) {
    writing_.forget_and_wait();
    writing_tab_ = 0;
    Failure failure;
    for (Tab* tab : tabs) {
        if (!needs_draft(*tab)) {
            forget(tab->number());
            continue;
        }
        Kept& kept = kept_[tab->number()];
        if (kept.revision == draft_revision(*tab)) continue;
        if (const auto written = write_draft(draft_of(*tab), recovery_.file_for(tab->number()))) {
            kept.revision = draft_revision(*tab);
        } else {
            failure = written.error().message();
        }
    }
    return failure;
}

void Autosave::forget(std::uint64_t tab) {
    if (kept_.erase(tab) == 0) return;
    // A draft that is on its way would otherwise land after it has been removed.
    if (writing_tab_ == tab) {
        writing_.forget_and_wait();
        writing_tab_ = 0;
    }
    recovery_.forget(tab);
}

}  // namespace moonbeam::editor
