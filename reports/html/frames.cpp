#include "reports/html/frames.hpp"

#include "reports/embedded.hpp"
#include "reports/escape.hpp"

namespace brainscan::reports {
namespace {

constexpr EmbeddedFile assets[] = {
#include "assets.inc"
};

}  // namespace

// In one pass, so that nothing in a replacement is taken for another.
std::string filled(std::string_view asset, const std::map<std::string_view, std::string>& parts) {
  std::string_view frame = contents(assets, asset);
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

std::string preformatted(std::string_view lines) {
  std::string text;
  for (std::size_t end = lines.find('\n'); end != std::string_view::npos; end = lines.find('\n')) {
    text += html_text(lines.substr(0, end)) + '\n';
    lines.remove_prefix(end + 1);
  }
  return text;
}

}  // namespace brainscan::reports
