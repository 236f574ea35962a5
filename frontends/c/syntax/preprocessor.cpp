#include "frontends/c/syntax/preprocessor.hpp"

#include <tsl/robin_map.h>
#include <tsl/robin_set.h>

#include <boost/wave.hpp>
#include <boost/wave/cpplexer/cpp_lex_iterator.hpp>
#include <boost/wave/cpplexer/cpp_lex_token.hpp>
#include <filesystem>

#include "frontends/c/library/headers.hpp"
#include "frontends/c/syntax/condition.hpp"
#include "frontends/c/syntax/errors.hpp"
#include "frontends/c/syntax/scanner.hpp"

// Boost.Wave reads our own scanner's tokens, so that both languages agree on what a token is, and positions stay exact.
namespace brainscan::frontends::c {
namespace {

namespace wave = boost::wave;
using Kind = Token::Kind;
using WaveToken = wave::cpplexer::lex_token<>;
using WaveTokens = std::vector<WaveToken>;

constexpr std::size_t deepest_include = 64;
constexpr std::size_t deepest_macro = 200;
constexpr std::size_t longest_condition = 1000;
/// Tokens that macros and includes make, also on the way to their results.
constexpr std::size_t most_work = 4'000'000;
constexpr std::size_t most_made_bytes = std::size_t{64} << 20U;
/// Wave takes quadratic time to paste a token or to make it a string.
constexpr std::size_t longest_made_token = 16'384;
constexpr std::size_t most_includes = 10'000;

class Lexer final : public wave::cpplexer::lex_input_interface<WaveToken> {
 public:
  Lexer(const WaveToken* first, const WaveToken* end) : next_(first), end_(end) {}

  WaveToken& get(WaveToken& next) override { return next = next_ != end_ ? *next_++ : WaveToken{}; }
  void set_position(const position_type& /*position*/) override {}
  bool has_include_guards(std::string& /*name*/) const override { return false; }

 private:
  const WaveToken* next_;
  const WaveToken* end_;
};

}  // namespace
}  // namespace brainscan::frontends::c

template <>
struct boost::wave::cpplexer::new_lexer_gen<const boost::wave::cpplexer::lex_token<>*> {
  static lex_input_interface<lex_token<>>* new_lexer(const lex_token<>* first, const lex_token<>* end,
                                                     const wave::util::file_position_type& /*position*/,
                                                     language_support /*language*/) {
    return new brainscan::frontends::c::Lexer(first, end);
  }
};

/// Wave's own evaluation takes hexadecimal literals and comparisons for unsigned.
template <>
bool boost::wave::grammars::expression_grammar_gen<boost::wave::cpplexer::lex_token<>>::evaluate(
    const token_sequence_type::const_iterator& first, const token_sequence_type::const_iterator& last,
    const token_type::position_type& /*position*/, bool /*is_active*/, value_error& /*status*/) {
  namespace c = brainscan::frontends::c;
  std::string text;
  for (auto token = first; token != last; ++token) text.append(token->get_value().c_str()).append(" ");
  c::Texts texts;
  std::vector<c::Token> condition;
  c::scan(text, 0, c::Language::c, texts, condition);
  return c::holds(std::move(condition));
}

