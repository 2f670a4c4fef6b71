#pragma once

#include <AL/alc.h>

#include <map>

#include "core/play/sound.hpp"

namespace moonbeam::desktop {

/// Plays the game's sounds through OpenAL. It looks for a device at the first one, and without any stays
/// silent.
class Speaker {
public:
    Speaker() = default;
    Speaker(const Speaker&) = delete;
    Speaker& operator=(const Speaker&) = delete;
    ~Speaker();

    void play(Sound sound);

private:
    struct Voice {
        unsigned buffer = 0;
        unsigned source = 0;
    };

    bool has_looked_ = false;
    ALCdevice* device_ = nullptr;
    ALCcontext* context_ = nullptr;
    std::map<Sound, Voice> voices_;
};

}  // namespace moonbeam::desktop
