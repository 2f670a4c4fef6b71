#include "core/game/switches.hpp"

namespace moonbeam {

Tick memory_of(const Switch& control) {
    return control.latch ? max_tick : std::llround(ticks_per_second * control.linger);
}

void Switches::follow(const Level& level, const Trace& trace, Tick passed) {
    signals_ = {};
    Channels with_one_off;
    for (std::size_t i = 0; i < trace.sensors.size(); ++i) {
        const auto* control = level.objects[trace.sensors[i].object].as<Switch>();
        if (control == nullptr) continue;
        bool on = trace.sensors[i].lit;
        if (const Tick memory = memory_of(*control); memory > 0) {
            ticks_left_.resize(trace.sensors.size());
            Tick& left = ticks_left_[i];
            if (on) {
                left = memory;
            } else if (left > 0) {
                on = true;
                left -= control->latch ? 0 : passed;
            }
        }
        (on ? signals_.any_on : with_one_off).insert(control->channel);
    }
    for (const std::string& channel : signals_.any_on) {
        if (!with_one_off.contains(channel)) signals_.all_on.insert(channel);
    }
}

bool Switches::are_settled(const Level& level, const Trace& trace) const {
    Switches next = *this;
    next.follow(level, trace);
    return next == *this;
}

Tick Switches::ticks_unchanged(const Level& level, const Trace& trace) const {
    Switches next = *this;
    next.follow(level, trace);
    if (next == *this) return max_tick;
    if (next.signals_ != signals_) return 1;
    std::optional<Tick> least;
    for (std::size_t i = 0; i < ticks_left_.size(); ++i) {
        if (next.ticks_left_[i] < ticks_left_[i]) least = std::min(least.value_or(max_tick), ticks_left_[i]);
    }
    return least.value_or(1);
}

std::vector<double> Switches::shares_left(const Level& level, const Trace& trace) const {
    std::vector<double> shares(ticks_left_.size());
    for (std::size_t i = 0; i < shares.size(); ++i) {
        if (ticks_left_[i] == 0) continue;
        const Tick memory = memory_of(std::get<Switch>(level.objects[trace.sensors[i].object].kind));
        shares[i] = static_cast<double>(ticks_left_[i]) / static_cast<double>(memory);
    }
    return shares;
}

}  // namespace moonbeam
