#include <fmt/core.h>

#include "core/io/exchange/shape_text.hpp"
#include "editor/lab/case_text.hpp"
#include "editor/lab/verdict_view.hpp"

namespace moonbeam::editor {
namespace {

class OwnShapesScene final : public LabScene {
public:
    OwnShapesScene() {
        texts = {{"Shape A", "POLYGON ((0 0, 0.4 0, 0.5 0.3,\n  0.1 0.4, 0 0))", {}},
                 {"Shape B", "[[0.4, 0.2], [0.8, 0.1], [0.7, 0.6]]", {}}};
        changed(0);
    }

    void draw(Sketch& sketch) const override {
        if (view_) {
            view_->draw(sketch, shown_);
        } else {
            sketch.text(lab_area.centre(), "A shape cannot be read", theme::text_dim, sketch.points(22));
        }
    }
    std::vector<Reading> readings() const override {
        return view_ ? view_->readings(true) : std::vector<Reading>{};
    }
    std::string test_case() const override { return view_ ? view_->test_case() : ""; }

private:
    void changed(std::size_t /*index*/) override {
        std::vector<Outline> outlines;
        shown_ = {};
        view_.reset();
        for (LabText& text : texts) {
            const tl::expected<PastedShape, FileError> shape = parse_shape(text.typed);
            text.complaint = shape ? "" : shape.error().message();
            if (!shape) continue;
            outlines.push_back({shape->points, true,
                                shape->radius
                                    ? std::optional(make_arc(shape->points.front(), *shape->radius, 0, 360))
                                    : std::nullopt});
            shown_.add(bounds_of(shape->points).grown(shape->radius.value_or(0)));
        }
        if (outlines.size() == 2) view_.emplace(outlines[0], outlines[1]);
    }

    std::optional<AxesView> view_;
    Bounds shown_;
};

}  // namespace

ScenePointer make_own_shapes_scene() {
    return std::make_unique<OwnShapesScene>();
}

}  // namespace moonbeam::editor
