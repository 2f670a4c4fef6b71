#pragma once

#include <map>

#include "core/level/level.hpp"
#include "core/light/rules.hpp"

namespace moonbeam {

/// Each bit is a channel that has both a switch and a gate. Gates that need all of several switches count as
/// a channel of their own. As a state of the gates, those that are on.
using ChannelSet = std::uint8_t;
inline constexpr std::size_t most_proved_channels = 3;

/// What is known of the light on one goal, over a set of arrangements.
struct Lighting {
    Color any = Color::none;      ///< May arrive.
    Color fitting = Color::none;  ///< May arrive in a beam that has no colour that the goal refuses.
    Color allowed = Color::none;  ///< The same, by a way that the wanted pattern does not rule out.
    Color sure = Color::none;     ///< Does arrive.
};

/// A level's houses, sleepers, checkpoints and switches, and whether they can be won, given bounds on their
/// light in each state of the gates.
class Goals {
public:
    struct Goal {
        ObjectIndex object = 0;
        GoalRole role = GoalRole::none;
        std::optional<Color> wanted;
        ChannelSet channels = 0;  ///< Those that it has a say in.
        bool remembers = false;   ///< It may be on without any light.

        bool is_needed() const { return role == GoalRole::fill || role == GoalRole::light_up; }
        bool takes(Color color) const { return (color & wanted.value_or(color)) == color; }
        bool is_lit_by(Color color) const { return moonbeam::is_lit_by(wanted, color); }
        /// Whether that light loses the level, whatever else arrives.
        bool is_spoilt_by(Color color) const {
            return color != Color::none && (role == GoalRole::keep_dark || (is_needed() && !takes(color)));
        }
    };

    explicit Goals(const Level& level);

    const std::vector<Goal>& all() const { return goals_; }
    std::size_t number_of(ObjectIndex goal) const;

    bool has_too_many_channels() const { return channels_.size() > most_proved_channels; }
    std::size_t gate_states() const {
        return std::size_t{1} << std::min(channels_.size(), most_proved_channels);
    }
    bool is_open(const Gate& authored, std::size_t state) const;

    /// `lighting` has every goal for the first state, then for the second, and so on. Any state counts that
    /// can keep itself up, even if only moves made one after the other would lead to it. A switch that
    /// latches or lingers is taken to be on wherever that helps.
    std::size_t states_that_may_win(std::span<const Lighting> lighting) const;
    bool may_win(std::span<const Lighting> lighting) const { return states_that_may_win(lighting) > 0; }

private:
    struct Outlook {
        bool lights_houses = true;
        bool wins = true;
        ChannelSet must_work = 0;
        ChannelSet may_work = 0;
        ChannelSet may_work_in_a_win = 0;
    };

    struct Channel {
        std::string name;
        bool needs_all = false;

        bool operator==(const Channel&) const = default;
    };

    Channel channel_of(const Gate& gate) const;
    Outlook outlook_of(std::span<const Lighting> lighting) const;

    std::vector<Goal> goals_;
    std::map<std::string, std::size_t> switch_counts_;  ///< By the name of their channel.
    std::vector<Channel> channels_;
    ChannelSet needing_all_ = 0;
    ChannelSet remembered_ = 0;  ///< Those that can be on in the dark.
    /// Whether the gates have come to rest or to a cycle by the time that any house is full.
    bool settles_ = true;
};

}  // namespace moonbeam
