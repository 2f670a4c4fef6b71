#pragma once

#include <array>
#include <optional>
#include <string>
#include <variant>

#include "core/level/color.hpp"
#include "core/level/field.hpp"
#include "core/level/spelled.hpp"

// Each kind of object, with the options that a designer can set on it.
namespace moonbeam {

struct Light {
    Color color = Color::white;
    std::int64_t beams = 1;
    double spread = 0;
    double width = 0;

    static constexpr std::string_view name = "light";
    static constexpr auto fields() {
        return std::tuple{
            field(&Light::color, "color", "Colour", "The colour of the beam"),
            field(&Light::beams, "beams", "Beams", "How many beams it shines", {1, 1000}),
            field(&Light::spread, "spread", "Spread (°)", "The beams fan out over this angle", {0, 360}),
            field(&Light::width, "width", "Width", "The beams start side by side across this width",
                  any_size)};
    }
    bool operator==(const Light&) const = default;
};

struct Mirror {
    bool two_sided = false;
    bool water = false;

    static constexpr std::string_view name = "mirror";
    static constexpr auto fields() {
        return std::tuple{
            field(&Mirror::two_sided, "two_sided", "Two-sided", "The back reflects too"),
            later_field(&Mirror::water, "water", "Water", "It looks like water, and reflects all the same")};
    }
    bool operator==(const Mirror&) const = default;
};

struct Wall {
    bool cloud = false;

    static constexpr std::string_view name = "wall";
    static constexpr auto fields() {
        return std::tuple{
            field(&Wall::cloud, "cloud", "Cloud", "It looks like a cloud, and blocks light all the same")};
    }
    bool operator==(const Wall&) const = default;
};

struct House {
    double hold = 2;
    std::optional<Color> color;

    static constexpr std::string_view name = "house";
    static constexpr auto fields() {
        return std::tuple{
            field(&House::hold, "hold", "Hold (s)", "Seconds of unbroken light that fill the house",
                  any_size),
            field(&House::color, "color", "Wants", "The colour that the beams on it must add up to")};
    }
    bool operator==(const House&) const = default;
};

/// Reflects a beam and lets it through as well.
struct Splitter {
    static constexpr std::string_view name = "splitter";
    static constexpr auto fields() { return std::tuple{}; }
    bool operator==(const Splitter&) const = default;
};

struct Filter {
    Color color = Color::white;
    bool one_way = false;
    bool recolor = false;

    static constexpr std::string_view name = "filter";
    static constexpr auto fields() {
        return std::tuple{
            field(&Filter::color, "color", "Colour", "It passes what the beam and this colour share"),
            later_field(&Filter::one_way, "one_way", "One way",
                        "Light passes only from its front; its back is a wall"),
            later_field(&Filter::recolor, "recolor", "Recolours",
                        "Any light passes, and leaves in this colour")};
    }
    /// What is left of a beam that has passed.
    Color passes(Color beam) const { return recolor ? color : beam & color; }
    bool operator==(const Filter&) const = default;
};

struct Glass {
    double index = 1.5;
    double dispersion = 0;

    static constexpr std::string_view name = "glass";
    static constexpr auto fields() {
        return std::tuple{
            field(&Glass::index, "index", "Index", "The refractive index for green; air has 1", {0.01, 100}),
            field(&Glass::dispersion, "dispersion", "Dispersion",
                  "Red has this much less index, and blue this much more", {-100, 100})};
    }
    bool operator==(const Glass&) const = default;
};

/// Must be dark for a win.
struct Sleeper {
    static constexpr std::string_view name = "sleeper";
    static constexpr auto fields() { return std::tuple{}; }
    bool operator==(const Sleeper&) const = default;
};

/// A beam must pass through it for a win.
struct Checkpoint {
    std::optional<Color> color;

