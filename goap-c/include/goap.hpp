// libgoap for C++17, with owning types. It needs neither exceptions nor RTTI. docs/engines.md is the manual.
//
// Each method is the function of goap.h that it calls, and that header has the rules, also on threads.

#ifndef GOAP_HPP
#define GOAP_HPP

#include "goap.h"

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#define GOAP_ID_OPERATORS(Id)                                                                                          \
    constexpr bool operator==(Id a, Id b) { return a.domain == b.domain && a.index == b.index; }                       \
    constexpr bool operator!=(Id a, Id b) { return !(a == b); }
GOAP_ID_OPERATORS(GoapFact)
GOAP_ID_OPERATORS(GoapAction)
GOAP_ID_OPERATORS(GoapGoal)
GOAP_ID_OPERATORS(GoapTarget)
#undef GOAP_ID_OPERATORS

namespace goap {

using Fact = GoapFact;
using Action = GoapAction;
using Goal = GoapGoal;
using Target = GoapTarget;
using Waypoint = GoapWaypoint;
using Condition = GoapCondition;
using PlanStep = GoapPlanStep;
using Step = GoapStep;
using Event = GoapEvent;
using Duration = std::chrono::nanoseconds;

/// False for an id that stands for nothing.
template <class Id> constexpr bool exists(Id id) { return id.domain != 0; }

constexpr Condition equals(Fact fact, int32_t value) { return {fact, GOAP_RELATION_EQUALS, value}; }
constexpr Condition differs(Fact fact, int32_t value) { return {fact, GOAP_RELATION_DIFFERS, value}; }
constexpr Condition at_least(Fact fact, int32_t value) { return {fact, GOAP_RELATION_AT_LEAST, value}; }
constexpr Condition at_most(Fact fact, int32_t value) { return {fact, GOAP_RELATION_AT_MOST, value}; }
constexpr Condition highest(Fact fact) { return {fact, GOAP_RELATION_HIGHEST, 0}; }
constexpr Condition lowest(Fact fact) { return {fact, GOAP_RELATION_LOWEST, 0}; }

/// How a call ended. It is true if that succeeded.
class [[nodiscard]] Status {
public:
    /// Takes the message of the call that has just returned `code`.
    Status(GoapStatus code) : code_(code) {
        if (code != GOAP_STATUS_OK) message_ = goap_last_error();
    }
    Status(GoapStatus code, std::string message) : code_(code), message_(std::move(message)) {}

    explicit operator bool() const { return code_ == GOAP_STATUS_OK; }
    GoapStatus code() const { return code_; }
    const std::string& message() const { return message_; }

    /// Prints the message and aborts, if the call failed.
    void expect() const {
        if (*this) return;
        std::fprintf(stderr, "%s\n", message_.c_str());
        std::abort();
    }

private:
    GoapStatus code_;
    std::string message_;
};

/// A value, or why there is none. To ask for one that is not there aborts, as `expect` does.
template <class T> class [[nodiscard]] Result : public Status {
public:
    Result(Status status, T value) : Status(std::move(status)), value_(std::move(value)) {}

    T& value() & { return expect(), value_; }
    const T& value() const& { return expect(), value_; }
    T value() && { return expect(), std::move(value_); }
    T* operator->() { return &value(); }
    const T* operator->() const { return &value(); }

private:
    T value_;
};

/// A parameter that borrows a braced list, or any container with `data()` and `size()`.
template <class T> struct List {
    List(const T* first, size_t size) : data(first), count(size) {}
    List(const std::initializer_list<T>& items) : List(items.begin(), items.size()) {}
    template <class Container, class = decltype(std::declval<const Container&>().data())>
    List(const Container& items) : List(items.data(), items.size()) {}

    const T* data;
    size_t count;
};

namespace detail {

template <class Raw, GoapStatus (*release)(Raw*)> class Owner {
public:
    Owner() = default;
    explicit Owner(Raw* raw) : raw_(raw) {}

    /// The handle, which this still owns. It is null after a move, and every method then fails.
    Raw* raw() const { return raw_.get(); }

private:
    struct Release {
        void operator()(Raw* raw) const { release(raw); }
    };
    std::unique_ptr<Raw, Release> raw_;
};

/// Calls a function whose last parameter is where a `Raw` goes, and makes a `T` of that.
template <class T, class Raw = T, class Function, class... Arguments>
Result<T> get(Function function, Arguments... arguments) {
    Raw raw{};
    Status status = function(arguments..., &raw);
    return {std::move(status), T(raw)};
}

/// Calls a function that ends in a buffer, and again if that was short.
template <class Container, class Function, class... Arguments>
Result<Container> collect(Function function, Arguments... arguments) {
    Container items(4096 / sizeof(typename Container::value_type), typename Container::value_type{});
    for (;;) {
        size_t length = 0;
        GoapStatus code = function(arguments..., items.data(), items.size(), &length);
        if (code != GOAP_STATUS_SHORT_BUFFER) return {code, Container(items.data(), items.data() + length)};
        items.resize(length + 1);
    }
}

template <class... Arguments> Result<std::string> text(Arguments... arguments) {
    return collect<std::string>(arguments...);
}

/// A time below zero counts as none.
inline uint64_t nanoseconds(Duration time) { return time.count() < 0 ? 0 : static_cast<uint64_t>(time.count()); }

/// To C a null list means every action, so an empty one needs an address.
inline const Action* listed(List<Action> actions) {
    static const Action none{};
    return actions.count == 0 ? &none : actions.data;
}

} // namespace detail

/// What `Hooks::travel` is asked about. It lasts only for that call.
class Journey {
public:
    explicit Journey(const GoapJourney& raw) : raw_(raw) {}

