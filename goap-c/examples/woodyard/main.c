// The woodyard in C. Run it in this folder, with a seed.

#include "woodyard_ids.h"

#include <stdio.h>
#include <stdlib.h>

enum { TREES = 6, WORKERS = 3, MILL = 20, GONE = -1 };

typedef struct {
    int at;
    uint32_t grown;
} Tree;

typedef struct {
    GoapAgent *agent;
    int number, at;
} Worker;

static woodyard_ids ids;
static Tree trees[TREES];
static uint32_t seed, now, delivered;

static void must(GoapStatus status) {
    if (status == GOAP_STATUS_OK) return;
    fprintf(stderr, "%s\n", goap_last_error());
    exit(EXIT_FAILURE);
}

static uint32_t roll(uint32_t sides) {
    seed = seed * 1664525u + 1013904223u;
    return (seed >> 16) % sides;
}

static int place(GoapWaypoint waypoint) {
    if (waypoint.target.index == ids.target_mill.index) return MILL;
    return trees[waypoint.candidate].grown <= now ? trees[waypoint.candidate].at : GONE;
}

static uint32_t added_cost(void *user, GoapAction action) {
    (void)user;
    return action.index == ids.action_nap.index ? now / 40 : 0;
}

static uint32_t travel(void *user, const GoapJourney *journey) {
    const Worker *worker = user;
    int from = journey->from.target.index == GOAP_NONE ? worker->at : place(journey->from), to = place(journey->to);
    return from == GONE || to == GONE ? GOAP_VETO : (uint32_t)abs(to - from);
}

static void candidates(void *user, GoapTarget target, GoapOffer *offer) {
    const Worker *worker = user;
    (void)target;
    for (uint64_t id = 0; id < TREES; id++) {
        if (trees[id].grown <= now) must(goap_offer_add(offer, id, (uint32_t)abs(trees[id].at - worker->at)));
    }
}

static void hook_up(Worker *worker) {
    GoapHooks hooks = {.user = worker, .added_cost = added_cost, .travel = travel, .candidates = candidates};
    must(goap_agent_set_hooks(worker->agent, &hooks));
}

static void tell(const Worker *worker, GoapStep step) {
    for (uint32_t index = 0; index < step.event_count; index++) {
        char line[512];
        GoapEvent event;
        must(goap_agent_describe(worker->agent, index, line, sizeof line, NULL));
        printf("%u worker %d: %s\n", (unsigned)now, worker->number, line);
        must(goap_agent_event(worker->agent, index, &event));
        delivered += event.kind == GOAP_EVENT_KIND_GOAL_ENDED && event.reason == GOAP_REASON_DONE &&
                     event.goal.index == ids.goal_deliver.index;
    }
}

static void report(const Worker *worker, GoapReport how) {
    GoapStep step;
    must(goap_agent_report(worker->agent, how, &step));
    tell(worker, step);
}

static void work(Worker *worker, GoapStep step) {
    if (step.at.target.index == GOAP_NONE) return;
    int goal = place(step.at), way = goal - worker->at;
    if (goal == GONE) {
        report(worker, GOAP_REPORT_FAILED);
    } else if (step.phase == GOAP_PHASE_APPROACHING) {
        worker->at += way > 3 ? 3 : way < -3 ? -3 : way;
        if (worker->at == goal) report(worker, GOAP_REPORT_ARRIVED);
    } else if (step.action.index == ids.action_chop.index && roll(2) == 0) {
        trees[step.at.candidate].grown = now + 25;
        report(worker, GOAP_REPORT_DONE);
    }
}

static void save_and_restore(const GoapDomain *domain, Worker *worker) {
    size_t length = 0;
    goap_agent_save(worker->agent, NULL, 0, &length);
    char *save = malloc(length + 1);
    must(goap_agent_save(worker->agent, save, length + 1, NULL));
    must(goap_agent_free(worker->agent));
    must(goap_agent_restore(domain, save, &worker->agent));
    hook_up(worker);
    free(save);
}

int main(int count, char **arguments) {
    const char *paths[] = {"woodyard.goap"};
    GoapSource source = {.paths = paths, .path_count = 1, .folder = "."};
    GoapDomain *domain;
    GoapPlanner *planner;
    must(goap_domain_load(&source, &domain));
    must(woodyard_ids_find(domain, &ids));
    must(goap_planner_new(domain, 4096, &planner));

    seed = count > 1 ? (uint32_t)strtoul(arguments[1], NULL, 10) : 1;
    for (int tree = 0; tree < TREES; tree++) trees[tree].at = (int)roll(40);
    Worker workers[WORKERS];
    for (int number = 0; number < WORKERS; number++) {
        workers[number] = (Worker){.number = number, .at = 15 * number};
        must(goap_agent_new(domain, &workers[number].agent));
        hook_up(&workers[number]);
    }

    for (now = 0; now < 120; now++) {
        must(goap_planner_refill(planner, 2000));
        if (now == 30) {
            GoapCondition planks = {ids.fact_planks, GOAP_RELATION_AT_LEAST, 6};
            must(goap_agent_set_order(workers[0].agent, &planks, 1, GOAP_TOP_PRIORITY));
        }
        if (now == 70) save_and_restore(domain, &workers[1]);
        for (Worker *worker = workers; worker < workers + WORKERS; worker++) {
            GoapStep step;
            must(goap_agent_set(worker->agent, ids.fact_raining, now >= 50 && now < 58));
            must(goap_agent_tick(worker->agent, planner, 1000000000, &step));
            tell(worker, step);
            work(worker, step);
        }
    }
    printf("%u deliveries\n", (unsigned)delivered);

    for (int number = 0; number < WORKERS; number++) goap_agent_free(workers[number].agent);
    goap_planner_free(planner);
    goap_domain_free(domain);
    return 0;
}
