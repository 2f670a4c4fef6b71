#pragma once

#include "core/game/game.hpp"

namespace moonbeam {

struct Pose {
    Vec2 position;
    double angle = 0;
    bool on_board = true;

    bool operator==(const Pose&) const = default;
};

inline Pose pose_of(const Object& object) {
    return {object.position, object.angle, object.on_board()};
}

/// Whether the player may move it, and it has neither a grid nor a rail.
inline bool goes_anywhere(const Object& object) {
    return object.player.can_move() && object.player.rail.empty() && object.player.grid == 0;
}

/// How far its shape reaches from its position.
double reach_of(const Object& object);

/// Each bit is one of `Puzzle::switches`.
using SwitchSet = std::uint64_t;

/// Where the player has put every piece, in the order of `Puzzle::pieces`.
struct Arrangement {
    std::vector<Pose> poses;
    Tick moment = 0;            ///< In a level that moves, when to look for the win.
    SwitchSet switches_on = 0;  ///< Those that earlier steps have left on.
};

/// One thing that the player can vary by one number.
struct Freedom {
    enum class Way : std::uint8_t { angle, x, y, rail };

    std::size_t piece = 0;
    Way way = Way::angle;
    Interval span;
    double step = 0;  ///< 0 if any value will do.

    bool wraps() const { return way == Way::angle && span.to - span.from >= 360; }
};

/// A level as the solver sees it: without its stored solution, and with inert scenery.
class Puzzle {
public:
    struct Piece {
        ObjectIndex object = 0;
        std::size_t first_twin = 0;  ///< Pieces that could stand in for each other share this.
        double reach = 0;            ///< From its position.
        Outline rail;                ///< In the level. It has no points if there is none.
        std::vector<Freedom> freedoms;
        std::size_t twins_to_pass = 0;  ///< In the first twin: how many of them every route must have.
    };

    explicit Puzzle(Level level);

    const Level& level() const { return level_; }
    const std::vector<Piece>& pieces() const { return pieces_; }
    const Object& authored(std::size_t piece) const { return level_.objects[pieces_[piece].object]; }
    std::optional<std::size_t> piece_of(std::optional<ObjectIndex> object) const {
        if (!object || *object >= piece_numbers_.size() || piece_numbers_[*object] == no_piece)
            return std::nullopt;
        return piece_numbers_[*object];
    }
    /// The object and all that can stand in for it, in file order.
    std::vector<ObjectIndex> twins_of(ObjectIndex object) const;
    const Arrangement& start() const { return start_; }
    /// Whether it has motion, bodies or gates with a switch, so that the time of a move could matter.
    bool is_timed() const { return timed_; }

    /// Those that work a gate, in file order.
    const std::vector<ObjectIndex>& switches() const { return switches_; }
    /// 0 for any other object, and for a switch that a set has no room for.
    SwitchSet bit_of(ObjectIndex object) const;
    SwitchSet latches() const { return latches_; }
    SwitchSet lingering() const { return lingering_; }
    /// Whether one of them stays on after the light has left.
    bool remembers() const { return remembers_; }

    bool is_moved(const Arrangement& arrangement, std::size_t piece) const {
        return arrangement.poses[piece] != start_.poses[piece];
    }
    std::size_t pieces_moved(const Arrangement& arrangement) const;
    std::vector<Move> moves_to(const Arrangement& arrangement) const {
        return moves_between(start_, arrangement);
    }
    std::vector<Move> moves_between(const Arrangement& before, const Arrangement& after) const;
    /// Where `moves` leave the pieces.
    Arrangement after(std::span<const Move> moves) const;

    const std::vector<Freedom>& freedoms_of(std::size_t piece) const { return pieces_[piece].freedoms; }
    double value_of(const Freedom& freedom, const Pose& pose) const;
    /// The nearest pose that the rights allow.
    Pose with_value(const Freedom& freedom, Pose pose, double value) const;
    /// "m1 angle".
    std::string name_of(const Freedom& freedom) const;

private:
    static constexpr std::uint32_t no_piece = ~0U;

    void find_switches();

    Level level_;
    std::vector<Piece> pieces_;
    std::vector<std::uint32_t> piece_numbers_;  ///< By object.
    Arrangement start_;
    std::vector<ObjectIndex> switches_;
    SwitchSet latches_ = 0;
    SwitchSet lingering_ = 0;
    bool remembers_ = false;
    bool timed_ = false;
};

/// Every pose that a piece's rights allow, the one that it starts in first. Some may be listed twice. Nothing
/// if it turns or moves freely, or has more than `most_poses`.
std::optional<std::vector<Pose>> poses_of(const Puzzle& puzzle, std::size_t piece, std::size_t most_poses);

}  // namespace moonbeam
