// The woodyard in C++. Run it in this folder, with a seed.

#include "woodyard_ids.hpp"

#include <algorithm>
#include <array>
#include <iostream>

using namespace std::chrono_literals;

namespace {

struct Tree {
    int at;
    uint32_t grown;
};

struct Yard {
    woodyard_ids ids;
    uint32_t seed, now = 0, delivered = 0;
    std::array<Tree, 6> trees{};

    uint32_t roll(uint32_t sides) {
        seed = seed * 1664525u + 1013904223u;
        return (seed >> 16) % sides;
    }

    /// Where a step happens, unless its tree is gone.
    std::optional<int> place(goap::Waypoint waypoint) const {
        if (waypoint.target == ids.target_mill) return 20;
        const Tree& tree = trees[waypoint.candidate];
        return tree.grown <= now ? std::optional(tree.at) : std::nullopt;
    }
};

uint32_t distance(int from, int to) { return static_cast<uint32_t>(std::abs(to - from)); }

class Worker : goap::Hooks {
public:
    Worker(Yard& yard, const goap::Domain& domain, int number) : yard_(yard), number_(number), at_(15 * number) {
        adopt(goap::Agent::create(domain).value());
    }
    Worker(Worker&&) = delete;

    goap::Agent& agent() { return agent_; }

    void adopt(goap::Agent agent) {
        agent_ = std::move(agent);
        agent_.set_hooks(this).expect();
    }

    void update(goap::Planner& planner) {
        agent_.set(yard_.ids.fact_raining, yard_.now >= 50 && yard_.now < 58).expect();
        const goap::Step step = agent_.tick(planner, 1s).value();
        tell(step);
        if (const auto report = work(step)) tell(agent_.report(*report).value());
    }

private:
    std::optional<uint32_t> added_cost(goap::Action action) override {
        return action == yard_.ids.action_nap ? yard_.now / 40 : 0;
    }

    std::optional<uint32_t> travel(const goap::Journey& journey) override {
        const auto from = journey.from() ? yard_.place(*journey.from()) : at_, to = yard_.place(journey.to());
        return from && to ? std::optional(distance(*from, *to)) : std::nullopt;
    }

    void candidates(goap::Target, goap::Offer& offer) override {
        for (size_t id = 0; id < yard_.trees.size(); id++) {
            if (yard_.trees[id].grown <= yard_.now) offer.add(id, distance(at_, yard_.trees[id].at));
        }
    }

    std::optional<GoapReport> work(const goap::Step& step) {
        if (!goap::exists(step.at.target)) return std::nullopt;
        const auto place = yard_.place(step.at);
        if (!place) return GOAP_REPORT_FAILED;
        if (step.phase == GOAP_PHASE_APPROACHING) {
            at_ += std::clamp(*place - at_, -3, 3);
            if (at_ == *place) return GOAP_REPORT_ARRIVED;
        } else if (step.action == yard_.ids.action_chop && yard_.roll(2) == 0) {
            yard_.trees[step.at.candidate].grown = yard_.now + 25;
            return GOAP_REPORT_DONE;
        }
        return std::nullopt;
    }

    void tell(const goap::Step& step) {
        for (uint32_t index = 0; index < step.event_count; index++) {
            std::cout << yard_.now << " worker " << number_ << ": " << agent_.describe(index).value() << '\n';
            const goap::Event event = agent_.event(index).value();
            yard_.delivered += event.kind == GOAP_EVENT_KIND_GOAL_ENDED && event.reason == GOAP_REASON_DONE &&
                               event.goal == yard_.ids.goal_deliver;
        }
    }

    Yard& yard_;
    goap::Agent agent_;
    int number_, at_;
};

} // namespace

int main(int count, char** arguments) {
    const auto loaded = goap::Domain::load(".", {"woodyard.goap"});
    if (!loaded) {
        std::cerr << loaded.message() << '\n';
        return EXIT_FAILURE;
    }
    const goap::Domain& domain = loaded.value();
    auto planner = goap::Planner::create(domain, 4096).value();

    const auto seed = count > 1 ? static_cast<uint32_t>(std::strtoul(arguments[1], nullptr, 10)) : 1;
    Yard yard{woodyard_ids::find(domain).value(), seed};
    for (Tree& tree : yard.trees) tree.at = static_cast<int>(yard.roll(40));
    Worker workers[] = {{yard, domain, 0}, {yard, domain, 1}, {yard, domain, 2}};

    for (; yard.now < 120; yard.now++) {
        planner.refill(2000).expect();
        if (yard.now == 30) workers[0].agent().set_order({goap::at_least(yard.ids.fact_planks, 6)}).expect();
        if (yard.now == 70) workers[1].adopt(goap::Agent::restore(domain, workers[1].agent().save()->c_str()).value());
        for (Worker& worker : workers) worker.update(planner);
    }
    std::cout << yard.delivered << " deliveries\n";
}
