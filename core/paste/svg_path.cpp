#include <fmt/core.h>

#include "core/io/text.hpp"
#include "core/paste/shapes.hpp"
#include "core/paste/values.hpp"

namespace moonbeam::pasted {
namespace {

constexpr std::string_view path_spaces = " \t\n,";
constexpr std::string_view number_starts = "0123456789+-.";

// Path data has its own rule for numbers: "1-2.5.5" is three of them.
class PathReader {
public:
    PathReader(std::string_view text, Shapes& shapes) : rest_(text), shapes_(shapes) {}

    void run() {
        char command = '\0';
        for (skip(path_spaces); !rest_.empty(); skip(path_spaces)) {
            const std::string_view place = rest_;
            if (!is_among(rest_.front(), number_starts) || is_among(command, "Zz")) {
                command = rest_.front();
                rest_.remove_prefix(1);
            }
            follow(command, place);
            // Further pairs after a move are lines.
            if (command == 'M') command = 'L';
            if (command == 'm') command = 'l';
        }
        finish(false);
    }

private:
    void skip(std::string_view characters) {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(characters), rest_.size()));
    }
    bool take(std::string_view choices) {
        if (rest_.empty() || !is_among(rest_.front(), choices)) return false;
        rest_.remove_prefix(1);
        return true;
    }

    double number() {
        constexpr std::string_view digits = "0123456789";
        skip(path_spaces);
        const std::string_view start = rest_;
        take("+-");
        skip(digits);
        if (take(".")) skip(digits);
        if (take("eE")) {
            take("+-");
            skip(digits);
        }
        const std::optional<double> value = parse_number(start.substr(0, start.size() - rest_.size()));
        if (!value) complain(start, "the path needs a finite number here");
        return *value;
    }

    void follow(char command, std::string_view place) {
        if (is_among(command, "Zz")) return finish(true);
        if (is_among(command, "CcSsQqTtAa"))
            complain(place, "curves are not supported; flatten the path to lines");
        if (!is_among(command, "MmLlHhVv"))
            complain(place, fmt::format("{} is not a path command", cited(place)));
        if (is_among(command, "Mm")) {
            finish(false);
        } else if (points_.empty()) {
            points_.push_back(pen_);
        }
        if (points_.size() <= 1) start_ = place;
        const Vec2 base = is_among(command, "mlhv") ? pen_ : Vec2{};
        if (!is_among(command, "Vv")) pen_.x = base.x + number();
        if (!is_among(command, "Hh")) pen_.y = base.y + number();
        points_.push_back(pen_);
    }

    void finish(bool closed) {
        if (closed && !points_.empty()) pen_ = points_.front();
        if (closed && points_.size() > 1 && points_.back() == pen_) points_.pop_back();
        // A move alone draws nothing.
        if (points_.size() > 1) {
            if (closed && !outer_.empty() && (is_hole_in(points_, outer_) || is_hole_in(outer_, points_)))
                reject_hole(start_);
            if (closed) outer_ = points_;
            shapes_.push_back({{points_, 0, !closed}, {}});
        }
        points_.clear();
    }

    std::string_view rest_;
    std::string_view start_;
    Shapes& shapes_;
    Vec2 pen_;
    Polygon points_;
    Polygon outer_;  ///< The last closed subpath.
};

}  // namespace

bool is_svg_path(std::string_view text) {
    const std::size_t move = text.find_first_not_of(path_spaces);
    if (move == std::string_view::npos || !is_among(text[move], "Mm")) return false;
    const std::size_t number = text.find_first_not_of(path_spaces, move + 1);
    return number != std::string_view::npos && is_among(text[number], number_starts) &&
           text.find_first_of("([{:=") == std::string_view::npos;
}

void add_svg_path(std::string_view text, Shapes& shapes) {
    PathReader(text, shapes).run();
}

}  // namespace moonbeam::pasted
