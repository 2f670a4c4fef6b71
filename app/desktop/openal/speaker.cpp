#include "app/desktop/speaker.hpp"

#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>

#include <map>

namespace moonbeam::desktop {

class Speaker::Device {
public:
    Device()
        : device_(alcOpenDevice(nullptr)),
          context_(device_ != nullptr ? alcCreateContext(device_, nullptr) : nullptr) {
        if (context_ != nullptr) alcMakeContextCurrent(context_);
    }
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    ~Device() {
        for (const auto& [sound, voice] : voices_) {
            alDeleteSources(1, &voice.source);
            alDeleteBuffers(1, &voice.buffer);
        }
        if (context_ != nullptr) {
            alcMakeContextCurrent(nullptr);
            alcDestroyContext(context_);
        }
        if (device_ != nullptr) alcCloseDevice(device_);
    }

    void play(Sound sound) {
        if (context_ == nullptr) return;
        const auto [entry, is_new] = voices_.try_emplace(sound);
        Voice& voice = entry->second;
        if (is_new) {
            const std::vector<float> samples = samples_of(sound);
            alGenBuffers(1, &voice.buffer);
            alBufferData(voice.buffer, AL_FORMAT_MONO_FLOAT32, samples.data(),
                         static_cast<ALsizei>(samples.size() * sizeof(float)), samples_per_second);
            alGenSources(1, &voice.source);
            alSourcei(voice.source, AL_BUFFER, static_cast<ALint>(voice.buffer));
        }
        alSourcePlay(voice.source);
    }

private:
    struct Voice {
        unsigned buffer = 0;
        unsigned source = 0;
    };

    ALCdevice* device_;
    ALCcontext* context_;
    std::map<Sound, Voice> voices_;
};

Speaker::Speaker() = default;
Speaker::~Speaker() = default;

void Speaker::play(Sound sound) {
    if (!device_) device_ = std::make_unique<Device>();
    device_->play(sound);
}

}  // namespace moonbeam::desktop
