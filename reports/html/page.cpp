#include "reports/html/page.hpp"

#include "reports/escape.hpp"
#include "reports/html/frames.hpp"
#include "reports/html/page_data.hpp"
#include "reports/text.hpp"

namespace brainscan::reports {
namespace {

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

}  // namespace

std::string to_html(const Report& report) {
  return filled("page.html",
                {{"program", html_text(report.program)},
                 {"verdict", std::string(name(report.verdict()))},
                 {"text", preformatted(report.results.size() > 1 ? to_comparison(report, {}) : to_text(report, {}))},
                 {"data", inside_script(page_data(report))}});
}

}  // namespace brainscan::reports
