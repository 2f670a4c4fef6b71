#include "editor/captures/capture_viewer.hpp"

#include "core/io/text.hpp"
#include "editor/shapes/shape_sketch.hpp"

namespace moonbeam::editor {

void FrameCursor::seek(const Capture& capture, std::size_t index) {
    if (index_ == index) return;
    capture.seek(scene_, index_, index);
    index_ = index;
    std::erase_if(ready_, [&](const auto& entry) { return scene_.find(entry.first) == nullptr; });
    for (const RecordedShape& shape : scene_.shapes()) ready_[shape.number].update(shape);
}

const Collider* FrameCursor::collider_of(ShapeNumber shape) const {
    const auto found = ready_.find(shape);
    return found != ready_.end() && !found->second.fault() ? &found->second.collider() : nullptr;
}

std::optional<PolygonFault> FrameCursor::fault_of(ShapeNumber shape) const {
    const auto found = ready_.find(shape);
    return found != ready_.end() ? found->second.fault() : std::nullopt;
}

std::string CaptureViewer::window_title() const {
    return printable(title()) + (has_frame() ? " - frame " + std::to_string(frame().number) : "");
}

bool CaptureViewer::update(double now, Grace grace) {
    const bool changed = source_->update(now, grace);
    if (run_ != source_->run()) {
        run_ = source_->run();
        cursor_ = {};
        frames_seen_ = 0;
        noted_frames_.clear();
        pick({});
    }
    if (frames_seen_ < capture().size()) take_new_frames();
    return (compared_ && keep_comparing(now, grace)) || changed;
}

void CaptureViewer::take_new_frames() {
    for (; frames_seen_ < capture().size(); ++frames_seen_) {
        if (!capture()[frames_seen_].note.empty()) noted_frames_.push_back(frames_seen_);
    }
    follows_ = follows_ || (source_->has_grown() && !has_been_steered_);
    move_to(follows_ ? capture().size() - 1 : cursor_.index().value_or(0));
    if (has_been_framed_) return;
    camera.y_up = capture().header.y_up;
    show_all();
    has_been_framed_ = !cursor_.scene().shapes().empty();
}

bool CaptureViewer::keep_comparing(double now, Grace grace) {
    ComparedCapture& other = *compared_;
    const std::uint64_t old_run = other.source->run();
    const bool changed = other.source->update(now, grace);
    if (old_run != other.source->run()) other.cursor = {};
    if (changed) seek_compared();
    const std::array<std::uint64_t, 4> state{run_, other.source->run(), capture().size(),
                                             other.source->capture().size()};
    const bool is_of_other_runs = state[0] != other.compared_for[0] || state[1] != other.compared_for[1];
    if (is_of_other_runs) {
        other.comparing.forget();
        other.comparison.reset();
    }
    const bool starts = state != other.compared_for && !other.comparing.running() && !source_->reading() &&
                        !other.source->reading();
    if (starts) {
        other.compared_for = state;
        other.comparing.start([first = capture(), second = other.source->capture()](auto& link) {
            link.publish(compare(first, second));
        });
    }
    if (!other.comparing.poll(starts ? grace : Grace{}) || !other.comparing.result()) return changed;
    other.comparison = other.comparing.result();
    const std::optional<CaptureDifference>& difference =
        other.comparison->first_visible ? other.comparison->first_visible : other.comparison->first_bit;
    if (!std::exchange(other.has_jumped, true) && difference) show_difference(*difference);
    return true;
}

void CaptureViewer::seek_compared() {
    if (!compared_) return;
    const Capture& other = compared_->source->capture();
    if (has_frame() && other.size() > 0 && other[other.index_of(frame().number)].number == frame().number) {
        compared_->cursor.seek(other, other.index_of(frame().number));
    } else {
        compared_->cursor = {};
    }
}

bool CaptureViewer::is_busy() const {
    return source_->is_busy() ||
           (compared_ && (compared_->source->is_busy() || compared_->comparing.running()));
}

bool CaptureViewer::advance(double seconds) {
    if (!is_playing_ || !has_frame()) return false;
    const std::size_t last = capture().size() - 1;
    const std::size_t next =
        std::min(last, index() + static_cast<std::size_t>(clock_.ticks_in(seconds, speed)));
    is_playing_ = next < last;
    if (next == index()) return !is_playing_;
    move_to(next);
    return true;
}

std::optional<Vec2> CaptureViewer::focus() const {
    const Collider* shape = picked_ ? cursor_.collider_of(*picked_) : nullptr;
    if (shape == nullptr) return std::nullopt;
    const Vec2 size = camera.visible().size();
    const bool is_close_up = length(shape->bounds().size()) > std::min(size.x, size.y);
    return pair_collision_ && is_close_up ? pair_collision_->on_second : middle_of(*shape);
}

void CaptureViewer::move_to(std::size_t index) {
    const std::optional<Vec2> focus_before = focus();
    cursor_.seek(capture(), index);
    seek_compared();
    study_picked();
    // What is being watched stays in sight.
    const std::optional<Vec2> focus_now = focus();
    if (focus_before && focus_now && camera.visible().contains(*focus_before) &&
        !camera.visible().contains(*focus_now))
        camera.look_at(*focus_now);
}

void CaptureViewer::study_pair() {
    const std::span<const GameContact> contacts = contacts_of(frame());
    const auto listed =
        std::ranges::find(contacts, ShapePair(*picked_, *partner_),
                          [](const GameContact& contact) { return ShapePair(contact.a, contact.b); });
    if (listed != contacts.end()) pair_ = {listed->a, listed->b};
    const Collider* first = cursor_.collider_of(pair_[0]);
    const Collider* second = cursor_.collider_of(pair_[1]);
    const auto skin = [&](ShapeNumber shape) { return cursor_.scene().find(shape)->traits->skin; };
    if (first != nullptr && second != nullptr)
        pair_collision_ = collide(first->grown(skin(pair_[0])), second->grown(skin(pair_[1])));
}

void CaptureViewer::study_picked() {
    constexpr std::size_t frames_of_history = 600;
    // The history moves on once the present frame is this near to one of its ends.
    constexpr std::size_t history_margin = 100;
    pair_collision_.reset();
    if (!picked_ || !has_frame()) return;
    if (partner_) study_pair();
    const std::size_t size = capture().size();
    const bool is_covered =
        history_.first <= index() - std::min(index(), history_margin) &&
        history_.first + history_.samples.size() >= std::min(size, index() + history_margin);
    if (is_covered) return;
    const std::size_t end = std::min(size, std::max(frames_of_history, index() + frames_of_history / 2));
    history_.first = end - std::min(end, frames_of_history);
    history_.samples = shape_history(capture(), history_.first, end, *picked_, partner_);
}

void CaptureViewer::go_to(std::size_t index) {
    is_playing_ = follows_ = false;
    has_been_steered_ = true;
    if (has_frame()) move_to(std::min(index, frames_seen_ - 1));
}

void CaptureViewer::step(std::int64_t frames) {
    if (has_frame())
        go_to(
            static_cast<std::size_t>(std::max<std::int64_t>(0, static_cast<std::int64_t>(index()) + frames)));
}

void CaptureViewer::toggle_play() {
    if (!has_frame()) return;
    const bool plays = !is_playing_;
    go_to(plays && index() + 1 == capture().size() ? 0 : index());
    is_playing_ = plays;
}

void CaptureViewer::follow(bool follows) {
    go_to(follows ? capture().size() : cursor_.index().value_or(0));
    follows_ = follows;
}

void CaptureViewer::pick(std::optional<ShapeNumber> shape, std::optional<ShapeNumber> partner) {
    picked_ = shape;
    partner_ = shape && partner != shape ? partner : std::nullopt;
    if (partner_) pair_ = {*partner_, *picked_};
    finding_.reset();
    history_ = {};
    study_picked();
}

std::optional<ShapeNumber> CaptureViewer::shape_at(Vec2 place) const {
    std::optional<ShapeNumber> smallest;
    double least = infinity;
    for (const RecordedShape& shape : cursor_.scene().shapes()) {
        const Collider* collider = cursor_.collider_of(shape.number);
        if (collider == nullptr || !is_under(*collider, place, camera) ||
            length(collider->bounds().size()) >= least)
            continue;
        least = length(collider->bounds().size());
        smallest = shape.number;
    }
    return smallest;
}

void CaptureViewer::show_finding(std::size_t number) {
    const AuditFinding& shown = source_->audit().report.findings.at(number);
    go_to(capture().index_of(shown.frame));
    std::vector<ShapeNumber> shapes = shown.shapes;
    // The trail and the plots are of the first, so that should be the one that moves.
    const RecordedShape* first = shapes.empty() ? nullptr : cursor_.scene().find(shapes.front());
    if (first != nullptr && first->traits->is_static) std::ranges::reverse(shapes);
    const bool is_of_a_pair = shapes.size() > 1 && shown.kind != FindingKind::wrong_ray;
    pick(shapes.empty() ? std::nullopt : std::optional(shapes.front()),
         is_of_a_pair ? std::optional(shapes.back()) : std::nullopt);
    finding_ = number;
    if (partner_) {
        pair_ = {shown.shapes.front(), shown.shapes.back()};
        study_pair();
    }
    show_picked();
}

bool CaptureViewer::step_finding(bool forwards) {
    if (!has_frame()) return false;
    const std::vector<AuditFinding>& all = source_->audit().report.findings;
    const auto first_from_here = static_cast<std::size_t>(
        std::ranges::lower_bound(all, frame().number, {}, &AuditFinding::frame) - all.begin());
    const std::size_t here = is_at_finding() ? *finding_ : first_from_here;
    const std::size_t next = forwards ? here + (is_at_finding() ? 1 : 0) : here - 1;
    if (next >= all.size()) return false;
    show_finding(next);
    return true;
}

void CaptureViewer::compare_with(std::unique_ptr<OpenCapture> other) {
    compared_ = other ? std::make_unique<ComparedCapture>(std::move(other)) : nullptr;
    seek_compared();
}

void CaptureViewer::show_difference(const CaptureDifference& difference) {
    go_to(capture().index_of(difference.frame));
    pick(difference.shape);
    show_picked();
}

void CaptureViewer::show_all() {
    Bounds all;
    for (const RecordedShape& shape : cursor_.scene().shapes()) {
        if (const Collider* collider = cursor_.collider_of(shape.number)) all.add(collider->bounds());
    }
    camera.show(all);
}

void CaptureViewer::show_picked() {
    const Collider* first = picked_ ? cursor_.collider_of(*picked_) : nullptr;
    const Collider* second = partner_ ? cursor_.collider_of(*partner_) : nullptr;
    const AuditFinding* shown = has_frame() && is_at_finding() ? finding() : nullptr;
    if (shown != nullptr && shown->kind == FindingKind::wrong_ray)
        return camera.show(bounds_of(*shown->line).grown(length(*shown->line) / 10));
    if (first == nullptr) return show_all();
    // A shape that is far larger than the other, such as the floor, is not shown whole.
    constexpr double far_larger = 4;
    const auto size_of = [](const Collider* shape) { return length(shape->bounds().size()); };
    Bounds area;
    if (second == nullptr || size_of(first) <= far_larger * size_of(second)) area.add(first->bounds());
    if (second != nullptr && size_of(second) <= far_larger * size_of(first)) area.add(second->bounds());
    if (pair_collision_) area.add(bounds_of(pair_collision_->on_first, pair_collision_->on_second));
    if (shown != nullptr && shown->kind == FindingKind::tunnel)
        area.add(history_.samples[index() - 1 - history_.first].middle.value_or(area.centre()));
    if (area.size() == Vec2{}) return camera.look_at(area.centre());
    camera.show(area.grown(0.2 * length(area.size())));
}

void CaptureViewer::show_gap() {
    if (pair_collision_)
        camera.close_in((pair_collision_->on_first + pair_collision_->on_second) / 2,
                        std::abs(pair_collision_->depth));
}

}  // namespace moonbeam::editor
