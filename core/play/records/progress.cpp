#include "core/play/records/progress.hpp"

#include "core/io/json.hpp"
#include "core/io/map_reader.hpp"
#include "core/io/to_data.hpp"

namespace moonbeam {
namespace {

// Of the levels that can be played.
std::vector<LevelKey> level_keys_in(std::span<const Playlist> packs) {
    std::vector<LevelKey> keys;
    for (const Playlist& list : packs) {
        for (std::size_t level = 0; level < list.levels.size(); ++level) {
            if (list.levels[level]) keys.push_back(list.listing(level).key);
        }
    }
    return keys;
}

}  // namespace

Preferences Preferences::from_text(std::string text) {
    const ParsedJson json = parse_json(std::move(text)).value_or(ParsedJson{});
    Findings findings;
    MapReader reader(json.root, "the preferences", findings);
    Preferences read;
    std::vector<std::string> levels;
    reader.read("muted", read.muted);
    reader.read("skipped", levels);
    reader.read("last_played", read.last_played);
    read.skipped = {levels.begin(), levels.end()};
    return read;
}

std::string Preferences::text() const {
    Data::Map map;
    put(map, "muted", muted);
    put(map, "last_played", last_played);
    put(map, "skipped", std::vector(skipped.begin(), skipped.end()));
    return json_page(map, {"skipped"});
}

PlayerRecords::PlayerRecords(std::unique_ptr<ProgressStore> store)
    : store_(std::move(store)), preferences_(store_->load_preferences()) {
    refresh();
}

void PlayerRecords::record_win(const LevelKey& level, Best result) {
    known_.add(level, {result, known_.standing_at(level).tester});
    own_.add(level, known_.standing_at(level));
    save();
}

void PlayerRecords::file(const LevelKey& level, const Standing& standing) {
    if (!known_.add(level, standing)) return;
    own_.add(level, standing);
    unsaved_ = true;
}

void PlayerRecords::adopt(std::span<const LevelKey> levels) {
    for (const LevelKey& level : levels) {
        if (level.game.empty()) continue;
        file(level, known_.standing_at(level));
        if (!has_skipped(level) &&
            preferences_.skipped.contains(name_in_preferences(level, level.earlier_game)))
            skip(level);
    }
    if (unsaved_) save();
}

void PlayerRecords::begin_next_tester(std::span<const LevelKey> levels) {
    refresh();
    for (const LevelKey& level : levels) file(level, {.tester = known_.latest_tester_at(level.id) + 1});
    save();
}

bool PlayerRecords::refresh() {
    if (unsaved_) save();
    Results stored;
    could_not_load_ = !store_->load(stored);
    return known_.merge(stored);
}

void PlayerRecords::save() {
    unsaved_ = !store_->keep(own_);
}

void PlayerRecords::toggle_muted() {
    preferences_.muted = !preferences_.muted;
    save_preferences();
}

std::string PlayerRecords::name_in_preferences(const LevelKey& level, const std::string& game) const {
    const std::int64_t tester = known_.standing_at(level).tester;
    return game + "/" + level.id + (tester > 0 ? " tester " + std::to_string(tester) : "");
}

bool PlayerRecords::has_skipped(const LevelKey& level) const {
    return preferences_.skipped.contains(name_in_preferences(level, level.game));
}

void PlayerRecords::skip(const LevelKey& level) {
    preferences_.skipped.insert(name_in_preferences(level, level.game));
    save_preferences();
}

bool PlayerRecords::was_played_last(const LevelKey& level) const {
    return preferences_.last_played == name_in_preferences(level, level.game);
}

void PlayerRecords::enter(const LevelKey& level) {
    if (was_played_last(level)) return;
    preferences_.last_played = name_in_preferences(level, level.game);
    save_preferences();
}

void PlayerRecords::save_preferences() {
    preferences_.skipped.merge(store_->load_preferences().skipped);
    store_->keep_preferences(preferences_);
}

void PlayerRecords::keep_replay(const Replay& replay) {
    has_lost_replay_ = !store_->keep_replay(replay);
}

Playthrough::Playthrough(std::vector<Playlist> packs, std::unique_ptr<ProgressStore> store, bool is_all_open)
    : records(std::move(store)), packs_(std::move(packs)), is_all_open_(is_all_open) {
    records.adopt(level_keys_in(packs_));
    pack_ = pack_played_last();
}

Playthrough::Tally Playthrough::tally() const {
    Tally sum;
    for (const LevelKey& level : level_keys_in(packs_)) {
        const std::optional<Best> best = records.best_for(level);
        ++sum.levels;
        sum.won += best ? 1U : 0U;
        sum.stars += best.value_or(Best{}).stars;
    }
    return sum;
}

void Playthrough::begin_next_tester() {
    records.begin_next_tester(level_keys_in(packs_));
    go_to(0);
}

bool Playthrough::watch_records(double seconds) {
    constexpr double seconds_between_refreshes = 1;
    seconds_since_refresh_ += seconds;
    if (seconds_since_refresh_ < seconds_between_refreshes) return false;
    seconds_since_refresh_ = 0;
    return records.refresh();
}

void Playthrough::go_to(std::size_t pack, std::size_t level) {
    pack_ = pack;
    level_ = level;
}

std::size_t Playthrough::pack_played_last() const {
    for (std::size_t list = 0; list < packs_.size(); ++list) {
        for (const LevelKey& level : level_keys_in({&packs_[list], 1})) {
            if (records.was_played_last(level)) return list;
        }
    }
    return 0;
}

bool Playthrough::go_to_level_to_win() {
    const std::size_t first = pack_played_last();
    for (const bool takes_skipped : {false, true}) {
        for (std::size_t later = 0; later < packs_.size(); ++later) {
            for (go_to((first + later) % packs_.size()); level_ < pack().levels.size(); ++level_) {
                if (is_unlocked(level_) && !best_for(level_) && (takes_skipped || !has_skipped(level_)))
                    return true;
            }
        }
    }
    go_to(0);
    return false;
}

std::optional<std::size_t> Playthrough::next_level() const {
    for (std::size_t level = level_ + 1; level < pack().levels.size(); ++level) {
        if (pack().levels[level]) return level;
    }
    return std::nullopt;
}

std::optional<Best> Playthrough::best_for(std::size_t level) const {
    return pack().levels[level] ? records.best_for(pack().listing(level).key) : std::nullopt;
}

bool Playthrough::is_unlocked(std::size_t level) const {
    if (!pack().levels[level]) return false;
    if (is_all_open_ || best_for(level)) return true;
    for (std::size_t before = level; before-- > 0;) {
        if (pack().levels[before]) return best_for(before) || has_skipped(before);
    }
    return true;
}

}  // namespace moonbeam
