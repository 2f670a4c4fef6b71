#pragma once

#include <imgui.h>

#include <filesystem>
#include <map>
#include <set>
#include <vector>

#include "app/picture/system_fonts.hpp"

namespace moonbeam::desktop {

/// Fills ImGui's atlas with Inter, and for each character that Inter lacks, a system font that has it.
class Fonts {
public:
    void build(ImFontAtlas& atlas, double scale, const std::set<char32_t>& characters);

private:
    void add_font(ImFontAtlas& atlas, float size, FontWeight weight, const std::set<char32_t>& characters);

    // The atlas points into both until it is built again.
    std::map<std::filesystem::path, std::string> files_;
    std::vector<std::vector<ImWchar>> ranges_;
};

}  // namespace moonbeam::desktop
