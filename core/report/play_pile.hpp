#pragma once

#include <map>
#include <set>
#include <span>

#include "core/level/level.hpp"
#include "core/play/records/sitting.hpp"

namespace moonbeam {

/// The moves of a play in a third of the memory. A thousand plays can have a million of them.
class PackedMoves {
public:
    struct Step {
        Vec2 position;
        double angle = 0;
        std::int32_t tick = 0;
        std::uint32_t piece = 0;  ///< Into `pieces()`.
        bool has_position = false;
        bool has_angle = false;
        std::optional<bool> tray;
    };

    PackedMoves() = default;
    /// A move after the last tick that a replay can have is left out.
    explicit PackedMoves(std::span<const Move> moves);

    const std::vector<std::string>& pieces() const { return pieces_; }
    /// In the order of their ticks.
    const std::vector<Step>& steps() const { return steps_; }
    std::vector<Move> unpacked() const;
    /// One move at tick 0 for each piece, to where it is after `last_tick`.
    std::vector<Move> last_places(Tick last_tick) const;

private:
    Move move_of(const Step& step) const;

    std::vector<std::string> pieces_;
    std::vector<Step> steps_;
};

/// A play, and whose it was.
struct KeptPlay {
    enum class Source : std::uint8_t {
        sitting,
        replay,      ///< It says nothing of its player, so it counts as a sitting of its own.
        editor,      ///< The designer's own.
        head_start,  ///< The designer's, from the middle of a level or from its solution.
    };

    Play play;  ///< Without its moves.
    PackedMoves moves;
    std::optional<Tick> won_at;  ///< As recorded.
    Source source = Source::sitting;
    std::string sitting;
    std::string tester;
    std::size_t place = 0;  ///< In the sitting.
    std::string file;

    Tick clock_time() const { return won_at ? *won_at + 1 : play.ticks; }
    /// Reading the level counts too.
    Tick time() const { return play.waited + clock_time(); }
    bool is_designers() const { return source == Source::editor || source == Source::head_start; }
    Replay replay() const;
};

using SharedPlay = std::shared_ptr<const KeptPlay>;

KeptPlay kept_play(Play play);
std::vector<KeptPlay> kept_plays(Sitting sitting, const std::string& file);

/// Plays from any number of files. What it holds does not depend on the order in which they came.
class PlayPile {
public:
    /// Of two records of one play, the one that goes further is kept.
    void add(KeptPlay play);
    void add(const PlayPile& other);
    PlayPile without_designers() const;

    std::size_t size() const { return plays_.size(); }
    bool empty() const { return plays_.empty(); }
    bool has_plays_of(const std::string& level_id) const { return level_ids_.contains(level_id); }
    /// Sitting by sitting, the longest first. A replay of a play that a sitting also has is left out.
    std::vector<SharedPlay> plays() const;

private:
    void keep(SharedPlay play);

    std::map<std::string, SharedPlay> plays_;
    std::set<std::string> level_ids_;
    std::map<std::string, std::shared_ptr<const Edition>> editions_;  ///< So that plays share them.
};

}  // namespace moonbeam
