#pragma once

#include <algorithm>
#include <vector>

#include "ir/terms.hpp"

namespace brainscan::ir {

struct Store {
  Term index;
  Term element;
};

/// An array term as the stores that were made to another.
struct StoreChain {
  Term base;
  std::vector<Store> stores;  ///< Oldest first.

  StoreChain(const Terms& terms, Term array) : base(array) {
    for (; terms[base].op == Op::write; base = terms[base].args[0])
      stores.push_back({terms[base].args[1], terms[base].args[2]});
    std::ranges::reverse(stores);
  }

  [[nodiscard]] Term to_term(Terms& terms) const {
    Term array = base;
    for (const Store& store : stores) array = terms.write(array, store.index, store.element);
    return array;
  }
};

}  // namespace brainscan::ir
