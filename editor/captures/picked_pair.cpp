#include "editor/captures/picked_pair.hpp"

#include <fmt/core.h>

#include "core/capture/queries.hpp"
#include "core/io/capture/capture_writer.hpp"
#include "core/io/text.hpp"

namespace moonbeam::editor {
namespace {

std::vector<ShapeNumber> picked_shapes(const CaptureViewer& viewer) {
    std::vector<ShapeNumber> shapes;
    const auto add = [&](std::optional<ShapeNumber> shape) {
        if (shape && std::ranges::count(shapes, *shape) == 0) shapes.push_back(*shape);
    };
    if (viewer.partner()) std::ranges::for_each(viewer.pair(), add);
    add(viewer.picked());
    if (!viewer.is_at_finding()) return shapes;
    for (const ShapeNumber shape : viewer.finding()->shapes) add(shape);
    add(viewer.finding()->cover);
    return shapes;
}

}  // namespace

std::vector<CollisionAnswer> game_answers(const CaptureViewer& viewer) {
    std::vector<CollisionAnswer> answers;
    for (const GameContact& contact : contacts_of(viewer.frame())) {
        if (viewer.is_picked_pair(contact)) answers.push_back(answer_from(contact, viewer.pair()[0]));
    }
    std::ranges::stable_sort(answers, std::greater{}, [](const CollisionAnswer& answer) {
        return std::isfinite(answer.depth.value_or(infinity)) ? *answer.depth : -infinity;
    });
    return answers;
}

std::vector<ShapeToStudy> shapes_to_study(const CaptureViewer& viewer) {
    const bool moves = viewer.index() > 0 && viewer.pair_collision() && viewer.pair_collision()->depth < 0 &&
                       game_answers(viewer).empty();
    const bool is_tunnel = viewer.is_at_finding() && viewer.finding()->kind == FindingKind::tunnel;
    const CaptureScene before =
        moves || is_tunnel ? viewer.capture().scene_at(viewer.index() - 1) : CaptureScene();
    std::vector<ShapeToStudy> shapes;
    for (const ShapeNumber number : picked_shapes(viewer)) {
        const Collider* collider = viewer.cursor().collider_of(number);
        if (collider == nullptr) continue;
        const RecordedShape& now = *viewer.cursor().scene().find(number);
        ShapeToStudy& shape =
            shapes.emplace_back(ShapeToStudy{viewer.name_of(number), {*now.traits->geometry, now.transform}});
        shape.shape.geometry.radius += now.traits->skin;
        const RecordedShape* old = before.find(number);
        const auto jumps = [&](const ShapeMove& move) { return move.teleport && move.shape == number; };
        if (old == nullptr || std::ranges::any_of(viewer.frame().moves, jumps)) continue;
        ReadyShape was;
        was.update(*old);
        if (was.fault()) continue;
        const std::optional<Transform> start =
            way_start(*old, was.collider().bounds().centre(), now, collider->bounds().centre());
        if (!start || *start == now.transform) continue;
        shape.shape.transform = *start;
        shape.end = now.transform;
    }
    return shapes;
}

OwnShapes lab_scene_of(const CaptureViewer& viewer) {
    const std::vector<CollisionAnswer> answers = game_answers(viewer);
    CaptureHeader header = viewer.capture().header;
    // The Lab rounds the skins' corners, where an engine keeps them sharp.
    for (const ShapeNumber shape : {*viewer.picked(), *viewer.partner()})
        header.tolerance += viewer.cursor().scene().find(shape)->traits->skin;
    header.y_up = viewer.camera.y_up;
    return {shapes_to_study(viewer), header, answers.empty() ? CollisionAnswer{} : answers.front()};
}

std::string pair_test_case(const CaptureViewer& viewer) {
    std::vector<std::string> remarks{fmt::format(
        "Frame {} of {}. Here a is {}, and b is {}", viewer.frame().number, viewer.source().name(),
        viewer.name_of(viewer.pair()[0]), viewer.name_of(viewer.pair()[1]))};
    if (viewer.is_at_finding()) {
        const FindingText words = explain(*viewer.finding(), viewer.capture().ids());
        remarks.push_back(fmt::format("The audit found: {}. The game's answer: {}",
                                      name_of(viewer.finding()->kind), words.game));
        if (viewer.finding()->cover)
            remarks.push_back(
                fmt::format("This checks the pair alone. With {} beside it, the answer has to be: {}",
                            viewer.name_of(*viewer.finding()->cover), words.ours));
    }
    std::string text;
    // The full stop keeps a name's last backslash from joining two lines.
    for (const std::string& remark : remarks) text += "// " + printable(remark) + ".\n";
    return text + own_test_case(lab_scene_of(viewer));
}

std::string excerpt_text(const CaptureViewer& viewer) {
    ExcerptChoice choice{viewer.index() - std::min<std::size_t>(viewer.index(), 1), viewer.index(),
                         picked_shapes(viewer)};
    if (viewer.is_at_finding() && viewer.finding()->kind == FindingKind::wrong_ray)
        choice.ray = viewer.finding()->line;
    return capture_text(excerpt(viewer.capture(), choice));
}

}  // namespace moonbeam::editor
