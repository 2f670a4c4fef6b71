#include "app/desktop/speaker.hpp"

#include <windows.h>

// After windows.h, which they need.
#include <mmreg.h>
#include <mmsystem.h>

#include <map>

namespace moonbeam::desktop {
namespace {

// Each sound has an output of its own, and Windows mixes them.
class Voice {
public:
    explicit Voice(Sound sound) : samples_(samples_of(sound)) {
        const WAVEFORMATEX format{WAVE_FORMAT_IEEE_FLOAT,
                                  1,
                                  samples_per_second,
                                  samples_per_second * sizeof(float),
                                  sizeof(float),
                                  CHAR_BIT * sizeof(float),
                                  0};
        if (::waveOutOpen(&output_, WAVE_MAPPER, &format, 0, 0, CALLBACK_NULL) != MMSYSERR_NOERROR) {
            output_ = nullptr;
            return;
        }
        block_.lpData = reinterpret_cast<char*>(samples_.data());
        block_.dwBufferLength = static_cast<DWORD>(samples_.size() * sizeof(float));
        ::waveOutPrepareHeader(output_, &block_, sizeof block_);
    }
    Voice(const Voice&) = delete;
    Voice& operator=(const Voice&) = delete;
    ~Voice() {
        if (output_ == nullptr) return;
        ::waveOutReset(output_);
        ::waveOutUnprepareHeader(output_, &block_, sizeof block_);
        ::waveOutClose(output_);
    }

    void play() {
        if (output_ == nullptr) return;
        ::waveOutReset(output_);
        ::waveOutWrite(output_, &block_, sizeof block_);
    }

private:
    std::vector<float> samples_;
    HWAVEOUT output_ = nullptr;
    WAVEHDR block_{};
};

}  // namespace

class Speaker::Device {
public:
    void play(Sound sound) { voices_.try_emplace(sound, sound).first->second.play(); }

private:
    std::map<Sound, Voice> voices_;
};

Speaker::Speaker() : device_(std::make_unique<Device>()) {}
Speaker::~Speaker() = default;

void Speaker::play(Sound sound) {
    device_->play(sound);
}

}  // namespace moonbeam::desktop
