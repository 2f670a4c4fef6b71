#pragma once

#include <imgui.h>

#include <functional>

#include "core/draw/display_list.hpp"

// Hands a display list to ImGui, with the textures of its pictures.
namespace moonbeam::ui {

/// The pictures that the graphics card holds. The window says how they get there.
class Textures {
public:
    std::function<ImTextureID(const Picture&, bool repeats)> upload;
    std::function<void(ImTextureID)> release;

    /// Without a window, the font's.
    ImTextureID of(const PictureFill& fill);
    /// Releases those whose picture is gone. Call it between frames.
    void sweep();
    /// For when the window has closed, and has taken them all with it.
    void forget() { *this = {}; }

private:
    struct Entry {
        std::weak_ptr<const Picture> picture;
        bool repeats = false;
        ImTextureID texture{};
    };
    std::vector<Entry> entries_;
};

/// One for the process, like the font atlas.
Textures& textures();

/// Replays `list` with its top left at `area.min`, clipped to `area`.
void paint(ImDrawList& target, const DisplayList& list, const Bounds& area);

}  // namespace moonbeam::ui