    /// Nothing stands for where the agent is.
    std::optional<Waypoint> from() const { return exists(raw_.from.target) ? std::optional(raw_.from) : std::nullopt; }
    Waypoint to() const { return raw_.to; }
    Result<bool> is_open(Fact fact) const { return detail::get<bool>(goap_routes_is_open, raw_.routes, fact); }

private:
    const GoapJourney& raw_;
};

/// What `Hooks::candidates` adds to. It lasts only for that call.
class Offer {
public:
    explicit Offer(GoapOffer& raw) : raw_(raw) {}

    void add(uint64_t id, uint32_t rank) { goap_offer_add(&raw_, id, rank); }
    void leave_open() { add(GOAP_NO_CANDIDATE, 0); }

private:
    GoapOffer& raw_;
};

/// What only the game knows. No cost is a veto. An exception that leaves a method ends the program.
class Hooks {
public:
    virtual ~Hooks() = default;

    virtual std::optional<uint32_t> added_cost(Action) { return 0; }
    virtual std::optional<uint32_t> travel(const Journey&) { return 0; }
    virtual void candidates(Target, Offer& offer) { offer.leave_open(); }

    GoapHooks callbacks() {
        return {
            this,
            [](void* self, Action action) noexcept {
                return static_cast<Hooks*>(self)->added_cost(action).value_or(GOAP_VETO);
            },
            [](void* self, const GoapJourney* journey) noexcept {
                return static_cast<Hooks*>(self)->travel(Journey(*journey)).value_or(GOAP_VETO);
            },
            [](void* self, Target target, GoapOffer* raw) noexcept {
                Offer offer(*raw);
                static_cast<Hooks*>(self)->candidates(target, offer);
            },
        };
    }
};

class Domain : public detail::Owner<GoapDomain, goap_domain_free> {
public:
    using Owner::Owner;

    /// Reads each of `paths` from `files` if it is there, and else from `folder`, which may be null.
    static Result<Domain> load(const char* folder, List<const char*> paths, List<GoapFile> files = {}) {
        const GoapSource source{paths.data, paths.count, folder, files.data, files.count};
        return detail::get<Domain, GoapDomain*>(goap_domain_load, &source);
    }
    Result<Domain> reload() const { return detail::get<Domain, GoapDomain*>(goap_domain_reload, raw()); }
    Result<bool> has_changed() const { return detail::get<bool>(goap_domain_has_changed, raw()); }
    Result<std::string> warnings() const { return detail::text(goap_domain_warnings, raw()); }
    Result<GoapDomainInfo> info() const { return detail::get<GoapDomainInfo>(goap_domain_info, raw()); }

    Result<Fact> fact(const char* name) const { return detail::get<Fact>(goap_fact_find, raw(), name); }
    Result<Action> action(const char* name) const { return detail::get<Action>(goap_action_find, raw(), name); }
    Result<Goal> goal(const char* name) const { return detail::get<Goal>(goap_goal_find, raw(), name); }
    Result<Target> target(const char* name) const { return detail::get<Target>(goap_target_find, raw(), name); }
    Result<int32_t> variant(Fact fact, const char* name) const {
        return detail::get<int32_t>(goap_variant_find, raw(), fact, name);
    }
    Result<std::vector<Action>> actions(const char* name) const {
        return detail::collect<std::vector<Action>>(goap_actions_find, raw(), name);
    }
    Result<int32_t> argument(Action action, uint32_t position) const {
        return detail::get<int32_t>(goap_action_argument, raw(), action, position);
    }

