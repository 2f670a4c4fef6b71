#include "editor/level/pack/open_pack.hpp"

#include <fmt/core.h>

#include "core/io/picture_folder.hpp"
#include "core/system/files.hpp"
#include "core/system/user_folders.hpp"
#include "editor/level/edits/prefab_edits.hpp"
#include "editor/level/edits/structure.hpp"
#include "editor/shell/folder_listing.hpp"

namespace moonbeam::editor {
namespace {

namespace fs = std::filesystem;

// Under a new name and a new id. Gives the copy's path.
tl::expected<fs::path, FileError> copy_level_file(const fs::path& original, FileStep& step) {
    tl::expected<LoadedLevel, FileError> loaded = load_playable(original);
    if (!loaded) return tl::make_unexpected(loaded.error());
    loaded->level.id = make_level_id();
    loaded->level.name += " copy";
    fs::path copy = original;
    std::error_code error;
    for (int number = 2; fs::exists(copy, error); ++number)
        copy.replace_filename(fmt::format("{}-{}.json", original.stem().string(), number));
    return step.keep(copy)
        .and_then([&] { return save_level(loaded->level, copy); })
        .map([&](const std::string&) { return copy; });
}

// The name is published as the game's title, and that of the home folder is usually its owner's.
std::string first_name_of_pack(const fs::path& file) {
    if (file.stem() != "pack") return file.stem().string();
    const fs::path folder = file.parent_path();
    return folder.has_filename() && !is_same_file(folder, home_folder()) ? folder.filename().string()
                                                                         : "New pack";
}

struct ListedLevel {
    std::string entry;
    Comment comment;
};

std::vector<Comment>& comment_of_each_level(Pack& pack) {
    std::vector<Comment>& comments = pack.comments.items_of("levels");
    comments.resize(pack.levels.size());
    return comments;
}

void list_level(Pack& pack, std::size_t index, ListedLevel level) {
    const auto place = static_cast<std::ptrdiff_t>(index);
    std::vector<Comment>& comments = comment_of_each_level(pack);
    comments.insert(comments.begin() + place, std::move(level.comment));
    pack.levels.insert(pack.levels.begin() + place, std::move(level.entry));
}

ListedLevel unlist_level(Pack& pack, std::size_t index) {
    const auto place = static_cast<std::ptrdiff_t>(index);
    std::vector<Comment>& comments = comment_of_each_level(pack);
    ListedLevel level{pack.levels[index], comments[index]};
    comments.erase(comments.begin() + place);
    pack.levels.erase(pack.levels.begin() + place);
    return level;
}

}  // namespace

tl::expected<OpenPack, FileError> OpenPack::open(const fs::path& path, const FileDoor& door) {
    return load_pack(path).map([&](const LoadedPack&) {
        OpenPack opened;
        opened.path_ = path;
        opened.door_ = door;
        opened.refresh();
        return opened;
    });
}

tl::expected<OpenPack, FileError> OpenPack::create(const fs::path& path, const FileDoor& door) {
    const std::string text = pack_text({.name = first_name_of_pack(path), .id = make_level_id()});
    return door
        .change("New pack", FileStep::Sort::output, [&](FileStep& step) { return step.write(path, text); })
        .and_then([&] { return open(path, door); });
}

bool OpenPack::refresh() {
    const Pack before = pack_;
    if (const auto loaded = load_pack(path_)) pack_ = loaded->pack;
    bool changed = pack_ != before;
    if (changed) prefabs_ = as_read_from(pack_.prefabs, path_);
    std::unordered_map<std::size_t, PackEntry> known;
    for (PackEntry& entry : std::exchange(entries_, {})) known.emplace(entry.key, std::move(entry));
    std::unordered_map<std::string_view, std::size_t> times_listed;
    for (const std::string& name : pack_.levels) {
        const fs::path file = path_in_pack(path_, name);
        std::error_code error;
        const fs::file_time_type time = fs::last_write_time(file, error);
        const std::size_t key =
            std::hash<std::string>{}(fmt::format("{} {}", times_listed[name]++, file.string()));
        const auto old = known.extract(key);
        const bool fresh = old && old.mapped().read_at == time;
        entries_.push_back(fresh ? std::move(old.mapped()) : PackEntry{file, time, key});
        changed = changed || !fresh;
    }
    return changed;
}

// Every level is read before any is checked, so that the cards show soon.
bool OpenPack::start_batch() {
    constexpr std::size_t largest_batch = 200;
    constexpr std::chrono::milliseconds batch_time{100};
    if (entries_.empty()) return false;
    const PackEntry::Stage stage = std::ranges::min_element(entries_, {}, &PackEntry::stage)->stage;
    if (stage == PackEntry::Stage::done) return false;
    std::vector<PackEntry> batch;
    for (const PackEntry& entry : entries_) {
        if (entry.stage == stage && batch.size() < largest_batch) batch.push_back(entry);
    }
    reading_->start(
        [batch = std::move(batch), end = std::chrono::steady_clock::now() + batch_time](auto& link) {
            std::vector<PackEntry> advanced;
            for (const PackEntry& entry : batch) {
                advance(advanced.emplace_back(entry));
                if (std::chrono::steady_clock::now() > end) break;
            }
            link.publish(std::move(advanced));
        });
    return true;
}

bool OpenPack::take_batch(Grace grace, std::vector<std::string>& warnings) {
    if (!reading_->poll(grace) || reading_->running()) return false;
    if (reading_->failure()) {
        warnings.push_back(fmt::format("The pack's levels could not be checked: {}.", *reading_->failure()));
        for (PackEntry& entry : entries_) {
            if (std::exchange(entry.stage, PackEntry::Stage::done) != PackEntry::Stage::done)
                entry.status = "not checked";
        }
        return true;
    }
    for (const PackEntry& entry : *reading_->result()) {
        const std::optional<std::size_t> index = index_of(entry.key);
        if (index && entries_[*index].read_at == entry.read_at) entries_[*index] = entry;
    }
    return true;
}

bool OpenPack::update(Grace grace, std::vector<std::string>& warnings) {
    bool news = take_batch({}, warnings);
    // A small pack is read and checked at once.
    for (int stage = 0; stage < 2 && !reading_->running() && start_batch(); ++stage)
        news = take_batch(grace, warnings) || news;
    return news;
}

std::optional<std::size_t> OpenPack::index_of(std::size_t key) const {
    const auto found = std::ranges::find(entries_, key, &PackEntry::key);
    if (found == entries_.end()) return std::nullopt;
    return static_cast<std::size_t>(found - entries_.begin());
}

tl::expected<std::size_t, FileError> OpenPack::find_again(std::size_t index, const Pack& pack) const {
    const std::string& name = pack_.levels.at(index);
    auto listed_before = std::ranges::count(std::span(pack_.levels).first(index), name);
    for (std::size_t i = 0; i < pack.levels.size(); ++i) {
        if (pack.levels[i] == name && listed_before-- == 0) return i;
    }
    return tl::make_unexpected(refusal(fmt::format("another program has just removed \"{}\"", name)));
}

OpenPack::Result OpenPack::rewrite(std::string label, const std::function<Result(Pack&, FileStep&)>& change) {
    tl::expected<LoadedPack, FileError> loaded = load_pack(path_);
    if (!loaded) return tl::make_unexpected(loaded.error());
    const auto write = [&](FileStep& step) -> Result {
        if (Result changed = change(loaded->pack, step); !changed) return changed;
        const std::string text = pack_text(loaded->pack);
        if (const auto reread = parse_pack(text, {}); !reread)
            return tl::make_unexpected(refusal("it could not be opened again: " + reread.error().cause));
        return step.write(path_, text);
    };
    return door_.change(std::move(label), FileStep::Sort::edit, write).map([this] { refresh(); });
}

OpenPack::Result OpenPack::rename(const std::string& name) {
    return rewrite("Rename the pack", [&](Pack& pack, FileStep&) {
        pack.name = name;
        return Result{};
    });
}

OpenPack::Result OpenPack::set_theme(const ThemeChoice& theme) {
    return rewrite("Set the pack's theme", [&](Pack& pack, FileStep&) {
        const Data::Map own_keys = std::exchange(pack.theme, theme).unknown_keys;
        pack.theme.unknown_keys = own_keys;
        return Result{};
    });
}

OpenPack::Result OpenPack::share(std::string label, const std::vector<Prefab>& prefabs,
                                 const std::function<Result(FileStep&)>& also) {
    return rewrite(std::move(label), [&](Pack& pack, FileStep& step) -> Result {
        Level holder;
        holder.prefabs = pack.prefabs;
        if (const Done done = adopt_prefabs(holder, as_written_to(prefabs, path_)); !done)
            return tl::make_unexpected(refusal(done.error()));
        // The pack's versions take these names, except where another prefab has the name.
        for (const Prefab& prefab : prefabs) {
            const std::string present = find_version_of(holder.prefabs, prefab)->name;
            static_cast<void>(rename_prefab(holder, present, prefab.name));
        }
        pack.prefabs = holder.prefabs;
        return also(step);
    });
}

OpenPack::Result OpenPack::add(const fs::path& level) {
    return rewrite("Add a level to the pack", [&](Pack& pack, FileStep&) {
        return load_playable(level).map(
            [&](const LoadedLevel&) { pack.levels.push_back(entry_in_pack(path_, level)); });
    });
}

OpenPack::Result OpenPack::duplicate(std::size_t index) {
    return rewrite("Duplicate a level of the pack", [&](Pack& pack, FileStep& step) {
        return find_again(index, pack).and_then([&](std::size_t original) {
            return copy_level_file(entries_.at(index).path, step).map([&](const fs::path& copy) {
                list_level(pack, original + 1, {entry_in_pack(path_, copy)});
            });
        });
    });
}

OpenPack::Result OpenPack::remove(std::size_t index) {
    return rewrite("Remove a level from the pack", [&](Pack& pack, FileStep&) {
        return find_again(index, pack).map([&](std::size_t found) { unlist_level(pack, found); });
    });
}

OpenPack::Result OpenPack::move(std::size_t from, std::size_t to) {
    return rewrite("Move a level in the pack", [&](Pack& pack, FileStep&) -> Result {
        const auto source = find_again(from, pack);
        const auto target = find_again(to, pack);
        if (!source || !target) return tl::make_unexpected(source ? target.error() : source.error());
        list_level(pack, *target, unlist_level(pack, *source));
        return {};
    });
}

}  // namespace moonbeam::editor
