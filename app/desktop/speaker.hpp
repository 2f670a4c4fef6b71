#pragma once

#include <memory>

#include "core/play/screens/sound.hpp"

namespace moonbeam::desktop {

/// Plays the game's sounds. It looks for a device at the first one, and without any stays silent.
class Speaker {
public:
    Speaker();
    Speaker(const Speaker&) = delete;
    Speaker& operator=(const Speaker&) = delete;
    ~Speaker();

    void play(Sound sound);

private:
    class Device;

    std::unique_ptr<Device> device_;
};

}  // namespace moonbeam::desktop
