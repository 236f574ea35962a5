#include "reports/html/page_data.hpp"

#include <nlohmann/json.hpp>

#include "reports/difference.hpp"
#include "reports/escape.hpp"
#include "reports/format.hpp"
#include "reports/html/account.hpp"
#include "reports/html/call_stack.hpp"
#include "reports/html/graph.hpp"
#include "reports/html/page.hpp"
#include "reports/html/recorder.hpp"
#include "reports/html/rows.hpp"
#include "reports/html/sets.hpp"
#include "reports/values.hpp"
#include "reports/wording.hpp"

namespace brainscan::reports {
namespace {

using checkers::Verdict;
using Json = nlohmann::json;

constexpr std::size_t most_checks = 5000;
constexpr std::size_t most_traces = 50;
constexpr std::size_t most_invariants = 20'000;
constexpr std::size_t most_warnings = 200;

Json graph_json(const FlowGraph& flow) {
  Json json{{"boxes", Json::array()}, {"arrows", Json::array()}, {"remark", flow.remark}};
  for (const FlowGraph::Box& box : flow.boxes) json["boxes"].push_back(box.lines);
  for (const auto& [from, to, label, kind] : flow.arrows)
    json["arrows"].push_back({{"from", from}, {"to", to}, {"label", label}, {"kind", kind}});
  return json;
}

class PageData {
 public:
  explicit PageData(const Report& report)
      : report_(report),
        system_(*report.system),
        places_(*system_.origin),
        rows_(system_, places_),
        is_illustrated_(report.is_small_enough_to_illustrate()),
        inventory_(is_illustrated_ ? report.single_steps() : system_),
        recorder_(report, inventory_) {}

  std::string all() && {
    Json data{{"tally", headline(report_)},
              {"checkCount", system_.reported_checks()},
              {"countsOffsets", places_.counts_offsets()}};
    data["assumptions"] = report_.assumptions;
    data["warnings"] = warnings();
    data["engines"] = engines();
    data["growth"] = Json::array();
    for (const auto& [bound, terms, clauses, seconds] : report_.growth) {
      data["growth"].push_back({{"bound", bound}, {"terms", terms}, {"clauses", clauses}, {"seconds", seconds}});
    }
    data["invariants"] = invariants();
    data["checks"] = checks();
    // The graph and the places depend on what the checks have recorded.
    const FlowGraph flow =
        is_illustrated_
            ? flow_graph(inventory_.system, places_, recorder_.visits())
            : FlowGraph{.remark = "The program is too large to draw; brainscan export --to dot writes its graph."};
    data["places"] = recorded_places(flow);
    data["graph"] = graph_json(flow);
    data["machine"] = inventory_.to_json();
    data["machine"]["loggedFrames"] = CallStack::logged_frames;
    std::string text = data.dump(-1, ' ', true, Json::error_handler_t::replace);
    text.pop_back();
    add_rows(text);
    return text += '}';
  }

 private:
  [[nodiscard]] Json spot(ir::Position position) const {
    const std::optional<Rows::Spot> found = rows_.find(position);
    Json json{{"label", places_.brief(position)}};
    if (found) json.update({{"row", found->row}, {"column", found->column}});
    return json;
  }

  [[nodiscard]] Json warnings() const {
    Json list = Json::array();
    for (const auto& [position, message] : system_.origin->warnings) {
      if (list.size() < most_warnings) list.push_back(formatted("{}: {}", places_.full(position), printable(message)));
    }
    return list;
  }

  [[nodiscard]] Json engines() const {
    Json list = Json::array();
    for (const checkers::Result& result : report_.results) {
      list.push_back({{"name", engine_name(result)},
                      {"verdict", name(result.verdict)},
                      {"time", duration_text(result.seconds)},
                      {"statistics", result.statistics}});
    }
    return list;
  }

  /// Each is [label, text], or a heading by itself. A tree of a million rows would take seconds, and they are
  /// printable.
  void add_rows(std::string& out) const {
    out += R"(,"rows":[)";
    for (const Rows::Row& row : rows_.all()) {
      if (out.back() != '[') out += ',';
      if (!row.is_heading) out.append("[\"").append(row.label).append("\",");
      out += '"';
      for (const char byte : row.text) {
        if (byte == '"' || byte == '\\') out += '\\';
        out += byte;
      }
      out += row.is_heading ? "\"" : "\"]";
    }
    out += ']';
  }

