#pragma once

#include <tsl/robin_map.h>

#include <span>
#include <string>
#include <vector>

#include "ir/system.hpp"

namespace brainscan::reports {

/// Writes a system's terms as expressions in the manner of C. Parts that are shared or long get names of their own,
/// so the text grows only as the graph does.
class TermText {
 public:
  enum class Style : std::uint8_t {
    exact,
    source,  ///< As the program would say it: without widths, signedness or the names of procedures.
  };

  TermText(const ir::System& system, std::span<const ir::Term> roots, Style style = Style::exact);

  /// Lines such as "let t7 = x + y", each before its first use.
  [[nodiscard]] const std::vector<std::string>& definitions() const { return definitions_; }
  /// For one of the roots.
  [[nodiscard]] const std::string& operator()(ir::Term term) const { return texts_.at(term).text; }
  /// For a root that is a truth value.
  [[nodiscard]] std::string negation(ir::Term condition) const;

 private:
  struct Text {
    std::string text;
    bool needs_brackets = false;
  };

  [[nodiscard]] Text compose(ir::Term term) const;
  [[nodiscard]] Text compose_binary(const ir::Node& node, bool is_negated) const;
  [[nodiscard]] std::string operand(ir::Term term) const;

  const ir::System* system_;
  Style style_;
  tsl::robin_map<ir::Term, Text> texts_;
  std::vector<std::string> definitions_;
};

/// A printable name that tells a local variable from those of other procedures.
[[nodiscard]] std::string variable_name(const ir::System& system, ir::VariableId variable);

}  // namespace brainscan::reports
