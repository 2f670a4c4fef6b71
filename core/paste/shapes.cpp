#include "core/paste/shapes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numbers>

#include "core/geometry/outline.hpp"
#include "core/paste/values.hpp"

namespace moonbeam::pasted {
namespace {

void add_shapes(const Term& term, Answers& answers, Shapes& shapes);

/// Reads the one shape of a record, or the several within it.
class ShapeReader {
public:
    ShapeReader(const Record& record, Answers& answers)
        : record_(record), answers_(answers), place_(record.group.text) {}

    Shapes read() {
        read_fields();
        read_loose();
        if (!parts_.empty() && !record_.has_fields) return std::move(parts_);
        may_be_placed_ = parts_.size() == 1 && parts_.front().transform == Transform{};
        if (parts_.empty())
            parts_.push_back(own_shape());
        else if (!points_.empty() || size_.value_or(Vec2{}) != Vec2{} || low_ || high_ || height_)
            complain(place_, "this has both a size and shapes of its own; leave one out");
        for (PlacedGeometry& part : parts_) dress(part.geometry);
        // Some engines give the points as they lie after the move, and the position besides.
        if (lies_in_world()) return std::move(parts_);
        for (PlacedGeometry& part : parts_) offset_and_scale(part);
        const Transform outer{position_.value_or(Vec2{}), degrees()};
        for (PlacedGeometry& part : parts_)
            part.transform = {outer.apply(part.transform.position), outer.angle + part.transform.angle};
        return std::move(parts_);
    }

private:
    Answer ask(Doubt doubt, std::vector<Answer> choices) { return answers_.ask(doubt, std::move(choices)); }

    void read_fields() {
        if (record_.xs.size() > 1) {
            for (std::size_t i = 0; i < record_.xs.size(); ++i)
                points_.push_back({number_of(*record_.xs[i]), number_of(*record_.ys[i])});
            position_ = record_.pair(Role::position);
        } else {
            position_ = record_.pair(Role::position, Role::x, Role::y);
        }
        offset_ = record_.pair(Role::offset);
        if (const auto centre = record_.pair(Role::centre, Role::centre_x, Role::centre_y))
            set_centre(*centre);
        low_ = record_.pair(Role::min, Role::left, Role::top);
        high_ = record_.pair(Role::max, Role::right, Role::bottom);
        radius_ = record_.number(Role::radius);
        if (const auto diameter = record_.number(Role::diameter)) radius_ = *diameter / 2;
        if (radius_ && record_[Role::width] == nullptr) {
            height_ = record_.number(Role::height);
        } else {
            size_ = record_.pair(Role::size, Role::width, Role::height);
        }
        if (const auto span = record_.pair(Role::span)) size_ = span;
        if (const auto half = record_.pair(Role::half_size, Role::half_width, Role::half_height)) {
            size_ = *half * 2;
            anchor_ = Answer::centre;
        }
        // "Rectangle" as a structure starts at its corner, but as a function it often takes the centre.
        const bool from_corner = record_[Role::span] != nullptr || record_.form == Form::rect ||
                                 (record_.group.form == Form::rectangle && record_.group.bracket == '{');
        if (!anchor_ && offset_) anchor_ = Answer::centre;
        if (!anchor_ && from_corner) anchor_ = Answer::corner;
        for (const Role role : {Role::angle, Role::rotation, Role::degrees, Role::radians}) {
            if (record_[role] == nullptr) continue;
            if (angle_ != nullptr) complain(record_[role]->key, "the angle is given twice");
            angle_ = record_[role];
        }
    }

    /// Beside a position, a centre is in the shape's own frame.
    void set_centre(Vec2 centre) {
        if (position_)
            offset_ = offset_.value_or(Vec2{}) + centre;
        else
            position_ = centre;
        anchor_ = Answer::centre;
    }

