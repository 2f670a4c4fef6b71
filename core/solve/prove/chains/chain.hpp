#pragma once

#include "core/solve/prove/chains/shading.hpp"

namespace moonbeam::chains {

/// One leg of light, within bounds. Headings are not wrapped, so that they are linear in the angles.
struct Link {
    const Sight* sight = nullptr;
    Color color = Color::white;
    bool goes_straight_on = false;
    /// Light can circle between mirrors any number of times. An echo stands for the last time that it takes
    /// the sight of the link before, so it may be any line there, and its way takes that sight no more.
    bool is_echo = false;
    /// With this many half turns added to the angle of the station that it leaves, the light came to that
    /// from 0 to 180 degrees clockwise of it. An even number means its front. For a light they are whole
    /// turns, which make its beam's heading this one.
    int half_turns = 0;
    double axis = 0;  ///< The sight's, but within half a turn of the headings.
    Interval heading;
    Interval moment;  ///< About the position of the station that it comes to.
    Passage passage;
    /// How loose it and all near it were, in units of length, when it was last shaded.
    double shaded_at = infinity;
    /// The same, when real light was last seen to fit it.
    double trusted_at = infinity;

    /// Whether it is much as it was then, so that it is likely to have real light still.
    bool is_trusted() const {
        constexpr double least_share = 0.6;
        return shaded_at > least_share * trusted_at;
    }
    /// Whether it begins where the link before it ends.
    bool follows_on() const { return from().role == Station::Role::optic && !is_echo; }
    bool repeats(const Link& other) const { return sight == other.sight && color == other.color; }
    const Station& from() const { return *sight->from; }
    const Station& to() const { return *sight->to; }
};

/// The arrangements in a box whose light meets these stations in this order. The links make a way from a
/// light to one needed goal, then a way to the next, and so on. The last way may be unfinished.
struct Chain {
    PoseBox box;
    std::vector<Link> links;
    std::uint64_t patterns = 0;  ///< A bit for each wanted pattern that its wins may fit.
    std::size_t first_goal = 0;
    std::size_t ways = 0;  ///< Those that are finished.
    std::size_t hops = 0;  ///< A guess at the links that the last way still needs.
    PieceSet kept = 0;     ///< They are as they start.
    PieceSet moved = 0;    ///< They are not, even if the box would let them be.

    /// The numbers of its unknowns.
    static std::size_t heading_of(std::size_t link) { return 2 * link; }
    static std::size_t moment_of(std::size_t link) { return 2 * link + 1; }
    std::size_t unknown_of(BoxAxis axis) const { return 2 * (links.size() + axis.piece) + axis.freedom; }

    bool is_complete(const Survey& survey) const { return ways == survey.needed().size(); }
    /// The number of the needed goal that it is on its way to.
    std::size_t next_goal(const Survey& survey) const { return (first_goal + ways) % survey.needed().size(); }
    /// Whether the light goes on from that link's end.
    bool goes_on_after(std::size_t link) const {
        return link + 1 < links.size() && links[link + 1].follows_on();
    }
    /// The links of its last way.
    std::span<const Link> last_way() const;

    /// What its ways add to a route. An unfinished one is as far as it goes, and one with an echo is left
    /// out.
    Route route(const Survey& survey) const;
    /// Of the pattern's counted pieces, how many it surely moves.
    std::size_t moves_in(const WinPattern& pattern, const Survey& survey) const;
    /// False if the piece cannot be as it starts.
    bool keep(std::size_t piece, const Survey& survey);
    /// Drops the patterns that it cannot fit, and keeps the pieces that it can no longer move. False if it
    /// holds no wanted win.
    bool fit(const WantedWins& wanted, const Survey& survey);
    /// Has the links that the piece may change shaded again.
    void disturb(std::size_t piece);
    /// Makes it hold another part of the chain that it was split from, too.
    void join(const Chain& other);
};

}  // namespace moonbeam::chains
