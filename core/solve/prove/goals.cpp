#include "core/solve/prove/goals.hpp"

#include "core/game/game.hpp"

namespace moonbeam {
namespace {

// Adds up the switches, to say which channels they work.
class ChannelVotes {
public:
    void add(const Goals::Goal& goal, bool is_on) { (is_on ? with_one_on_ : with_one_off_) |= goal.channels; }
    ChannelSet worked(ChannelSet needing_all) const {
        return static_cast<ChannelSet>(with_one_on_ & ~(needing_all & with_one_off_));
    }

private:
    ChannelSet with_one_on_ = 0;
    ChannelSet with_one_off_ = 0;
};

}  // namespace

Goals::Goals(const Level& level) : settles_(!has_motion(level) && !has_bodies(level)) {
    for (const Object& object : level.objects) {
        if (const auto* control = object.as<Switch>()) ++switch_counts_[control->channel];
    }
    for (const Object& object : level.objects) {
        const auto* gate = object.as<Gate>();
        if (gate != nullptr && switch_counts_.contains(gate->channel) && !has_too_many_channels() &&
            std::ranges::count(channels_, channel_of(*gate)) == 0)
            channels_.push_back(channel_of(*gate));
    }
    ChannelVotes in_the_dark;
    for (ObjectIndex i = 0; i < level.objects.size(); ++i) {
        const Object& object = level.objects[i];
        if (object.facts().goal == GoalRole::none) continue;
        Goal& goal = goals_.emplace_back(Goal{i, object.facts().goal, wanted_color(object.kind)});
        const auto* control = object.as<Switch>();
        if (control == nullptr) continue;
        for (std::size_t number = 0; number < std::min(channels_.size(), most_proved_channels); ++number) {
            if (channels_[number].name != control->channel) continue;
            const auto bit = static_cast<ChannelSet>(1U << number);
            goal.channels |= bit;
            if (channels_[number].needs_all) needing_all_ |= bit;
        }
        goal.remembers = goal.channels != 0 && memory_of(*control) > 0;
        in_the_dark.add(goal, goal.remembers);
        // It can change the gates at any time, however long the light has been steady.
        settles_ = settles_ && !goal.remembers;
    }
    remembered_ = in_the_dark.worked(needing_all_);
    for (const Object& object : level.objects) {
        if (const auto* house = std::get_if<House>(&object.kind))
            settles_ = settles_ && std::cmp_greater(ticks_to_fill(*house), 2 * gate_states());
    }
}

std::size_t Goals::number_of(ObjectIndex goal) const {
    return static_cast<std::size_t>(std::ranges::lower_bound(goals_, goal, {}, &Goal::object) -
                                    goals_.begin());
}

Goals::Channel Goals::channel_of(const Gate& gate) const {
    const auto switches = switch_counts_.find(gate.channel);
    return {gate.channel, gate.needs_all && switches != switch_counts_.end() && switches->second > 1};
}

bool Goals::is_open(const Gate& authored, std::size_t state) const {
    const auto found = std::ranges::find(channels_, channel_of(authored));
    return authored.open != (found != channels_.end() && (state >> (found - channels_.begin()) & 1U) != 0);
}

Goals::Outlook Goals::outlook_of(std::span<const Lighting> lighting) const {
    Outlook outlook;
    ChannelVotes must;
    ChannelVotes may;
    ChannelVotes may_in_a_win;
    for (std::size_t i = 0; i < goals_.size(); ++i) {
        const Goal& goal = goals_[i];
        const Lighting& light = lighting[i];
        const bool may_be_lit = goal.is_lit_by(light.fitting) && goal.takes(light.sure);
        const bool may_serve = may_be_lit && goal.is_lit_by(light.allowed);
        if (goal.role == GoalRole::fill && !may_be_lit) outlook.lights_houses = false;
        if (goal.is_spoilt_by(light.sure) || (goal.is_needed() && !may_serve)) outlook.wins = false;
        must.add(goal, goal.is_lit_by(light.sure) && goal.takes(light.any));
        may.add(goal, may_be_lit || goal.remembers);
        may_in_a_win.add(goal, may_serve || goal.remembers);
    }
    outlook.must_work = must.worked(needing_all_);
    outlook.may_work = may.worked(needing_all_);
    outlook.may_work_in_a_win = may_in_a_win.worked(needing_all_);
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
        unsigned ahead = states_between(0, remembered_) | after(~0U, false);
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
