#pragma once

#include "editor/shell/chords.hpp"
#include "editor/shell/shell.hpp"

namespace moonbeam::editor {

inline bool always(const Shell& /*shell*/) {
    return true;
}

/// Adds actions whose functions take only what they need: the page in view, the shell or `Services`, or one
/// of those two and then the page. One that takes the page is off while another kind of page shows.
template <class Shown, class Services>
class ActionTable {
    template <class Result, class Given>
    struct Call {
        Call() = default;
        template <class Function>
        Call(Function function)
            : call([function](Shell& shell, Given& services, Shown* page) -> Result {
                  if constexpr (std::is_invocable_v<Function, Shell&>) {
                      return function(shell);
                  } else if constexpr (std::is_invocable_v<Function, Given&>) {
                      return function(services);
                  } else if constexpr (std::is_invocable_v<Function, Shown&>) {
                      return page != nullptr ? function(*page) : Result();
                  } else if constexpr (std::is_invocable_v<Function, Shell&, Shown&>) {
                      return page != nullptr ? function(shell, *page) : Result();
                  } else {
                      return page != nullptr ? function(services, *page) : Result();
                  }
              }) {}

        std::function<Result(Shell&, Given&, Shown*)> call;
    };

public:
    using Test = Call<bool, const Services>;

    ActionTable(Shell& shell, Services& services) : shell_(shell), services_(services) {}

    void group(Menu menu, std::string_view submenu = {}) { shell_.actions.group(menu, submenu); }
    /// `checked` is only for a switch.
    Action& add(ActionId id, std::string label, std::string help, std::vector<Chord> chords,
                const Test& enabled, const Call<void, Services>& run, const Test& checked = {}) {
        return shell_.actions.add({id, std::move(label), std::move(help), std::move(chords), bound(enabled),
                                   bound(run), bound(checked)});
    }
    void add_switch(ActionId id, std::string label, std::string help, std::vector<Chord> chords,
                    bool Settings::*setting) {
        add(
            id, std::move(label), std::move(help), std::move(chords), always,
            [setting](Shell& shell) { shell.settings.*setting = !(shell.settings.*setting); },
            [setting](const Shell& shell) { return shell.settings.*setting; })
            .keeps_gesture = true;
    }

private:
    template <class Result, class Given>
    std::function<Result()> bound(const Call<Result, Given>& unbound) const {
        if (!unbound.call) return {};
        return [call = unbound.call, &shell = shell_, &services = services_] {
            return call(shell, services, shell.template shown<Shown>());
        };
    }

    Shell& shell_;
    Services& services_;
};

}  // namespace moonbeam::editor
