#include "core/play/progress.hpp"

namespace moonbeam {
namespace {

std::string name_in_preferences(const LevelKey& level) {
    return level.game + "/" + level.id;
}

}  // namespace

PlayerRecords::PlayerRecords(std::unique_ptr<ProgressStore> store)
    : store_(std::move(store)), preferences_(store_->load_preferences()) {
    refresh();
}

void PlayerRecords::record_win(const LevelKey& level, Best result) {
    known_.add(level, result);
    own_.add(level, known_.best_for(level).value_or(result));
    save();
}

void PlayerRecords::adopt(std::span<const LevelKey> levels) {
    for (const LevelKey& level : levels) {
        const std::optional<Best> best = known_.best_for(level);
        if (!best || !known_.add(level, *best)) continue;
        own_.add(level, *best);
        unsaved_ = true;
    }
    if (unsaved_) save();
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

bool PlayerRecords::has_skipped(const LevelKey& level) const {
    return preferences_.skipped.contains(name_in_preferences(level));
}

void PlayerRecords::skip(const LevelKey& level) {
    preferences_.skipped.insert(name_in_preferences(level));
    save_preferences();
}

bool PlayerRecords::was_played_last(const LevelKey& level) const {
    return preferences_.last_played == name_in_preferences(level);
}

void PlayerRecords::enter(const LevelKey& level) {
    if (was_played_last(level)) return;
    preferences_.last_played = name_in_preferences(level);
    save_preferences();
}

void PlayerRecords::save_preferences() {
    preferences_.skipped.merge(store_->load_preferences().skipped);
    store_->keep_preferences(preferences_);
}

void PlayerRecords::keep_replay(const Replay& replay) {
    // A replay that cannot be kept costs no progress, so the player is not told.
    [[maybe_unused]] const ProgressStore::Done kept = store_->keep_replay(replay);
}

}  // namespace moonbeam
