#include "core/geometry/orientation.hpp"

#include <array>
#include <cstddef>
#include <limits>

namespace moonbeam {
namespace {

// A sum kept without rounding, as doubles that do not overlap, smallest first (Shewchuk 1997).
class ExactSum {
public:
    void add_product(double a, double b) {
        const double product = a * b;
        add(std::fma(a, b, -product));
        add(product);
    }

    int sign() const {
        for (std::size_t i = count_; i-- > 0;) {
            if (parts_[i] != 0) return parts_[i] > 0 ? 1 : -1;
        }
        return 0;
    }

private:
    void add(double carry) {
        for (std::size_t i = 0; i < count_; ++i) {
            const double sum = carry + parts_[i];
            const double taken = sum - carry;
            parts_[i] = (carry - (sum - taken)) + (parts_[i] - taken);
            carry = sum;
        }
        parts_[count_++] = carry;
    }

    std::array<double, 12> parts_{};
    std::size_t count_ = 0;
};

}  // namespace

int orientation(Vec2 a, Vec2 b, Vec2 c) {
    const double first = (b.x - a.x) * (c.y - a.y);
    const double second = (b.y - a.y) * (c.x - a.x);
    const double worst_error =
        2 * std::numeric_limits<double>::epsilon() * (std::abs(first) + std::abs(second));
    if (std::abs(first - second) > worst_error) return first > second ? 1 : -1;

    // Multiplied out, so that no difference is rounded.
    ExactSum sum;
    sum.add_product(a.x, b.y);
    sum.add_product(-a.y, b.x);
    sum.add_product(b.x, c.y);
    sum.add_product(-b.y, c.x);
    sum.add_product(c.x, a.y);
    sum.add_product(-c.y, a.x);
    return sum.sign();
}

}  // namespace moonbeam
