#pragma once

namespace moonbeam {

/// For std::visit with one lambda per alternative, so that a forgotten alternative fails to compile.
template <class... Lambdas>
struct Overloaded : Lambdas... {
    using Lambdas::operator()...;
};
template <class... Lambdas>
Overloaded(Lambdas...) -> Overloaded<Lambdas...>;

}  // namespace moonbeam
