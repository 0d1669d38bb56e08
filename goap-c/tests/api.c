// goap.h as a game uses it, and misuses it. Run it in a folder that has pass.goap, and that it may write to.

#include "pass_ids.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) check(condition, #condition, __LINE__)
#define OK(call) CHECK((call) == GOAP_STATUS_OK)
#define FAILS(call, status, words) CHECK((call) == GOAP_STATUS_##status && strstr(goap_last_error(), words))
#define SAME(a, b) CHECK((a).domain == (b).domain && (a).index == (b).index)
#define TEXT text, sizeof text, NULL
#define SECOND 1000000000u

static pass_ids ids;
static GoapDomain *domain;
static GoapPlanner *planner;
static char text[8192];

static void check(bool holds, const char *what, int line) {
    if (holds) return;
    fprintf(stderr, "line %d: %s\nlast error: %s\nlast text: %s\n", line, what, goap_last_error(), text);
    exit(EXIT_FAILURE);
}

static GoapStatus load_text(const char *contents, GoapDomain **loaded) {
    GoapFile files[] = {{"game.goap", contents}, {"more/facts.goap", "facts { tea: bool }"}};
    GoapSource source = {.paths = &files[0].path, .path_count = 1, .files = files, .file_count = 2};
    return goap_domain_load(&source, loaded);
}

static GoapStatus load_file(const char *path, GoapDomain **loaded) {
    GoapSource source = {.paths = &path, .path_count = 1, .folder = "."};
    return goap_domain_load(&source, loaded);
}

// Depot 7 is 3 away through the gate and 30 round it, and depot 8 is 5 further.
static uint32_t travel(void *user, const GoapJourney *journey) {
    bool is_open;
    (void)user;
    FAILS(goap_routes_is_open(journey->routes, ids.fact_permit, &is_open), OUT_OF_RANGE, "`permit` opens no routes");
    OK(goap_routes_is_open(journey->routes, ids.fact_gate, &is_open));
    if (journey->to.target.index == ids.target_lever.index) return 1;
    return (is_open ? 3u : 30u) + (journey->to.candidate == 8 ? 5u : 0u);
}

static void candidates(void *user, GoapTarget target, GoapOffer *offer) {
    SAME(target, ids.target_depot);
    if (!user || !*(bool *)user) OK(goap_offer_add(offer, 7, 0));
    OK(goap_offer_add(offer, 8, 1));
}

static const GoapHooks roads = {.travel = travel, .candidates = candidates};

static void loading(void) {
    GoapDomain *other = domain;
    CHECK(strcmp(goap_version(), GOAP_VERSION) == 0);
    FAILS(load_text("facts { tea: bool }\ngoal g { wants: tae }", &other), LOAD_FAILED, "game.goap:2:17");
    CHECK(other == NULL);
    FAILS(load_text("facts { t\xff: bool }", &other), NOT_UTF8, "game.goap");
    FAILS(load_text("include \"pass.goap\";", &other), LOAD_FAILED, "pass.goap");
    FAILS(load_file("../pass.goap", &other), LOAD_FAILED, "root folder");
    FAILS(load_text("facts { wide: [bool; 0..=4999] }", &other), LOAD_FAILED, "GOAP_SIZE_CLASS");
    FAILS(goap_domain_load(NULL, &other), NULL_POINTER, "source");

    OK(load_text("include \"more/facts.goap\"; facts { spare: bool }"
                 "action brew { effects: { tea = true } } goal g { wants: tea }", &other));
    OK(goap_domain_warnings(other, TEXT));
    CHECK(strstr(text, "spare"));
    OK(goap_domain_free(other));
    OK(goap_domain_free(NULL));
}

