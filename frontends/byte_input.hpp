#pragma once

#include "frontends/front_end.hpp"

namespace brainscan::frontends {

/// Linux looks only at the lower 32 bits of a descriptor.
[[nodiscard]] inline ir::Term descriptor_in(ir::Terms& terms, ir::Term argument) {
  return terms.zext(terms.resize(argument, 32), terms.width(argument));
}

/// The input as every language sees it: a finite string of bytes, of any length or of the one that the user gave.
class ByteInput {
 public:
  /// A `read` system call. Its buffer has been checked, and its terms keep their values while it runs.
  struct Read {
    ir::VariableId memory = ir::no_id;     ///< As in `ir::Effect::memory`.
    ir::Term descriptor, address, length;  ///< The last two as wide as a word of `memory`.
    /// If set, the call takes one step for each byte delivered, and one if it delivers none. Otherwise it takes none.
    bool counts_steps = false;
    /// If it fails in a live run, it gives the negative error number instead of -1.
    bool gives_error_number = false;
  };

  /// Adds its variables to `system`, and its assumption to `origin`.
  ByteInput(ir::System& system, const Source& source, ir::Origin& origin);

  /// Adds edges from `from` to `to` that take no step and leave the next byte, or 0 at the end, in `byte()`.
  void add_next_byte(ir::LocationId from, ir::LocationId to);
  [[nodiscard]] ir::Term byte() const { return system_->term(byte_); }

  /// Adds edges from `from`, which has none yet, to `to`. Gives the number of bytes delivered, as a term that is valid
  /// at `to`. A short constant length makes no loop.
  ir::Term add_read(ir::LocationId from, ir::LocationId to, const Read& read);

  /// Goes on at `delivered` with the next byte in `byte()`, or at `ended`. A `read` gives the `count` of its bytes so
  /// far.
  void add_attempt(ir::LocationId from, ir::Term descriptor, ir::LocationId delivered, ir::LocationId ended,
                   ir::Term count = {});

  /// Adds edges that take any value of up to eight bytes from the input, least first and with zeros after its end.
  /// Gives that value, as a term that is valid at `to`. If it `is_free`, it is an `ir::Effect::is_choice`.
  ir::Term add_choice(ir::LocationId from, ir::LocationId to, ir::Word bytes, bool is_free = false);

 private:
  void add_byte_into(ir::VariableId variable, ir::LocationId from, ir::LocationId to, bool is_choice = false);
  ir::Term with_byte_stored(ir::VariableId memory, ir::Term address);

  ir::System* system_;
  ir::VariableId byte_;
  ir::VariableId was_delivered_ = ir::no_id;
  ir::VariableId count_ = ir::no_id;
  ir::VariableId remaining_ = ir::no_id;
  ir::VariableId error_ = ir::no_id;  ///< Only for a live run.
  std::vector<ir::VariableId> chosen_bytes_;
};

}  // namespace brainscan::frontends
