#pragma once

#include <string>
#include <string_view>

#include "frontends/btor2/operators.hpp"
#include "frontends/front_end.hpp"

namespace brainscan::frontends::btor2 {

/// The fields of a model's lines, one by one: what a line holds depends on its keyword and on sorts. Members throw
/// SourceError, at the field, if it is not what they are asked for. `what` names that for the message.
class Reader {
 public:
  /// The text must outlive the reader.
  explicit Reader(std::string_view text);

  /// Skips blank lines and comments. Gives false at the end of the text.
  bool begin_line();
  /// Gives the symbol that ends the line, or an empty one.
  std::string_view end_line();

  const Keyword& keyword();
  std::string_view word(std::string_view what);
  std::int64_t integer(std::string_view what);
  /// From `least` to `greatest`.
  ir::Width number(std::string_view what, ir::Width least, ir::Width greatest);
  /// In `base` 2, 10 or 16.
  ir::Term constant(ir::Terms& terms, ir::Width width, unsigned base);

  /// Of the field that was read last.
  [[nodiscard]] ir::Position position() const { return {.offset = static_cast<std::uint32_t>(field_ - first_)}; }
  [[noreturn]] void refuse(const std::string& cause) const { throw SourceError(position(), cause); }

 private:
  template <class Parser, class Attribute>
  bool field(const Parser& parser, Attribute& attribute);
  [[noreturn]] void refuse_field(std::string_view what);
  std::string_view any_word();

  const char* first_;
  const char* next_;
  const char* last_;
  const char* field_;
};

}  // namespace brainscan::frontends::btor2
