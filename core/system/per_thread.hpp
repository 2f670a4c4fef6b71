#pragma once

#ifdef __MINGW32__
#include <cxxabi.h>
#endif

namespace moonbeam {

/// This thread's own `Value`, which lasts until the thread ends. `Use` is any type that tells it from others.
template <class Value, class Use>
Value& per_thread() {
#ifdef __MINGW32__
    // MinGW frees a thread's variables before it runs their destructors, so the value must live elsewhere.
    thread_local Value* const value = [] {
        auto* made = new Value;
        abi::__cxa_thread_atexit([](void* old) { delete static_cast<Value*>(old); }, made, nullptr);
        return made;
    }();
    return *value;
#else
    thread_local Value value;
    return value;
#endif
}

}  // namespace moonbeam
