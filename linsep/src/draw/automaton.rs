//! The picture of an automaton: states in every other column, and labels in those between.

use itertools::Itertools;
use linsep_automata::{Dfa, State};

use super::graph::{Edge, Graph};
use super::label::Label;
use super::layers::{self, Item};
use super::scene::{Point, Scene, Shape, point, text_width};

const LEAST_RADIUS: f64 = 18.0;
const LOOP_HEIGHT: f64 = 24.0;

pub fn scene(graph: &Graph) -> Scene {
    let Graph {
        dfa, edges, names, ..
    } = graph;
    let radius = names
        .iter()
        .map(|name| text_width(name) / 2.0 + 5.0)
        .fold(LEAST_RADIUS, f64::max)
        .round();
    let labels = edges
        .iter()
        .map(|edge| Label::new(dfa.alphabet(), &edge.letters))
        .collect_vec();
    let state = |rank| Item {
        column: 2 * rank,
        width: 2.0 * radius,
        above: radius,
        below: radius,
    };
    let mut items = ranks(dfa, edges).into_iter().map(state).collect_vec();
    let mut links = Vec::new();
    let routes = std::iter::zip(edges, &labels)
        .map(|(edge, label)| route(edge, label.size(), radius, &mut items, &mut links))
        .collect_vec();
    let anchors = layers::place(&items, &links);

    let mut scene = Scene::default();
    for state in dfa.states() {
        let (centre, is_marked) = (anchors[state.index()], graph.marked_states.contains(&state));
        let rings = [radius, radius - 3.0]
            .into_iter()
            .take(1 + usize::from(dfa.is_accepting(state)));
        scene
            .shapes
            .extend(rings.map(|radius| (Shape::Circle(centre, radius), is_marked)));
        scene
            .shapes
            .push((state_name(centre, &names[state.index()]), false));
    }
    let entry = anchors[dfa.start().index()] - point(radius, 0.0);
    scene.arrow(
        [22.0, 18.0, 10.0, 0.0]
            .map(|back| entry - point(back, 0.0))
            .into(),
        false,
    );
    for ((edge, label), route) in edges.iter().zip(&labels).zip(&routes) {
        let stops = route.iter().map(|&item| anchors[item]).collect_vec();
        let size = label.size();
        let (curve, centre) = if let [state] = stops[..] {
            (
                self_loop(state, radius),
                state - point(0.0, radius + LOOP_HEIGHT + 3.0 + size.y / 2.0),
            )
        } else {
            // Beside the line, on its upper side, at the first stop.
            let normal = point(slope(&stops, 1), -1.0).unit();
            let clearance = (normal.x.abs() * size.x + normal.y.abs() * size.y) / 2.0 + 1.0;
            (curve_through(&stops, radius), stops[1] + normal * clearance)
        };
        scene.arrow(curve, edge.is_marked);
        label.draw(&mut scene, centre, edge.is_marked);
    }
    scene
}

fn state_name(centre: Point, name: &str) -> Shape {
    match name
        .strip_prefix('q')
        .and_then(|digits| digits.parse().ok())
    {
        Some(number) if name == format!("q{number}") => Shape::StateName(centre, number),
        _ => Shape::Text(centre, name.into()),
    }
}

/// A column for each state, such that only edges that close a cycle point left, and none is vertical.
fn ranks(dfa: &Dfa, edges: &[Edge]) -> Vec<usize> {
    let successors = edges
        .iter()
        .map(|edge| (edge.from, edge.to))
        .into_group_map();
    let reach = |from: State| {
        let (mut seen, mut pending) = (vec![false; dfa.state_count()], vec![from]);
        while let Some(state) = pending.pop() {
            let fresh = successors.get(&state).into_iter().flatten();
            pending.extend(fresh.filter(|to| !std::mem::replace(&mut seen[to.index()], true)));
        }
        seen[from.index()] = true;
        seen.iter().filter(|&&is| is).count()
    };
    // A state reaches more states than those of any later component do.
    let order = dfa
        .states()
        .sorted_by_cached_key(|&state| std::cmp::Reverse(reach(state)));
    let neighbours = edges
        .iter()
        .flat_map(|edge| [(edge.from, edge.to), (edge.to, edge.from)])
        .into_group_map();
    let mut ranks = vec![None; dfa.state_count()];
    for state in order {
        let placed = neighbours
            .get(&state)
            .into_iter()
            .flatten()
            .filter_map(|other| ranks[other.index()]);
        ranks[state.index()] = Some(placed.map(|rank: usize| rank + 1).max().unwrap_or(0));
    }
    ranks.into_iter().flatten().collect()
}

/// Makes room for an edge, and lists the items that it passes from its source to its target.
fn route(
    edge: &Edge,
    label: Point,
    radius: f64,
    items: &mut Vec<Item>,
    links: &mut Vec<(usize, usize)>,
) -> Vec<usize> {
    let (from, to) = (edge.from.index(), edge.to.index());
    if from == to {
        items[from].above += LOOP_HEIGHT + label.y;
        items[from].width = items[from].width.max(label.x);
        return vec![from];
    }
    let (start, end) = (items[from].column, items[to].column);
    let mut route = vec![from];
    for step in 1..start.abs_diff(end) {
        let size = if step == 1 { label } else { Point::default() };
        route.push(items.len());
        items.push(Item {
            column: if start < end {
                start + step
            } else {
                start - step
            },
            // A curve needs more room to turn between larger circles.
            width: size.x.max(2.0 * (radius - LEAST_RADIUS)),
            above: size.y,
            below: 0.0,
        });
    }
    route.push(to);
    links.extend(
        route
            .iter()
            .copied()
            .tuple_windows()
            .map(|(x, y)| if start < end { (x, y) } else { (y, x) }),
    );
    route
}

fn self_loop(state: Point, radius: f64) -> Vec<Point> {
    let foot = |side: f64| state + point(0.4 * side, -1.0).unit() * radius;
    let top = radius + 1.3 * LOOP_HEIGHT;
    vec![
        foot(-1.0),
        state + point(-22.0, -top),
        state + point(22.0, -top),
        foot(1.0),
    ]
}

/// The slope at an inner stop: level where the line turns back, so that it never overshoots.
fn slope(stops: &[Point], index: usize) -> f64 {
    let [before, after] = [index - 1, index]
        .map(|from| stops[from + 1] - stops[from])
        .map(|step| step.y / step.x);
    if before * after > 0.0 {
        2.0 * before * after / (before + after)
    } else {
        0.0
    }
}

/// A smooth line from the rim of the first state to that of the last.
fn curve_through(stops: &[Point], radius: f64) -> Vec<Point> {
    let last = stops.len() - 1;
    // Each end aims at the control point of the stop next to it.
    let end = |state: usize, stop: usize| {
        let run = (stops[state].x - stops[stop].x) / 3.0;
        let control = stops[stop] + point(run, run * slope(stops, stop));
        let rim = stops[state] + (control - stops[state]).unit() * radius;
        [rim, rim + (control - rim) * 0.5, control]
    };
    let mut curve = end(0, 1).to_vec();
    for index in 1..last - 1 {
        let run = (stops[index + 1].x - stops[index].x) / 3.0;
        let handle = |at: usize| point(run, run * slope(stops, at));
        curve.extend([
            stops[index],
            stops[index] + handle(index),
            stops[index + 1] - handle(index + 1),
        ]);
    }
    curve.push(stops[last - 1]);
    curve.extend(end(last, last - 1).into_iter().rev());
    curve
}
