#include "reports/sarif.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "reports/escape.hpp"
#include "reports/finding.hpp"
#include "reports/format.hpp"
#include "reports/outline.hpp"
#include "reports/trace.hpp"
#include "reports/wording.hpp"

namespace brainscan::reports {
namespace {

using checkers::Verdict;
using Json = nlohmann::ordered_json;

/// GitHub takes 25,000 results in a run and 10,000 steps in a result; an editor's list is useless long before that.
constexpr std::size_t most_results = 5000;
constexpr std::size_t most_flows = 100;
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

Json artifact(std::string_view name) { return {{"artifactLocation", {{"uri", uri_path(name)}}}}; }

std::string log_of(Json results, Json notifications) {
  Json rules = Json::array();
  std::vector<std::string> kinds;
  for (const Json& result : results) {
    const std::string kind = result["ruleId"];
    if (std::ranges::count(kinds, kind) > 0) continue;
    kinds.push_back(kind);
    rules.push_back(
        {{"id", kind},
         {"shortDescription", message(kind == warning_rule ? "The front end has a doubt." : meaning_of_kind(kind))}});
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
    std::size_t left_out = 0;
    for (const Verdict verdict : {Verdict::unsafe, Verdict::possible, Verdict::unknown, Verdict::bounded}) {
      for (const ir::CheckId check : report_.checks_with(verdict)) {
        if (report_.lists_all || results_.size() < most_results) {
          add_check(check);
        } else {
          ++left_out;
        }
      }
    }
    for (const auto& [position, text] : system_.origin->warnings)
      results_.push_back(result(warning_rule, "warning", text, position));
    std::string summary =
        formatted("{}: {} ({}).", printable(report_.program), name(report_.verdict()), tally(report_));
    if (left_out > 0) put(summary, " {} left out; --all lists them.", counted(left_out, "result"));
    for (const std::string& assumption : report_.assumptions) put(summary, "\nAssumption: {}", printable(assumption));
    return log_of(std::move(results_), Json::array({notification("note", system_.origin->files[0].name, summary)}));
  }

 private:
  [[nodiscard]] Json location(ir::Position position) const {
    Json physical = artifact(system_.origin->files[position.file].name);
    if (const auto at = places_.line_column(position)) {
      physical["region"] = {{"startLine", at->line}, {"startColumn", at->column}, {"endColumn", at->column + 1}};
    }
    if (position.pc != ir::Position::none)
      physical["address"] = {{"absoluteAddress", position.pc}, {"kind", "instruction"}};
    return {{"physicalLocation", std::move(physical)}};
  }

  [[nodiscard]] Json result(std::string_view rule, std::string_view level, std::string_view text,
                            ir::Position position) const {
    return {{"ruleId", rule},
            {"level", level},
            {"message", message(text)},
            {"locations", Json::array({location(position)})}};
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
    Json entry = result(check.kind, level, text, check.position);
    if ((best.finding || best.alarm) && results_.size() < most_flows) {
      Json flow;
      flow["threadFlows"].push_back({{"locations", steps_to(id)}});
      entry["codeFlows"].push_back(std::move(flow));
    }
    entry["properties"] = {{"verdict", name(best.verdict)}, {"engine", name(best.engine)}};
    if (best.finding)
      entry["properties"].update({{"step", best.finding->step}, {"input", hex(best.finding->witness.input)}});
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
  Json results_ = Json::array();
  ir::Step steps_left_ = followed_steps;
};

}  // namespace

std::string to_sarif(const Report& report) { return SarifWriter(report).log(); }

std::string failure_to_sarif(const Outcome& outcome) {
  return log_of(Json::array(), Json::array({notification("error", outcome.program, outcome.gist)}));
}

std::string merge_sarif(const std::vector<std::string>& logs) {
  Json results = Json::array();
  Json notifications = Json::array();
  for (const std::string& log : logs) {
    Json run = std::move(Json::parse(log)["runs"][0]);
    for (Json& result : run["results"]) results.push_back(std::move(result));
    for (Json& note : run["invocations"][0]["toolExecutionNotifications"]) notifications.push_back(std::move(note));
  }
  return log_of(std::move(results), std::move(notifications));
}

}  // namespace brainscan::reports
