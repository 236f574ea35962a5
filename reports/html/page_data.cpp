#include "reports/html/page_data.hpp"

#include <nlohmann/json.hpp>

#include "reports/escape.hpp"
#include "reports/finding.hpp"
#include "reports/format.hpp"
#include "reports/html/picture.hpp"
#include "reports/html/recorder.hpp"
#include "reports/html/rows.hpp"
#include "reports/watch.hpp"
#include "reports/wording.hpp"

namespace brainscan::reports {
namespace {

using checkers::Verdict;
using Json = nlohmann::json;

constexpr std::size_t most_checks = 5000;
constexpr std::size_t most_traces = 50;
constexpr std::size_t most_invariants = 20'000;
constexpr std::size_t most_warnings = 200;

class PageData {
 public:
  explicit PageData(const Report& report)
      : report_(report),
        system_(*report.system),
        places_(*system_.origin),
        rows_(system_, places_),
        recorder_(report) {}

  std::string all() && {
    Json data{{"verdict", name(report_.verdict())},
              {"tally", tally(report_)},
              {"checkCount", system_.reported_checks()},
              {"countsOffsets", places_.counts_offsets()}};
    for (const Verdict verdict : verdicts_by_urgency) data["meanings"][std::string(name(verdict))] = meaning(verdict);
    data["assumptions"] = report_.assumptions;
    data["warnings"] = warnings();
    data["engines"] = engines();
    data["growth"] = Json::array();
    for (const auto& [bound, terms, clauses, seconds] : report_.growth) {
      data["growth"].push_back({{"bound", bound}, {"terms", terms}, {"clauses", clauses}, {"seconds", seconds}});
    }
    data["invariants"] = invariants();
    data["checks"] = checks();
    // The picture and the places depend on what the checks have recorded.
    Picture picture = draw_control_flow(report_.single_steps(), places_, recorder_.places(), report_.is_time_up);
    data["places"] = recorded_places(picture);
    data["picture"] = {{"svg", std::move(picture.svg)}, {"remark", picture.remark}};
    data["state"] = state();
    data["state"]["texts"] = recorder_.texts();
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
        if (invariant.sets.empty() || list.size() == most_invariants) continue;
        Json entry = spot(system_.locations[invariant.location].position);
        entry["isLoopHead"] = invariant.is_loop_head;
        entry["sets"] = sets_text(*report_.system, invariant.sets);
        list.push_back(std::move(entry));
      }
    }
    return list;
  }

  Json checks() {
    Json list = Json::array();
    for (const Verdict verdict : verdicts_by_urgency) {
      for (const ir::CheckId id : report_.checks_with(verdict)) {
        if (list.size() < most_checks || report_.lists_all) list.push_back(check(id, list.size() < most_traces));
      }
    }
    return list;
  }

  Json check(ir::CheckId id, bool wants_trace) {
    const ir::Check& check = system_.checks[id];
    const checkers::CheckResult& best = report_.best(id);
    Json json = spot(check.position);
    json.update({{"title", title(check)},
                 {"verdict", name(best.verdict)},
                 {"meaning", meaning_of_kind(check.kind)},
                 {"difference", difference(report_, id)}});
    for (const checkers::Result& result : report_.results) {
      const checkers::CheckResult& cell = result.checks[id];
      json["cells"].push_back(
          {{"verdict", name(cell.verdict)}, {"qualifier", qualifier(cell)}, {"author", author(cell)}});
    }
    if (!best.finding && !(best.alarm && best.verdict == Verdict::possible)) return json;
    json["facts"] = Json::array();
    for (const auto& [label, text] : facts_about(report_, places_, id))
      json["facts"].push_back(Json::array({label, text}));
    if (!wants_trace) return json;
    Recording recording = recorder_.record(id);
    json["trace"] = {{"text", std::move(recording.text)}, {"isComplete", recording.is_complete}};
    return json;
  }

  [[nodiscard]] Json recorded_places(const Picture& picture) const {
    Json list = Json::array();
    for (const ir::LocationId id : recorder_.places()) {
      const ir::Location& location = report_.single_steps().locations[id];
      Json place = spot(location.position);
      if (location.procedure != ir::no_id) place["procedure"] = location.procedure;
      if (const std::uint32_t box = picture.box_of[id]; box != ir::no_id) {
        place["box"] = box;
        if (picture.heads[box] == id) place["startsBox"] = true;
      }
      list.push_back(std::move(place));
    }
    return list;
  }

  /// What the slots of a recording stand for.
  [[nodiscard]] Json state() const {
    const ir::System& system = report_.single_steps();
    const Watch watch(system);
    const auto slots = [&](ir::ProcedureId procedure) {
      Json list = Json::array();
      for (const ir::VariableId variable : watch.variables(procedure))
        list.push_back(Json::array(
            {watch.name(variable), variable, system.variables[variable].notation != ir::Notation::unsigned_number}));
      return list;
    };
    Json json{{"callSlots", Recording::call_slots}, {"globals", slots(ir::no_id)}, {"procedures", Json::array()}};
    for (ir::ProcedureId procedure = 0; procedure < system.procedures.size(); ++procedure) {
      json["procedures"].push_back(
          {{"name", printable(system.procedures[procedure].name)}, {"locals", slots(procedure)}});
    }
    if (watch.tape() != ir::no_id) {
      json["tape"] = {{"cursor", system.variables[watch.tape()].cursor},
                      {"firstCell", watch.first_cell()},
                      {"reach", Watch::reach}};
    }
    return json;
  }

  const Report& report_;
  const ir::System& system_;
  Places places_;
  Rows rows_;
  Recorder recorder_;
};

}  // namespace

std::string page_data(const Report& report) { return PageData(report).all(); }

}  // namespace brainscan::reports
