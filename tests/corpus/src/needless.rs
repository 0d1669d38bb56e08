//! Finds what a plan can do without.

/// The positions of a step, or of two that undo each other, without which `plan` still works and is cheaper.
/// `replay` gives the cost of a plan that works.
pub fn needless_steps<S: Copy>(
    plan: &[S],
    replay: impl Fn(&[S]) -> Option<u32>,
    undoes: impl Fn(S, S) -> bool,
) -> Option<Vec<usize>> {
    let cost = replay(plan)?;
    let singles = (0..plan.len()).map(|step| vec![step]);
    let pairs = (0..plan.len()).flat_map(|later| (0..later).map(move |earlier| vec![earlier, later]));
    singles.chain(pairs.filter(|pair| undoes(plan[pair[0]], plan[pair[1]]))).find(|left_out| {
        let rest: Vec<_> = (0..plan.len()).filter(|step| !left_out.contains(step)).map(|step| plan[step]).collect();
        replay(&rest).is_some_and(|shorter| shorter < cost)
    })
}
