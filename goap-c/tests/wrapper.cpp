// What goap.hpp adds to goap.h: ownership, results, lists and hooks. Run it in a folder that has pass.goap.

#include "pass_ids.hpp"

#include <cassert>

using namespace std::chrono_literals;

static_assert(!std::is_copy_constructible_v<goap::Agent> && std::is_nothrow_move_constructible_v<goap::Agent>);
static_assert(!std::is_convertible_v<goap::Goal, goap::Fact>);

namespace {

bool has(const std::string& text, const char* words) { return text.find(words) != std::string::npos; }

struct Roads : goap::Hooks {
    explicit Roads(const pass_ids& found) : ids(found) {}

    std::optional<uint32_t> travel(const goap::Journey& journey) override {
        spare = {}; // A destructor works in a callback.
        if (journey.to().target == ids.target_lever) return 1;
        return journey.is_open(ids.fact_gate).value() ? std::optional(3u) : std::nullopt;
    }
    void candidates(goap::Target, goap::Offer& offer) override { offer.add(7, 0); }

    const pass_ids& ids;
    goap::State spare;
};

void errors(const goap::Domain& domain, const pass_ids& ids) {
    const auto broken = goap::Domain::load(nullptr, {"a.goap"}, {{"a.goap", "goal g { wants: tea }"}});
    const auto misspelt = domain.fact("coin");
    assert(!broken && broken.code() == GOAP_STATUS_LOAD_FAILED && has(broken.message(), "a.goap:1:17"));
    assert(!misspelt && has(misspelt.message(), "did you mean"));

    auto state = goap::State::create(domain).value();
    const auto moved = std::move(state);
    assert(state.set(ids.fact_coins, 1).code() == GOAP_STATUS_NULL_POINTER);
    assert(moved.get(ids.fact_stamina).value() == 50);

    const auto other = goap::Domain::load(nullptr, {"a.goap"}, {{"a.goap", "facts { gate: bool }"}}).value();
    assert(has(pass_ids::find(other).message(), "no fact `load`"));
}

void long_text() {
    std::string text = "facts { tea: bool } action brew { effects: { tea = true } } goal g { wants: tea }";
    for (int fact = 0; fact < 60; fact++) text += "facts { spare" + std::to_string(fact) + ": bool }\n";
    const auto warnings = goap::Domain::load(nullptr, {"a.goap"}, {{"a.goap", text.c_str()}})->warnings().value();
    assert(warnings.size() > 4096 && has(warnings, "spare59") && warnings.back() != '\0');
}

void queries(const goap::Domain& domain, const pass_ids& ids, goap::Planner& planner) {
    const auto state = goap::State::create(domain).value();
    Roads roads(ids);
    roads.spare = goap::State::create(domain).value();
    goap::Query query = ids.goal_paid;
    query.hooks = &roads;
    const goap::Plan plan = planner.plan(state, query).value();
    assert(plan.cost == 6 && plan.steps.size() == 2 && plan.steps[1].at.candidate == 7);
    assert(domain.name(plan.steps[0].action).value() == "pull");
    assert(has(planner.why_not(state, query, ids.action_beg).value(), "beg"));

    query.actions = domain.actions("idler").value();
    assert(planner.plan(state, query)->cost == 200);
    query.actions.emplace();
    assert(planner.plan(state, query).code() == GOAP_STATUS_NO_PLAN);

    assert(planner.plan(state, {{goap::at_least(ids.fact_coins, 10), goap::equals(ids.fact_gate, true)}})->cost == 3);
    assert(has(planner.why_no_plan(state, ids.goal_official).value(), "permit"));
    assert(planner.what_is_missing(state, ids.goal_official)->at(0).fact == ids.fact_permit);
}

void agents(const goap::Domain& domain, const pass_ids& ids, goap::Planner& planner) {
    auto first = goap::Agent::create(domain).value(), second = goap::Agent::create(domain).value();
    const auto inspector = goap::Inspector::serve("pass", 0).value();
    inspector.watch(first, 1, "Ada").expect();
    second.set_actions({}).expect();
    std::vector<goap::Step> steps;
    goap::Agent::tick_all({first.raw(), second.raw()}, planner, 1s, steps).expect();
    assert(steps.at(0).action == ids.action_deliver && !goap::exists(steps.at(1).action));
    inspector.frame({{first.raw(), 0, 0}}).expect();

    second.allow_all_actions().expect();
    assert(second.tick(planner, -1s)->action == ids.action_deliver);
    const auto reloaded = domain.reload().value();
    first.migrate(reloaded).expect();
    assert(first.changes()->empty() && first.plan()->at(0).action == pass_ids::find(reloaded)->action_deliver);
}

} // namespace

int main() {
    const auto domain = goap::Domain::load(".", {"pass.goap"}).value();
    const auto ids = pass_ids::find(domain).value();
    auto planner = goap::Planner::create(domain, 4096).value();
    errors(domain, ids);
    long_text();
    queries(domain, ids, planner);
    agents(domain, ids, planner);
}
