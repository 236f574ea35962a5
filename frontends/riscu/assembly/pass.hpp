#pragma once

#include <map>
#include <set>

#include "frontends/riscu/assembly/files.hpp"
#include "frontends/riscu/assembly/sections.hpp"
#include "frontends/riscu/assembly/symbols.hpp"
#include "frontends/riscu/memory_map.hpp"

namespace brainscan::frontends::riscu {

/// What to assemble for.
struct Target {
  const Platform* platform = &platforms::linux_kernel;
  ir::Width width = 64;
  /// The file is as selfie writes it, with no labels or sections, and a number as a target counts instructions.
  bool is_selfies = false;
};

/// What a pass must know before it has seen all of the program, and takes from the pass before it.
struct Layout {
  std::vector<ir::Word> section_starts;
  Symbols::Values symbols;
  /// For the address of each `auipc` that has `%pcrel_hi`, the distance to its symbol.
  std::map<ir::Word, ir::Word> distances;
  /// The jumps, by their number in the text, that need a longer form to reach their targets.
  std::set<std::size_t> far_jumps;

  friend bool operator==(const Layout&, const Layout&) = default;
};

/// A program, and what else the assembler has noticed.
struct Assembled {
  Image image;
  std::vector<ir::Diagnostic> warnings;
  /// The simulator whose habits the text shows, such as leaving out commas. Null if it shows none.
  const Platform* habits_of = nullptr;
  /// The code that was added to call `main`, and so shows nothing about the file.
  Range startup;
};

/// One walk of the assembler over a program: the sections that it fills and the symbols that it defines.
class Pass {
 public:
  /// `files` and `assumed` must outlive the pass.
  Pass(Files& files, Target target, const Layout& assumed);

  [[nodiscard]] ir::Width width() const { return result_.image.width; }
  [[nodiscard]] const Platform& platform() const { return *result_.image.platform; }
  [[nodiscard]] bool is_selfies() const { return result_.image.is_selfies; }
  [[nodiscard]] Files& files() const { return *files_; }
  [[nodiscard]] Symbols& symbols() { return symbols_; }

  /// What directives set for the statements that follow them in a file.
  struct Mode {
    std::size_t section = 0, previous_section = 0;
    std::vector<std::pair<std::size_t, std::size_t>> pushed_sections;
    /// RARS aligns each number in the data to its size, until `.align 0`.
    bool aligns_numbers = false;
    /// In RARS: the address that the latest `.data` gave, or 0.
    std::int64_t data_part = 0;
    /// RARS lets the operands of the latest data directive go on over further lines.
    std::string data_directive;
  };
  Mode mode;

  void begin_file();
  void end_file();
  /// Takes `statement`, which must outlive the pass, for the source of all that follows.
  void begin(const Statement& statement);
  [[nodiscard]] const Statement& statement() const { return *statement_; }
  [[nodiscard]] std::vector<Operand> operands_of(Operand tokens);

  /// Goes on in the file's section of that name, which is made if it is new.
  void enter(Section section);
  [[nodiscard]] const Section& section() const { return sections_[mode.section]; }
  /// The address of the next byte.
  [[nodiscard]] ir::Word here() const { return section().start + section().size; }
  /// How many bytes are missing up to a multiple of `unit`. The section will be aligned to that too.
  [[nodiscard]] ir::Word padding_to(ir::Word unit);

  void emit(std::string_view bytes, ir::Word times = 1);
  void emit(ir::Word word, unsigned count);
  void emit_instruction(std::uint32_t bits, unsigned count);
  void emit_zeros(ir::Word count);

  void define_label(Token name);
  void define_constant(Token name, ir::Word value);
  /// Of a symbol, of `.`, or of a reference such as `1b` or `1f` to a numbered label.
  [[nodiscard]] ir::Word value_of(Token name);

  /// For `%pcrel_hi`: the distance from here to `address`. For `%pcrel_lo`: that of the `auipc` at `address`.
  [[nodiscard]] ir::Word note_distance_to(ir::Word address);
  [[nodiscard]] ir::Word distance_noted_at(ir::Word address, Token where);
  /// Whether the next jump needs its long form. If it `is_out_of_reach` once all else has settled, it will.
  [[nodiscard]] bool is_far_jump(bool is_out_of_reach);

  void note_habit_of(const Platform& simulator);
  void warn(Token where, const std::string& cause);
  /// For a fault that no value can mend.
  [[noreturn]] void fail(Token where, const std::string& cause) const;
  /// For a fault that may come from a wrong assumption about the layout. The first is kept.
  void complain(Token where, const std::string& cause);

  /// A label that a run may start at: `_start`, `__start` or `main`.
  struct Start {
    const Statement* label = nullptr;
    ir::Word address = 0;
    bool is_global = false;
  };
  /// After the last file.
  [[nodiscard]] std::optional<Start> start_named(Token name) const;

  /// Ends the pass. Gives the layout for another one, or nothing if this one's assumptions were right.
  [[nodiscard]] std::optional<Layout> link();
  /// After `link` has given nothing. Throws the first complaint.
  [[nodiscard]] Assembled result() &&;

 private:
  Section& section_with_room_for(ir::Word count);
  void provide_linker_symbols();

  Files* files_;
  const Layout* assumed_;
  Layout found_;
  bool used_layout_ = false;
  bool lacks_value_ = false;  ///< The present statement has used a symbol that has none yet.
  const Statement* statement_ = nullptr;
  std::vector<Section> sections_;
  std::map<std::pair<std::string, std::int64_t>, std::size_t> named_sections_;
  Symbols symbols_;
  std::map<Token, Start> starts_;
  /// The sections that are not loaded, by their labels.
  std::map<Token, std::size_t> discarded_labels_;
  bool names_end_ = false;
  std::size_t jumps_ = 0;
  std::vector<std::size_t> out_of_reach_;
  std::optional<SourceError> complaint_;
  std::optional<std::pair<Token, ir::Position>> undefined_;
  Assembled result_;
};

}  // namespace brainscan::frontends::riscu