static void names(void) {
    GoapFact fact;
    GoapAction actions[2];
    GoapDomainInfo info;
    size_t length;
    int32_t value;
    FAILS(goap_fact_find(domain, "coin", &fact), UNKNOWN_NAME, "did you mean `coins`?");
    FAILS(goap_fact_find(domain, "\xc3", &fact), NOT_UTF8, "name");
    FAILS(goap_fact_find(domain, NULL, &fact), NULL_POINTER, "name");
    FAILS(goap_fact_find(NULL, "coins", &fact), NULL_POINTER, "domain");
    FAILS(goap_fact_find(domain, "coins", NULL), NULL_POINTER, "fact");
    FAILS(goap_variant_find(domain, ids.fact_load, "Huge", &value), UNKNOWN_NAME, "Light, Heavy");

    char exact[6];
    FAILS(goap_fact_name(domain, ids.fact_coins, exact, 5, &length), SHORT_BUFFER, "needs 6");
    CHECK(length == 5 && exact[0] == 0);
    FAILS(goap_fact_name(domain, ids.fact_coins, NULL, 6, &length), NULL_POINTER, "buffer");
    OK(goap_fact_name(domain, ids.fact_coins, exact, 6, &length));
    CHECK(strcmp(exact, "coins") == 0);

    OK(goap_domain_info(domain, &info));
    CHECK(info.facts == 6 && info.actions == 6 && info.goals == 2 && info.targets == 2);
    FAILS(goap_goal_name(domain, ((GoapGoal){info.serial, info.goals}), TEXT), OUT_OF_RANGE, "no goal");
    FAILS(goap_goal_name(domain, ((GoapGoal){0, 0}), TEXT), OTHER_DOMAIN, "look its name up");

    FAILS(goap_actions_find(domain, "pack", actions, 1, &length), SHORT_BUFFER, "needs 2");
    OK(goap_actions_find(domain, "pack", actions, 2, &length));
    SAME(actions[1], ids.action_pack_Heavy);
    OK(goap_action_argument(domain, actions[1], 0, &value));
    CHECK(value == ids.variant_load_Heavy && value == 1);
    FAILS(goap_action_argument(domain, actions[1], 1, &value), OUT_OF_RANGE, "no parameter");
    OK(goap_actions_find(domain, "idler", actions, 2, &length));
    CHECK(length == 1 && actions[0].index == ids.action_beg.index);
}

static void states(void) {
    GoapState *state;
    int32_t value;
    bool holds;
    OK(goap_state_new(domain, &state));
    FAILS(goap_state_set(state, ids.fact_coins, 21), OUT_OF_RANGE, "`coins`: 21 is outside");
    FAILS(goap_state_set(state, ids.fact_gate, 2), OUT_OF_RANGE, "`gate`");
    FAILS(goap_state_assign(state, "FEE=10"), UNKNOWN_NAME, "FEE");
    CHECK(goap_state_apply(state, ids.action_seal, &holds) == GOAP_STATUS_OK && !holds);
    CHECK(goap_state_apply(state, ids.action_deliver, &holds) == GOAP_STATUS_OK && holds);
    CHECK(goap_state_satisfies(state, ids.goal_paid, &holds) == GOAP_STATUS_OK && holds);
    CHECK(goap_state_apply_travel(state, 51, &holds) == GOAP_STATUS_OK && !holds);
    CHECK(goap_state_apply_travel(state, 8, &holds) == GOAP_STATUS_OK && holds);
    CHECK(goap_state_get(state, ids.fact_stamina, &value) == GOAP_STATUS_OK && value == 42);
    OK(goap_state_free(state));
}

static void queries(void) {
    GoapState *state;
    GoapPlanInfo info;
    GoapPlanStep steps[8];
    size_t length;
    OK(goap_state_new(domain, &state));
    GoapQuery query = {.start = state, .goals = &ids.goal_paid, .goal_count = 1, .hooks = &roads};
    FAILS(goap_planner_plan(planner, &query, &info, steps, 1, &length), SHORT_BUFFER, "needs 2");
    OK(goap_planner_plan(planner, &query, &info, steps, 8, &length));
    CHECK(length == 2 && info.cost == 6 && info.lower_bound == 6 && steps[1].at.candidate == 7);
    SAME(steps[0].at.target, ids.target_lever);
    CHECK(steps[0].at.candidate == GOAP_NO_CANDIDATE);
    OK(goap_planner_why_not(planner, &query, ids.action_beg, TEXT));
    CHECK(strstr(text, "beg") && strstr(text, "40"));

    query.actions = &ids.action_beg, query.action_count = 1;
    OK(goap_planner_plan(planner, &query, &info, steps, 8, &length));
    CHECK(length == 5 && info.cost == 200 && steps[0].at.target.index == GOAP_NONE);
    query.action_count = 0;
    FAILS(goap_planner_plan(planner, &query, &info, steps, 8, &length), NO_PLAN, "no plan");

    query = (GoapQuery){.start = state, .goals = &ids.goal_official, .goal_count = 1};
    OK(goap_planner_why_no_plan(planner, &query, TEXT));
    CHECK(strstr(text, "permit"));
    GoapCondition lacks[4];
    OK(goap_planner_what_is_missing(planner, &query, lacks, 4, &length));
    CHECK(length == 1 && lacks[0].fact.index == ids.fact_permit.index && lacks[0].value == 1);

    GoapCondition heavy = {ids.fact_load, GOAP_RELATION_EQUALS, ids.variant_load_Heavy};
    query.conditions = &heavy, query.condition_count = 1;
    FAILS(goap_planner_plan(planner, &query, &info, steps, 8, &length), OUT_OF_RANGE, "not both");
    query.goal_count = 0;
    OK(goap_state_assign(state, "FEE = 4"));
    OK(goap_planner_plan(planner, &query, &info, steps, 8, &length));
    CHECK(length == 1 && info.cost == 4 && info.goal.index == GOAP_NONE);
    heavy.relation = 77;
    FAILS(goap_planner_plan(planner, &query, &info, steps, 8, &length), OUT_OF_RANGE, "77 is no relation");
    query.condition_count = SIZE_MAX;
    FAILS(goap_planner_plan(planner, &query, &info, steps, 8, &length), OUT_OF_RANGE, "cannot have");

    GoapPlanner *vast;
    FAILS(goap_planner_new(domain, UINT32_MAX, &vast), OUT_OF_RANGE, "nodes");
    OK(goap_state_free(state));
}

