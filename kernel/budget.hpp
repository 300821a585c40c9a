// How a long computation learns that it must stop.
#pragma once

#include <chrono>
#include <functional>
#include <utility>

namespace cluesmith {

// Every loop that can run long calls tick(). Now and then that calls `check`, which throws to end
// the work: on a deadline, or on Ctrl-C.
class Budget {
 public:
  explicit Budget(std::function<void()> check) : check_(std::move(check)) {}

  // `work` is roughly the number of candidates looked at since the last tick.
  void tick(size_t work) {
    if ((work_ += work) < kWorkBetweenLooks) return;
    work_ = 0;
    if (Clock::now() < next_check_) return;
    check_();
    next_check_ = Clock::now() + kTimeBetweenChecks;
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr size_t kWorkBetweenLooks = 1 << 14;
  static constexpr std::chrono::milliseconds kTimeBetweenChecks{20};

  std::function<void()> check_;
  size_t work_ = 0;
  Clock::time_point next_check_ = Clock::now() + kTimeBetweenChecks;
};

}  // namespace cluesmith