  [[nodiscard]] Json invariants() const {
    Json list = Json::array();
    for (const checkers::Result& result : report_.results) {
      if (!list.empty()) break;
      for (const checkers::Invariant& invariant : placed_invariants(system_, result)) {
        if (list.size() == most_invariants) break;
        const std::vector<std::string> sets = set_texts(system_, invariant.sets);
        if (sets.empty()) continue;
        Json entry = spot(system_.locations[invariant.location].position);
        entry["isLoopHead"] = invariant.is_loop_head;
        entry["sets"] = sets;
        list.push_back(std::move(entry));
      }
    }
    return list;
  }

  Json checks() {
    Json list = Json::array();
    for (const Verdict verdict : verdicts_by_urgency) {
      for (const ir::CheckId id : checks_by_interest(report_, verdict)) {
        if (list.size() < most_checks || report_.lists_all)
          list.push_back(check(id, is_illustrated_ && list.size() < most_traces));
      }
    }
    return list;
  }

  Json check(ir::CheckId id, bool wants_trace) {
    const checkers::CheckResult& best = report_.best(id);
    const Account account = account_of(report_, places_, id);
    Json json = spot(account.position);
    json.update({{"title", account.title},
                 {"verdict", name(best.verdict)},
                 {"summary", account.summary},
                 {"reason", account.reason},
                 {"meaning", account.meaning},
                 {"difference", disagreement(report_, id)}});
    for (const checkers::Result& result : report_.results) {
      const checkers::CheckResult& cell = result.checks[id];
      json["cells"].push_back(
          {{"verdict", name(cell.verdict)}, {"qualifier", qualifier(cell)}, {"author", author(cell)}});
    }
    if (wants_trace && (best.finding || (best.alarm && best.verdict == Verdict::possible))) json["run"] = run(id);
    const bool shows_state = best.finding && json.contains("run") && json["run"]["isComplete"] == true;
    json["facts"] = Json::array();
    for (const auto& [label, text] : account.facts) {
      // These two hold only at the finding's step, and the picture has them for each.
      if (!shows_state || (label != "values" && label != "calls")) json["facts"].push_back(Json::array({label, text}));
    }
    return json;
  }

  Json run(ir::CheckId id) {
    Recording recording = recorder_.record(id);
    Json json{{"log", std::move(recording.log)},
              {"isComplete", recording.is_complete},
              {"output", Json::array({hex(bytes_of(recording.output[0])), hex(bytes_of(recording.output[1]))})}};
    if (const auto& touch = recording.touch) {
      json["touch"] = {{"address", std::to_string(touch->address)},
                       {"length", touch->length},
                       {"pointer", std::to_string(touch->pointer)}};
    }
    const checkers::Finding* const finding = report_.best(id).finding.get();
    if (finding == nullptr) return json;
    if (!report_.is_model()) json["input"] = hex(finding->witness.input);
    if (finding->lasso) json["roundStart"] = recording.round_start;
    if (const auto& difference = finding->difference) {
      json["reference"] = {{"output", hex(bytes_of(difference->expected.output))},
                           {"exit", ending_text(report_, difference->got)},
                           {"expectedExit", ending_text(report_, difference->expected)}};
    }
    return json;
  }

  [[nodiscard]] Json recorded_places(const FlowGraph& flow) const {
    Json all = Json::object();
    for (const ir::LocationId id : recorder_.visits().locations) {
      const ir::Location& location = inventory_.system.locations[id];
      Json& place = all[std::to_string(id)] = spot(location.position);
      if (location.procedure != ir::no_id) place["procedure"] = location.procedure;
      if (location.scope != ir::no_id) place["scope"] = location.scope;
      if (location.position.pc != ir::Position::none) place["pc"] = location.position.pc;
      if (const std::uint32_t box = flow.box_of[id]; box != ir::no_id) {
        place["box"] = box;
        if (flow.boxes[box].head == id) place["startsBox"] = true;
      }
    }
    return all;
  }

  const Report& report_;
  const ir::System& system_;
  Places places_;
  Rows rows_;
  bool is_illustrated_;
  Inventory inventory_;
  Recorder recorder_;
};

}  // namespace

std::string page_data(const Report& report) { return PageData(report).all(); }

}  // namespace brainscan::reports
