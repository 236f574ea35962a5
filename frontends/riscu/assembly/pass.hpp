#pragma once

#include <tsl/robin_map.h>

#include <array>
#include <optional>

#include "frontends/riscu/assembly/syntax.hpp"
#include "frontends/riscu/image.hpp"

namespace brainscan::frontends::riscu {

/// In the order in which they lie in memory. What goes to `discarded`, such as debugging data, is not assembled.
enum class Section : std::uint8_t { text, rodata, data, bss, discarded };

/// What a pass must know before it has seen all of the file, and takes from the pass before it.
struct Layout {
  static constexpr ir::Word code_start = 0x10000;

  std::array<ir::Word, 4> section_starts{code_start};
  tsl::robin_map<std::string, ir::Word> symbols;

  friend bool operator==(const Layout&, const Layout&) = default;
};

/// One walk of the assembler over a file: the sections that it fills and the symbols that it defines.
class Pass {
 public:
  /// Both must outlive the pass.
  Pass(std::string_view text, const Layout& assumed, ir::Width width);

  [[nodiscard]] ir::Width width() const { return image_.width; }

  Section section = Section::text;
  /// The address of the next byte.
  [[nodiscard]] ir::Word here() const { return segments_.at(static_cast<std::size_t>(section)).end; }

  /// Takes `statement` for the source of all that follows.
  void begin(const Statement& statement);
  void emit(std::string_view bytes);
  void emit(ir::Word word, unsigned count);
  void emit_instruction(std::uint32_t bits, unsigned count);
  void emit_zeros(ir::Word count);

  void define_label(Token name);
  void define_constant(Token name, ir::Word value);
  /// Of a symbol, of `.`, or of a reference such as `1b` or `1f` to a numbered label.
  [[nodiscard]] ir::Word value_of(Token name);

  /// For a fault that no value can mend.
  [[noreturn]] void fail(Token where, const std::string& cause) const { throw error_at(text_, where, cause); }
  /// For a fault that may come from a wrong assumption about the layout. The first is kept.
  void complain(Token where, const std::string& cause);

  /// The layout that this pass has found.
  [[nodiscard]] Layout layout() const;
  /// Whether the image is right, although the layout was only assumed.
  [[nodiscard]] bool is_final() const;
  /// Throws the first complaint.
  [[nodiscard]] Image image() &&;

 private:
  Segment& segment_with_room_for(ir::Word count);
  [[nodiscard]] std::string key_of(Token name) const;

  std::string_view text_;
  const Layout* assumed_;
  bool used_layout_ = false;
  Token statement_;
  std::array<Segment, 4> segments_;
  tsl::robin_map<std::string, ir::Word> symbols_;
  tsl::robin_map<Token, std::size_t> times_defined_;  ///< Of labels.
  std::optional<SourceError> complaint_;
  Image image_;
};

}  // namespace brainscan::frontends::riscu