static GoapEvent last_event(const GoapAgent *agent, GoapStep step) {
    GoapEvent event;
    OK(goap_agent_event(agent, step.event_count - 1, &event));
    return event;
}

static void a_journey(void) {
    GoapAgent *agent;
    GoapStep step;
    GoapPlanStep rest[4];
    GoapEvent event;
    size_t length;
    int32_t value;
    bool is_taken = false;
    GoapHooks hooks = roads;
    hooks.user = &is_taken;
    OK(goap_agent_new(domain, &agent));
    OK(goap_agent_set_hooks(agent, &hooks));
    FAILS(goap_agent_report(agent, GOAP_REPORT_DONE, &step), WRONG_PHASE, "no step");
    FAILS(goap_agent_tick(agent, planner, 0, NULL), NULL_POINTER, "step");
    FAILS(goap_agent_tick(agent, NULL, 0, &step), NULL_POINTER, "planner");

    OK(goap_agent_tick(agent, planner, SECOND, &step));
    CHECK(step.phase == GOAP_PHASE_APPROACHING);
    SAME(step.action, ids.action_pull);
    SAME(step.goal, ids.goal_paid);
    OK(goap_agent_event(agent, 0, &event));
    CHECK(event.kind == GOAP_EVENT_KIND_SEARCH_FAILED && event.reason == GOAP_REASON_NO_PLAN);
    OK(goap_agent_standing(agent, ids.goal_official, TEXT));
    CHECK(strstr(text, "no plan"));
    CHECK(goap_agent_plan(agent, rest, 4, &length) == GOAP_STATUS_OK && length == 2 && rest[1].at.candidate == 7);

    OK(goap_agent_tick(agent, planner, SECOND, &step));
    CHECK(step.event_count == 0 && step.phase == GOAP_PHASE_APPROACHING);
    FAILS(goap_agent_event(agent, 0, &event), OUT_OF_RANGE, "had 0");
    FAILS(goap_agent_report(agent, GOAP_REPORT_DONE, &step), WRONG_PHASE, "Arrived first");
    FAILS(goap_agent_report(agent, 9, &step), OUT_OF_RANGE, "9 is no report");
    OK(goap_agent_set_paused(agent, true));
    FAILS(goap_agent_report(agent, GOAP_REPORT_ARRIVED, &step), WRONG_PHASE, "paused");
    OK(goap_agent_set_paused(agent, false));
    CHECK(goap_agent_report(agent, GOAP_REPORT_ARRIVED, &step) == GOAP_STATUS_OK && step.phase == GOAP_PHASE_ACTING);
    CHECK(goap_agent_report(agent, GOAP_REPORT_DONE, &step) == GOAP_STATUS_OK && step.phase == GOAP_PHASE_IDLE);
    CHECK(last_event(agent, step).reason == GOAP_REASON_DONE);
    CHECK(goap_agent_get(agent, ids.fact_stamina, &value) == GOAP_STATUS_OK && value == 49);

    CHECK(goap_agent_tick(agent, planner, SECOND, &step) == GOAP_STATUS_OK && step.at.candidate == 7);
    is_taken = true;
    OK(goap_agent_report(agent, GOAP_REPORT_FAILED, &step));
    CHECK(goap_agent_tick(agent, planner, SECOND, &step) == GOAP_STATUS_OK && step.at.candidate == 8);
    OK(goap_agent_stop(agent, &step));
    CHECK(step.phase == GOAP_PHASE_IDLE && step.goal.index == GOAP_NONE);
    CHECK(last_event(agent, step).reason == GOAP_REASON_STOPPED);
    OK(goap_agent_free(agent));
}