namespace brainscan::frontends::c {
namespace {

wave::token_id id_of(const Token& token) {
  using namespace wave;  // NOLINT(google-build-using-namespace)
  static const auto symbols = [] {
    tsl::robin_map<ir::Word, token_id> ids;
    for (const token_id id :
         {T_LEFTPAREN, T_RIGHTPAREN, T_COMMA,         T_ELLIPSIS, T_POUND, T_POUND_POUND, T_PLUS,      T_MINUS,
          T_STAR,      T_DIVIDE,     T_PERCENT,       T_AND,      T_OR,    T_XOR,         T_ANDAND,    T_OROR,
          T_NOT,       T_COMPL,      T_EQUAL,         T_NOTEQUAL, T_LESS,  T_GREATER,     T_LESSEQUAL, T_GREATEREQUAL,
          T_SHIFTLEFT, T_SHIFTRIGHT, T_QUESTION_MARK, T_COLON})
      ids[packed(get_token_value(id))] = id;
    return ids;
  }();
  switch (token.kind) {
    case Kind::name: return T_IDENTIFIER;
    case Kind::number: return T_INTLIT;
    case Kind::character: return T_CHARLIT;
    case Kind::string: return T_STRINGLIT;
    case Kind::include: return token.text.back() == '>' ? T_PP_HHEADER : T_PP_QHEADER;
    default: break;
  }
  // The other symbols mean nothing to a preprocessor.
  const auto found = symbols.find(token.spelling);
  return found == symbols.end() ? T_SEMICOLON : found->second;
}

/// `T_PP_PRAGMA` for all the directives that Wave is not to carry out.
wave::token_id id_of_directive(const Token& name) {
  switch (name.spelling) {
    case packed("define"): return wave::T_PP_DEFINE;
    case packed("undef"): return wave::T_PP_UNDEF;
    case packed("include"): return wave::T_PP_INCLUDE;
    case packed("if"): return wave::T_PP_IF;
    case packed("ifdef"): return wave::T_PP_IFDEF;
    case packed("ifndef"): return wave::T_PP_IFNDEF;
    case packed("elif"): return wave::T_PP_ELIF;
    case packed("else"): return wave::T_PP_ELSE;
    case packed("endif"): return wave::T_PP_ENDIF;
    default: return wave::T_PP_PRAGMA;
  }
}

class Preprocessor {
 public:
  Preprocessor(const Source& source, Texts& texts, ir::Origin& origin)
      : source_(source), texts_(texts), origin_(origin) {}

  std::vector<Token> run(std::span<const Token> tokens) &&;

  // What Wave's hooks call.
  void note_use(const WaveToken& token) {
    if (const Original* original = original_of(token); copies_.empty() && original != nullptr && original->is_users)
      use_ = original->token->position;
  }
  void enter_macro(const WaveToken& name, std::size_t copies, std::size_t argument_tokens) {
    note_use(name);
    copies_.push_back(copies);
    if (copies_.size() > deepest_macro) refuse_limit("macros nest deeper", deepest_macro);
    require_room(copies * argument_tokens);
  }
  void fill_in_arguments(const auto& result) {
    copies_.back() = 1;
    charge_for(result);
  }
  void leave_macro(const auto& result) {
    copies_.pop_back();
    charge_for(result);
    if (!copies_.empty()) require_room(copies_.back() * result.size());
  }
  /// Makes `included` the tokens of the file.
  void include(const std::string& name, bool is_system, std::size_t depth);
  void other_directive(const WaveToken& hash);

  std::span<const WaveToken> included;

 private:
  /// What a token of Wave's was made from. Its column is the index.
  struct Original {
    const Token* token = nullptr;
    bool is_users = false;  ///< It is neither in a macro's body nor in a standard header.
  };

  [[noreturn]] void refuse_limit(const std::string& what, std::size_t limit) const {
    throw SourceError(use_, what + " than the limit of " + std::to_string(limit));
  }

  void require_room(std::size_t tokens) const {
    if (work_ + tokens > most_work) refuse_limit("macros and includes make more tokens", most_work);
  }
  void charge(std::size_t tokens, std::size_t bytes) {
    require_room(tokens + 1);
    work_ += tokens + 1;
    if ((made_bytes_ += bytes) > most_made_bytes) refuse_limit("macros and includes make more bytes", most_made_bytes);
  }
  void charge_for(const auto& tokens) {
    std::size_t bytes = 0;
    for (const WaveToken& token : tokens) {
      const std::size_t size = token.get_value().size();
      if (size > longest_made_token) refuse_limit("a token in a macro has more bytes", longest_made_token);
      bytes += size;
    }
    charge(tokens.size(), bytes);
  }

  [[nodiscard]] const Original* original_of(const WaveToken& token) const {
    const std::size_t index = token.get_position().get_column();
    return index > 1 && index < originals_.size() ? &originals_[index] : nullptr;
  }

  const std::vector<Token>& scanned(std::string_view text, std::uint32_t file) {
    scan(text, file, Language::c, texts_, files_.emplace_back());
    return files_.back();
  }