    void read_loose() {
        const Terms& loose = record_.loose;
        const Form form = record_.form;
        if (loose.empty()) {
            if (points_.size() == 2 && !radius_ && form != Form::segment && form != Form::chain)
                read_two_pairs(points_[0], points_[1], false);
            return;
        }
        if (!points_.empty()) reject(*loose.front());
        const bool holds_shapes = std::ranges::any_of(loose, [](const Term* term) {
            return names_a_shape(term->form) || term->role == Role::shapes ||
                   term->kind == Term::Kind::svg_path || is_geojson(*term) ||
                   (is_wkt(*term) && !is_point(*term));
        });
        if (holds_shapes) return read_parts();
        if (record_.points_key == nullptr && names_a_box(form)) return read_box(Arguments(loose));
        if (record_.points_key == nullptr && (form == Form::circle || form == Form::capsule))
            return read_round(Arguments(loose));
        // A bare list in one more pair of brackets is read there, where its brackets are known.
        const bool bare = !names_a_shape(form) && !record_.has_fields && record_.points_key == nullptr;
        if (bare && loose.size() == 1 && loose.front()->is_group()) return read_parts();
        if (bare && is_point(record_.group) &&
            (form == Form::list || (form == Form::unnamed && loose.back()->value == 0))) {
            points_ = {point_of(record_.group)};
            return;
        }
        if (std::optional<Polygon> points = points_of(loose)) {
            points_ = std::move(*points);
            if (bare) check_bare_list();
            keep_counted_points();
            return;
        }
        if (!names_a_shape(form) && loose.size() <= 3 && loose.back()->is_number())
            return read_round(Arguments(loose));
        read_parts();
    }

    /// A debugger prints the whole of a fixed array, of which only the start may be in use.
    void keep_counted_points() {
        const std::optional<double> count = record_.number(Role::count);
        if (!count) return;
        if (*count < 1 || *count > static_cast<double>(points_.size()))
            complain(record_[Role::count]->text,
                     fmt::format("the count does not fit the {} points", points_.size()));
        points_.resize(static_cast<std::size_t>(*count));
    }

    /// Blank lines may part polygons, or only space out one.
    void part_at_blank_lines() {
        const Terms& loose = record_.loose;
        const std::size_t terms_per_point = loose.size() / points_.size();
        Shapes parts;
        for (std::size_t i = 0; i < points_.size(); ++i) {
            if (i == 0 || loose[i * terms_per_point]->after_blank_line) parts.emplace_back();
            parts.back().geometry.points.push_back(points_[i]);
        }
        const auto is_polygon = [](const PlacedGeometry& part) { return part.geometry.points.size() >= 3; };
        if (parts.size() > 1 && std::ranges::all_of(parts, is_polygon) &&
            ask(Doubt::blank_lines, {Answer::several, Answer::one}) == Answer::several)
            parts_ = std::move(parts);
    }

    void check_bare_list() {
        const Terms& loose = record_.loose;
        const bool flat = loose.front()->is_number();
        if (flat && record_.form == Form::unknown) reject(record_.group);
        if (points_.size() != 2) return part_at_blank_lines();
        // Braces are how C writes a structure, and a box is one of two points or four numbers.
        const bool braced = record_.group.bracket == '{';
        const bool may_be_a_box = flat ? loose.size() == 4 && row_length(loose) != 2 : braced;
        if (may_be_a_box) read_two_pairs(points_[0], points_[1], flat);
    }

    void read_two_pairs(Vec2 first, Vec2 second, bool may_be_a_size) {
        std::vector<Answer> choices;
        if (may_be_a_size && second.x > 0 && second.y > 0) choices.push_back(Answer::corner_and_size);
        if (!names_a_box(record_.form))
            choices.insert(record_.group.bracket == '{' ? choices.end() : choices.begin(), Answer::segment);
        if (names_a_box(record_.form) || (second.x > first.x && second.y > first.y))
            choices.push_back(Answer::two_corners);
        const Answer answer = choices.size() == 1 ? choices.front() : ask(Doubt::box_or_segment, choices);
        if (answer != Answer::segment) set_box(first, second, answer);
    }

    void set_box(Vec2 first, Vec2 second, Answer meaning) {
        points_.clear();
        if (meaning == Answer::two_corners) {
            low_ = first;
            high_ = second;
            return;
        }
        if (position_)
            offset_ = first;
        else
            position_ = first;
        size_ = second;
        anchor_ = meaning == Answer::corner_and_size ? Answer::corner : Answer::centre;
    }

    void read_box(const Arguments& given) {
        const std::size_t count = given.values.size();
        if (size_ || low_ || (count != 2 && count != 4 && count != 5) ||
            (count == 5 && (given.last_number == nullptr || angle_ != nullptr)))
            complain(place_, "a box needs a width and a height, and may have a position and an angle");
        if (count == 5) angle_ = given.last_number;
        if (count == 2 || given.first_point == 2U) {
            const bool half = record_.form == Form::box &&
                              ask(Doubt::half_sizes, {Answer::half, Answer::full}) == Answer::half;
            size_ = given.pair(0) * (half ? 2 : 1);
            if (count > 2) set_centre(given.pair(2));
            if (record_.form == Form::box) anchor_ = Answer::centre;
            return;
        }
        std::vector<Answer> choices{Answer::corner_and_size, Answer::centre_and_size};
        const Vec2 across = given.pair(2) - given.pair(0);
        if (count == 4 && across.x > 0 && across.y > 0)
            choices.insert(record_.form == Form::bounds ? choices.begin() : choices.end(),
                           Answer::two_corners);
        const bool clear = anchor_ == Answer::corner && !given.first_point;
        set_box(given.pair(0), given.pair(2),
                clear ? Answer::corner_and_size : ask(Doubt::box_numbers, choices));
    }

