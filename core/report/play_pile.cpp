#include "core/report/play_pile.hpp"

#include "core/game/replay.hpp"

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

PackedMoves::PackedMoves(std::span<const Move> moves) {
    std::unordered_map<std::string_view, std::uint32_t> numbers;
    steps_.reserve(moves.size());
    for (const Move& move : moves) {
        if (move.tick > max_replay_ticks) continue;
        const auto [number, is_new] =
            numbers.try_emplace(move.object, static_cast<std::uint32_t>(pieces_.size()));
        if (is_new) pieces_.push_back(move.object);
        steps_.push_back({move.position.value_or(Vec2{}), move.angle.value_or(0),
                          static_cast<std::int32_t>(move.tick), number->second, move.position.has_value(),
                          move.angle.has_value(), move.tray});
    }
    std::ranges::stable_sort(steps_, {}, &Step::tick);
}

Move PackedMoves::move_of(const Step& step) const {
    Move move{.object = pieces_[step.piece], .tray = step.tray, .tick = step.tick};
    if (step.has_position) move.position = step.position;
    if (step.has_angle) move.angle = step.angle;
    return move;
}

std::vector<Move> PackedMoves::unpacked() const {
    std::vector<Move> moves;
    moves.reserve(steps_.size());
    for (const Step& step : steps_) moves.push_back(move_of(step));
    return moves;
}

std::vector<Move> PackedMoves::last_places(Tick last_tick) const {
    std::vector<Move> places(pieces_.size());
    for (const Step& step : steps_) {
        if (step.tick > last_tick) break;
        Move& place = places[step.piece];
        if (place.object.empty()) place.object = pieces_[step.piece];
        if (step.has_position) place.position = step.position;
        if (step.has_angle) place.angle = step.angle;
        if (step.tray || step.has_position) place.tray = step.tray;
    }
    std::erase_if(places, [](const Move& place) { return place.object.empty(); });
    return places;
}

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
