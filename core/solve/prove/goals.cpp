#include "core/solve/prove/goals.hpp"

#include "core/game/game.hpp"

namespace moonbeam {

Goals::Goals(const Level& level) : settles_(!has_motion(level) && !has_bodies(level)) {
    Channels with_gates;
    for (const Object& object : level.objects) {
        if (const auto* gate = std::get_if<Gate>(&object.kind)) with_gates.insert(gate->channel);
    }
    for (ObjectIndex i = 0; i < level.objects.size(); ++i) {
        const Object& object = level.objects[i];
        if (object.facts().goal == GoalRole::none) continue;
        goals_.push_back({i, object.facts().goal, wanted_color(object.kind)});
        const auto* control = std::get_if<Switch>(&object.kind);
        if (control == nullptr) continue;
        if (with_gates.erase(control->channel) > 0) channels_.push_back(control->channel);
        goals_.back().channel = bit_of(control->channel);
    }
    for (const Object& object : level.objects) {
        if (const auto* house = std::get_if<House>(&object.kind))
            settles_ = settles_ && std::cmp_greater(ticks_to_fill(*house), 2 * gate_states());
    }
}

std::size_t Goals::number_of(ObjectIndex goal) const {
    return static_cast<std::size_t>(std::ranges::lower_bound(goals_, goal, {}, &Goal::object) -
                                    goals_.begin());
}

ChannelSet Goals::bit_of(std::string_view channel) const {
    for (std::size_t i = 0; i < std::min(channels_.size(), most_proved_channels); ++i) {
        if (channels_[i] == channel) return static_cast<ChannelSet>(1U << i);
    }
    return 0;
}

bool Goals::is_open(const Gate& authored, std::size_t state) const {
    return authored.open != ((state & bit_of(authored.channel)) != 0);
}

Goals::Outlook Goals::outlook_of(std::span<const Lighting> lighting) const {
    Outlook outlook;
    for (std::size_t i = 0; i < goals_.size(); ++i) {
        const Goal& goal = goals_[i];
        const Lighting& light = lighting[i];
        const bool may_be_lit = goal.is_lit_by(light.fitting) && goal.takes(light.sure);
        const bool may_serve = may_be_lit && goal.is_lit_by(light.allowed);
        if (goal.role == GoalRole::fill && !may_be_lit) outlook.lights_houses = false;
        if (goal.is_spoilt_by(light.sure) || (goal.is_needed() && !may_serve)) outlook.wins = false;
        if (goal.is_lit_by(light.sure) && goal.takes(light.any)) outlook.must_work |= goal.channel;
        if (may_be_lit) outlook.may_work |= goal.channel;
        if (may_serve) outlook.may_work_in_a_win |= goal.channel;
    }
    return outlook;
}

std::size_t Goals::states_that_may_win(std::span<const Lighting> lighting) const {
    const std::size_t states = gate_states();
    if (states == 1) return outlook_of(lighting).wins ? 1 : 0;
    std::array<Outlook, 1U << most_proved_channels> outlooks;
    for (std::size_t state = 0; state < states; ++state)
        outlooks[state] = outlook_of(lighting.subspan(state * goals_.size()));
    // A set of states has a bit for each.
    const auto states_between = [&](ChannelSet must, ChannelSet may) {
        unsigned found = 0;
        for (unsigned state = 0; state < states; ++state)
            found |= (state & must) == must && (state & may) == state ? 1U << state : 0;
        return found;
    };
    const auto after = [&](unsigned from, bool with_houses_lit) {
        unsigned found = 0;
        for (unsigned state = 0; state < states; ++state) {
            if ((from >> state & 1U) != 0 && (outlooks[state].lights_houses || !with_houses_lit))
                found |= states_between(outlooks[state].must_work, outlooks[state].may_work);
        }
        return found;
    };
    std::size_t count = 0;
    for (unsigned state = 0; state < states; ++state) {
        if (!outlooks[state].wins) continue;
        unsigned ahead = 1U | after(~0U, false);
        if (settles_) {
            // The houses stay lit for longer than the gates can do anything new, so the state comes round
            // again.
            ahead = states_between(outlooks[state].must_work, outlooks[state].may_work_in_a_win);
            for (std::size_t steps = 1; steps < states; ++steps) ahead |= after(ahead, true);
        }
        count += ahead >> state & 1U;
    }
    return count;
}

}  // namespace moonbeam
