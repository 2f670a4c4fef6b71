#include "core/capture/queries.hpp"

namespace moonbeam {
namespace {

class Excerpting {
public:
    Excerpting(const Capture& capture, const ExcerptChoice& choice) : capture_(capture), choice_(choice) {}

    Capture run() {
        CaptureBatch batch;
        for (const ShapeNumber shape : choice_.shapes) batch.new_ids.push_back(capture_.ids()[shape]);
        CaptureScene scene = capture_.scene_at(choice_.first);
        for (std::size_t index = choice_.first; index <= choice_.last; ++index) {
            const CaptureFrame& whole = capture_[index];
            if (index > choice_.first) scene.apply(whole);
            CaptureFrame& frame =
                batch.frames.emplace_back(CaptureFrame{.number = whole.number, .note = whole.note});
            for (ShapeNumber i = 0; i < choice_.shapes.size(); ++i) keep_shape(i, scene, whole, frame);
            written_.apply(frame);
            keep_answers(whole, frame);
        }
        Capture small;
        small.header = capture_.header;
        small.append(std::make_shared<CaptureBatch>(std::move(batch)));
        return small;
    }

private:
    void keep_shape(ShapeNumber kept, const CaptureScene& scene, const CaptureFrame& whole,
                    CaptureFrame& frame) {
        const ShapeNumber shape = choice_.shapes[kept];
        const RecordedShape* now = scene.find(shape);
        const RecordedShape* old = written_.find(kept);
        if (old != nullptr && std::ranges::count(whole.removed, shape) > 0) {
            frame.removed.push_back(kept);
            old = nullptr;
        }
        if (now == nullptr) return;
        const bool is_edited = old == nullptr || old->traits != now->traits;
        if (is_edited) frame.edits.push_back({kept, now->traits});
        const auto move = std::ranges::find(whole.moves, shape, &ShapeMove::shape);
        if (is_edited || move != whole.moves.end())
            frame.moves.push_back({kept, move != whole.moves.end() && move->teleport, now->transform});
        seen_.push_back(kept);
    }

    // An answer may only name a shape that the excerpt has had.
    std::optional<ShapeNumber> kept_number(ShapeNumber shape) const {
        const auto kept =
            static_cast<ShapeNumber>(std::ranges::find(choice_.shapes, shape) - choice_.shapes.begin());
        return std::ranges::count(seen_, kept) > 0 ? std::optional(kept) : std::nullopt;
    }

    void keep_answers(const CaptureFrame& whole, CaptureFrame& frame) const {
        if (whole.contacts) frame.contacts.emplace();
        for (const GameContact& contact : contacts_of(whole)) {
            const std::optional<ShapeNumber> a = kept_number(contact.a);
            const std::optional<ShapeNumber> b = kept_number(contact.b);
            if (a && b) frame.contacts->push_back({*a, *b, contact.normal, contact.depth});
        }
        for (const ShapePair pair : whole.ignored) {
            const std::optional<ShapeNumber> a = kept_number(pair.low);
            const std::optional<ShapeNumber> b = kept_number(pair.high);
            if (a && b) frame.ignored.emplace_back(*a, *b);
        }
        for (const GameRay& ray : whole.rays) {
            const std::optional<ShapeNumber> hit = ray.hit ? kept_number(*ray.hit) : std::nullopt;
            if (ray.line != choice_.ray || hit.has_value() != ray.hit.has_value()) continue;
            frame.rays.push_back({ray.line, hit, ray.point, ray.mask});
            for (const ShapeNumber shape : ray.ignored) {
                if (const std::optional<ShapeNumber> kept = kept_number(shape))
                    frame.rays.back().ignored.push_back(*kept);
            }
        }
    }

    const Capture& capture_;
    const ExcerptChoice& choice_;
    CaptureScene written_;
    std::vector<ShapeNumber> seen_;
};

}  // namespace

Capture excerpt(const Capture& capture, const ExcerptChoice& choice) {
    return Excerpting(capture, choice).run();
}

}  // namespace moonbeam
