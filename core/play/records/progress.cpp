#include "core/play/records/progress.hpp"

#include "core/io/json.hpp"
#include "core/io/map_reader.hpp"
#include "core/io/to_data.hpp"

namespace moonbeam {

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

void PlayerRecords::set_muted(bool muted) {
    preferences_.muted = muted;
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

}  // namespace moonbeam
