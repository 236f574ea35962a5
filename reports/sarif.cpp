#include "reports/sarif.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "reports/escape.hpp"
#include "reports/finding.hpp"
#include "reports/fingerprints.hpp"
#include "reports/format.hpp"
#include "reports/halting.hpp"
#include "reports/kinds.hpp"
#include "reports/outline.hpp"
#include "reports/trace.hpp"
#include "reports/wording.hpp"

namespace brainscan::reports {
namespace {

using checkers::Verdict;
using Json = nlohmann::ordered_json;

/// GitHub's code scanning shows 5,000 results of a run. It refuses a log with more than 25,000, or of more than 10 MB
/// when compressed, and code flows are most of the size.
constexpr std::size_t most_results = 5000;
constexpr std::size_t most_flows_of_a_program = 100;
constexpr std::size_t most_flows = 1000;
constexpr ir::Step flow_end_steps = 200;
/// Shared by all the findings of a report.
constexpr ir::Step followed_steps = 20'000'000;
constexpr std::string_view warning_rule = "warning";

/// In SARIF, braces are placeholders and square brackets are links.
Json message(std::string_view text) {
  std::string plain;
  for (const char byte : text) {
    if (byte == '{' || byte == '}') plain += byte;
    if (byte == '[' || byte == ']') plain += '\\';
    plain += byte;
  }
  return {{"text", plain}};
}

Json artifact(std::string_view name) {
  // `check .` must give the same files as a repository names.
  while (name.starts_with("./") && !name.starts_with(".//")) name.remove_prefix(2);
  return {{"artifactLocation", {{"uri", uri_path(name)}}}};
}

Json rule(const std::string& kind) {
  if (kind == warning_rule) {
    return {{"id", kind},
            {"shortDescription", message("The front end has a doubt.")},
            {"fullDescription", message("The program was read and checked, but may not mean what was intended here.")},
            {"help", message("The message names the doubt. The verdicts are about the program as it is written.")}};
  }
  const std::string sentence = meaning_of_kind(kind);
  return {
      {"id", kind},
      {"shortDescription", message(sentence)},
      {"fullDescription",
       message(sentence + " brainscan asks of each place where this could happen whether some input leads to it.")},
      {"help", message(formatted("{}\n\nAn error is the verdict unsafe. {} The message has the command for that.\n\n"
                                 "A warning is the verdict possible. {}\n\n"
                                 "A note is the verdict bounded or unknown. A longer --timeout may decide it.",
                                 sentence, meaning(Verdict::unsafe), meaning(Verdict::possible)))}};
}

std::string left_out_text(std::size_t results) {
  return formatted("{} left out; --all lists them.", counted(results, "result"));
}

std::string log_of(Json results, Json notifications) {
  Json rules = Json::array();
  std::vector<std::string> kinds;
  for (const Json& result : results) {
    const std::string kind = result["ruleId"];
    if (std::ranges::count(kinds, kind) > 0) continue;
    kinds.push_back(kind);
    rules.push_back(rule(kind));
  }
  const bool has_succeeded =
      std::ranges::none_of(notifications, [](const Json& note) { return note["level"] == "error"; });
  Json run{{"tool", {{"driver", {{"name", "brainscan"}, {"version", BRAINSCAN_VERSION}, {"rules", std::move(rules)}}}}},
           {"columnKind", "unicodeCodePoints"}};
  run["invocations"].push_back(
      {{"executionSuccessful", has_succeeded}, {"toolExecutionNotifications", std::move(notifications)}});
  run["results"] = std::move(results);
  Json log{{"$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"},
           {"version", "2.1.0"}};
  log["runs"].push_back(std::move(run));
  return log.dump(-1, ' ', true, Json::error_handler_t::replace) + '\n';
}

Json notification(std::string_view level, std::string_view program, std::string_view text) {
  Json note{{"level", level}, {"message", message(text)}};
  note["locations"].push_back({{"physicalLocation", artifact(program)}});
  return note;
}

class SarifWriter {
 public:
  explicit SarifWriter(const Report& report) : report_(report), system_(*report.system), places_(*system_.origin) {}

  std::string log() && {
    const auto add_checks = [&](Verdict verdict) {
      for (const ir::CheckId check : report_.checks_with(verdict)) {
        if (!is_around_endless_loop(report_, check) && takes_another()) add_check(check);
      }
    };
    add_checks(Verdict::unsafe);
    add_checks(Verdict::possible);
    for (const auto& [position, text] : system_.origin->warnings) {
      if (takes_another()) results_.push_back(result(warning_rule, "warning", text, position));
    }
    add_checks(Verdict::unknown);
    add_checks(Verdict::bounded);
    std::string summary =
        formatted("{}: {} ({}).", printable(report_.program), name(report_.verdict()), tally(report_));
    if (left_out_ > 0) add_to_list(summary, left_out_text(left_out_), " ");
    for (const std::string& assumption : report_.assumptions) put(summary, "\nAssumption: {}", printable(assumption));
    return log_of(std::move(results_), Json::array({notification("note", system_.origin->files[0].name, summary)}));
  }

 private:
  bool takes_another() {
    const bool has_room = report_.lists_all || results_.size() < most_results;
    if (!has_room) ++left_out_;
    return has_room;
  }

