#include <fmt/core.h>

#include "editor/lab/case_text.hpp"
#include "editor/lab/verdict_view.hpp"

namespace moonbeam::editor {
namespace {

class SeparatingAxesScene final : public LabScene {
public:
    SeparatingAxesScene() {
        choices = {{"Preset", {"Two polygons", "With a circle", "One inside", "Concave"}}};
        changed(0);
    }

    void draw(Sketch& sketch) const override { view().draw(sketch); }
    std::vector<Reading> readings() const override { return view().readings(); }
    std::string test_case() const override { return view().test_case(); }

private:
    AxesView view() const { return {figures[0].outline(), figures[1].outline()}; }

    void changed(std::size_t /*index*/) override {
        const std::size_t preset = choices[0].chosen;
        figures = {polygon_figure({{260, 260}, {420, 230}, {450, 390}, {290, 420}}),
                   polygon_figure({{390, 350}, {550, 320}, {500, 470}})};
        if (preset == 1) figures[1] = circle_figure({490, 420}, 75);
        if (preset == 2) figures[1] = polygon_figure({{300, 300}, {360, 290}, {320, 350}});
        if (preset == 3)
            figures[0] = polygon_figure({{240, 240},
                                         {460, 240},
                                         {460, 290},
                                         {320, 300},
                                         {320, 380},
                                         {480, 400},
                                         {440, 460},
                                         {240, 450}});
    }
};

}  // namespace

ScenePointer make_separating_axes_scene() {
    return std::make_unique<SeparatingAxesScene>();
}

}  // namespace moonbeam::editor
