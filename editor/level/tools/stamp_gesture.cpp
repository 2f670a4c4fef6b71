#include "editor/level/edits/layer_edits.hpp"
#include "editor/level/edits/structure.hpp"
#include "editor/level/tools/tools.hpp"

namespace moonbeam::editor {
namespace {

class StampCopy final : public Gesture {
public:
    StampCopy(Canvas& canvas, const Settings& settings, Level pieces, const Pointer& pointer)
        : canvas_(canvas),
          snapper_(canvas, settings, {}),
          pieces_(std::move(pieces)),
          first_(canvas.level().objects.size()) {
        move_to_layer(pieces_, index_range(0, pieces_.objects.size()), canvas.edited.active_layer());
        StampCopy::move(pointer);
        start_ = snap_.point;
    }

    void move(const Pointer& pointer) override {
        snap_ = snapper_.point(pointer.at, pointer.keys);
        canvas_.edited.preview([&](Level& level) { insert(level, pieces_, snap_.point); });
    }

    Progress release(const Pointer& /*pointer*/) override {
        canvas_.edited.commit("Add a copy");
        canvas_.edited.select(index_range(first_, canvas_.level().objects.size()));
        return Progress::done;
    }

    void draw(Sketch& sketch) const override { draw_snap(sketch, snap_); }
    std::optional<Segment> measured() const override { return Segment{start_, snap_.point}; }
    std::string hint() const override {
        return "Release to place the copy · Ctrl: invert snapping · Esc: cancel";
    }

private:
    Canvas& canvas_;
    Snapper snapper_;
    Level pieces_;
    std::size_t first_;
    Vec2 start_;
    Snap snap_;
};

}  // namespace

GesturePointer start_stamping(Canvas& canvas, const Settings& settings, Level pieces,
                              const Pointer& pointer) {
    return std::make_unique<StampCopy>(canvas, settings, std::move(pieces), pointer);
}

}  // namespace moonbeam::editor