    /// A circle or a capsule: its points and its radius, in either order.
    void read_round(const Arguments& given) {
        std::span<const double> values = given.values;
        if (!radius_ && values.size() % 2 == 1) {
            const bool leads = given.first_point == 1U;
            radius_ = leads ? values.front() : values.back();
            values = values.subspan(leads ? 1 : 0, values.size() - 1);
        }
        const bool capsule =
            record_.form == Form::capsule || (record_.form != Form::circle && values.size() > 2);
        if (capsule && (!radius_ || values.size() != 4))
            complain(place_, "a capsule needs two points and a radius");
        if (!capsule && (!radius_ || (values.size() != 2 && !values.empty())))
            complain(place_, "a circle needs x, y and a radius");
        for (std::size_t i = 0; i < values.size(); i += 2) points_.push_back({values[i], values[i + 1]});
    }

    void read_parts() {
        const Term* stray = nullptr;
        for (const Term* term : record_.loose) {
            if (record_.loose.size() > 1 && is_point(*term) && !is_wkt(*term)) stray = term;
            const std::size_t before = parts_.size();
            add_shapes(*term, answers_, parts_);
            if (before > 0 && parts_.size() == before + 1 && is_second_ring(*term)) reject_hole(term->text);
        }
        if (stray != nullptr) complain(stray->text, "this point stands among things that are not points");
        if (parts_.empty()) complain(place_, "there are no coordinates");
    }

    bool is_second_ring(const Term& term) const {
        if (term.form != Form::unnamed || term.role != Role::unkeyed) return false;
        const Polygon& ring = parts_.back().geometry.points;
        const bool listed = !term.items.empty() && term.items.front().role == Role::unkeyed;
        return record_.form == Form::polygon || (listed && ring.size() > 3 && ring.front() == ring.back() &&
                                                 is_hole_in(ring, parts_[parts_.size() - 2].geometry.points));
    }

    PlacedGeometry own_shape() {
        const Form form = record_.form;
        // Tiled writes a size of 0 for what is no box.
        if (size_ == Vec2{} && !points_.empty()) size_.reset();
        if (!points_.empty() && (size_ || low_ || high_ || height_))
            complain(place_, "this has both points and a size; leave one out");
        if (form == Form::polygon && points_.size() < 3)
            complain(place_, "a polygon needs three points or more");
        if ((form == Form::chain || form == Form::segment) && points_.size() < 2)
            complain(place_, "a line needs two points or more");
        if ((form == Form::circle || form == Form::capsule) && (!radius_ || size_))
            complain(place_, "a circle or a capsule needs a radius, and no width");
        if (form == Form::capsule && !height_ && points_.size() != 2)
            complain(place_, "a capsule needs two points or a height");
        if (size_ || low_ || high_ || (names_a_box(form) && points_.empty()))
            return {{box_outline(box()).points}, {}};
        if (height_) return {{capsule()}, {}};
        if (points_.empty() && !position_ && !radius_) complain(place_, "there are no coordinates");
        const bool chain = form == Form::chain || (form == Form::segment && points_.size() > 2);
        may_be_placed_ = !points_.empty();
        return {{points_.empty() ? Polygon{{}} : std::move(points_), 0, chain}, {}};
    }

    Bounds box() {
        if (low_ && high_) return {*low_, *high_};
        if (!size_ || high_) complain(place_, "a box needs both a width and a height, or two corners");
        if (size_->x < 0 || size_->y < 0) complain(place_, "a box needs a width and a height of 0 or more");
        if (low_) return {*low_, *low_ + *size_};
        const Answer anchor = anchor_ ? *anchor_ : ask(Doubt::anchor, {Answer::corner, Answer::centre});
        return anchor == Answer::corner ? Bounds{{}, *size_} : Bounds{*size_ / -2, *size_ / 2};
    }

    Polygon capsule() {
        const bool whole =
            ask(Doubt::capsule_height, {Answer::tip_to_tip, Answer::between_centres}) == Answer::tip_to_tip;
        const double reach = *height_ / 2 - (whole ? *radius_ : 0);
        if (reach < 0) complain(place_, "this height is too small for a capsule");
        return {{0, -reach}, {0, reach}};
    }

