//! The order in which declarations that use one another are lowered.

use super::Lowering;
use crate::syntax::ast::Name;

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Waiting,
    Started,
    Done,
}

impl Lowering<'_, '_> {
    /// Each declaration after those it uses. `uses` has, for each, the positions of those and the
    /// names by which it does. The stack is explicit, since a chain may be long.
    pub(super) fn dependency_order(&mut self, mut uses: Vec<Vec<(usize, &Name)>>, cure: &str) -> Vec<usize> {
        let (mut order, mut progress) = (Vec::new(), vec![Progress::Waiting; uses.len()]);
        let mut stack: Vec<usize> = (0..uses.len()).rev().collect();
        while let Some(&current) = stack.last() {
            let Some((used, name)) = uses[current].pop() else {
                if std::mem::replace(&mut progress[current], Progress::Done) != Progress::Done {
                    order.push(current);
                }
                stack.pop();
                continue;
            };
            progress[current] = Progress::Started;
            match progress[used] {
                Progress::Waiting => stack.push(used),
                Progress::Started => {
                    self.error(name.site, format!("`{}` is defined in terms of itself; {cure}", name.text))
                }
                Progress::Done => {}
            }
        }
        order
    }
}
