#pragma once

#include <map>

#include "checkers/result.hpp"

namespace brainscan::checkers {

/// The unknowns of a symbolic run: input bytes by their position, and free values by their frame.
///
/// Where a program can notice the end of its input, each position also has a truth value "delivered". The facts say
/// that the input stays ended, so that no term has to, and a value made from one byte depends on one position.
class Leaves {
 public:
  enum class Kind : std::uint8_t { byte, delivered, free };

  struct Leaf {
    Kind kind;
    std::uint64_t place;  ///< The position or the frame.
    ir::VariableId variable;
    ir::Term term;  ///< Its number is its index in `all()`.
  };

  /// Both must outlive it.
  Leaves(const ir::System& system, ir::Terms& terms);

  ir::Term byte(std::size_t position);
  /// Constantly true if the program cannot notice the end.
  ir::Term delivered(std::size_t position);
  ir::Term free(ir::Step frame, ir::VariableId variable);

  [[nodiscard]] const std::vector<Leaf>& all() const { return leaves_; }
  /// A solver may make variables of its own.
  [[nodiscard]] bool contains(ir::Term variable) const {
    return terms_[variable].value < leaves_.size() && (*this)[variable].term == variable;
  }
  [[nodiscard]] const Leaf& operator[](ir::Term leaf) const { return leaves_[terms_[leaf].value]; }
  /// What holds in every run. It grows as positions are added.
  [[nodiscard]] const std::vector<ir::Term>& facts() const { return facts_; }
  [[nodiscard]] std::size_t positions() const { return positions_.size(); }
  [[nodiscard]] std::string describe(const Leaf& leaf) const;

 private:
  struct Position {
    ir::Term byte;
    ir::Term delivered;
  };

  const Position& at(std::size_t position);
  ir::Term add(Kind kind, std::uint64_t place, ir::VariableId variable, ir::Sort sort);

  const ir::System& system_;
  ir::Terms& terms_;
  bool notices_end_ = false;
  std::vector<Leaf> leaves_;
  std::vector<Position> positions_;
  std::map<std::pair<ir::Step, ir::VariableId>, ir::Term> free_;
  std::vector<ir::Term> facts_;
};

}  // namespace brainscan::checkers
