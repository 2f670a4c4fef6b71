#pragma once

#include "core/level/level.hpp"

namespace moonbeam::test {

enum class Optic : std::uint8_t { prism, arc, spinner };

/// A planted puzzle of three turning mirrors, with one more object that the light can meet. With an odd seed
/// the stored solution goes by that object, and with an even one it does not. It may have shortcuts.
Level plant_with_optic(std::uint64_t seed, Optic optic);

/// A light that may be turned, which is the first piece, and up to four pieces of glass and curves of any
/// sort near its beam. They may overlap, and may be pieces too. A house goes all round them.
Level optical_bench(std::uint64_t seed);

}  // namespace moonbeam::test