    /// Applies the keys that hold in any frame.
    void dress(Geometry& geometry) const {
        if (radius_ && *radius_ < 0) complain(place_, "a radius must be 0 or more");
        geometry.radius += radius_.value_or(0);
        const std::optional<bool> closed = record_.flag(Role::closed);
        geometry.chain = record_.flag(Role::chain).value_or(geometry.chain || closed == false);
        if (geometry.chain && closed == true && geometry.points.front() != geometry.points.back())
            geometry.points.push_back(geometry.points.front());
    }

    void offset_and_scale(PlacedGeometry& part) const {
        Geometry& geometry = part.geometry;
        const Term* scale = record_[Role::scale];
        if (!offset_ && scale == nullptr) return;

        Vec2 factor{1, 1};
        if (scale != nullptr)
            factor = scale->is_number() ? Vec2{scale->value, scale->value} : point_of(*scale);
        if (geometry.radius != 0 && std::abs(factor.x) != std::abs(factor.y))
            complain(scale->key, "a round shape needs the same scale along x and y");
        geometry.radius *= std::abs(factor.x);
        for (Vec2& point : geometry.points) {
            point = part.transform.apply(point) + offset_.value_or(Vec2{});
            point = {point.x * factor.x, point.y * factor.y};
        }
        part.transform = {};
    }

    bool lies_in_world() {
        if (!may_be_placed_ || position_.value_or(Vec2{}) == Vec2{}) return false;
        // These two keys are a capture's, where the points are always moved.
        if (record_.points_key != nullptr && record_.points_key->key == "points" &&
            record_[Role::position] != nullptr && record_[Role::position]->key == "position")
            return false;
        const Bounds box = bounds_of(parts_.front().geometry.points);
        const Vec2 at = *position_;
        const bool around_position =
            (at.x > box.min.x && at.x < box.max.x && at.y > box.min.y && at.y < box.max.y) ||
            at == box.centre();
        if (box.contains(Vec2{}) && !around_position) return false;
        const bool likely = around_position && !box.contains(Vec2{});
        return ask(Doubt::frame, likely ? std::vector{Answer::world, Answer::local}
                                        : std::vector{Answer::local, Answer::world}) == Answer::world;
    }

    double degrees() {
        if (angle_ == nullptr) return 0;
        const double angle = number_of(*angle_);
        if (angle == 0 || angle_->role == Role::degrees || angle_->unit == Unit::degrees) return angle;
        if (angle_->role != Role::radians && angle_->unit != Unit::radians) {
            std::vector choices{Answer::degrees, Answer::radians};
            if (std::abs(angle) <= 2 * std::numbers::pi && angle != std::round(angle))
                std::swap(choices[0], choices[1]);
            const Doubt doubt = angle_->role == Role::rotation ? Doubt::rotation : Doubt::angle;
            if (ask(doubt, choices) == Answer::degrees) return angle;
        }
        return angle / std::numbers::pi * 180;
    }

    const Record& record_;
    Answers& answers_;
    std::string_view place_;
    Shapes parts_;
    Polygon points_;
    std::optional<Vec2> position_;
    std::optional<Vec2> offset_;
    std::optional<Vec2> size_;
    std::optional<Vec2> low_;
    std::optional<Vec2> high_;
    std::optional<double> radius_;
    std::optional<double> height_;  ///< A capsule's.
    std::optional<Answer> anchor_;
    const Term* angle_ = nullptr;
    bool may_be_placed_ = false;  ///< The points were given, and not made from a size.
};

void add_shapes(const Term& term, Answers& answers, Shapes& shapes) {
    if (term.kind == Term::Kind::svg_path) return add_svg_path(term.text, shapes);
    if (!term.is_group() || is_not_finite(term.text)) reject(term);
    if (is_wkt(term)) return add_wkt(term, shapes);
    if (is_geojson(term)) return add_geojson(term, shapes);
    const Record record(term);
    if (record.form == Form::unsupported)
        complain(term.text, "ellipses, curves and matrices are not supported; give the points");
    if (record.is_element() && (term.text == "svg" || term.text == "g")) return;
    if (record.is_element() && record.form == Form::unknown && record.loose.empty()) reject(term);
    for (PlacedGeometry& shape : ShapeReader(record, answers).read()) shapes.push_back(std::move(shape));
}

}  // namespace

Shapes shapes_of(const Term& root, Answers& answers) {
    Shapes shapes;
    add_shapes(root, answers, shapes);
    return shapes;
}

}  // namespace moonbeam::pasted
