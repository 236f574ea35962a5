#pragma once

#include <memory>

#include "checkers/stepper/code.hpp"
#include "checkers/stepper/page_cache.hpp"

namespace brainscan::checkers {

/// Speeds up long concrete runs by translating a location's instructions, one for one, into x86-64 code. It takes only
/// the common case of the common instructions, on values without shadows. For anything else it hands back to the
/// stepper: at the location's start if nothing has changed yet, and otherwise at that instruction.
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
    /// The calls under way end at `calls_top`. A call or a return that would move it out of these bounds is handed
    /// back.
    ir::LocationId* calls_top;
    const ir::LocationId* calls_begin;
    const ir::LocationId* calls_end;
  };

  /// Null on other processors, and where the system does not let a process make code. `code` must outlive it.
  static std::unique_ptr<NativeCode> make(Code& code, std::size_t locations);

  virtual ~NativeCode() = default;

  /// Runs from the start of `frame.location`, which has been compiled. Gives the instruction at which the stepper goes
  /// on, or `no_id` for the start of `frame.location`.
  virtual std::uint32_t run(Frame& frame) = 0;
  /// From now on it takes by itself a return to `address` that ends the call made at `call`, and goes on at `resume`.
  virtual void learn_return(ir::LocationId call, ir::Word address, ir::LocationId resume) = 0;
};

}  // namespace brainscan::checkers