    Result<std::string> name(Fact id) const { return detail::text(goap_fact_name, raw(), id); }
    Result<std::string> name(Action id) const { return detail::text(goap_action_name, raw(), id); }
    Result<std::string> name(Goal id) const { return detail::text(goap_goal_name, raw(), id); }
    Result<std::string> name(Target id) const { return detail::text(goap_target_name, raw(), id); }
};

class State : public detail::Owner<GoapState, goap_state_free> {
public:
    using Owner::Owner;

    static Result<State> create(const Domain& domain) {
        return detail::get<State, GoapState*>(goap_state_new, domain.raw());
    }

    Result<int32_t> get(Fact fact) const { return detail::get<int32_t>(goap_state_get, raw(), fact); }
    Status set(Fact fact, int32_t value) { return goap_state_set(raw(), fact, value); }
    Status assign(const char* assignment) { return goap_state_assign(raw(), assignment); }
    Result<bool> apply(Action action) { return detail::get<bool>(goap_state_apply, raw(), action); }
    Result<bool> apply_travel(uint32_t distance) { return detail::get<bool>(goap_state_apply_travel, raw(), distance); }
    Result<bool> satisfies(Goal goal) const { return detail::get<bool>(goap_state_satisfies, raw(), goal); }
};

/// What to reach, and how. Give it goals or conditions, and not both.
struct Query {
    std::vector<Goal> goals;
    std::vector<Condition> conditions;
    /// Nothing stands for all.
    std::optional<std::vector<Action>> actions;
    Hooks* hooks = nullptr;
    uint32_t effort = 0;
    uint32_t limit = 0;

    Query(Goal goal) : goals{goal} {}
    Query(std::vector<Goal> cheapest_of) : goals(std::move(cheapest_of)) {}
    Query(std::vector<Condition> all_of) : conditions(std::move(all_of)) {}
};

struct Plan : GoapPlanInfo {
    std::vector<PlanStep> steps;
};

class Planner : public detail::Owner<GoapPlanner, goap_planner_free> {
    /// A query as C takes it.
    struct Asked {
        Asked(const State& start, const Query& query)
            : hooks(query.hooks ? query.hooks->callbacks() : GoapHooks{}),
              raw{start.raw(),
                  query.goals.data(),
                  query.goals.size(),
                  query.conditions.data(),
                  query.conditions.size(),
                  query.actions ? detail::listed(*query.actions) : nullptr,
                  query.actions ? query.actions->size() : 0,
                  query.hooks ? &hooks : nullptr,
                  query.effort,
                  query.limit} {}
        Asked(const Asked&) = delete;

        GoapHooks hooks;
        GoapQuery raw;
    };

public:
    using Owner::Owner;

    static Result<Planner> create(const Domain& domain, uint32_t nodes) {
        return detail::get<Planner, GoapPlanner*>(goap_planner_new, domain.raw(), nodes);
    }

    Status refill(uint32_t expansions) { return goap_planner_refill(raw(), expansions); }

    Result<Plan> plan(const State& start, const Query& query) {
        const Asked asked(start, query);
        GoapPlanInfo info{};
        auto steps = detail::collect<std::vector<PlanStep>>(goap_planner_plan, raw(), &asked.raw, &info);
        return {steps, Plan{info, steps ? std::move(steps.value()) : std::vector<PlanStep>()}};
    }
    Result<std::string> why_not(const State& start, const Query& query, Action action) {
        const Asked asked(start, query);
        return detail::text(goap_planner_why_not, raw(), &asked.raw, action);
    }
    Result<std::string> why_no_plan(const State& start, const Query& query) {
        const Asked asked(start, query);
        return detail::text(goap_planner_why_no_plan, raw(), &asked.raw);
    }
    Result<std::vector<Condition>> what_is_missing(const State& start, const Query& query) {
        const Asked asked(start, query);
        return detail::collect<std::vector<Condition>>(goap_planner_what_is_missing, raw(), &asked.raw);
    }
};

class Agent : public detail::Owner<GoapAgent, goap_agent_free> {
public:
    using Owner::Owner;

    static Result<Agent> create(const Domain& domain) {
        return detail::get<Agent, GoapAgent*>(goap_agent_new, domain.raw());
    }
    static Result<Agent> restore(const Domain& domain, const char* save) {
        return detail::get<Agent, GoapAgent*>(goap_agent_restore, domain.raw(), save);
    }
    Result<std::string> save() const { return detail::text(goap_agent_save, raw()); }
    Status migrate(const Domain& domain) { return goap_agent_migrate(raw(), domain.raw()); }
    Result<std::string> changes() const { return detail::text(goap_agent_changes, raw()); }

