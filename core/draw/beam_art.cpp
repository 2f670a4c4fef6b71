#include "core/draw/beam_art.hpp"

#include "core/draw/object_art.hpp"
#include "core/draw/theme.hpp"

namespace moonbeam {
namespace {

// Each leg is compared with every other, and more than these could not be told apart by eye anyway.
constexpr std::size_t most_mixed_legs = 100;
constexpr std::size_t most_legs_with_symbols = 60;
// In level units. Beams that are nearer to each other than this look like one.
constexpr double same_line = 0.05;

// How far along `leg` the other one runs on its line.
std::optional<Interval> shared_part(const Leg& leg, const Leg& other) {
    const Vec2 across = left_of(leg.direction);
    if (std::abs(dot(other.from - leg.from, across)) > same_line ||
        std::abs(dot(other.to - leg.from, across)) > same_line)
        return std::nullopt;
    const auto [from, to] =
        std::minmax({dot(other.from - leg.from, leg.direction), dot(other.to - leg.from, leg.direction)});
    const Interval part{std::max(from, 0.0), std::min(to, distance(leg.from, leg.to))};
    return part.to - part.from > same_line ? std::optional(part) : std::nullopt;
}

// A shared part is left to the first leg that has it.
void add_stretches(std::span<const Leg> legs, std::size_t index, std::vector<LitStretch>& stretches) {
    const Leg& leg = legs[index];
    std::vector<std::pair<std::size_t, Interval>> sharers;
    std::vector<double> cuts{0, distance(leg.from, leg.to)};
    for (std::size_t i = 0; i < legs.size(); ++i) {
        const std::optional<Interval> part =
            legs[i].color != leg.color ? shared_part(leg, legs[i]) : std::nullopt;
        if (!part) continue;
        sharers.emplace_back(i, *part);
        cuts.insert(cuts.end(), {part->from, part->to});
    }
    if (sharers.empty()) return stretches.push_back({leg.path(), leg.color});
    std::ranges::sort(cuts);
    for (std::size_t i = 1; i < cuts.size(); ++i) {
        const double middle = (cuts[i - 1] + cuts[i]) / 2;
        Color sum = leg.color;
        bool is_first = cuts[i] - cuts[i - 1] > same_line;
        for (const auto& [other, part] : sharers) {
            if (middle < part.from || middle > part.to) continue;
            sum = sum | legs[other].color;
            is_first = is_first && index < other;
        }
        if (is_first)
            stretches.push_back(
                {{leg.from + leg.direction * cuts[i - 1], leg.from + leg.direction * cuts[i]}, sum});
    }
}

void draw_beam_colors(Sketch& sketch, const Trace& trace) {
    if (trace.legs.size() >= most_legs_with_symbols) return;
    for (const auto& [line, color] : lit_stretches(trace.legs)) {
        if (color != Color::white && length(line) > sketch.points(120))
            draw_color_symbol(sketch, lerp(line.a, line.b, 0.4), color);
    }
}

}  // namespace

std::vector<LitStretch> lit_stretches(std::span<const Leg> legs) {
    std::vector<LitStretch> stretches;
    stretches.reserve(legs.size());
    for (std::size_t i = 0; i < legs.size(); ++i) {
        if (legs.size() <= most_mixed_legs) {
            add_stretches(legs, i, stretches);
        } else {
            stretches.push_back({legs[i].path(), legs[i].color});
        }
    }
    return stretches;
}

void draw_beams(Sketch& sketch, const Trace& trace, std::size_t most_legs) {
    struct Coat {
        double width;
        double opacity;
    };
    if (trace.legs.size() > most_glowing_legs) {
        const std::size_t stride = (trace.legs.size() + most_legs - 1) / most_legs;
        for (std::size_t i = 0; i < trace.legs.size(); i += stride)
            sketch.line(trace.legs[i].from, trace.legs[i].to,
                        sketch.palette().of(trace.legs[i].color).faded(0.6), sketch.points(1));
        return;
    }
    const std::vector<LitStretch> stretches = lit_stretches(trace.legs);
    for (const Coat coat : {Coat{17, 0.035}, Coat{10, 0.07}, Coat{5, 0.2}, Coat{2, 1}}) {
        for (const auto& [line, color] : stretches)
            sketch.line(line.a, line.b, sketch.palette().of(color).faded(coat.opacity),
                        sketch.points(coat.width));
    }
}

void draw_hits(Sketch& sketch, const Trace& trace) {
    constexpr std::size_t most_labels = 50;
    std::size_t odd_marks = 0;
    std::vector<Vec2> labelled;
    draw_beam_colors(sketch, trace);
    for (const Leg& leg : trace.legs) {
        const bool odd = is_odd(leg.event) && ++odd_marks <= most_glowing_legs;
        const auto would_cover = [&](Vec2 other) { return distance(other, leg.to) < sketch.points(48); };
        if (odd && labelled.size() < most_labels && std::ranges::none_of(labelled, would_cover)) {
            labelled.push_back(leg.to);
            sketch.ring(leg.to, sketch.points(8), theme::warning, sketch.points(1.6));
            sketch.label(leg.to + Vec2{0, -sketch.points(22)}, std::string(name_of(leg.event)),
                         theme::warning);
        }
        if (odd) {
            sketch.cross_mark(leg.to, sketch.points(3.5), theme::warning, sketch.points(1.6));
        } else if (trace.legs.size() <= most_glowing_legs) {
            sketch.glow(leg.to, sketch.points(17), sketch.palette().of(leg.color).faded(0.7));
            sketch.disc(leg.to, sketch.points(3), mix(sketch.palette().of(leg.color), rgb(0xFFFFFF), 0.7));
        }
    }
}

}  // namespace moonbeam
