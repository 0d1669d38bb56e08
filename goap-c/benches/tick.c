// Ticks one agent in mid-action so many times, as tick.rs does. With a second argument, a hundred agents share them.

#include <assert.h>
#include <goap.h>
#include <stdlib.h>

enum { CROWD = 100 };

int main(int count, char **arguments) {
    const char *path = "woodyard.goap";
    GoapDomain *domain;
    GoapPlanner *planner;
    GoapAgent *agents[CROWD];
    GoapStep steps[CROWD];
    assert(count > 1 && !goap_domain_load(&(GoapSource){.paths = &path, .path_count = 1, .folder = "."}, &domain));
    assert(!goap_planner_new(domain, 4096, &planner));
    for (int agent = 0; agent < CROWD; agent++) {
        assert(!goap_agent_new(domain, &agents[agent]) && !goap_agent_tick(agents[agent], planner, 0, steps));
        assert(!goap_agent_report(agents[agent], GOAP_REPORT_ARRIVED, steps));
    }

    long ticks = atol(arguments[1]);
    if (count > 2) {
        for (; ticks > 0; ticks -= CROWD) assert(!goap_agents_tick(agents, CROWD, planner, 16000000, steps));
    } else {
        for (; ticks > 0; ticks--) assert(!goap_agent_tick(agents[0], planner, 16000000, steps));
    }
    assert(steps[0].phase == GOAP_PHASE_ACTING);
    return 0;
}
