#include "core/solve/prove/boxes/pose_boxes.hpp"

#include <map>

#include "core/game/freedom.hpp"

namespace moonbeam {
namespace {

constexpr std::size_t most_stops = 4096;
constexpr std::size_t most_first_ranges = 40'000;
constexpr PoseRange unmoved{.keeps_place = true, .keeps_angle = true};

bool is_kept(const PoseRange& range, const Freedom& freedom) {
    return freedom.way == Freedom::Way::angle ? range.keeps_angle : range.keeps_place;
}

double middle_of(Interval values) {
    return (values.from + values.to) / 2;
}

// A shape may lie far from its position, or its motion may take it far, and the position can then be outside
// the level.
Interval values_of(const Puzzle& puzzle, const Freedom& freedom) {
    const bool is_place = freedom.way == Freedom::Way::x || freedom.way == Freedom::Way::y;
    if (!is_place) return freedom.span;
    double travel = 0;
    for (const Vec2 offset : puzzle.authored(freedom.piece).motion.path)
        travel = std::max(travel, length(offset));
    const double beyond = puzzle.pieces()[freedom.piece].reach * 1.01 + travel + touch_distance;
    return {freedom.span.from - beyond, freedom.span.to + beyond};
}

std::vector<double> stops_of(const Puzzle& puzzle, const Freedom& freedom) {
    std::vector<double> stops;
    const Interval values = values_of(puzzle, freedom);
    if (freedom.way == Freedom::Way::angle) {
        for (const double angle : legal_angles(puzzle.authored(freedom.piece), most_stops).value_or(stops))
            stops.push_back(puzzle.value_of(freedom, {{}, angle}));
        std::ranges::sort(stops);
    } else if (freedom.step > 0 && (values.to - values.from) / freedom.step < most_stops) {
        for (auto i = std::llround(std::ceil(values.from / freedom.step));
             static_cast<double>(i) * freedom.step <= values.to + touch_distance; ++i)
            stops.push_back(static_cast<double>(i) * freedom.step);
    }
    return stops;
}

}  // namespace

PoseBoxes::PoseBoxes(const Puzzle& puzzle)
    : puzzle_(puzzle), clocks_(puzzle.level()), stops_(puzzle.pieces().size()) {
    for (std::size_t piece = 0; piece < stops_.size(); ++piece) {
        stop_if_asked();
        for (std::size_t i = 0; i < puzzle.freedoms_of(piece).size(); ++i)
            stops_[piece][i] = stops_of(puzzle, puzzle.freedoms_of(piece)[i]);
    }
}

std::vector<PoseRange> PoseBoxes::all_poses_of(std::size_t piece) const {
    const Object& authored = puzzle_.authored(piece);
    PoseRange whole{.keeps_place = !authored.player.can_move(), .keeps_angle = !authored.player.can_turn()};
    bool angle_is_apart = false;
    for (std::size_t i = 0; i < puzzle_.freedoms_of(piece).size(); ++i) {
        const Freedom& freedom = puzzle_.freedoms_of(piece)[i];
        const std::vector<double>& stops = stops_[piece][i];
        whole.values[i] = stops.empty() ? values_of(puzzle_, freedom) : Interval{stops.front(), stops.back()};
        if (freedom.way == Freedom::Way::angle)
            angle_is_apart = puzzle_.value_of(freedom, pose_of(authored)) > whole.values[i].to;
    }
    // A piece may also stay as its designer left it, where no move could take it.
    std::vector<PoseRange> ranges{whole};
    if (angle_is_apart) ranges.push_back({whole.values, whole.keeps_place, true});
    if (!authored.on_board()) {
        ranges.insert(ranges.begin(), unmoved);
    } else if (!touches(nearest_legal_position(authored, authored.position), authored.position) ||
               (!whole.keeps_place && !puzzle_.level().bounds().contains(authored.position))) {
        ranges.push_back({whole.values, true, whole.keeps_angle});
        if (angle_is_apart) ranges.push_back(unmoved);
    }
    return ranges;
}

std::optional<std::vector<PoseBox>> PoseBoxes::covering(const WantedWins& wanted) const {
    struct Partial {
        PoseBox box;
        std::size_t moves_left = 0;
    };
    const std::size_t pieces = puzzle_.pieces().size();
    std::vector<PoseBox> boxes;
    std::size_t questions = 0;
    for (std::size_t number = 0; number < wanted.patterns.size(); ++number) {
        const WinPattern& pattern = wanted.patterns[number];
        std::vector<Partial> partials{{{{}, number, questions++, clocks_.all_times()}, pattern.most_moved}};
        std::size_t counted_left = pattern.counted.size();
        for (std::size_t piece = 0; piece < pieces; ++piece) {
            const bool is_counted = std::ranges::binary_search(pattern.counted, piece);
            const std::vector<PoseRange> ranges = all_poses_of(piece);
            std::vector<Partial> longer;
            std::map<std::size_t, std::size_t> if_kept;  // By the question so far.
            for (const Partial& partial : partials) {
                const auto add = [&](const PoseRange& range, std::size_t moves_left) {
                    longer.push_back({partial.box, moves_left});
                    longer.back().box.pieces.push_back(range);
                };
                // A piece that is let free may also stay, so only the largest sets of free pieces are needed.
                if (is_counted && partial.moves_left < counted_left) {
                    add(unmoved, partial.moves_left);
                    longer.back().box.question =
                        if_kept.try_emplace(partial.box.question, questions++).first->second;
                }
                if (is_counted && partial.moves_left == 0) continue;
                for (const PoseRange& range : ranges) add(range, partial.moves_left - (is_counted ? 1 : 0));
            }
            counted_left -= is_counted ? 1 : 0;
            partials = std::move(longer);
            if ((boxes.size() + partials.size()) * (pieces + clocks_.size()) > most_first_ranges)
                return std::nullopt;
        }
        for (Partial& partial : partials) boxes.push_back(std::move(partial.box));
    }
    return boxes;
}

bool PoseBoxes::is_on_board(std::size_t piece, const PoseRange& range) const {
    return !range.keeps_place || puzzle_.start().poses[piece].on_board;
}

bool PoseBoxes::holds_start(std::size_t piece, const PoseRange& range) const {
    const Pose& start = puzzle_.start().poses[piece];
    if (!start.on_board) return range.keeps_place;
    for (std::size_t i = 0; i < puzzle_.freedoms_of(piece).size(); ++i) {
        const Freedom& freedom = puzzle_.freedoms_of(piece)[i];
        if (!is_kept(range, freedom) && !start_among(freedom, range.values[i])) return false;
    }
    return true;
}

std::optional<double> PoseBoxes::start_among(const Freedom& freedom, Interval values) const {
    const double least = values.from - touch_distance;
    double value = puzzle_.value_of(freedom, puzzle_.start().poses[freedom.piece]);
    if (freedom.wraps()) value += 360 * std::ceil((least - value) / 360);
    return value < least || value > values.to + touch_distance ? std::nullopt : std::optional(value);
}

LoosePose PoseBoxes::loose_pose(std::size_t piece, const PoseRange& range) const {
    LoosePose pose{puzzle_.start().poses[piece].position, puzzle_.start().poses[piece].angle};
    for (std::size_t i = 0; i < puzzle_.freedoms_of(piece).size(); ++i) {
        const Freedom& freedom = puzzle_.freedoms_of(piece)[i];
        if (is_kept(range, freedom)) continue;
        const double middle = middle_of(range.values[i]);
        const double half = range.values[i].to - middle;
        switch (freedom.way) {
            case Freedom::Way::angle:
                pose.angle = middle;
                pose.swing = half;
                break;
            case Freedom::Way::x:
                pose.position.x = middle;
                pose.shifts[0] = {half, 0};
                break;
            case Freedom::Way::y:
                pose.position.y = middle;
                pose.shifts[1] = {0, half};
                break;
            case Freedom::Way::rail: spread_along(puzzle_.pieces()[piece].rail, range.values[i], pose);
        }
    }
    return pose;
}

Pose PoseBoxes::middle(std::size_t piece, const PoseRange& range) const {
    Pose pose = puzzle_.start().poses[piece];
    pose.on_board = is_on_board(piece, range);
    for (std::size_t i = 0; i < puzzle_.freedoms_of(piece).size(); ++i) {
        const Freedom& freedom = puzzle_.freedoms_of(piece)[i];
        if (!is_kept(range, freedom)) pose = puzzle_.with_value(freedom, pose, middle_of(range.values[i]));
    }
    return pose;
}

double PoseBoxes::width(const PoseBox& box, BoxAxis axis) const {
    if (axis.clock) return box.times[*axis.clock].to - box.times[*axis.clock].from;
    const PoseRange& range = box.pieces[axis.piece];
    const Interval values = range.values[axis.freedom];
    return is_kept(range, puzzle_.freedoms_of(axis.piece)[axis.freedom]) ? 0 : values.to - values.from;
}

std::array<PoseBox, 2> PoseBoxes::halves(const PoseBox& box, BoxAxis axis) const {
    std::array<PoseBox, 2> halves{box, box};
    if (axis.clock) {
        const std::array<Interval, 2> times = clocks_.halves(*axis.clock, box.times[*axis.clock]);
        for (std::size_t i = 0; i < times.size(); ++i) halves[i].times[*axis.clock] = times[i];
        return halves;
    }
    Interval& low = halves[0].pieces[axis.piece].values[axis.freedom];
    Interval& high = halves[1].pieces[axis.piece].values[axis.freedom];
    low.to = high.from = middle_of(low);
    if (const std::vector<double>& stops = stops_[axis.piece][axis.freedom]; !stops.empty()) {
        const auto above = std::ranges::upper_bound(stops, low.to);
        high.from = *above;
        low.to = *std::prev(above);
    }
    return halves;
}

bool PoseBoxes::narrow(PoseBox& box, BoxAxis axis, Interval values) const {
    Interval& kept = box.pieces[axis.piece].values[axis.freedom];
    kept = {std::max(kept.from, values.from), std::min(kept.to, values.to)};
    if (const std::vector<double>& stops = stops_[axis.piece][axis.freedom]; !stops.empty()) {
        const auto first = std::ranges::lower_bound(stops, kept.from);
        const auto past = std::ranges::upper_bound(stops, kept.to);
        if (first >= past) return false;
        kept = {*first, *std::prev(past)};
    }
    return !kept.empty();
}

}  // namespace moonbeam