  void add_line(std::span<const Token> line, bool is_standard, wave::util::file_position_type at, WaveTokens& to);
  void feed(std::span<const Token> tokens, bool is_standard, WaveTokens& to);
  std::optional<std::uint32_t> local_file(const std::string& path);
  void take(const WaveToken& token);

  const Source& source_;
  Texts& texts_;
  ir::Origin& origin_;
  std::deque<std::vector<Token>> files_;
  std::deque<WaveTokens> feeds_;
  std::vector<Original> originals_{2};
  /// The names in a file that includes no other and pastes no tokens. No other line of a standard header can matter.
  std::optional<tsl::robin_set<std::string_view>> names_;
  tsl::robin_set<std::string> included_once_;
  ir::Position use_;  ///< The directive or the outermost macro under way.
  /// For each macro under way: how often it will copy an argument. That is refused before it takes the memory.
  std::vector<std::size_t> copies_;
  std::size_t work_ = 0;
  std::size_t made_bytes_ = 0;
  std::size_t includes_ = 0;
  std::vector<Token> result_;
};

// Wave calls these by their names, as members.
// NOLINTBEGIN(readability-identifier-naming)
struct Hooks : wave::context_policies::default_preprocessing_hooks {
  Preprocessor* owner = nullptr;

  bool expanding_function_like_macro(const auto& /*context*/, const auto& /*macro*/, const auto& parameters,
                                     const auto& body, const WaveToken& name, const auto& arguments,
                                     const auto&... /*ends*/) const {
    std::size_t copies = 1;
    for (const WaveToken& parameter : parameters) {
      const bool is_rest = wave::token_id(parameter) == wave::T_ELLIPSIS;
      const auto names_it = [&](const WaveToken& token) {
        return is_rest ? token.get_value() == "__VA_ARGS__" : token.get_value() == parameter.get_value();
      };
      copies = std::max<std::size_t>(copies, std::count_if(body.begin(), body.end(), names_it));
    }
    std::size_t tokens = 0;
    for (const auto& argument : arguments) tokens += argument.size();
    return owner->enter_macro(name, copies, tokens), false;
  }
  bool expanding_object_like_macro(const auto& /*context*/, const auto& /*macro*/, const auto& /*body*/,
                                   const WaveToken& name) const {
    return owner->enter_macro(name, 1, 0), false;
  }
  void expanded_macro(const auto& /*context*/, const auto& result) const { owner->fill_in_arguments(result); }
  void rescanned_macro(const auto& /*context*/, const auto& result) const { owner->leave_macro(result); }
  bool found_directive(const auto& /*context*/, const WaveToken& directive) const {
    owner->note_use(directive);
    const bool is_ours = wave::token_id(directive) == wave::T_PP_PRAGMA;
    if (is_ours) owner->other_directive(directive);
    return is_ours;
  }
  bool locate_include_file(auto& context, std::string& name, bool is_system, const char* /*current*/,
                           std::string& /*folder*/, std::string& path) const {
    owner->include(name, is_system, context.get_iteration_depth());
    // Wave opens nothing, but would add each relative path to its current folder.
    path = "/included.h";
    return true;
  }
};

struct InputPolicy {
  template <class File>
  struct inner {
    static void init_iterators(File& file, const auto& position, wave::language_support language) {
      const std::span<const WaveToken> tokens = file.ctx.get_hooks().owner->included;
      file.first = {tokens.data(), tokens.data() + tokens.size(), position, language};
      file.last = {};
    }
  };
};
// NOLINTEND(readability-identifier-naming)

void Preprocessor::add_line(std::span<const Token> line, bool is_standard, wave::util::file_position_type at,
                            WaveTokens& to) {
  bool is_users = !is_standard;
  const auto add = [&](wave::token_id id, const Token& token) {
    at.set_column(originals_.size());
    originals_.push_back({&token, is_users});
    // Wave has its own idea of these macros, and allows no other.
    const std::string_view text = token.text == "__STDC_VERSION__"  ? "__C_VERSION__"
                                  : token.text == "__STDC_HOSTED__" ? "__C_HOSTED__"
                                                                    : token.text;
    to.emplace_back(id, WaveToken::string_type(text.data(), text.size()), at);
  };
  const auto add_space = [&](bool ends_line) {
    at.set_column(1);
    to.emplace_back(ends_line ? wave::T_NEWLINE : wave::T_SPACE, ends_line ? "\n" : " ", at);
  };
  const wave::token_id directive = line.size() > 1 && line[0].is("#") ? id_of_directive(line[1]) : wave::T_POUND;
  // Wave would skip these with the group that they end.
  if (directive == wave::T_PP_PRAGMA && (line[1].text == "elifdef" || line[1].text == "elifndef"))
    throw SourceError(line[1].position,
                      "'#" + std::string(line[1].text) + "' is not supported; write '#elif' with 'defined'");
  if (directive == wave::T_PP_DEFINE && line.size() > 2) {
    // Compilers let a macro be defined anew.
    add(wave::T_PP_UNDEF, line[0]);
    add(id_of(line[2]), line[2]);
    add_space(true);
  }
  if (directive != wave::T_POUND) {
    if (directive != wave::T_PP_DEFINE && line.size() > longest_condition) {
      use_ = line[0].position;
      refuse_limit("the directive has more tokens", longest_condition);
    }
    add(directive, line[0]);
    const bool stands_alone =
        directive == wave::T_PP_ELSE || directive == wave::T_PP_ENDIF || directive == wave::T_PP_PRAGMA;
    line = line.subspan(stands_alone ? line.size() : 2);
    is_users = is_users && directive != wave::T_PP_DEFINE;
  }
  for (const Token& token : line) {
    if (token.follows_space && !token.starts_line) add_space(false);
    // `, ## __VA_ARGS__` is to drop the comma before nothing, which `take` sees to.
    const bool drops_comma = token.is("##") && &token != line.data() && before(token).is(",");
    add(drops_comma ? wave::T_SEMICOLON : id_of(token), token);
  }
  add_space(true);
}

void Preprocessor::feed(std::span<const Token> tokens, bool is_standard, WaveTokens& to) {
  std::optional<ir::LineIndex> lines;
  wave::util::file_position_type at;
  if (!is_standard && !tokens.empty()) {
    const ir::SourceFile& file = origin_.files[tokens[0].position.file];
    lines.emplace(file.bytes);
    at.set_file(file.name.c_str());
  }
  while (!tokens.empty()) {
    const auto end = std::ranges::find_if(tokens.subspan(1), &Token::starts_line);
    const std::span line(tokens.begin(), end);
    tokens = {end, tokens.end()};
    if (is_standard && names_ && !names_->contains(name_defined_by(line))) continue;
    if (lines) at.set_line(lines->line(line[0].position.offset));
    add_line(line, is_standard, at, to);
  }
  to.emplace_back(wave::T_NEWLINE, "\n", at);
  to.emplace_back(wave::T_EOF, "", at);
}

std::optional<std::uint32_t> Preprocessor::local_file(const std::string& path) {
  std::vector<ir::SourceFile>& files = origin_.files;
  const auto known = std::ranges::find(files, path, &ir::SourceFile::name);
  if (known != files.end()) return static_cast<std::uint32_t>(known - files.begin());
  std::optional<std::string> bytes = source_.read_include ? source_.read_include(path) : std::nullopt;
  if (!bytes) return std::nullopt;
  if (bytes->size() > longest_source) throw SourceError(use_, in_quotes(path) + " is larger than the limit of 16 MiB");
  files.push_back({path, std::move(*bytes)});
  return static_cast<std::uint32_t>(files.size() - 1);
}

void Preprocessor::include(const std::string& name, bool is_system, std::size_t depth) {
  if (depth >= deepest_include) refuse_limit("includes nest deeper", deepest_include);
  if (++includes_ > most_includes) refuse_limit("files are included more often", most_includes);
  const std::string path =
      (std::filesystem::path(origin_.files[use_.file].name).parent_path() / name).lexically_normal();
  std::span<const Token> tokens;
  const std::optional<std::uint32_t> file = is_system ? std::nullopt : local_file(path);
  if (file) {
    if (!included_once_.contains(path)) tokens = scanned(texts_.emplace_back(origin_.files[*file].bytes), *file);
  } else {
    const std::optional<std::string_view> header = standard_header(name);
    if (!header && is_system) refuse_header(use_, name);
    if (!header) throw SourceError(use_, "there is no file " + in_quotes(path) + " to include");
    tokens = scanned(*header, 0);
  }
  charge(tokens.size(), file && !included_once_.contains(path) ? origin_.files[*file].bytes.size() : 0);
  feed(tokens, !file, feeds_.emplace_back());
  included = feeds_.back();
}

void Preprocessor::other_directive(const WaveToken& hash) {
  const Token& name = after(*original_of(hash)->token);
  if (name.kind == Kind::number || name.is("line") || name.is("warning") || name.is("ident")) return;
  const ir::SourceFile& file = origin_.files[use_.file];
  const std::string_view rest = std::string_view(file.bytes).substr(name.position.offset + name.text.size());
  std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
  line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
  if (name.is("error")) throw SourceError(use_, "#error " + in_quotes(line));
  if (!name.is("pragma")) throw SourceError(use_, "unknown directive " + in_quotes("#" + std::string(name.text)));
  if (line.starts_with("once")) included_once_.insert(file.name);
  if (line.starts_with("pack")) refuse_unsupported(use_, "#pragma pack");
  if (line.starts_with("push_macro")) refuse_unsupported(use_, "#pragma push_macro");
}

void Preprocessor::take(const WaveToken& token) {
  const std::string_view text(token.get_value().c_str(), token.get_value().size());
  if (text.empty() || text[0] == ' ' || text[0] == '\n') return;
  if (!result_.empty() && result_.back().is("##"))
    result_.resize(result_.size() - (text == ")" && result_.size() > 1 ? 2 : 1));
  const std::size_t first = result_.size();
  const Original* const original = original_of(token);
  if (original != nullptr && original->token->text == text) {
    result_.push_back(*original->token);
    if (original->is_users) return;
  } else {
    scan(texts_.emplace_back(text), 0, Language::c, texts_, result_);
  }
  for (Token& made : std::span(result_).subspan(first)) made.position = use_;
}

std::vector<Token> Preprocessor::run(std::span<const Token> tokens) && {
  use_ = tokens[0].position;
  if (std::ranges::none_of(tokens, [](const Token& token) {
        return token.is("##") || token.is("include") || (token.kind == Kind::include && token.text.back() == '"');
      })) {
    names_ = {""};
    for (const Token& token : tokens) {
      if (token.kind == Kind::name) names_->insert(token.text);
    }
  }
  WaveTokens all;
  feed(scanned(predefined_macros(), 0), true, all);
  all.pop_back();
  feed(tokens, false, all);
  try {
    wave::context<const WaveToken*, wave::cpplexer::lex_iterator<WaveToken>, InputPolicy, Hooks> context(
        all.data(), all.data() + all.size(), "<Unknown>", {.owner = this});
    // C's predefined macros, but the rules of C++20. Only they let a macro's extra arguments be left out.
    context.set_language(wave::support_c99);
    context.set_language(wave::support_cpp2a, false);
    for (const WaveToken& token : context) take(token);
  } catch (SourceError& error) {
    if (!error.position) error.position = use_;
    throw;
  } catch (const wave::cpp_exception& error) {
    if (const std::size_t index = error.column_no();
        index > 1 && index < originals_.size() && originals_[index].is_users)
      use_ = originals_[index].token->position;
    // Its text starts with a severity.
    const std::string_view text = error.description();
    throw SourceError(use_, std::string(text.substr(text.find(' ') + 1, 200)));
  } catch (const wave::cpplexer::cpplexer_exception&) {
    throw SourceError(use_, "pasting with ## gives no valid token");
  }
  return std::move(result_);
}

}  // namespace

bool needs_preprocessor(std::span<const Token> tokens) {
  return std::ranges::any_of(tokens, [](const Token& token) {
    if (token.kind != Kind::name) return token.is("#") || token.kind == Kind::include;
    return token.text.starts_with("__") && std::ranges::none_of(token.text, [](char letter) { return letter >= 'a'; });
  });
}

std::vector<Token> preprocess(std::span<const Token> tokens, const Source& source, Texts& texts, ir::Origin& origin) {
  return Preprocessor(source, texts, origin).run(tokens);
}

}  // namespace brainscan::frontends::c