    /// `hooks` must stay where it is while the agent has it. Null stands for none.
    Status set_hooks(Hooks* hooks) {
        const GoapHooks callbacks = hooks ? hooks->callbacks() : GoapHooks{};
        return goap_agent_set_hooks(raw(), &callbacks);
    }

    Result<int32_t> get(Fact fact) const { return detail::get<int32_t>(goap_agent_get, raw(), fact); }
    Status set(Fact fact, int32_t value) { return goap_agent_set(raw(), fact, value); }
    Result<State> copy_state() const { return detail::get<State, GoapState*>(goap_agent_copy_state, raw()); }
    Status set_state(const State& state) { return goap_agent_set_state(raw(), state.raw()); }

    Result<Step> tick(Planner& planner, Duration dt) {
        return detail::get<Step>(goap_agent_tick, raw(), planner.raw(), detail::nanoseconds(dt));
    }
    /// Ticks the agents whose `raw()` handles these are, and leaves a step for each in `steps`.
    static Status tick_all(List<GoapAgent*> agents, Planner& planner, Duration dt, std::vector<Step>& steps) {
        steps.resize(agents.count);
        return goap_agents_tick(agents.data, agents.count, planner.raw(), detail::nanoseconds(dt), steps.data());
    }
    Result<Step> report(GoapReport report) { return detail::get<Step>(goap_agent_report, raw(), report); }
    Result<Step> stop() { return detail::get<Step>(goap_agent_stop, raw()); }

    Result<Step> step() const { return detail::get<Step>(goap_agent_step, raw()); }
    Result<std::vector<PlanStep>> plan() const {
        return detail::collect<std::vector<PlanStep>>(goap_agent_plan, raw());
    }
    Result<Event> event(uint32_t index) const { return detail::get<Event>(goap_agent_event, raw(), index); }
    Result<std::string> describe(uint32_t index) const { return detail::text(goap_agent_describe, raw(), index); }
    Result<std::string> standing(Goal goal) const { return detail::text(goap_agent_standing, raw(), goal); }
    Result<std::string> order_standing() const { return detail::text(goap_agent_order_standing, raw()); }

    Status set_order(List<Condition> conditions, int32_t priority = GOAP_TOP_PRIORITY) {
        return goap_agent_set_order(raw(), conditions.data, conditions.count, priority);
    }
    Status cancel_order() { return goap_agent_cancel_order(raw()); }
    Status request(List<Goal> goals) { return goap_agent_request(raw(), goals.data, goals.count); }
    Status choose_by_priority() { return goap_agent_choose_by_priority(raw()); }
    Status set_shift(Goal goal, int16_t shift) { return goap_agent_set_shift(raw(), goal, shift); }
    Status set_margin(uint16_t margin) { return goap_agent_set_margin(raw(), margin); }
    Status set_cost_weight(uint16_t percent) { return goap_agent_set_cost_weight(raw(), percent); }
    Status set_actions(List<Action> actions) {
        return goap_agent_set_actions(raw(), detail::listed(actions), actions.count);
    }
    Status allow_all_actions() { return goap_agent_set_actions(raw(), nullptr, 0); }
    Status rest(Action action, Duration time) { return goap_agent_rest(raw(), action, detail::nanoseconds(time)); }
    Status set_effort(uint32_t expansions) { return goap_agent_set_effort(raw(), expansions); }
    Status set_limit(uint32_t expansions) { return goap_agent_set_limit(raw(), expansions); }
    Status reconsider() { return goap_agent_reconsider(raw()); }
    Status set_interval(Duration interval) { return goap_agent_set_interval(raw(), detail::nanoseconds(interval)); }
    Status set_paused(bool is_paused) { return goap_agent_set_paused(raw(), is_paused); }
};

class Inspector : public detail::Owner<GoapInspector, goap_inspector_free> {
public:
    using Owner::Owner;

    static Result<Inspector> serve(const char* title, uint16_t port) {
        return detail::get<Inspector, GoapInspector*>(goap_inspector_serve, title, port);
    }

    Result<std::string> url() const { return detail::text(goap_inspector_url, raw()); }
    Status watch(Agent& agent, uint64_t id, const char* name) const {
        return goap_inspector_watch(raw(), agent.raw(), id, name);
    }
    Result<bool> should_tick() const { return detail::get<bool>(goap_inspector_should_tick, raw()); }
    Status frame(List<GoapSighting> sightings) const {
        return goap_inspector_frame(raw(), sightings.data, sightings.count);
    }
};

} // namespace goap

#endif // GOAP_HPP
