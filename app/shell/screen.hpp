#pragma once

#include "app/shell/client.hpp"
#include "app/shell/fonts.hpp"

namespace moonbeam::shell {

/// What frames are drawn on.
struct Viewport {
    Vec2 pixels;
    double scale = 1;  ///< Pixels to a point.
    bool is_hidden = false;
};

/// An ImGui context in the OpenGL context that is current. It runs frames only while something is happening.
/// A window and a page each bring the events and the clock, and show the picture.
class Screen {
public:
    static constexpr double frame_time = 1.0 / 60;

    Screen();
    Screen(const Screen&) = delete;
    Screen& operator=(const Screen&) = delete;
    ~Screen();

    /// Something has happened, so a few frames are due.
    void wake();
    /// Lets time pass for the client, and runs a frame if one is due. True if it did.
    bool advance(const Client& client, double now, const Viewport& viewport);
    /// Draws the last frame that was run.
    static void draw();

    bool owes_frames() const { return frames_owed_ > 0; }
    /// How long `advance` can wait while no frame is owed and no input comes.
    static double longest_rest(const Client& client);

private:
    void run_frame(const Client& client, double now, const Viewport& viewport);

    Fonts fonts_;
    bool has_texture_ = false;
    double scale_ = 0;
    double last_frame_ = 0;
    int frames_owed_ = 0;
};

}  // namespace moonbeam::shell
