// From Python's name for an unknown, which may be any hashable object, to its number.
#pragma once

#include <nanobind/nanobind.h>

#include <bit>
#include <vector>

namespace cluesmith {

namespace nb = nanobind;

// Hashing tuples would be most of the cost of building a model. A genre nearly always passes the
// very objects that it declared, so they are first looked up by their address.
class Places {
 public:
  explicit Places(nb::dict unknowns) : slots_(std::bit_ceil(2 * unknowns.size() + 2)) {
    keys_.reserve(unknowns.size());
    for (auto [key, _] : unknowns) {
      slots_[slot_of(key.ptr())] = {key.ptr(), int(keys_.size())};
      keys_.push_back(nb::borrow(key));
    }
  }

  int operator[](nb::handle key) const {
    if (const Slot& slot = slots_[slot_of(key.ptr())]; slot.key) return slot.number;
    if (by_value_.size() == 0) {
      for (size_t number = 0; number < keys_.size(); ++number) by_value_[keys_[number]] = number;
    }
    if (by_value_.contains(key)) return nb::cast<int>(by_value_[key]);
    throw nb::key_error(nb::str("{} is not an unknown of this board").format(key).c_str());
  }

 private:
  struct Slot {
    PyObject* key = nullptr;
    int number = 0;
  };

  size_t slot_of(PyObject* key) const {
    size_t at = reinterpret_cast<uintptr_t>(key) * uint64_t{0x9e3779b97f4a7c15} >> 40;
    while (slots_[at &= slots_.size() - 1].key && slots_[at].key != key) ++at;
    return at;
  }

  std::vector<nb::object> keys_;
  std::vector<Slot> slots_;
  mutable nb::dict by_value_;
};

}  // namespace cluesmith
