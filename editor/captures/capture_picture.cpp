#include "editor/captures/capture_viewer.hpp"

#include "editor/captures/picked_pair.hpp"
#include "editor/shapes/shape_sketch.hpp"

namespace moonbeam::editor {
namespace {

constexpr std::size_t most_contacts_drawn = 1000;
constexpr std::size_t most_rays_drawn = 2000;
constexpr std::size_t frames_of_trail = 120;
// The lengths of arrows, in points. The two answers differ, so that neither hides the other.
constexpr double contact_arrow = 20;
constexpr double our_arrow = 50;
constexpr double their_arrow = 96;

ShapeStyle style_of(const ShapeTraits& traits) {
    if (traits.sensor) return {theme::motion.faded(0.6), 0.12, 1};
    return traits.is_static ? ShapeStyle{theme::wall_edge, 0.25, 1.2} : ShapeStyle{theme::note, 0.18, 1.3};
}

// Short ticks on the side from which a one-way shape stops things.
void draw_front(ShapeSketch& sketch, const ShapeTraits& traits, const Collider& shape, Rgba color) {
    if (traits.facing)
        return sketch.arrow(middle_of(shape), rotated(*traits.facing, direction_of(shape.transform().angle)),
                            16, color);
    if (!traits.one_sided || shape.core().closed) return;
    shape.for_each_part_near(sketch.camera().visible(), [&](std::size_t part) {
        const std::span<const Vec2> edge = shape.part(part).points;
        if (distance(edge.front(), edge.back()) < sketch.camera().view.points(12)) return;
        const Vec2 middle = (edge.front() + edge.back()) / 2;
        sketch.line(middle,
                    middle + left_of(normalized(edge.back() - edge.front())) * sketch.camera().view.points(6),
                    color, 1);
    });
}

void draw_recorded_shapes(ShapeSketch& sketch, const FrameCursor& cursor) {
    for (const bool statics : {true, false}) {
        for (const RecordedShape& shape : cursor.scene().shapes()) {
            if (shape.traits->is_static != statics) continue;
            if (const Collider* collider = cursor.collider_of(shape.number)) {
                sketch.shape(*collider, style_of(*shape.traits));
                draw_front(sketch, *shape.traits, *collider, style_of(*shape.traits).color);
            } else if (cursor.fault_of(shape.number)->cause != PolygonFault::Cause::not_finite) {
                sketch.outline(bare_outline(*shape.traits->geometry, shape.transform), {theme::error, 0});
            }
        }
    }
}

void draw_game_answers(ShapeSketch& sketch, const CaptureViewer& viewer) {
    const Bounds visible = sketch.camera().visible();
    std::size_t drawn = 0;
    for (const GameContact& contact : contacts_of(viewer.frame())) {
        const Collider* a = viewer.cursor().collider_of(contact.a);
        const Collider* b = viewer.cursor().collider_of(contact.b);
        if (a == nullptr || b == nullptr || !visible.overlaps(a->bounds()) || !visible.overlaps(b->bounds()))
            continue;
        if (viewer.pair_collision() && viewer.is_picked_pair(contact)) continue;
        if (++drawn > most_contacts_drawn) break;
        const Vec2 place = meeting_place(*a, *b, collide_parts(*a, *b));
        const double room =
            std::min(length(a->bounds().size()), length(b->bounds().size())) / sketch.camera().view.points(1);
        sketch.dot(place, their_color, 2.2);
        if (contact.normal && room > contact_arrow / 2)
            sketch.arrow(place, *contact.normal, contact_arrow, their_color);
    }
    const std::span<const GameRay> rays = viewer.frame().rays;
    for (const GameRay& ray : rays.first(std::min(rays.size(), most_rays_drawn))) {
        const Vec2 end = ray.hit ? ray.point.value_or(ray.line.b) : ray.line.b;
        if (!is_finite(ray.line.a) || !is_finite(ray.line.b) || !is_finite(end)) continue;
        sketch.line(ray.line.a, end, their_color.faded(0.7), 1.1);
        sketch.dashed(end, ray.line.b, their_color.faded(0.25));
        if (ray.hit && ray.point) sketch.dot(end, their_color);
    }
}

void draw_trail(ShapeSketch& sketch, const CaptureViewer& viewer) {
    const PickedHistory& history = viewer.history();
    const std::size_t now = viewer.index() - history.first;
    for (std::size_t i = now - std::min(now, frames_of_trail);
         i < std::min(history.samples.size(), now + frames_of_trail); ++i) {
        const ShapeSample& sample = history.samples[i];
        if (!sample.middle) continue;
        const Rgba color = first_color.faded(i <= now ? 0.85 : 0.3);
        if (sample.velocity) sketch.line(*history.samples[i - 1].middle, *sample.middle, color, 1);
        sketch.dot(*sample.middle, color, i == now ? 3.5 : 1.8);
    }
}

void draw_picked(ShapeSketch& sketch, const CaptureViewer& viewer, ShapeNumber shape, Rgba color) {
    const Collider* collider = viewer.cursor().collider_of(shape);
    if (collider == nullptr) return;
    sketch.shape(*collider, {color, 0.16, 2});
    const double skin = viewer.cursor().scene().find(shape)->traits->skin;
    if (skin > sketch.camera().view.points(2))
        sketch.shape(collider->grown(skin), {color.faded(0.5), 0.12, 1});
}

void draw_name(ShapeSketch& sketch, const CaptureViewer& viewer, ShapeNumber shape, Rgba color) {
    if (const Collider* collider = viewer.cursor().collider_of(shape))
        sketch.name(*collider, viewer.name_of(shape), color);
}

void draw_tunnel(ShapeSketch& sketch, const CaptureViewer& viewer, const AuditFinding& finding) {
    for (const ShapeToStudy& shape : shapes_to_study(viewer)) {
        const auto before = Collider::make(shape.shape.geometry, shape.shape.transform);
        if (!before || !shape.end) continue;
        sketch.shape(*before, {first_color.faded(0.6), 0.08, 1.2});
        sketch.shape(before->placed(part_way(before->transform(), *shape.end, finding.fraction)),
                     {our_color, 0.12, 1.8});
        sketch.label(middle_of(*before), "the frame before", first_color.faded(0.8),
                     {0, 16 + before->bounds().size().y / sketch.camera().view.points(2)});
    }
    sketch.dot(*finding.ours.point, our_color, 4);
    sketch.arrow(*finding.ours.point, *finding.ours.normal, our_arrow, our_color);
    sketch.label(*finding.ours.point, "they meet here", our_color, {0, -42});
}

void draw_seam(ShapeSketch& sketch, const CaptureViewer& viewer, const AuditFinding& finding) {
    if (const Collider* cover = viewer.cursor().collider_of(*finding.cover))
        sketch.shape(*cover, {theme::motion, 0.08, 1.6});
    draw_name(sketch, viewer, *finding.cover, theme::motion);
    sketch.line(finding.line->a, finding.line->b, theme::error, 5);
    sketch.ring(finding.line->a, theme::error);
}

void draw_wrong_ray(ShapeSketch& sketch, const AuditFinding& finding) {
    sketch.line(finding.line->a, finding.line->b, theme::text, 1.6);
    sketch.label(finding.line->a, "from", theme::text, {0, -16});
    if (finding.game->point) {
        sketch.ring(*finding.game->point, their_color);
        sketch.label(*finding.game->point, "game", their_color, {36, -12});
    }
    if (finding.ours.point) {
        sketch.ring(*finding.ours.point, our_color);
        sketch.label(*finding.ours.point, "ours", our_color, {36, 12});
    }
}

void draw_pair(ShapeSketch& sketch, const CaptureViewer& viewer, const AuditFinding* seam) {
    const Collision& collision = *viewer.pair_collision();
    sketch.measure(collision);
    const std::vector<CollisionAnswer> answers = game_answers(viewer);
    if (collision.depth < 0 && answers.empty()) return;
    const Vec2 ours = seam != nullptr ? *seam->ours.normal : collision.normal;
    const Vec2 place = (collision.on_first + collision.on_second) / 2;
    for (const CollisionAnswer& answer : answers) {
        if (answer.normal) sketch.arrow(place, *answer.normal, their_arrow, their_color, "game");
    }
    sketch.arrow(place, ours, our_arrow, our_color, "ours");
}

}  // namespace

void draw_capture(DisplayList& list, const CaptureViewer& viewer, const Camera& camera,
                  std::optional<ShapeNumber> hovered) {
    list.clear();
    ShapeSketch sketch(list, camera);
    sketch.backdrop();
    if (!viewer.has_frame()) return;
    draw_recorded_shapes(sketch, viewer.cursor());
    if (const ComparedCapture* other = viewer.compared()) {
        for (const RecordedShape& shape : other->cursor.scene().shapes()) {
            if (const Collider* collider = other->cursor.collider_of(shape.number))
                sketch.shape(*collider, {compared_color.faded(shape.traits->is_static ? 0.35 : 0.9), 0, 1.2});
        }
    }
    if (viewer.partner()) draw_picked(sketch, viewer, *viewer.partner(), second_color);
    if (viewer.picked()) {
        draw_picked(sketch, viewer, *viewer.picked(), first_color);
        draw_trail(sketch, viewer);
    }
    draw_game_answers(sketch, viewer);
    const auto shown = [&](FindingKind kind) {
        return viewer.is_at_finding() && viewer.finding()->kind == kind ? viewer.finding() : nullptr;
    };
    if (const AuditFinding* seam = shown(FindingKind::seam)) draw_seam(sketch, viewer, *seam);
    if (const AuditFinding* ray = shown(FindingKind::wrong_ray)) draw_wrong_ray(sketch, *ray);
    if (const AuditFinding* tunnel = shown(FindingKind::tunnel)) {
        draw_tunnel(sketch, viewer, *tunnel);
    } else if (viewer.pair_collision()) {
        draw_pair(sketch, viewer, shown(FindingKind::seam));
    }
    if (hovered && hovered != viewer.picked() && hovered != viewer.partner())
        draw_name(sketch, viewer, *hovered, theme::text);
    if (viewer.partner()) draw_name(sketch, viewer, *viewer.partner(), second_color);
    if (viewer.picked()) draw_name(sketch, viewer, *viewer.picked(), first_color);
    sketch.legend();
}

}  // namespace moonbeam::editor
