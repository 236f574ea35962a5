#include "reports/html/page.hpp"

#include <map>

#include "reports/embedded.hpp"
#include "reports/escape.hpp"
#include "reports/html/page_data.hpp"
#include "reports/text.hpp"

namespace brainscan::reports {
namespace {

constexpr EmbeddedFile assets[] = {
#include "assets.inc"
};

/// Replaces each {{name}} in one pass, so that nothing in a replacement is taken for another.
std::string filled(std::string_view frame, const std::map<std::string_view, std::string>& parts) {
  std::string page;
  for (std::size_t open = frame.find("{{"); open != std::string_view::npos; open = frame.find("{{")) {
    const std::size_t close = frame.find("}}", open);
    const std::string_view name = frame.substr(open + 2, close - open - 2);
    page += frame.substr(0, open);
    page += parts.contains(name) ? parts.at(name) : contents(assets, name);
    frame.remove_prefix(close + 2);
  }
  return page += frame;
}

/// JSON has `<` only within strings, where this escape means the same and cannot end the script element.
std::string inside_script(std::string_view json) {
  std::string text;
  for (const char byte : json) {
    if (byte == '<') {
      text += "\\u003c";
    } else {
      text += byte;
    }
  }
  return text;
}

std::string preformatted(std::string_view lines) {
  std::string text;
  for (std::size_t end = lines.find('\n'); end != std::string_view::npos; end = lines.find('\n')) {
    text += html_text(lines.substr(0, end)) + '\n';
    lines.remove_prefix(end + 1);
  }
  return text;
}

}  // namespace

std::string to_html(const Report& report) {
  return filled(contents(assets, "page.html"),
                {{"program", html_text(report.program)},
                 {"verdict", std::string(name(report.verdict()))},
                 {"text", preformatted(report.results.size() > 1 ? to_comparison(report, {}) : to_text(report, {}))},
                 {"data", inside_script(page_data(report))}});
}

}  // namespace brainscan::reports
