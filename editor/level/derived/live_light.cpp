#include "editor/level/derived/live_light.hpp"

#include "core/game/solved.hpp"
#include "editor/level/derived/packing.hpp"

namespace moonbeam::editor {
namespace {

constexpr std::size_t most_tests_in_a_frame = 1'000'000;
constexpr std::size_t tests_at_first = most_tests_in_a_frame / 10;

// A test of a curve takes many times as long as one of a segment, so a small trace shows first how many fit.
void trace_for_a_frame(LitLevel& lit, Grace time) {
    lit.limits = {.total_bounces = 50'000, .total_tests = tests_at_first, .total_fan_beams = 20'000};
    const auto start = std::chrono::steady_clock::now();
    trace_light(lit.scene, lit.limits, lit.trace);
    const double times_as_many =
        std::chrono::duration<double>(time) / (std::chrono::steady_clock::now() - start);
    if (!lit.trace.cut_short || times_as_many < 2) return;
    lit.limits.total_tests =
        static_cast<std::size_t>(std::min<double>(most_tests_in_a_frame, times_as_many * tests_at_first));
    trace_light(lit.scene, lit.limits, lit.trace);
}

}  // namespace

void LiveLight::throw_body(const Throw& thrown) {
    seek_.forget();
    pending_throw_ = thrown;
}

bool LiveLight::take_timeline(const DerivedInputs& inputs, Grace grace) {
    if (!poll_and_warn(seek_, inputs.warnings, "The timeline could not be run", grace)) return false;
    if (!seek_.result()) return true;
    timeline_ = *seek_.result();
    pending_throw_.reset();
    return true;
}

bool LiveLight::seek(const DerivedInputs& inputs, Tick tick) {
    // A search that is cut short keeps what it has run, so the next goes on from there.
    if (tick != target_) seek_.cancel();
    const bool news = take_timeline(inputs, {});
    if (is_at(tick) || seek_.failure() || !seek_.is_idle()) return news;
    target_ = tick;
    const Level& authored = inputs.edited.level();
    std::vector<Move> moves;
    if (!timeline_ && replay_) moves = replay_->moves;
    if (!timeline_ && state_ == State::solved) moves = authored.solution;
    seek_.start_in_steps([level = authored, moves = std::move(moves), from = timeline_,
                          thrown = pending_throw_, tick, timeline = std::shared_ptr<Timeline>(),
                          first = Tick{}](auto& link) mutable {
        if (!timeline) {
            timeline = from ? std::make_shared<Timeline>(*from) : std::make_shared<Timeline>(level, moves);
            if (thrown) timeline->add(*thrown);
        }
        timeline->approach(tick);
        const Tick reached = timeline->game().tick();
        if (first == 0) first = reached;
        if (reached != tick && !link.cancelled()) {
            report_progress(static_cast<double>(reached - first) / static_cast<double>(tick - first));
            return true;
        }
        link.publish(timeline);
        return false;
    });
    // Nothing waits for the solution to be played again where it is only a ghost, or has bodies.
    const bool can_follow =
        state_ == State::solved && !timeline_ && (!inputs.edited.show_solved || lit_.has_bodies);
    return take_timeline(inputs, can_follow ? Grace{} : inputs.options.grace) || news;
}

void LiveLight::light(Level level, const DerivedInputs& inputs) {
    lit_.level = std::move(level);
    lit_.scene.update(lit_.level);
    trace_for_a_frame(lit_, 2 * inputs.options.grace);
    settles_gates_ = inputs.playhead.tick == 0 && !replay_;
    if (settles_gates_) settle_gates(lit_.level, lit_.scene, lit_.limits, lit_.trace);
    lit_.charges.clear();
    full_trace_.forget();
}

Level LiveLight::posed_like(const Level& other, Tick tick) const {
    Level posed = posed_at(lit_.arranged, tick);
    if (!has_gates(posed) && !lit_.has_bodies) return posed;
    for (std::size_t i = 0; i < std::min(posed.objects.size(), other.objects.size()); ++i) {
        const Object& model = other.objects[i];
        if ((!model.is<Gate>() && model.body() == nullptr) || model.id != posed.objects[i].id) continue;
        posed.objects.edit(i, [&](Object& object) {
            if (object.is<Gate>() && model.is<Gate>())
                std::get<Gate>(object.kind).open = model.as<Gate>()->open;
            if (object.body() == nullptr || model.body() == nullptr) return;
            object.position = model.position;
            object.set_velocity(model.body()->velocity);
        });
    }
    return posed;
}

bool LiveLight::follow_playhead(const DerivedInputs& inputs) {
    const Level& level = inputs.edited.level();
    const Tick tick = inputs.playhead.tick;
    const std::shared_ptr<const Replay> replay = state_ == State::start ? inputs.playhead.replay : nullptr;
    const bool is_new = revision_ != inputs.edited.document().revision() || replay_ != replay;
    if (is_new) {
        revision_ = inputs.edited.document().revision();
        replay_ = replay;
        lit_.has_bodies = has_bodies(level);
        lit_at_.reset();
        seek_.forget();
        timeline_.reset();
        pending_throw_.reset();
    }
    const bool is_solved = state_ == State::solved;
    if (is_new || (is_solved && lit_at_ != tick && last_step_tick(level) > 0))
        lit_.arranged = is_solved ? solved_state(level, tick) : level;
    // Motion is a function of the tick, but gates, bodies and a player's moves have a history.
    const bool has_history = tick > 0 && (replay_ || has_gates(level) || lit_.has_bodies);
    // Bodies take too long to be run again in every frame of a drag, so they stay as they were.
    const bool holds_bodies =
        is_solved && lit_.has_bodies && tick > 0 && inputs.edited.document().previewing();
    const bool needs_game = !holds_bodies && (has_history || (inputs.options.bodies && lit_.has_bodies));
    // A step is shown with the gates that answer it.
    const Tick target = is_solved && tick > 0 && has_step_at(level, tick) ? tick + 1 : tick;
    const bool sought = needs_game && seek(inputs, target);
    is_seeking_ = needs_game && !is_at(target) && !seek_.failure();

    // The solved state shows even a step that the game refuses, and keeps its gates while it is played again.
    if (has_history && is_at(target) && (sought || lit_at_ != tick)) {
        const Game& game = timeline_->game();
        light(is_solved ? posed_like(game.level(), tick) : game.level(), inputs);
        if (replay_) lit_.charges = game.charges();
        lit_at_ = tick;
    } else if (is_new && has_history && is_solved) {
        light(posed_like(lit_.level, tick), inputs);
    } else if (is_new || (!has_history && lit_at_ != tick)) {
        light(tick > 0 ? posed_at(lit_.arranged, tick) : lit_.arranged, inputs);
        if (!has_history) lit_at_ = tick;
    } else {
        return sought;
    }
    return true;
}

bool LiveLight::finish_trace(const DerivedInputs& inputs) {
    const bool news = poll_and_warn(full_trace_, inputs.warnings, "The light could not be traced to its end");
    if (news && full_trace_.result()) {
        lit_.level = full_trace_.result()->level;
        lit_.scene.update(lit_.level);
        lit_.trace = full_trace_.result()->trace;
        lit_.trace.cut_short = false;
        full_trace_.forget();
    }
    const bool is_steady = !inputs.edited.document().previewing() && !inputs.playhead.running && !is_seeking_;
    if (!lit_.trace.cut_short || !is_steady || !full_trace_.is_idle() || full_trace_.failure()) return news;
    if (settles_gates_ && has_gates(lit_.arranged)) {
        // The rest of the light may reach more switches.
        full_trace_.start_portable([](auto& link, const Level& level) { link.publish(still_of(level)); },
                                   lit_.arranged);
    } else {
        full_trace_.start_portable(
            [](auto& link, const Level& level) {
                link.publish({level, trace_light(Scene(level))});
            },
            lit_.level);
    }
    return news;
}

bool LiveLight::update(const DerivedInputs& inputs) {
    const bool moved = follow_playhead(inputs);
    return finish_trace(inputs) || moved;
}

}  // namespace moonbeam::editor
