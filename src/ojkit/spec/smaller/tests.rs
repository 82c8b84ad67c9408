//! Each kind of structure stays legal under every change, and shrinks to its least size.

use super::LegalInput;
use crate::spec::read;

type Lines = Vec<Vec<i64>>;

/// The numbers in each line. A word that is none counts as its length.
fn numbers(text: &str) -> Lines {
    let number = |word: &str| word.parse().unwrap_or(word.len() as i64);
    text.lines().map(|line| line.split_whitespace().map(number).collect()).collect()
}

/// Takes the first simpler change that `fails`, until there is none. Each change on the way must
/// satisfy `is_legal`, which knows nothing of the spec.
#[track_caller]
fn shrunk(
    page: &str,
    input: &str,
    is_legal: fn(&Lines) -> bool,
    fails: fn(&Lines) -> bool,
) -> String {
    let spec = read::of_stdin(&format!("Input\n{page}\nOutput\n"), vec![input.into()]).unwrap();
    let mut best = LegalInput::new(spec, input).unwrap();
    loop {
        let changes = best.changes().into_iter().flatten().flatten();
        let all = Vec::from_iter(changes.filter_map(|change| best.changed(&change)));
        all.iter().for_each(|own| assert!(is_legal(&numbers(&own.text())), "{}", own.text()));
        let is_better =
            |own: &LegalInput| own.complexity() < best.complexity() && fails(&numbers(&own.text()));
        match all.into_iter().find(is_better) {
            Some(better) => best = better,
            None => return best.text(),
        }
    }
}

fn is_connected(vertices: i64, edges: &[Vec<i64>]) -> bool {
    let mut reached = vec![1];
    for _ in edges {
        let touching =
            edges.iter().filter(|edge| edge[..2].iter().any(|end| reached.contains(end)));
        reached = touching.flat_map(|edge| edge[..2].to_vec()).collect();
    }
    reached.sort_unstable();
    reached.dedup();
    reached.into_iter().eq(1..=vertices)
}

#[test]
fn a_permutation_stays_one() {
    let page = "The first line has n (1 ≤ n ≤ 99). The second line has a permutation of 1 to n.";
    let is_legal = |own: &Lines| {
        own[1].len() as i64 == own[0][0] && (1..=own[0][0]).all(|value| own[1].contains(&value))
    };
    let has_a_peak = |own: &Lines| own[1].windows(3).any(|own| own[0] < own[2] && own[2] < own[1]);
    assert_eq!(shrunk(page, "9\n9 8 3 7 5 4 2 1 6\n", is_legal, has_a_peak), "3\n1 3 2\n");
}

#[test]
fn a_sorted_list_keeps_its_order_and_the_gaps_that_matter() {
    let page = "첫째 줄에 N (1 ≤ N ≤ 99)이 주어진다. 둘째 줄에 N개의 정수 A_i (-999 ≤ A_i ≤ 999)가 오름차순으로 주어진다.";
    let is_legal = |own: &Lines| own[1].len() as i64 == own[0][0] && own[1].is_sorted();
    let has_neighbours = |own: &Lines| own[1].windows(2).any(|own| own[0] + 1 == own[1]);
    assert_eq!(shrunk(page, "6\n-70 3 40 700 701 950\n", is_legal, has_neighbours), "2\n0 1\n");
}

#[test]
fn ranges_follow_the_items_that_they_name() {
    let page = "The first line has n and q (1 ≤ n, q ≤ 99). The second line has n integers a_i (0 ≤ a_i ≤ 99). \
                Each of the next q lines has l and r (1 ≤ l ≤ r ≤ n).";
    let is_legal = |own: &Lines| {
        let is_a_range = |row: &Vec<i64>| 1 <= row[0] && row[0] <= row[1] && row[1] <= own[0][0];
        own[0] == [own[1].len() as i64, own.len() as i64 - 2] && own[2..].iter().all(is_a_range)
    };
    let ends_at_77 = |own: &Lines| {
        own[2..].iter().any(|row| row[0] < row[1] && own[1][row[1] as usize - 1] == 77)
    };
    assert_eq!(
        shrunk(page, "7 3\n5 6 7 8 9 77 4\n1 2\n4 6\n3 7\n", is_legal, ends_at_77),
        "2 1\n1 77\n1 2\n"
    );
}

#[test]
fn a_connected_graph_loses_vertices_and_edges_together() {
    let page = "The first line has n and m (2 ≤ n ≤ 99, 1 ≤ m ≤ 99). Each of the next m lines has an edge u, v \
                and w (1 ≤ u, v ≤ n, 1 ≤ w ≤ 99). The graph is connected.";
    let is_legal =
        |own: &Lines| own[0][1] + 1 == own.len() as i64 && is_connected(own[0][0], &own[1..]);
    let input = "6 7\n1 2 5\n2 3 6\n3 4 7\n4 5 77\n5 6 9\n6 3 4\n1 4 3\n";
    let smallest = shrunk(page, input, is_legal, |own| own[1..].iter().any(|edge| edge[2] == 77));
    assert_eq!(smallest, "2 1\n2 1 77\n");
}

#[test]
fn a_list_of_parents_keeps_each_before_its_child() {
    let page = "The first line has n (2 ≤ n ≤ 99), the vertices of the tree. \
                The second line has n - 1 integers p_2, ..., p_n (1 ≤ p_i < i).";
    let is_legal = |own: &Lines| {
        own[1].len() as i64 + 1 == own[0][0]
            && (2..).zip(&own[1]).all(|(child, parent)| (1..child).contains(parent))
    };
    let has_triplets = |own: &Lines| {
        own[1].iter().any(|one| own[1].iter().filter(|&other| other == one).count() == 3)
    };
    assert_eq!(shrunk(page, "9\n1 2 3 3 5 6 6 6\n", is_legal, has_triplets), "4\n1 1 1\n");
}

#[test]
fn the_rows_of_a_map_stay_as_long_as_its_width_says() {
    let page = "첫째 줄에 N, M (1 ≤ N, M ≤ 50)이 주어진다. 다음 N개의 줄에 지도가 주어진다.";
    let is_legal = |own: &Lines| {
        own[0][0] + 1 == own.len() as i64 && own[1..].iter().all(|row| row[0] == own[0][1])
    };
    let smallest = shrunk(page, "3 5\n#..#.\n..#..\n.#...\n", is_legal, |own| own[0][1] > 1);
    assert_eq!(smallest, "1 2\n##\n");
}

#[test]
fn what_is_hardly_chance_in_the_input_stays_although_the_page_is_silent() {
    let page =
        "The first line has n (1 ≤ n ≤ 99). The second line has n integers a_i (-99 ≤ a_i ≤ 99).";
    let is_legal = |own: &Lines| own[1].is_sorted_by(|a, b| a < b) && own[1][0] > 0;
    let smallest =
        shrunk(page, "9\n11 12 13 15 16 17 19 20 22\n", is_legal, |own| own[1].len() > 2);
    assert_eq!(smallest, "3\n1 2 3\n");
}