static GoapAgent *sealer(void) {
    GoapAgent *agent;
    OK(goap_agent_new(domain, &agent));
    OK(goap_agent_set(agent, ids.fact_permit, 1));
    OK(goap_agent_set(agent, ids.fact_load, ids.variant_load_Heavy));
    return agent;
}

static GoapAction next_action(GoapAgent *agent) {
    GoapStep step;
    OK(goap_agent_tick(agent, planner, 0, &step));
    return step.action;
}

static void control(void) {
    GoapAgent *agent = sealer();
    GoapStep step;
    CHECK(next_action(agent).index == ids.action_seal.index);
    OK(goap_agent_set_margin(agent, 50));
    OK(goap_agent_set_shift(agent, ids.goal_paid, 10));
    CHECK(next_action(agent).index == ids.action_seal.index);
    OK(goap_agent_set_margin(agent, 0));
    CHECK(next_action(agent).index == ids.action_deliver.index);
    OK(goap_agent_set_actions(agent, &ids.action_beg, 1));
    CHECK(next_action(agent).index == ids.action_beg.index);
    OK(goap_agent_rest(agent, ids.action_beg, SECOND));
    CHECK(next_action(agent).index == GOAP_NONE);
    OK(goap_agent_set_actions(agent, NULL, 0));
    OK(goap_agent_request(agent, &ids.goal_official, 1));
    CHECK(next_action(agent).index == ids.action_seal.index);

    GoapCondition order[] = {{ids.fact_coins, GOAP_RELATION_HIGHEST, 0}, {ids.fact_coins, GOAP_RELATION_LOWEST, 0}};
    FAILS(goap_agent_set_order(agent, order, 2, 0), OUT_OF_RANGE, "first condition");
    CHECK(goap_agent_set_order(agent, NULL, 0, 0) == GOAP_STATUS_OUT_OF_RANGE);
    OK(goap_agent_set_order(agent, order, 1, GOAP_TOP_PRIORITY));
    CHECK(next_action(agent).index == ids.action_deliver.index);
    CHECK(goap_agent_order_standing(agent, TEXT) == GOAP_STATUS_OK && strstr(text, "pursu"));
    OK(goap_agent_cancel_order(agent));
    CHECK(goap_agent_order_standing(agent, TEXT) == GOAP_STATUS_OK && text[0] == 0);
    CHECK(next_action(agent).index == ids.action_seal.index);

    // An action with a duration lasts just that long.
    CHECK(goap_agent_report(agent, GOAP_REPORT_DONE, &step) == GOAP_STATUS_OK && step.phase == GOAP_PHASE_ACTING);
    CHECK(goap_agent_tick(agent, planner, 2 * SECOND, &step) == GOAP_STATUS_OK && step.phase == GOAP_PHASE_IDLE);
    OK(goap_agent_choose_by_priority(agent));
    CHECK(next_action(agent).index == ids.action_deliver.index);
    OK(goap_agent_free(agent));
}

static void a_target_that_a_fact_picks(void) {
    GoapDomain *town;
    GoapAgent *agent;
    GoapFact customer;
    GoapStep step;
    OK(load_text("enum Who { Ann, Bob } targets { npc[Who] } facts { #[sensed] customer: Who, served: bool }"
                 "action serve { at: npc[customer], effects: { served = true } } goal done { wants: served }", &town));
    OK(goap_fact_find(town, "customer", &customer));
    OK(goap_agent_new(town, &agent));
    for (int32_t who = 1; who >= 0; who--) {
        OK(goap_agent_set(agent, customer, who));
        OK(goap_agent_tick(agent, planner, 0, &step));
        OK(goap_target_name(town, step.at.target, TEXT));
        CHECK(strcmp(text, who ? "npc[Bob]" : "npc[Ann]") == 0);
    }
    OK(goap_agent_free(agent));
    OK(goap_domain_free(town));
}

