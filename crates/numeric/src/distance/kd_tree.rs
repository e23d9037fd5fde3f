//! A k-d tree whose leaves are spans of points. It lets a search in few dimensions skip most of them.

use ndarray::ArrayView2;

use super::points::SPAN;

#[derive(Debug, Clone)]
enum Node {
    /// The left child is the next node.
    Branch {
        right: usize,
    },
    Leaf {
        span: usize,
    },
}

#[derive(Debug, Clone)]
pub(super) struct KdTree {
    nodes: Vec<Node>,
    /// For each node and column, the least and the greatest value of the node's points.
    boxes: Vec<(f64, f64)>,
}

impl KdTree {
    /// Builds the tree, and reorders `rows` so that each span of them is a leaf.
    pub(super) fn new(values: ArrayView2<'_, f64>, rows: &mut [usize]) -> Self {
        let mut tree = Self {
            nodes: Vec::new(),
            boxes: Vec::new(),
        };
        tree.add(values, rows, 0);
        tree
    }

    /// Each call halves the rows whatever their values, so the recursion is only logarithmically deep.
    fn add(&mut self, values: ArrayView2<'_, f64>, rows: &mut [usize], first_span: usize) {
        let mut bounds = vec![(f64::INFINITY, f64::NEG_INFINITY); values.ncols()];
        for &row in rows.iter() {
            for ((low, high), &value) in bounds.iter_mut().zip(values.row(row)) {
                *low = low.min(value);
                *high = high.max(value);
            }
        }
        let node = self.nodes.len();
        self.nodes.push(Node::Leaf { span: first_span });
        self.boxes.extend(&bounds);
        if rows.len() <= SPAN {
            return;
        }
        let width = |column: &usize| bounds[*column].1 - bounds[*column].0;
        let widest = values.column(
            (0..bounds.len())
                .max_by(|a, b| width(a).total_cmp(&width(b)))
                .unwrap_or(0),
        );
        let left_spans = rows.len().div_ceil(SPAN) / 2;
        rows.select_nth_unstable_by(left_spans * SPAN, |&a, &b| widest[a].total_cmp(&widest[b]));
        let (left, right) = rows.split_at_mut(left_spans * SPAN);
        self.add(values, left, first_span);
        self.nodes[node] = Node::Branch {
            right: self.nodes.len(),
        };
        self.add(values, right, first_span + left_spans);
    }

    /// Visits the spans that may hold a point within the squared radius, nearer ones first.
    ///
    /// `visit` returns the squared radius that is still of interest.
    pub(super) fn search(&self, query: &[f64], mut visit: impl FnMut(usize) -> f64) {
        let mut squared_radius = f64::INFINITY;
        let mut waiting = Vec::with_capacity(usize::BITS as usize);
        waiting.push((0.0, 0));
        while let Some((bound, node)) = waiting.pop() {
            if bound > squared_radius {
                continue;
            }
            match self.nodes[node] {
                Node::Leaf { span } => squared_radius = visit(span),
                Node::Branch { right } => {
                    let [left, right] =
                        [node + 1, right].map(|child| (self.lower_bound(child, query), child));
                    waiting.extend(if left.0 <= right.0 {
                        [right, left]
                    } else {
                        [left, right]
                    });
                }
            }
        }
    }

    /// The squared distance to a node's box, lowered a little so that rounding cannot hide a tied point.
    fn lower_bound(&self, node: usize, query: &[f64]) -> f64 {
        let gaps =
            self.boxes[node * query.len()..]
                .iter()
                .zip(query)
                .map(|(&(low, high), &value)| {
                    let gap = (low - value).max(value - high).max(0.0);
                    gap * gap
                });
        gaps.sum::<f64>() * (1.0 - 1e-12)
    }
}
