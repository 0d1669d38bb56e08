goap_core::goap! {
    domain camp {
        enum Row { A, B, C, D, E, F, G, H }
        facts { x: 0..=999, map: [[[[0..=255; Row]; Row]; Row]; Row] }
        targets { cell[Row][Row][Row] }
        action jump(from: 0..=999, to: 0..=999) { requires: x == from, effects: { x = to } }
        goal reach(to: 0..=9_999) { wants: x == to }
    }
}

fn main() {
    let _ = (camp::Action::Jump(1, 2), camp::Goal::Reach(3));
}
