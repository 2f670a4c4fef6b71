#pragma once

#include <array>
#include <optional>

#include "core/paste/paste.hpp"
#include "core/paste/tree.hpp"

// What a paste's tree means as shapes.
namespace moonbeam::pasted {

using Shapes = std::vector<PlacedGeometry>;

// The formats that have a specification, and so leave nothing to ask.

bool is_svg_path(std::string_view text);
/// A closed subpath is a polygon, and an open one a chain. Curves are refused.
void add_svg_path(std::string_view text, Shapes& shapes);

bool is_wkt_keyword(std::string_view word);
bool is_wkt(const Term& term);
void add_wkt(const Term& term, Shapes& shapes);

bool is_geojson(const Term& term);
void add_geojson(const Term& term, Shapes& shapes);

// A paste is read once for each set of answers to the doubts that it raises.

enum class Doubt : std::uint8_t {
    blank_lines,
    frame,
    box_or_segment,
    box_numbers,
    anchor,
    half_sizes,
    capsule_height,
    angle,
    rotation
};
inline constexpr std::size_t doubt_count = static_cast<std::size_t>(Doubt::rotation) + 1;

enum class Answer : std::uint8_t {
    several,
    one,
    local,
    world,
    segment,
    corner_and_size,
    centre_and_size,
    two_corners,
    corner,
    centre,
    half,
    full,
    tip_to_tip,
    between_centres,
    degrees,
    radians,
};

/// The answers for one reading. Each holds for every shape of the paste.
class Answers {
public:
    struct Raised {
        Doubt doubt = Doubt::frame;
        std::vector<Answer> choices;
    };

    /// `choices` has the likeliest first, and that is the answer unless another was given.
    Answer ask(Doubt doubt, std::vector<Answer> choices) {
        if (!given(doubt)) {
            give(doubt, choices.front());
            raised_.push_back({doubt, std::move(choices)});
        }
        return *given(doubt);
    }

    void give(Doubt doubt, Answer answer) { given_[static_cast<std::size_t>(doubt)] = answer; }
    std::optional<Answer> given(Doubt doubt) const { return given_[static_cast<std::size_t>(doubt)]; }
    /// The doubts that had no answer given, in the order in which they came up.
    const std::vector<Raised>& raised() const { return raised_; }

private:
    std::array<std::optional<Answer>, doubt_count> given_;
    std::vector<Raised> raised_;
};

Shapes shapes_of(const Term& root, Answers& answers);

}  // namespace moonbeam::pasted
