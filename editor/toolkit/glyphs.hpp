#pragma once

#include <set>
#include <string_view>
#include <utility>

namespace moonbeam::ui {

/// The characters that the font atlas must hold. ImGui bakes glyphs ahead, so the window rebuilds the
/// atlas when a new one turns up.
class Glyphs {
public:
    Glyphs();

    void want(char32_t character);
    void want(std::string_view text);

    const std::set<char32_t>& wanted() const { return wanted_; }
    bool take_news() { return std::exchange(grown_, false); }

private:
    std::set<char32_t> wanted_;
    bool grown_ = false;
};

/// One for the process, like the atlas.
Glyphs& glyphs();

}  // namespace moonbeam::ui