    static constexpr std::string_view name = "checkpoint";
    static constexpr auto fields() {
        return std::tuple{
            field(&Checkpoint::color, "color", "Wants", "The colour that the beams on it must add up to")};
    }
    bool operator==(const Checkpoint&) const = default;
};

struct Switch {
    std::string channel = "a";
    std::optional<Color> color;
    bool latch = false;
    double linger = 0;

    static constexpr std::string_view name = "switch";
    static constexpr auto fields() {
        return std::tuple{
            field(&Switch::channel, "channel", "Channel", "While lit, it works the gates of this channel"),
            field(&Switch::color, "color", "Wants", "The colour that the beams on it must add up to"),
            later_field(&Switch::latch, "latch", "Latches", "Once lit, it stays on for the rest of the play"),
            later_field(&Switch::linger, "linger", "Stays on (s)",
                        "Seconds for which it stays on after the light has left", any_size)};
    }
    bool operator==(const Switch&) const = default;
};

struct Gate {
    std::string channel = "a";
    bool open = false;
    bool needs_all = false;

    static constexpr std::string_view name = "gate";
    static constexpr auto fields() {
        return std::tuple{
            field(&Gate::channel, "channel", "Channel", "Any lit switch of this channel works it"),
            field(&Gate::open, "open", "Starts open", "A lit switch then closes it"),
            later_field(&Gate::needs_all, "needs_all", "Needs all",
                        "It answers only while every switch of its channel is on")};
    }
    bool operator==(const Gate&) const = default;
};

/// The player may leave no piece in it. Light ignores it.
struct Zone {
    static constexpr std::string_view name = "zone";
    static constexpr auto fields() { return std::tuple{}; }
    bool operator==(const Zone&) const = default;
};

enum class Align : std::uint8_t { left, centre, right };

constexpr std::array<Align, 3> choices_of(Align /*any*/) {
    return {Align::left, Align::centre, Align::right};
}
constexpr std::string_view name_of(Align align) {
    constexpr std::array names{"left", "center", "right"};
    return names[static_cast<std::size_t>(align)];
}

struct Note {
    static constexpr double usual_text_size = 18;
    static constexpr Range text_sizes{1, 2000};

    std::string text;
    double text_size = usual_text_size;
    std::optional<Tint> ink;
    Align align = Align::centre;

    static constexpr std::string_view name = "note";
    static constexpr auto fields() {
        return std::tuple{
            field(&Note::text, "text", "Text", "What the player reads"),
            later_field(&Note::text_size, "text_size", "Text size", "In level units", text_sizes),
            later_field(&Note::ink, "color", "Colour", "Without one, the theme's"),
            later_field(&Note::align, "align", "Align", "Which side of each line is at the note's position")};
    }
    bool operator==(const Note&) const = default;
};

/// What balls and crates share: they move by their velocity and by gravity, and they block light.
struct BodyTraits {
    Vec2 velocity;
    std::optional<double> mass;
    double restitution = 1;

    static constexpr auto fields() {
        return std::tuple{
            field(&BodyTraits::velocity, "velocity", "Velocity", "Units a second, at the start"),
            field(&BodyTraits::mass, "mass", "Mass", "Without one, its area", {1e-9, 1e15}),
            field(&BodyTraits::restitution, "restitution", "Bounce",
                  "The share of its approach speed that a bounce gives back", {0, 1})};
    }
    bool operator==(const BodyTraits&) const = default;
};

struct Ball : BodyTraits {
    static constexpr std::string_view name = "ball";
    bool operator==(const Ball&) const = default;
};

/// It slides, and no contact turns it.
struct Crate : BodyTraits {
    Crate() : BodyTraits{{}, {}, 0} {}

    static constexpr std::string_view name = "crate";
    bool operator==(const Crate&) const = default;
};

/// Later versions may add kinds.
using Kind = std::variant<Light, Mirror, Wall, House, Splitter, Filter, Glass, Sleeper, Checkpoint, Switch,
                          Gate, Zone, Note, Ball, Crate>;

}  // namespace moonbeam
