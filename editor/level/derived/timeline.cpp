#include "editor/level/derived/timeline.hpp"

#include "core/bodies/contact_log.hpp"

namespace moonbeam::editor {
namespace {

constexpr Tick save_every = 5 * ticks_per_second;
constexpr std::size_t most_logged_in_a_tick = 100;

}  // namespace

Timeline::Timeline(Level level, std::span<const Move> moves)
    : moves_(std::make_shared<const std::vector<Move>>(in_tick_order(moves))),
      present_(std::move(level)),
      has_bodies_(has_bodies(present_.authored())) {
    if (has_bodies_) sample({});
    arrive();
}

void Timeline::sample(std::vector<Touch> news) {
    samples_.push_back({.news_count = news.size()});
    if (news.empty()) return;
    news.resize(std::min(news.size(), most_logged_in_a_tick));
    samples_.back().news = std::make_shared<const std::vector<Touch>>(news.begin(), news.end());
}

void Timeline::arrive() {
    for (const Throw& thrown : throws_) {
        if (thrown.tick == present_.tick()) present_.throw_body(thrown.object, thrown.velocity);
    }
    if (has_bodies_ && present_.tick() + 1 == std::ssize(samples_)) {
        const Bodies& bodies = present_.bodies();
        samples_.back().energy = bodies.energy();
        samples_.back().momentum = bodies.momentum();
        samples_.back().pair_tests = bodies.last_step().pair_tests;
    }
    if (present_.tick() == std::ssize(saved_) * save_every)
        saved_.push_back(std::make_shared<const Game>(present_));
}

// A game at rest can go on to its next move at once.
void Timeline::step_towards(Tick tick) {
    const auto due = std::ranges::lower_bound(*moves_, present_.tick(), {}, &Move::tick);
    const auto later = std::ranges::upper_bound(*moves_, present_.tick(), {}, &Move::tick);
    [[maybe_unused]] const auto made = present_.make({std::to_address(due), std::to_address(later)});
    const Tick next_save = (present_.tick() / save_every + 1) * save_every;
    const Tick next_stop = std::min({tick, next_save, later != moves_->end() ? later->tick : tick});
    const bool is_unsampled = has_bodies_ && present_.tick() + 1 == std::ssize(samples_);
    const LastingTouches before(is_unsampled ? present_.bodies().last_step().touches
                                             : std::span<const Touch>());
    present_.run(present_.at_rest() && !has_bodies_ ? next_stop - present_.tick() : 1);
    if (is_unsampled) sample(before.news_among(present_.bodies()));
    arrive();
}

void Timeline::approach(Tick tick) {
    const Game& saved = *saved_[std::min(saved_.size() - 1, static_cast<std::size_t>(tick / save_every))];
    if (present_.tick() > tick || present_.tick() < saved.tick()) present_ = saved;
    if (present_.tick() < tick) step_towards(tick);
}

void Timeline::seek(Tick tick) {
    do {
        approach(tick);
    } while (present_.tick() < tick);
}

void Timeline::add(const Throw& thrown) {
    seek(thrown.tick);
    std::erase_if(throws_, [&](const Throw& other) { return other.tick > thrown.tick; });
    throws_.push_back(thrown);
    std::erase_if(saved_, [&](const auto& saved) { return saved->tick() >= thrown.tick; });
    samples_.resize(std::min(samples_.size(), static_cast<std::size_t>(thrown.tick) + 1));
    arrive();
}

}  // namespace moonbeam::editor
