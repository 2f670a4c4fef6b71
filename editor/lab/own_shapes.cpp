#include "editor/lab/own_shapes.hpp"

#include <fmt/core.h>

#include "core/capture/frame.hpp"
#include "core/capture/queries.hpp"
#include "core/io/text.hpp"
#include "editor/shapes/shape_sketch.hpp"

namespace moonbeam::editor {
namespace {

// A, B … Z, AA, AB …
std::string letters_for(std::size_t number) {
    constexpr std::size_t letters = 26;
    return (number >= letters ? letters_for(number / letters - 1) : "") +
           static_cast<char>('A' + number % letters);
}

// Round numbers make the exact cases, such as touching, easy to reach.
Vec2 rounded_to_the_zoom(Vec2 way, const Camera& camera) {
    const double parts = std::pow(10.0, -std::floor(std::log10(camera.view.points(3))));
    return {std::round(way.x * parts) / parts, std::round(way.y * parts) / parts};
}

}  // namespace

OwnShapes::OwnShapes() {
    for (const char* typed :
         {"POLYGON ((0 0, 0.4 0, 0.5 0.3,\n  0.1 0.4, 0 0))", "[[0.4, 0.2], [0.8, 0.1], [0.7, 0.6]]"}) {
        add_paste();
        type(pastes_.size() - 1, typed);
    }
}

OwnShapes::OwnShapes(std::span<const ShapeToStudy> shapes, const CaptureHeader& header,
                     const CollisionAnswer& answer)
    : tolerance_(header.tolerance) {
    camera.y_up = header.y_up;
    for (const ShapeToStudy& each : shapes) {
        pastes_.push_back({each.name, paste_text(each.shape), {}, {{{{}, {each.shape}}}}, {}, true});
        read_shapes_of(pastes_.size() - 1);
        shapes_.back().end = each.end;
    }
    if (answer.normal)
        own_answer.normal = fmt::format("{}, {}", answer.normal->x + 0.0, answer.normal->y + 0.0);
    if (answer.depth) own_answer.depth = fmt::format("{}", *answer.depth);
    work_out();
    show_all();
}

bool OwnShapes::is_in_doubt() const {
    return result_ && (pastes_[of_pair(0)->paste].is_in_doubt() || pastes_[of_pair(1)->paste].is_in_doubt());
}

double OwnShapes::tolerance() const {
    // Room for a game's floats, and for an answer that was printed with a few digits.
    constexpr double share_of_size = 1e-4;
    const auto size = [&](std::size_t side) { return length(of_pair(side)->collider->bounds().size()); };
    return tolerance_.value_or(
        share_of_size * (std::min(size(0), size(1)) > 0 ? std::min(size(0), size(1)) : size(0) + size(1)));
}

void OwnShapes::type(std::size_t paste, std::string typed) {
    OwnPaste& field = pastes_.at(paste);
    if (field.is_from_a_capture) own_answer = {};
    field = {field.is_from_a_capture ? letters_for(pastes_made_++) : field.name, std::move(typed)};
    std::erase_if(shapes_, [&](const OwnShape& shape) { return shape.paste == paste; });
    if (field.typed.find_first_not_of(" \t\r\n") != std::string::npos) {
        tl::expected<Paste, FileError> read = read_paste(field.typed);
        const auto is_too_many = [&](const PasteReading& reading) {
            return shapes_.size() + reading.shapes.size() > max_own_shapes;
        };
        if (!read) {
            field.complaint = read.error().message();
        } else if (std::ranges::any_of(read->readings, is_too_many)) {
            field.complaint = fmt::format("this makes more than the limit of {} shapes", max_own_shapes);
        } else {
            field.paste = std::move(*read);
        }
    }
    put_back(paste);
    if (!field.paste.readings.empty()) show_all();
}

void OwnShapes::answer_question(std::size_t paste, std::size_t reading) {
    pastes_.at(paste).answer = reading;
    put_back(paste);
    show_all();
}

void OwnShapes::add_paste() {
    pastes_.push_back({letters_for(pastes_made_++)});
}

void OwnShapes::remove_paste(std::size_t paste) {
    pastes_.erase(pastes_.begin() + static_cast<std::ptrdiff_t>(paste));
    std::erase_if(shapes_, [&](const OwnShape& shape) { return shape.paste == paste; });
    for (OwnShape& shape : shapes_) shape.paste -= shape.paste > paste ? 1 : 0;
    grab_.reset();
    work_out();
}

void OwnShapes::put_back(std::size_t paste) {
    read_shapes_of(paste);
    grab_.reset();
    work_out();
}

void OwnShapes::read_shapes_of(std::size_t paste) {
    std::erase_if(shapes_, [&](const OwnShape& shape) { return shape.paste == paste; });
    const OwnPaste& field = pastes_[paste];
    if (field.paste.readings.empty()) return;
    const std::vector<PlacedGeometry>& read = field.paste.readings[field.answer.value_or(0)].shapes;
    for (std::size_t i = 0; i < read.size(); ++i)
        shapes_.push_back({paste, read.size() > 1 ? field.name + std::to_string(i + 1) : field.name, read[i],
                           Collider::make(read[i].geometry, read[i].transform)});
    std::ranges::stable_sort(shapes_, {}, &OwnShape::paste);
}

void OwnShapes::choose(std::size_t side, std::size_t shape) {
    if (pair_[1 - side] == shape) pair_[1 - side] = pair_[side];
    pair_[side] = shape;
    work_out();
}

void OwnShapes::place(std::size_t shape, const Transform& transform) {
    if (shapes_.at(shape).collider) shapes_[shape].collider->place(transform);
    work_out();
}

void OwnShapes::set_end(std::size_t shape, const std::optional<Transform>& end) {
    shapes_.at(shape).end = end;
    work_out();
}

void OwnShapes::set_off(std::size_t shape) {
    if (!result_) return;
    const Collider& mover = *shapes_[shape].collider;
    const Collider& other = *of_pair(pair_[0] == shape ? 1 : 0)->collider;
    Vec2 way = (other.bounds().centre() - mover.bounds().centre()) * 2;
    if (way == Vec2{}) way.x = length(mover.bounds().size());
    way = rounded_to_the_zoom(way, camera);
    set_end(shape, Transform{mover.transform().position + way, mover.transform().angle});
    show_all();
}

void OwnShapes::work_out() {
    if (std::max(pair_[0], pair_[1]) >= shapes_.size()) pair_ = {0, 1};
    std::vector<Bounds> boxes;
    std::vector<std::size_t> sound;
    for (std::size_t i = 0; i < shapes_.size(); ++i) {
        if (!shapes_[i].collider) continue;
        boxes.push_back(shapes_[i].collider->bounds());
        sound.push_back(i);
    }
    BoxTree tree;
    tree.reset(boxes);
    overlaps_.clear();
    for (std::size_t i = 0; i < sound.size(); ++i) {
        tree.for_each_overlapping(boxes[i], [&](std::size_t j) {
            if (i < j && collide_parts(*shapes_[sound[i]].collider, *shapes_[sound[j]].collider).overlaps())
                overlaps_.push_back({sound[i], sound[j]});
        });
    }
    result_.reset();
    const OwnShape* a = of_pair(0);
    const OwnShape* b = of_pair(1);
    if (a == nullptr || b == nullptr || !a->collider || !b->collider) return;
    result_ = {collide(*a->collider, *b->collider), a->end || b->end};
    if (result_->moves)
        result_->touch = time_of_impact(*a->collider, a->end.value_or(a->start()), *b->collider,
                                        b->end.value_or(b->start()));
}

bool OwnShapes::press(Vec2 place, bool turns) {
    grab_.reset();
    if (picture_ == Picture::minkowski) return false;
    // The smallest wins, so that one which lies within another can be reached.
    double least = infinity;
    for (std::size_t i = 0; i < shapes_.size(); ++i) {
        const OwnShape& shape = shapes_[i];
        if (!shape.collider || length(shape.collider->bounds().size()) > least) continue;
        const bool on_start = is_under(*shape.collider, place, camera);
        if (!on_start && !(shape.end && is_under(shape.collider->placed(*shape.end), place, camera)))
            continue;
        least = length(shape.collider->bounds().size());
        grab_ = {i, !on_start, turns, place, on_start ? shape.start() : *shape.end};
    }
    if (grab_ && grab_->shape != pair_[0]) choose(1, grab_->shape);
    return grab_.has_value();
}

void OwnShapes::drag_to(Vec2 place) {
    if (!grab_) return;
    Transform moved = grab_->start;
    if (grab_->turns) {
        const Vec2 middle = middle_of(shapes_[grab_->shape].collider->placed(moved));
        const double turn =
            std::round(turn_between(heading_of(grab_->from - middle), heading_of(place - middle)));
        if (turn != 0)
            moved = {middle + rotated(moved.position - middle, direction_of(turn)), moved.angle + turn};
    } else {
        moved.position = moved.position + rounded_to_the_zoom(place - grab_->from, camera);
    }
    if (grab_->end) return set_end(grab_->shape, moved);
    this->place(grab_->shape, moved);
}

void OwnShapes::show(Picture picture) {
    const bool changes_space = (picture == Picture::minkowski) != (picture_ == Picture::minkowski);
    picture_ = picture;
    if (changes_space || picture == Picture::axes) show_all();
}

void OwnShapes::show_all() {
    Bounds all;
    if (picture_ == Picture::minkowski && result_) {
        const Bounds& a = of_pair(0)->collider->bounds();
        const Bounds& b = of_pair(1)->collider->bounds();
        all = {a.min - b.max, a.max - b.min};
        all.add(Vec2{});
        return camera.show(all);
    }
    for (const OwnShape& shape : shapes_) {
        if (picture_ == Picture::axes && &shape != of_pair(0) && &shape != of_pair(1)) continue;
        if (shape.collider) {
            all.add(swept_bounds(*shape.collider, shape.end.value_or(shape.start())));
        } else {
            for (const Vec2 point : shape.pasted.geometry.points) {
                if (is_finite(point)) all.add(shape.pasted.transform.apply(point));
            }
        }
    }
    // The axes are drawn round the shapes.
    const double room = picture_ == Picture::axes ? 0.4 : 0.05;
    camera.show(all.empty() ? all : all.grown(room * length(all.size())));
}

void OwnShapes::show_gap() {
    if (!result_) return;
    const Collision& collision = result_->collision;
    camera.close_in(picture_ == Picture::minkowski ? collision.normal * (collision.depth / 2)
                                                   : (collision.on_first + collision.on_second) / 2,
                    std::abs(collision.depth));
}

std::vector<double> numbers_in(std::string_view typed) {
    std::vector<double> numbers;
    for (const char* at = typed.data(); at != typed.data() + typed.size();) {
        double number = 0;
        // The 2 of "Vector2" is part of a name.
        const bool in_a_word = at != typed.data() && std::isalnum(static_cast<unsigned char>(at[-1])) != 0;
        const auto [end, error] =
            read_number(typed.substr(static_cast<std::size_t>(at - typed.data())), number);
        const bool found = !in_a_word && error == std::errc() && std::abs(number) <= max_capture_number;
        if (found) numbers.push_back(number);
        at = found ? end : at + 1;
    }
    return numbers;
}

}  // namespace moonbeam::editor
