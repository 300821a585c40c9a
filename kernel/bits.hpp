// A fixed-size set of small numbers. std::bitset has no portable way to find a member.
#pragma once

#include <array>

#include "store.hpp"

namespace cluesmith {

template <size_t kWords>
class Bits {
 public:
  bool operator[](size_t at) const { return words_[at / 64] >> at % 64 & 1; }
  void set(size_t at) { words_[at / 64] |= bit(at % 64); }
  void reset(size_t at) { words_[at / 64] &= ~bit(at % 64); }

  // The default would call `memcmp`.
  bool operator==(const Bits& other) const {
    Mask differ = 0;
    for (size_t w = 0; w < kWords; ++w) differ |= words_[w] ^ other.words_[w];
    return !differ;
  }
  explicit operator bool() const {
    Mask any = 0;
    for (Mask word : words_) any |= word;
    return any != 0;
  }

  Bits operator~() const {
    Bits result;
    for (size_t w = 0; w < kWords; ++w) result.words_[w] = ~words_[w];
    return result;
  }
  Bits operator&(Bits other) const {
    for (size_t w = 0; w < kWords; ++w) other.words_[w] &= words_[w];
    return other;
  }
  Bits operator|(Bits other) const { return other |= *this; }
  Bits& operator|=(const Bits& other) {
    for (size_t w = 0; w < kWords; ++w) words_[w] |= other.words_[w];
    return *this;
  }

  int count() const {
    int members = 0;
    for (Mask word : words_) members += size(word);
    return members;
  }
  bool single() const {
    if constexpr (kWords == 1) return words_[0] && cluesmith::single(words_[0]);
    return count() == 1;
  }

  size_t hash() const {
    Mask mixed = 0;
    for (Mask word : words_) {
      mixed = (mixed ^ word) * 0x9e3779b97f4a7c15;
      mixed ^= mixed >> 32;
    }
    return size_t(mixed * 0x9e3779b97f4a7c15 >> 32);
  }

  // The least member of a set that is not empty.
  size_t first() const {
    size_t w = 0;
    while (w + 1 < kWords && !words_[w]) ++w;
    return 64 * w + lowest(words_[w]);
  }

  template <class Visit>
  void each(Visit visit) const {
    for (size_t w = 0; w < kWords; ++w) {
      for (Mask rest = words_[w]; rest; rest &= rest - 1) visit(64 * w + lowest(rest));
    }
  }

 private:
  std::array<Mask, kWords> words_{};
};

}  // namespace cluesmith