  [[nodiscard]] Json location(ir::Position position) const {
    Json physical = artifact(system_.origin->files[position.file].name);
    // GitHub needs a region even where there is no text. That one is empty, at the start of the file.
    const std::optional<LineColumn> at = places_.line_column(position);
    const auto [line, column] = at.value_or(LineColumn{1, 1});
    physical["region"] = {
        {"startLine", line}, {"startColumn", column}, {"endLine", line}, {"endColumn", at ? column + 1 : column}};
    if (position.pc != ir::Position::none)
      physical["address"] = {{"absoluteAddress", position.pc}, {"kind", "instruction"}};
    return {{"physicalLocation", std::move(physical)}};
  }

  Json result(std::string_view rule, std::string_view level, std::string_view text, ir::Position position) {
    return {{"ruleId", rule},
            {"level", level},
            {"message", message(text)},
            {"locations", Json::array({location(position)})},
            {"partialFingerprints", {{"primaryLocationLineHash", fingerprints_.next(rule, position)}}}};
  }

  void add_check(ir::CheckId id) {
    const ir::Check& check = system_.checks[id];
    const checkers::CheckResult& best = report_.best(id);
    const std::string detail = qualifier(best);
    std::string text = formatted("{}: {}{}{}. {}", name(best.verdict), title(check), detail.empty() ? "" : ", ", detail,
                                 best.finding ? meaning_of_kind(check.kind) : std::string(meaning(best.verdict)));
    for (const Fact& fact : facts_about(report_, places_, id))
      put(text, "\n{}{}{}", fact.label, fact.label.empty() ? "" : ": ", fact.text);
    const std::string_view level = best.finding ? "error" : best.verdict == Verdict::possible ? "warning" : "note";
    Json entry = result(check.kind, level, text, place_of(report_, id));
    if ((best.finding || best.alarm) && results_.size() < most_flows_of_a_program &&
        report_.is_small_enough_to_illustrate()) {
      Json flow;
      flow["threadFlows"].push_back({{"locations", steps_to(id)}});
      entry["codeFlows"].push_back(std::move(flow));
    }
    entry["properties"] = {{"verdict", name(best.verdict)}, {"engine", name(best.engine)}};
    if (best.finding)
      entry["properties"].update({{"step", best.finding->step}, {"input", hex(best.finding->witness.input)}});
    if (best.finding && !best.finding->witness.repeat.empty())
      entry["properties"]["repeat"] = hex(best.finding->witness.repeat);
    results_.push_back(std::move(entry));
  }

  [[nodiscard]] Json flow_step(ir::Position position, std::string_view text, std::size_t depth) const {
    Json place = location(position);
    place["message"] = message(text);
    return {{"location", std::move(place)}, {"nestingLevel", depth}};
  }

  Json steps_to(ir::CheckId check) {
    const checkers::CheckResult& best = report_.best(check);
    const ir::System& system = report_.single_steps();
    Json steps = Json::array();
    std::size_t depth = 0;
    if (best.finding) {
      const bool is_complete =
          trace(system, check, *best.finding, {flow_end_steps, flow_end_steps, steps_left_},
                [&](const checkers::Moment& moment) {
                  const ir::Position position = system.locations[moment.location()].position;
                  depth = moment.calls().size();
                  steps.push_back(
                      flow_step(position, formatted("step {}: {}", moment.step(), places_.code(position)), depth));
                });
      if (is_complete) steps_left_ -= std::min(steps_left_, best.finding->step);
    } else {
      std::vector<ir::LocationId> path = whole_path(system_, system, best.alarm->trace, check);
      if (path.size() > 2 * flow_end_steps) path.erase(path.begin() + flow_end_steps, path.end() - flow_end_steps);
      for (const ir::LocationId on_path : path) {
        const ir::Position position = system.locations[on_path].position;
        steps.push_back(flow_step(position, "perhaps " + places_.code(position), depth));
      }
    }
    const ir::Check& failed = system_.checks[check];
    steps.push_back(flow_step(failed.position, meaning_of_kind(failed.kind), depth));
    return steps;
  }

  const Report& report_;
  const ir::System& system_;
  Places places_;
  Fingerprints fingerprints_{places_};
  Json results_ = Json::array();
  std::size_t left_out_ = 0;
  ir::Step steps_left_ = followed_steps;
};

}  // namespace

std::string to_sarif(const Report& report) { return SarifWriter(report).log(); }

std::string failure_to_sarif(const Outcome& outcome) {
  return log_of(Json::array(), Json::array({notification("error", outcome.program, outcome.gist)}));
}

std::string merge_sarif(const std::vector<std::string>& logs, bool lists_all) {
  constexpr std::array<std::string_view, 3> levels{"error", "warning", "note"};
  std::array<std::vector<Json>, levels.size()> by_level;
  std::size_t total = 0;
  Json notifications = Json::array();
  for (const std::string& log : logs) {
    Json run = std::move(Json::parse(log)["runs"][0]);
    total += run["results"].size();
    for (Json& result : run["results"]) {
      std::vector<Json>& peers =
          by_level.at(std::ranges::find(levels, result["level"].get<std::string>()) - levels.begin());
      if (lists_all || peers.size() < most_results) peers.push_back(std::move(result));
    }
    for (Json& note : run["invocations"][0]["toolExecutionNotifications"]) notifications.push_back(std::move(note));
  }
  Json results = Json::array();
  for (std::vector<Json>& peers : by_level) {
    for (Json& result : peers) {
      if (!lists_all && results.size() >= most_flows) result.erase("codeFlows");
      if (lists_all || results.size() < most_results) results.push_back(std::move(result));
    }
  }
  if (total > results.size())
    notifications.push_back({{"level", "warning"}, {"message", message(left_out_text(total - results.size()))}});
  return log_of(std::move(results), std::move(notifications));
}

}  // namespace brainscan::reports
