#pragma once

#include <imgui.h>

#include <set>
#include <vector>

#include "app/fonts/font_faces.hpp"

namespace moonbeam::shell {

/// Fills ImGui's atlas with Inter, and for each character that Inter lacks, a system font that has it.
class Fonts {
public:
    void build(ImFontAtlas& atlas, double scale, const std::set<char32_t>& characters);

private:
    void add_font(ImFontAtlas& atlas, float size, FontWeight weight, const std::set<char32_t>& characters);

    // The atlas points into these until it is built again.
    std::vector<std::vector<ImWchar>> ranges_;
};

}  // namespace moonbeam::shell
