#include "core/play/records/folder_stores.hpp"

#include <fmt/core.h>

#include "core/io/replay_file.hpp"
#include "core/io/text.hpp"
#include "core/play/records/sitting_file.hpp"
#include "core/system/files.hpp"
#include "core/system/folder_lock.hpp"
#include "core/system/platform.hpp"

namespace moonbeam {

namespace fs = std::filesystem;

namespace {

// Makes the folder and waits until no other game is writing in it. The turn lasts as long as the result.
// Where the file system has no locks, saving without one is better than not saving.
FolderLock take_turn_in(const fs::path& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    return wait_to_lock_folder(folder);
}

fs::path first_free_name(const fs::path& folder, std::string_view stem, std::string_view ending) {
    std::error_code error;
    for (int number = 1;; ++number) {
        fs::path path = folder / fmt::format("{}-{}{}", stem, number, ending);
        if (!fs::exists(path, error)) return path;
    }
}

// An id is a designer's text, and must not become a path.
std::string file_stem_for(std::string_view id) {
    std::string stem(id.substr(0, 60));
    std::ranges::replace_if(
        stem, [](char c) { return (c < 'a' || c > 'z') && (c < 'A' || c > 'Z') && (c < '0' || c > '9'); },
        '_');
    return stem;
}

}  // namespace

ProgressStore::Done ProgressFolder::load(Results& results) {
    std::error_code error;
    if (!fs::exists(file(), error)) return {};
    Done read = read_file(file()).and_then(
        [&](std::string&& bytes) { return seen_.read(std::move(bytes), file().string()); });
    results.merge(seen_);
    return read;
}

ProgressStore::Done ProgressFolder::keep(const Results& results) {
    const FolderLock turn = take_turn_in(folder_);
    seen_.merge(results);
    Results all = seen_;
    if (Done loaded = load(all); !loaded) {
        // A file that cannot be read is set aside, never overwritten.
        std::error_code error;
        fs::rename(file(), first_free_name(folder_, "progress", ".damaged"), error);
        if (error) return loaded;
    }
    return write_file(file(), all.text());
}

ProgressStore::Done ProgressFolder::keep_replay(const Replay& replay) {
    const fs::path replays = folder_ / "replays";
    const FolderLock turn = take_turn_in(replays);
    return write_file(first_free_name(replays, file_stem_for(replay.level.id), ".json"), replay_text(replay));
}

Preferences ProgressFolder::load_preferences() {
    return Preferences::from_text(read_file(folder_ / "preferences.json").value_or(""));
}

void ProgressFolder::keep_preferences(const Preferences& preferences) {
    const FolderLock turn = take_turn_in(folder_);
    // Where this fails, so does the next win, and then the player is told.
    static_cast<void>(write_file(folder_ / "preferences.json", preferences.text()));
}

SittingFolder::SittingFolder(fs::path folder, std::string_view game, std::vector<fs::path> spares)
    : folder_(std::move(folder)), spares_(std::move(spares)) {
    constexpr std::chrono::minutes longest_break(30);
    fs::file_time_type latest = fs::file_time_type::clock::now() - longest_break;
    std::error_code error;
    for (fs::directory_iterator next(folder_, error); !error && next != fs::directory_iterator();
         next.increment(error)) {
        std::error_code ignored;
        if (!next->is_regular_file(ignored) || next->last_write_time(ignored) < latest) continue;
        std::string text = read_file(next->path()).value_or("");
        const auto loaded = parse_sittings(text, {});
        if (!loaded || !text.ends_with('\n')) continue;
        const Sitting& sitting = loaded->sittings.back();
        const std::string name = sitting_name(game, sitting.tester);
        // The folder may also hold other games' files, and those that a designer has been sent.
        if (!text.starts_with(sitting_line(sitting.id, game)) ||
            !next->path().stem().string().starts_with(name))
            continue;
        latest = next->last_write_time(ignored);
        file_ = next->path();
        name_ = name;
        earlier_text_ = std::move(text);
    }
}

fs::path SittingFolder::free_file(std::string_view name) const {
    std::error_code error;
    for (int number = 1;; ++number) {
        fs::path path =
            folder_ / fmt::format("{}-{}{}{}", name, todays_date(),
                                  number > 1 ? fmt::format("-{}", number) : "", sitting_file_ending);
        if (!fs::exists(path, error)) return path;
    }
}

bool SittingFolder::keep(std::string_view text, std::string_view name) {
    std::error_code error;
    const bool exists = !file_.empty() && fs::exists(file_, error);
    if (!exists || name != name_) {
        const FolderLock turn = take_turn_in(folder_);
        const fs::path path = free_file(name);
        if (exists) {
            fs::rename(file_, path, error);
            if (!error) file_ = path;
        } else {
            // A tester may have moved the file away to send it.
            if (!write_file(path, earlier_text_ + std::string(text))) return false;
            file_ = path;
            written_ = text.size();
        }
        name_ = name;
    }
    if (!append_to_file(file_, text.substr(written_))) return false;
    written_ = text.size();
    return true;
}

bool SittingFolder::keep_elsewhere(std::string_view text, std::string_view name) {
    for (const fs::path& spare : spares_) {
        SittingFolder moved = *this;
        moved.folder_ = spare;
        moved.file_.clear();
        if (!moved.keep(text, name)) continue;
        *this = std::move(moved);
        return true;
    }
    return false;
}

void SittingFolder::start_afresh() {
    file_.clear();
    earlier_text_.clear();
}

std::string SittingFolder::place() const {
    return valid_utf8((file_.empty() ? folder_ : file_).string());
}

}  // namespace moonbeam
