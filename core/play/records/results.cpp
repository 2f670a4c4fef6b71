#include "core/play/records/results.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "core/game/stable_hash.hpp"
#include "core/io/document_file.hpp"
#include "core/io/replay_file.hpp"
#include "core/io/to_data.hpp"

namespace moonbeam {
namespace {

bool looks_like_a_digest(std::string_view text) {
    constexpr std::size_t digits = 16;
    return text.size() == digits && text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

std::optional<Best> better_of(std::optional<Best> a, std::optional<Best> b) {
    if (!a || !b) return a ? a : b;
    return Best{std::max(a->stars, b->stars), std::min(a->ticks, b->ticks)};
}

Data result_data(const LevelKey& level, const Standing& standing) {
    Data::Map map{{"id", to_data(level.id)}};
    if (standing.best) {
        put(map, "stars", standing.best->stars);
        put(map, "ticks", standing.best->ticks);
    }
    if (!level.game.empty()) {
        put(map, "game", level.game);
        put(map, "likeness", level.likeness);
    }
    if (!level.earlier_game.empty()) put(map, "earlier_game", level.earlier_game);
    if (standing.tester > 0) put(map, "tester", standing.tester);
    return {std::move(map)};
}

// Without what says nothing, so that one result has one entry.
LevelKey as_stored(LevelKey level) {
    if (level.game.empty()) return {level.id};
    if (level.earlier_game == level.game) level.earlier_game.clear();
    return level;
}

std::string progress_text(const Data::List& results) {
    Data::Map map = format_entries(FileType::progress);
    put(map, "levels", results);
    return json_page(map, {"levels"});
}

}  // namespace

std::string_view LevelKey::pack_id() const {
    const std::string_view name = std::string_view(game).substr(0, game.size() - folder().size());
    const bool may_be_a_place = earlier_game.empty() ? looks_like_a_digest(name) : earlier_game == game;
    return may_be_a_place ? std::string_view() : name;
}

std::string_view LevelKey::folder() const {
    const std::size_t slash = game.rfind('/');
    if (slash == std::string::npos) return {};
    const std::string_view mark = std::string_view(game).substr(slash);
    return looks_like_a_digest(mark.substr(1)) ? mark : std::string_view();
}

std::string digest_of(std::string_view text) {
    return hash_text(hash_of(text));
}

std::string folder_mark(const std::filesystem::path& entry) {
    return entry.has_parent_path() ? "/" + digest_of(entry.parent_path().string()) : "";
}

// What was won before a pack had an id belongs to that pack, and not to a copy with another id.
bool Results::counts_for(const LevelKey& level, const LevelKey& stored, const std::vector<Entry>& all) {
    if (stored.game.empty() || stored.game == level.game) return true;
    if (stored.game != level.earlier_game && stored.likeness != level.likeness) return false;
    if (level.pack_id().empty()) return true;
    bool is_anothers = false;
    for (const Entry& entry : all) {
        const LevelKey& other = entry.level;
        if (other.pack_id().empty() || (other.game != stored.game && other.earlier_game != stored.game))
            continue;
        if (other.pack_id() == level.pack_id()) return true;
        is_anothers = true;
    }
    return !is_anothers;
}

Standing Results::standing_at(const LevelKey& level) const {
    const auto found = by_id_.find(level.id);
    if (found == by_id_.end()) return {};
    const std::vector<Entry>& all = found->second;
    // A new tester in another game that has the same level takes nothing from this one.
    const bool has_own =
        std::ranges::any_of(all, [&](const Entry& entry) { return entry.level.game == level.game; });
    Standing standing;
    for (const Entry& entry : all) {
        if (has_own ? entry.level.game == level.game : counts_for(level, entry.level, all))
            standing.tester = std::max(standing.tester, entry.standing.tester);
    }
    for (const Entry& entry : all) {
        if (entry.standing.tester >= standing.tester && counts_for(level, entry.level, all))
            standing.best = better_of(standing.best, entry.standing.best);
    }
    return standing;
}

std::int64_t Results::latest_tester_at(const std::string& id) const {
    std::int64_t latest = 0;
    if (const auto found = by_id_.find(id); found != by_id_.end()) {
        for (const Entry& entry : found->second) latest = std::max(latest, entry.standing.tester);
    }
    return latest;
}

bool Results::add(const LevelKey& level, const Standing& standing) {
    if (standing == Standing{}) return false;
    const auto order_of = [](const Entry& entry) {
        return std::tie(entry.level.game, entry.level.likeness, entry.level.earlier_game,
                        entry.standing.tester);
    };
    const Entry added{as_stored(level), standing};
    std::vector<Entry>& all = by_id_[level.id];
    const auto place =
        std::ranges::find_if(all, [&](const Entry& entry) { return order_of(entry) >= order_of(added); });
    if (place == all.end() || order_of(*place) != order_of(added)) {
        all.insert(place, added);
        return true;
    }
    const std::optional<Best> best = better_of(place->standing.best, standing.best);
    return std::exchange(place->standing.best, best) != best;
}

bool Results::merge(const Results& other) {
    bool improved = false;
    for (const auto& [id, entries] : other.by_id_) {
        for (const Entry& entry : entries) {
            if (add(entry.level, entry.standing)) improved = true;
        }
    }
    return improved;
}

tl::expected<void, FileError> Results::read(std::string bytes, std::string_view source) {
    const auto read_all = [this](const ParsedJson& json, Findings& findings) {
        MapReader reader(json.root, "the progress", findings);
        read_format(reader, FileType::progress);
        for (const Data& data : reader.take_list("levels")) {
            Findings in_entry;
            MapReader entry(data, "a result", in_entry);
            LevelKey level;
            Best best;
            entry.read("id", level.id);
            entry.read("stars", best.stars, {1, 3});
            entry.read("ticks", best.ticks, {0, max_tick});
            Standing standing;
            if (best.stars > 0) standing.best = best;
            entry.read("tester", standing.tester, {0, max_tick});
            // In a file of version 0.1.0 these keys may hold anything.
            const auto text_under = [&](std::string_view key) {
                const auto* text = member_as<std::string>(data, key);
                return text != nullptr ? *text : std::string();
            };
            level.likeness = text_under("likeness");
            if (!level.likeness.empty()) level.game = text_under("game");
            level.earlier_game = text_under("earlier_game");
            if (!in_entry.error) add(level, standing);
            if (!findings.error) findings.error = in_entry.error;
        }
        return true;
    };
    std::vector<FileError> warnings;
    return read_document(std::move(bytes), source, warnings, read_all).map([](bool) {});
}

Data::List Results::entries_data() const {
    Data::List all;
    for (const auto& [id, entries] : by_id_) {
        for (const Entry& entry : entries) all.push_back(result_data(entry.level, entry.standing));
    }
    return all;
}

std::string Results::text() const {
    return progress_text(entries_data());
}

std::vector<std::string> Results::separate_texts() const {
    std::vector<std::string> texts;
    for (const Data& entry : entries_data()) texts.push_back(progress_text({entry}));
    return texts;
}

}  // namespace moonbeam
