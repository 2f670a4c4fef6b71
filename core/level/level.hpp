#pragma once

#include <unordered_map>
#include <unordered_set>

#include "core/level/object_list.hpp"
#include "core/level/theme_choice.hpp"

namespace moonbeam {

using Tick = std::int64_t;
inline constexpr Tick ticks_per_second = 60;

/// One thing that a player does to one piece.
struct Move {
    std::string object;
    std::optional<Vec2> position;
    std::optional<double> angle;
    std::optional<bool> tray;  ///< true puts the piece back.
    Tick tick = 0;
    Data::Map unknown_keys;
    Comment comment;

    static constexpr auto fields() {
        return std::tuple{field(&Move::object, "object", "", ""), field(&Move::position, "position", "", ""),
                          field(&Move::angle, "angle", "", "", any_finite),
                          field(&Move::tray, "tray", "", ""),
                          field(&Move::tick, "tick", "", "", {0, max_tick})};
    }
    bool operator==(const Move&) const = default;
};

struct Layer {
    std::string name;  ///< Empty for the base layer.
    bool hidden = false;
    bool locked = false;
    double opacity = 1;
    Data::Map unknown_keys;

    static constexpr auto fields() {
        return std::tuple{field(&Layer::name, "name", "Name", "The base layer has an empty name"),
                          later_field(&Layer::hidden, "hidden", "Hidden",
                                      "Not drawn while editing; it still acts on light"),
                          later_field(&Layer::locked, "locked", "Locked",
                                      "Its objects cannot be picked or moved on the canvas"),
                          later_field(&Layer::opacity, "opacity", "Opacity",
                                      "From 0, unseen, to 1, for players too", {0, 1})};
    }
    bool operator==(const Layer&) const = default;
};

/// Objects to make copies of, placed about the origin. They may be the parts of other prefabs' copies.
struct Prefab {
    std::string name;
    ObjectList objects;
    /// The same in all versions of one prefab, whichever level or pack holds them and whatever it calls them.
    std::string id;
    Data::Map unknown_keys;
    Comment comment;

    bool operator==(const Prefab&) const = default;
};

/// Everything in a level but its objects.
struct LevelHeader {
    std::string id;
    std::string name;
    Vec2 size{960, 540};
    Vec2 gravity;
    double time_limit = 0;
    std::optional<Vec2> star_pieces;
    std::optional<Vec2> star_seconds;
    std::vector<Move> solution;
    Data properties;
    Data::Map unknown_keys;
    std::int64_t least_pieces = 0;
    bool use_whole_tray = false;
    double cell = 0;
    PicturePath backdrop;
    ThemeChoice theme;
    std::vector<Layer> layers;  ///< From the back to the front.
    std::vector<Prefab> prefabs;
    PageComments comments;

    static constexpr auto rule_fields() {
        return std::tuple{field(&LevelHeader::time_limit, "time_limit", "Time limit (s)",
                                "0 gives the player all the time they want", any_size),
                          field(&LevelHeader::star_pieces, "star_pieces", "Stars: pieces",
                                "The most pieces moved or turned for three stars, and for two", any_size),
                          field(&LevelHeader::star_seconds, "star_seconds", "Stars: time",
                                "The most seconds for three stars, and for two", any_size)};
    }
    static constexpr auto intent_fields() {
        return std::tuple{
            later_field(&LevelHeader::least_pieces, "least_pieces", "Least pieces",
                        "Every win must move so many pieces. Once a level states such things, only a "
                        "win that breaks one is a shortcut. 0 states nothing",
                        any_size)};
    }
    static constexpr auto board_fields() {
        return std::tuple{
            later_field(&LevelHeader::use_whole_tray, "use_whole_tray", "Whole tray",
                        "A win needs every piece of the tray on the board, with light on it"),
            later_field(&LevelHeader::cell, "cell", "Board cell",
                        "The level is a board of cells this wide, centred on its multiples; 0 is no board",
                        any_size)};
    }
    static constexpr auto backdrop_fields() {
        return std::tuple{later_field(&LevelHeader::backdrop, "backdrop", "Backdrop",
                                      "A PNG or JPEG file that covers the sky")};
    }
    /// All but the id, the name, the size, the gravity and the lists.
    static constexpr auto plain_fields() {
        return std::tuple_cat(rule_fields(), intent_fields(), board_fields(), backdrop_fields());
    }

    Bounds bounds() const { return {{}, size}; }
    bool operator==(const LevelHeader&) const = default;
};

inline constexpr Range level_size_range{touch_distance, max_coordinate};

/// A plain value with no caches: light, problems and pictures are derived from it.
struct Level : LevelHeader {
    ObjectList objects;

    bool operator==(const Level&) const = default;
};

/// Where each id is in `objects`. The keys point into the objects, so keep those alive.
std::unordered_map<std::string_view, std::size_t> index_by_id(const ObjectList& objects);

/// Hands out ids such as "mirror3" that nothing else has.
class IdMaker {
public:
    IdMaker() = default;

    explicit IdMaker(const ObjectList& objects);

    /// False if the id is already in use.
    bool claim(std::string_view id);

    /// `model` without its closing digits, plus the lowest free number.
    std::string make(std::string_view model);

private:
    struct Slot {
        std::uint32_t hash = 0;
        std::uint32_t number = 0;  ///< In `taken_`, from 1. 0 marks a free slot.
    };

    /// The slot that has `id`, or the free one where it would go.
    Slot& slot_for(std::uint32_t hash, std::string_view id);

    // A flat table: with 100,000 ids, the scattered nodes of std::unordered_set miss the cache at every step.
    std::vector<Slot> slots_ = std::vector<Slot>(16);
    std::vector<std::string> taken_;
    std::unordered_map<std::string, std::size_t> last_number_;
};

/// Rounds to 1e-9, which clears the noise of arithmetic from an edited value.
double tidy(double value);
inline Vec2 tidy(Vec2 v) {
    return {tidy(v.x), tidy(v.y)};
}

}  // namespace moonbeam
