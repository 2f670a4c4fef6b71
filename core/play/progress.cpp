#include "core/play/progress.hpp"

namespace moonbeam {

PlayerRecords::PlayerRecords(std::unique_ptr<ProgressStore> store) : store_(std::move(store)) {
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
    if (const ProgressStore::Done loaded = store_->load(stored); !loaded) trouble_ = loaded.error();
    return known_.merge(stored);
}

void PlayerRecords::save() {
    const ProgressStore::Done kept = store_->keep(own_);
    unsaved_ = !kept;
    trouble_ = kept ? std::nullopt : std::optional(kept.error());
}

void PlayerRecords::keep_replay(const Replay& replay) {
    if (const ProgressStore::Done kept = store_->keep_replay(replay); !kept) trouble_ = kept.error();
}

}  // namespace moonbeam
