#pragma once

// All of the library `moonbeam::collision`.
#include "core/collision/broad_phase.hpp"
#include "core/collision/circles_and_boxes.hpp"
#include "core/collision/collider.hpp"
#include "core/collision/contact.hpp"
#include "core/collision/convex_gap.hpp"
#include "core/collision/impact.hpp"
#include "core/collision/manifold.hpp"
#include "core/collision/pair_strategies.hpp"
#include "core/collision/parting.hpp"
#include "core/collision/polygon.hpp"
#include "core/collision/separating_axes.hpp"
#include "core/collision/shape_cast.hpp"
#include "core/collision/time_of_impact.hpp"
#include "core/geometry/angle.hpp"
#include "core/geometry/orientation.hpp"
#include "core/geometry/slits.hpp"
