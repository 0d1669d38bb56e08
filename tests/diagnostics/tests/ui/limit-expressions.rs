goap_core::goap! {
    domain camp {
        enum Row { A, B, C, D, E, F, G, H }
        const DISTANCE: [[[i32; Row]; Row]; Row] = 1;
        const HUGE: [[[[[[i32; Row]; Row]; Row]; Row]; Row]; Row] = 0;
        facts { x: Row, y: Row, fed: bool }
        action wander(steps: 1..=9_000) { cost: DISTANCE[x][y][x] }
        action ponder { cost: DISTANCE[x][y][if DISTANCE[x][y][if DISTANCE[y][x][y] > 0 { x } else { y }] > 0 { x } else { y }] }
        action fidget { requires: !!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!fed }
    }
}

fn main() {}
