#include "editor/model/document/timeline.hpp"

namespace moonbeam::editor {
namespace {

constexpr Tick save_every = 5 * ticks_per_second;

}  // namespace

Timeline::Timeline(Level level, std::vector<Move> moves)
    : moves_(std::move(moves)), present_(std::move(level)), has_bodies_(has_bodies(present_.authored())) {
    arrive();
}

void Timeline::arrive() {
    for (const Throw& thrown : throws_) {
        if (thrown.tick == present_.tick()) present_.throw_body(thrown.object, thrown.velocity);
    }
    const Bodies& bodies = present_.bodies();
    if (has_bodies_ && present_.tick() == std::ssize(samples_))
        samples_.push_back({bodies.energy(), bodies.momentum(), bodies.last_step().pair_tests});
    if (present_.tick() == std::ssize(saved_) * save_every) saved_.push_back(present_);
}

const Game& Timeline::at(Tick ticks) {
    const Game& saved = saved_[std::min(saved_.size() - 1, static_cast<std::size_t>(ticks / save_every))];
    if (present_.tick() > ticks || present_.tick() < saved.tick()) present_ = saved;
    while (present_.tick() < ticks) {
        if (!present_.replay(
                moves_, has_bodies_ ? present_.tick() + 1 : std::min(ticks, std::ssize(saved_) * save_every)))
            break;
        arrive();
    }
    return present_;
}

void Timeline::throw_body(Tick tick, ObjectIndex object, Vec2 velocity) {
    at(tick);
    std::erase_if(throws_, [&](const Throw& thrown) { return thrown.tick > tick; });
    throws_.push_back({tick, object, velocity});
    std::erase_if(saved_, [&](const Game& saved) { return saved.tick() >= tick; });
    samples_.resize(static_cast<std::size_t>(tick));
    arrive();
}

}  // namespace moonbeam::editor
