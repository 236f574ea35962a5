#pragma once

#include <memory>

#include "checkers/stepper/code.hpp"
#include "checkers/stepper/page_cache.hpp"

namespace brainscan::checkers {

/// Speeds up long concrete runs by translating a location's instructions, one for one, into x86-64 code. It takes only
/// the common case of the common instructions, on values without shadows. For anything else it hands the instruction
/// back to the stepper untouched.
class NativeCode {
 public:
  /// What the machine code reads and changes.
  struct Frame {
    ir::Word* words;
    ir::Term* shadows;  ///< Null in the concrete domain.
    const PageCache::Entry* cache;
    const std::uint8_t* pause_at;  ///< May be null.
    std::uint8_t* coverage;
    ir::Step steps;
    ir::Step step_limit;
    std::uint64_t fuel;
    ir::LocationId location;
  };

  /// Null on other processors, and where the system does not let a process make code. `code` must outlive it.
  static std::unique_ptr<NativeCode> make(Code& code, std::size_t locations);

  virtual ~NativeCode() = default;

  /// Runs from the start of `frame.location`, which has been compiled. Gives the instruction at which the stepper goes
  /// on, or `no_id` for the start of `frame.location`.
  virtual std::uint32_t run(Frame& frame) = 0;
};

}  // namespace brainscan::checkers
