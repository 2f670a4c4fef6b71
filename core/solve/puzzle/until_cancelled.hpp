#pragma once

#include "core/solve/effort.hpp"

namespace moonbeam {

/// Runs a part of a search. A stop that comes once the search has been cancelled only ends that part, so that
/// the caller can give what it has. The trials that it used are then of no further use.
template <class Work>
void until_cancelled(Meter& meter, const Work& work) {
    try {
        work();
    } catch (const Stopped&) {
        if (!meter.cancelled()) throw;
    }
}

}  // namespace moonbeam
