#include "core/report/play_pile.hpp"

namespace moonbeam {
namespace {

auto fullness_of(const KeptPlay& kept) {
    const Play& play = kept.play;
    return std::tuple(play.ticks + play.waited, play.hash.has_value(), play.notes.size(), play.hints.size(),
                      play.rating.has_value(), !kept.tester.empty());
}

using Fingerprint = std::tuple<Tick, std::optional<std::uint64_t>, std::size_t>;

Fingerprint fingerprint_of(const KeptPlay& kept) {
    return {kept.play.ticks, kept.play.hash, kept.moves.steps().size()};
}

}  // namespace

Replay KeptPlay::replay() const {
    Replay whole = play.replay();
    whole.moves = moves.unpacked();
    return whole;
}

KeptPlay kept_play(Play play) {
    KeptPlay kept{.moves = PackedMoves(std::exchange(play.moves, {}))};
    if (play.end == PlayEnd::won) kept.won_at = std::max<Tick>(0, play.ticks - 1);
    kept.play = std::move(play);
    return kept;
}

std::vector<KeptPlay> kept_plays(Sitting sitting, const std::string& file) {
    std::vector<KeptPlay> plays;
    plays.reserve(sitting.plays.size());
    for (Play& play : sitting.plays) {
        KeptPlay& kept = plays.emplace_back(kept_play(std::move(play)));
        kept.sitting = sitting.id;
        kept.tester = sitting.tester;
        kept.place = plays.size() - 1;
        kept.file = file;
    }
    return plays;
}

void PlayPile::keep(SharedPlay play) {
    level_ids_.insert(play->play.edition->id);
    SharedPlay& known = plays_[play->play.id];
    if (!known || fullness_of(*play) > fullness_of(*known)) known = std::move(play);
}

void PlayPile::add(KeptPlay play) {
    std::shared_ptr<const Edition>& edition = play.play.edition;
    edition = editions_.try_emplace(edition->digest, edition).first->second;
    keep(std::make_shared<const KeptPlay>(std::move(play)));
}

void PlayPile::add(const PlayPile& other) {
    for (const auto& [id, play] : other.plays_) keep(play);
}

PlayPile PlayPile::without_designers() const {
    PlayPile rest;
    for (const auto& [id, play] : plays_) {
        if (!play->is_designers()) rest.keep(play);
    }
    return rest;
}

std::vector<SharedPlay> PlayPile::plays() const {
    std::set<Fingerprint> in_sittings;
    std::map<std::string_view, std::ptrdiff_t> lengths;
    for (const auto& [id, kept] : plays_) {
        if (kept->source == KeptPlay::Source::sitting) in_sittings.insert(fingerprint_of(*kept));
        ++lengths[kept->sitting];
    }
    std::vector<SharedPlay> all;
    for (const auto& [id, kept] : plays_) {
        if (kept->source != KeptPlay::Source::replay || !in_sittings.contains(fingerprint_of(*kept)))
            all.push_back(kept);
    }
    std::ranges::stable_sort(all, {}, [&](const SharedPlay& kept) {
        return std::tuple(-lengths[kept->sitting], std::string_view(kept->sitting), kept->place);
    });
    return all;
}

}  // namespace moonbeam