static void crowds(void) {
    GoapAgent *agents[] = {sealer(), sealer(), NULL};
    GoapStep steps[3];
    GoapPlanner *lean;
    OK(goap_planner_new(domain, 1024, &lean));
    OK(goap_planner_refill(lean, 0));
    CHECK(goap_agents_tick(agents, 2, lean, 0, steps) == GOAP_STATUS_OK && steps[1].phase == GOAP_PHASE_IDLE);
    OK(goap_planner_refill(lean, 10000));
    FAILS(goap_agents_tick(agents, 3, lean, 0, steps), NULL_POINTER, "agents[2]");
    SAME(steps[1].action, ids.action_seal);
    OK(goap_agents_tick(NULL, 0, lean, 0, NULL));
    OK(goap_agent_free(agents[0]));
    OK(goap_agent_free(agents[1]));
    OK(goap_planner_free(lean));
}

static void *use_from_another_thread(void *agent) {
    FAILS(goap_agent_reconsider(agent), BUSY, "one thread at a time");
    return NULL;
}

static int meddlings;

static uint32_t meddle(void *agent, GoapAction action) {
    GoapStep step;
    pthread_t thread;
    FAILS(goap_agent_tick(agent, planner, 0, &step), IN_CALLBACK, "callback");
    FAILS(goap_action_name(domain, action, TEXT), IN_CALLBACK, "callback");
    FAILS(goap_agent_free(agent), BUSY, "agent");
    FAILS(goap_planner_free(planner), BUSY, "planner");
    CHECK(pthread_create(&thread, NULL, use_from_another_thread, agent) == 0 && pthread_join(thread, NULL) == 0);
    meddlings++;
    return action.index == ids.action_deliver.index ? GOAP_VETO : 0;
}

static void callbacks(void) {
    GoapAgent *agent;
    OK(goap_agent_new(domain, &agent));
    OK(goap_agent_set_hooks(agent, &(GoapHooks){.user = agent, .added_cost = meddle}));
    CHECK(next_action(agent).index == ids.action_beg.index && meddlings > 0);
    FAILS(goap_offer_add(NULL, 0, 0), NULL_POINTER, "offer");
    OK(goap_agent_free(agent));
}

static void write_file(const char *path, const char *contents) {
    FILE *file = fopen(path, "w");
    CHECK(file && fputs(contents, file) >= 0 && fclose(file) == 0);
}

static void hears_once_of_a_dropped_step(GoapAgent *agent) {
    GoapStep step;
    GoapEvent event;
    OK(goap_agent_tick(agent, planner, 1, &step));
    OK(goap_agent_event(agent, 0, &event));
    CHECK(event.kind == GOAP_EVENT_KIND_STEP_ENDED && event.reason == GOAP_REASON_DROPPED);
    CHECK(event.action.index == GOAP_NONE);
    OK(goap_agent_describe(agent, 0, TEXT));
    CHECK(strstr(text, "the domain has changed"));
    SAME(last_event(agent, step).action, step.action);
    CHECK(goap_agent_tick(agent, planner, 1, &step) == GOAP_STATUS_OK && step.event_count == 0);
    OK(goap_agent_free(agent));
}

static void a_step_that_a_changed_domain_drops_has_its_event(void) {
    const char *edits[] = {"facts { fed: bool } action boil { effects: { fed = true } } goal eat { wants: fed }",
                           "facts { dry: bool = true } action mop { effects: { dry = true } } goal tidy { wants: dry }"};
    for (size_t edit = 0; edit < sizeof edits / sizeof *edits; edit++) {
        GoapDomain *before, *after;
        GoapAgent *agent, *restored;
        OK(load_text("facts { fed: bool } action fry { effects: { fed = true } } goal eat { wants: fed }", &before));
        OK(load_text(edits[edit], &after));
        OK(goap_agent_new(before, &agent));
        OK(goap_domain_free(before));
        CHECK(next_action(agent).index != GOAP_NONE);
        OK(goap_agent_save(agent, TEXT));
        OK(goap_agent_restore(after, text, &restored));
        OK(goap_agent_migrate(agent, after));
        OK(goap_domain_free(after));
        hears_once_of_a_dropped_step(agent);
        hears_once_of_a_dropped_step(restored);
    }
}

