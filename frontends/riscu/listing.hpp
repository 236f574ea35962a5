#pragma once

#include <vector>

#include "frontends/riscu/image.hpp"
#include "frontends/riscu/instruction.hpp"
#include "ir/system.hpp"

namespace brainscan::frontends::riscu {

/// The instructions of an image: those that follow each other from the start of its code, from its entry and symbols,
/// and from the targets of branches. No run can be anywhere else. A line's index is its location in the system.
class Listing {
 public:
  struct Line {
    ir::Position position;
    std::uint32_t bits = 0;
    std::uint32_t size = 0;
    Instruction instruction;
    /// The lines that follow it and that it branches or jumps to, or `no_id` where there is no instruction.
    ir::LocationId next = ir::no_id, target = ir::no_id;
  };

  /// A stretch of code, divided into slots of `alignment()` bytes.
  struct Stretch {
    ir::Word begin = 0, end = 0;
    std::vector<ir::LocationId> lines;  ///< For each slot, the line that starts there or `no_id`.
  };

  /// Throws SourceError if the entry is no instruction.
  explicit Listing(const Image& image);

  /// By ascending address.
  [[nodiscard]] const std::vector<Line>& lines() const { return lines_; }
  [[nodiscard]] const std::vector<Stretch>& stretches() const { return stretches_; }
  [[nodiscard]] std::uint32_t alignment() const { return alignment_; }
  [[nodiscard]] ir::LocationId entry() const { return entry_; }
  /// The line that starts at `address`, or `no_id`.
  [[nodiscard]] ir::LocationId find(ir::Word address) const;

  /// They start at the entry, at the targets of calls and at the symbols of functions. By ascending address.
  [[nodiscard]] std::vector<ir::Procedure> procedures() const;
  /// With the name of its target, if that has one. Empty where no instruction starts.
  [[nodiscard]] std::string disassemble(std::uint32_t pc) const;

 private:
  void sweep(const Image& image, ir::Word start, std::vector<ir::Word>& starts);
  void link_lines(const Image& image);
  [[nodiscard]] Line read_line(const Segment& code, std::uint32_t pc) const;
  [[nodiscard]] ir::Word target_of(const Line& line) const;
  [[nodiscard]] const Symbol* symbol_at(ir::Word address) const;

  ir::Width width_;
  std::uint32_t alignment_;
  std::vector<Symbol> symbols_;  ///< Ascending, and functions first.
  std::vector<Stretch> stretches_;
  std::vector<Line> lines_;
  ir::LocationId entry_ = ir::no_id;
};

}  // namespace brainscan::frontends::riscu
