// A wheel is built for any x86-64, so wider vector instructions are chosen as it runs.
#pragma once

namespace cluesmith {

#if defined(__x86_64__) && defined(__GNUC__) && !defined(_MSC_VER)

// `flatten` inlines all that the work calls, which is thus compiled a second time.
template <class Work>
[[gnu::target("avx2,bmi"), gnu::flatten]] void with_avx2(Work& work) {
  work();
}

template <class Work>
void with_widest_vectors(Work work) {
  __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") ? with_avx2(work) : work();
}

#else

template <class Work>
void with_widest_vectors(Work work) {
  work();
}

#endif

}  // namespace cluesmith