static void saves_and_reloads(void) {
    GoapDomain *before, *after;
    GoapAgent *agent, *twin;
    GoapState *old_state;
    GoapStep step;
    pass_ids old_ids, new_ids;
    bool has_changed;
    write_file("modded.goap", "facts { #[allow(unused)] mood: bool } include \"pass.goap\";");
    OK(load_file("modded.goap", &before));
    OK(pass_ids_find(before, &old_ids));
    OK(goap_agent_new(before, &agent));
    FAILS(goap_agent_set(agent, ids.fact_coins, 1), OTHER_DOMAIN, "look its name up again");
    OK(goap_agent_set(agent, old_ids.fact_coins, 3));
    CHECK(next_action(agent).index == old_ids.action_deliver.index);
    OK(goap_agent_copy_state(agent, &old_state));

    char save[4096];
    OK(goap_agent_save(agent, save, sizeof save - 1, NULL));
    OK(goap_agent_restore(domain, save, &twin));
    OK(goap_agent_changes(twin, TEXT));
    CHECK(strstr(text, "`mood` is gone"));
    OK(goap_agent_step(twin, &step));
    SAME(step.action, ids.action_deliver);
    OK(goap_agent_free(twin));
    FAILS(goap_agent_restore(domain, strcat(save, "}"), &twin), BAD_SAVE, "trailing");
    FAILS(goap_agent_restore(domain, "{}", &twin), BAD_SAVE, "version");
    FAILS(goap_agent_restore(domain, "save.json", &twin), BAD_SAVE, "JSON text");

    CHECK(goap_domain_has_changed(before, &has_changed) == GOAP_STATUS_OK && !has_changed);
    write_file("modded.goap", "facts {");
    CHECK(goap_domain_has_changed(before, &has_changed) == GOAP_STATUS_OK && has_changed);
    FAILS(goap_domain_reload(before, &after), LOAD_FAILED, "modded.goap");
    CHECK(goap_domain_has_changed(before, &has_changed) == GOAP_STATUS_OK && !has_changed);
    write_file("modded.goap", "action busk { cost: 99, effects: { coins += 2 } } include \"pass.goap\";");
    OK(goap_domain_reload(before, &after));
    CHECK(goap_domain_has_changed(before, &has_changed) == GOAP_STATUS_OK && !has_changed);
    OK(goap_domain_free(before));
    OK(pass_ids_find(after, &new_ids));
    OK(goap_agent_migrate(agent, after));
    OK(goap_domain_free(after));

    int32_t coins;
    OK(goap_agent_step(agent, &step));
    SAME(step.action, new_ids.action_deliver);
    CHECK(goap_agent_get(agent, new_ids.fact_coins, &coins) == GOAP_STATUS_OK && coins == 3);
    FAILS(goap_agent_get(agent, old_ids.fact_coins, &coins), OTHER_DOMAIN, "earlier load");
    FAILS(goap_agent_set_state(agent, old_state), OTHER_DOMAIN, "state");
    CHECK(remove("modded.goap") == 0);
    OK(goap_state_free(old_state));
    OK(goap_agent_free(agent));
}

static void inspecting(void) {
    GoapInspector *inspector, *second;
    GoapSighting sighting = {sealer(), 1, 2};
    GoapAgent *agent = (GoapAgent *)sighting.agent;
    bool should_tick;
    OK(goap_inspector_serve("pass", 0, &inspector));
    OK(goap_inspector_url(inspector, TEXT));
    uint16_t port = (uint16_t)atoi(strrchr(text, ':') + 1);
    CHECK(goap_inspector_serve("pass", port, &second) == GOAP_STATUS_SYSTEM);
    FAILS(goap_inspector_frame(inspector, &sighting, 1), WRONG_PHASE, "sightings[0]");
    OK(goap_inspector_watch(inspector, agent, 1, "Ada"));
    CHECK(goap_inspector_should_tick(inspector, &should_tick) == GOAP_STATUS_OK && should_tick);
    next_action(agent);
    OK(goap_inspector_frame(inspector, &sighting, 1));

    // An agent that was watched neither holds the port nor misses the inspector.
    OK(goap_inspector_free(inspector));
    OK(goap_inspector_serve("pass", port, &second));
    GoapStep step;
    OK(goap_agent_stop(agent, &step));
    OK(goap_inspector_free(second));
    OK(goap_agent_free(agent));
}

int main(void) {
    OK(load_file("pass.goap", &domain));
    OK(pass_ids_find(domain, &ids));
    OK(goap_planner_new(domain, 4096, &planner));
    loading();
    names();
    states();
    queries();
    a_journey();
    control();
    a_target_that_a_fact_picks();
    crowds();
    callbacks();
    saves_and_reloads();
    a_step_that_a_changed_domain_drops_has_its_event();
    inspecting();
    OK(goap_planner_free(planner));
    OK(goap_domain_free(domain));
    return 0;
}
