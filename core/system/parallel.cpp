#include "core/system/parallel.hpp"

#ifndef __EMSCRIPTEN__
#include <chrono>
#include <condition_variable>
#include <exception>
#include <memory>
#include <mutex>
#include <system_error>
#include <utility>

#include "core/system/per_thread.hpp"
#endif

namespace moonbeam {

#ifdef __EMSCRIPTEN__

void with_helpers(std::size_t /*helpers*/, const std::function<void(std::size_t)>& share) {
    share(0);
}

#else

namespace {

// The helpers of one thread. They stay from one call to the next, since starting them takes as long as a
// small batch does. Each ends by itself when no more work comes, because on Windows a thread that is ending
// cannot wait for another.
class Crew : public std::enable_shared_from_this<Crew> {
public:
    void run(std::size_t helpers, const std::function<void(std::size_t)>& share) {
        std::unique_lock lock(mutex_);
        hire(helpers);
        share_ = &share;
        seats_ = helpers;
        posted_.notify_all();
        take_part(0, lock);
        seats_ = 0;
        left_.wait(lock, [this] { return working_ == 0; });
        if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
    }

private:
    void hire(std::size_t helpers) {
        try {
            for (; hired_ < helpers; ++hired_) std::thread(&Crew::serve, shared_from_this()).detach();
        } catch (const std::system_error&) {
            // Those that there are do all of the work.
            return;
        }
    }

    void serve() {
        constexpr std::chrono::milliseconds longest_wait{100};
        std::unique_lock lock(mutex_);
        while (posted_.wait_for(lock, longest_wait, [this] { return seats_ > 0; })) take_part(seats_--, lock);
        --hired_;
    }

    void take_part(std::size_t seat, std::unique_lock<std::mutex>& lock) {
        ++working_;
        lock.unlock();
        try {
            (*share_)(seat);
            lock.lock();
        } catch (...) {
            lock.lock();
            if (!failure_) failure_ = std::current_exception();
        }
        if (--working_ == 0) left_.notify_one();
    }

    std::mutex mutex_;
    std::condition_variable posted_;
    std::condition_variable left_;
    const std::function<void(std::size_t)>* share_ = nullptr;
    std::size_t hired_ = 0;
    std::size_t seats_ = 0;  ///< That are still free.
    std::size_t working_ = 0;
    std::exception_ptr failure_;
};

}  // namespace

void with_helpers(std::size_t helpers, const std::function<void(std::size_t)>& share) {
    // Each thread has its own, so background work never holds up the window's, and hands down its priority.
    auto& idle = per_thread<std::shared_ptr<Crew>, Crew>();
    std::shared_ptr<Crew> crew = idle ? std::exchange(idle, nullptr) : std::make_shared<Crew>();
    crew->run(helpers, share);
    idle = std::move(crew);
}

#endif

}  // namespace moonbeam
