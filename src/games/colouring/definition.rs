//! The names, options and descriptions of the family.

use super::graph::{Graph, GraphFile, MOST_VERTICES, edges_of};
use super::rules::{Goal, Rules};
use super::target::Target;
use crate::error::{Error, Result};
use crate::game::{OptionSpec, Options};
use crate::registry::Definition;

/// The most vertices of a target that has to be looked for, unless the host is sparse.
const LARGEST_TARGET: usize = 12;
/// The most edges of a sparse host.
const SPARSE_HOST: usize = 48;

/// The Ramsey's theorem game, whose options reach the whole family.
pub fn ramsey() -> Definition {
    family("ramsey", "any")
        .titled(
            ("The Ramsey game", "ラムゼーゲーム"),
            (
                "Colour the edges of a graph in turn, and do not complete a triangle in one colour.",
                "グラフの辺を交互に塗り、同じ色の三角形を作らないようにするゲームです。",
            ),
        )
        .rule((
            "The players take turns to colour one uncoloured edge red or blue. Either player may use \
             either colour on any turn.",
            "二人が交互に、まだ色のない辺を一本、赤か青で塗ります。どちらのプレイヤーも、毎回どちらの色を\
             使ってもかまいません。",
        ))
        .rule((
            "Whoever completes a triangle with all three edges in one colour loses, no matter who coloured \
             the other two. Only triangles on the numbered vertices count, not those made where edges cross.",
            "三辺が同じ色の三角形を完成させた人の負けです。ほかの二辺を誰が塗ったかは関係ありません。\
             数えるのは番号のついた頂点を結ぶ三角形だけで、辺の交差でできる三角形は数えません。",
        ))
        .rule(NO_DRAW)
        .rule(VARIANTS)
}

/// Sim, in which each player has a colour: `ramsey:paint=own`.
pub fn sim() -> Definition {
    family("sim", "own")
        .titled(
            ("Sim", "シム"),
            (
                "Colour the edges of a graph in turn, and do not complete a triangle in your own colour.",
                "グラフの辺を交互に塗り、自分の色の三角形を作らないようにするゲームです。",
            ),
        )
        .rule((
            "The players take turns to colour one uncoloured edge, the first player red and the second blue.",
            "二人が交互に、まだ色のない辺を一本塗ります。先手は赤、後手は青を使います。",
        ))
        .rule((
            "Whoever completes a triangle in their own colour loses. Only triangles on the numbered vertices \
             count, not those made where edges cross.",
            "自分の色の三角形を完成させた人の負けです。数えるのは番号のついた頂点を結ぶ三角形だけで、\
             辺の交差でできる三角形は数えません。",
        ))
        .rule(NO_DRAW)
        .rule(VARIANTS)
}

const NO_DRAW: (&str, &str) = (
    "On six vertices there is no draw, by Ramsey's theorem. Of the five edges at a vertex, three have one \
     colour. An edge of that colour between two of their far ends makes a triangle, and if there is none, \
     those three ends make a triangle in the other colour.",
    "頂点が6個なら、ラムゼーの定理により引き分けはありません。一つの頂点から出る5本の辺のうち、3本は同じ色に\
     なります。その先の3頂点の間に同じ色の辺があれば三角形ができ、なければその3頂点がもう一方の色の三角形に\
     なります。",
);

const VARIANTS: (&str, &str) = (
    "Options change the graph, the colours, the target that takes the triangle's place, and whether \
     completing it loses or wins.",
    "オプションで、グラフ、色の数、三角形の代わりとなる目標の形、完成させると負けか勝ちかを変えられます。",
);

fn family(name: &str, paint: &str) -> Definition {
    let vertices = ("Vertices of the complete graph played on", "盤となる完全グラフの頂点数");
    let graph = (
        "Instead of n, any graph: a name (petersen, k3x3, c7), g6:TEXT, or @FILE (edges, a matrix, graph6, DIMACS)",
        "n の代わりに使うグラフ。名前（petersen、k3x3、c7）、g6:TEXT、または @FILE（辺リスト、隣接行列、graph6、DIMACS）",
    );
    let colours = ("Colours in play: red, blue, green", "使う色の数（赤、青、緑の順）");
    let target = (
        "The subgraph that ends the game: k3, c4, p4 or any graph; k3/k4 gives each colour its own",
        "完成すると終局する部分グラフ。k3、c4、p4 など。k3/k4 と書くと色ごとに指定できる",
    );
    let painting = (
        "any: either player uses any colour. own: the first player red, the second blue",
        "any: どちらもすべての色を使える。own: 先手は赤、後手は青",
    );
    let goal = (
        "avoid: completing the target loses. achieve: it wins. maker (sets paint=own): the first player \
         wins by completing it, the second by preventing that. clique, degree (set paint=own, and have \
         no target): the first player wins if red ends with a strictly larger clique, or largest degree, than blue",
        "avoid: 完成させた人の負け。achieve: 完成させた人の勝ち。maker（paint=own になる）: 先手は完成させれば\
         勝ち、後手は防ぎきれば勝ち。clique、degree（paint=own になり、目標の形はない）: 全部の辺を塗り終えたとき、\
         赤の最大クリーク（または最大次数）が青より大きければ先手の勝ち",
    );
    let full = (
        "What a fully coloured graph with no target is for the player to move, if goal is avoid or achieve",
        "目標ができずに全部の辺を塗り終えたときの、手番の側の結果（goal が avoid か achieve のとき）",
    );
    Definition::new(name, |options| read_rules(options).map(super::variant))
        .revision(1)
        .listing(list_graphs)
        .written((
            "A move is two vertices and a colour (r, b or g), such as 2-5r. The colour may be left out where \
             only one is possible. A position lists its coloured edges, such as `1-2r 3-4b`, or is `empty`.",
            "手は 2-5r のように、二つの頂点と色（r、b、g）で書きます。使える色が一つなら色は省略できます。\
             局面は `1-2r 3-4b` のように塗られた辺を並べ、一本もなければ `empty` と書きます。",
        ))
        .option(OptionSpec::number("n", 2..=MOST_VERTICES as u32, 6, vertices)
            .labelled(("Vertices", "頂点数")))
        .option(OptionSpec::text("graph", "", graph)
            .labelled(("Graph", "グラフ"))
            .hinted(("Any other graph to play on: a name (petersen, k3x3, c7), or g6: and its graph6 text", "完全グラフ以外で遊ぶときの盤。名前（petersen、k3x3、c7）か、g6: に続く graph6 の文字列")))
        .option(OptionSpec::number("colours", 1..=3, 2, colours)
            .labelled(("Colours", "色の数")))
        .option(OptionSpec::text("target", "k3", target)
            .labelled(("Target", "目標の形")))
        .option(OptionSpec::choice("paint", &["any", "own"], paint, painting)
            .labelled(("Who uses which colour", "使える色"))
            .hinted(("With a colour each, the first player is red", "自分の色だけのときは、先手が赤、後手が青"))
            .calling("any", ("Both use any", "どの色でも"))
            .calling("own", ("A colour each", "自分の色だけ")))
        .option(OptionSpec::choice("goal", &Goal::NAMES, "avoid", goal)
            .labelled(("Completing the target", "目標の形を完成させると"))
            .hinted(("In maker–breaker, the first player wins by completing it in red, and the second by preventing that", "メイカー・ブレイカーでは、先手は赤で完成させれば勝ち、後手は防ぎきれば勝ち"))
            .calling("avoid", ("Loses", "負け"))
            .calling("achieve", ("Wins", "勝ち"))
            .calling("maker", ("Maker–breaker", "メイカー・ブレイカー"))
            .calling("clique", ("No target: the larger clique wins", "目標なし：クリークの大きい側の勝ち"))
            .calling("degree", ("No target: the larger degree wins", "目標なし：最大次数の大きい側の勝ち")))
        .option(OptionSpec::choice("full", &["draw", "loss"], "draw", full)
            .labelled(("A full graph", "全部の辺を塗り終えたら"))
            .hinted(("The result when no target was completed, where completing it loses or wins", "目標の形ができなかったときの結果（完成させると負け、または勝ちの場合）"))
            .calling("draw", ("Is a draw", "引き分け"))
            .calling("loss", ("Loses for the player to move", "手番の側の負け")))
}

fn read_rules(options: &Options) -> Result<Rules> {
    let host = read_host(options)?;
    let goal = Goal::ALL.into_iter().find(|goal| goal.name() == options.text("goal")).unwrap_or(Goal::Avoid);
    let is_lopsided = goal == Goal::Maker || goal.is_contest();
    let own_colours = is_lopsided || options.text("paint") == "own";
    let colours = options.number("colours") as usize;
    if own_colours && colours != 2 {
        let cause = if is_lopsided { format!("goal={}", goal.name()) } else { "paint=own".into() };
        return Err(Error::Invalid(format!("`{cause}` gives each player a colour, so it needs `colours=2`")));
    }
    let read_target = |typed: &String| Ok(Target::new(&Graph::read("target", typed, options)?, &host));
    let mut targets = split_targets(options).iter().map(read_target).collect::<Result<Vec<_>>>()?;
    if host.edge_count() > SPARSE_HOST && targets.iter().any(|target| target.steps() > LARGEST_TARGET) {
        return Err(Error::Invalid(format!(
            "a target of over {LARGEST_TARGET} vertices takes too long to find in a graph of over {SPARSE_HOST} edges"
        )));
    }
    if targets.len() == 1 {
        targets = vec![targets[0].clone(); colours];
    }
    if targets.len() != colours {
        return Err(Error::Invalid(format!(
            "`target` lists {} graphs, but `colours` is {colours}; give one for all colours, or one for each",
            targets.len()
        )));
    }
    if goal == Goal::Maker {
        if targets[0] != targets[1] {
            return Err(Error::invalid("with `goal=maker` only the first player has a target, so give one"));
        }
        targets[1] = Target::none();
    }
    if goal.is_contest() {
        if !targets.iter().all(Target::is_triangle) {
            return Err(Error::Invalid(format!(
                "`goal={}` has no target, so leave `target` out",
                goal.name()
            )));
        }
        targets.fill(Target::none());
    }
    warn_of_impossible_targets(&targets, &host, own_colours, options);
    let full_loses = !is_lopsided && options.text("full") == "loss";
    Ok(Rules { edges: edges_of(&host.rows).collect(), host, targets, own_colours, goal, full_loses })
}

fn warn_of_impossible_targets(targets: &[Target], host: &Graph, own_colours: bool, options: &Options) {
    for (colour, target) in targets.iter().enumerate().filter(|(_, target)| **target != Target::none()) {
        let (name, needed) = (&target.name, target.edge_count());
        // Red moves first, so it has the odd edge.
        let turns = (host.edge_count() + usize::from(colour == 0)) / 2;
        if !target.may_occur_in(&host.rows) {
            if !targets[..colour].contains(target) {
                options.warn(format!(
                    "the target `{name}` cannot occur in this graph, so nobody will ever complete it"
                ));
            }
        } else if own_colours && needed > turns {
            let colour = ["red", "blue"][colour];
            options.warn(format!(
                "the target `{name}` cannot occur in {colour}: it has {needed} edges, and that player colours only {turns}"
            ));
        }
    }
}

fn read_host(options: &Options) -> Result<Graph> {
    let vertices = options.number("n") as usize;
    if options.text("graph").is_empty() {
        return Ok(Graph::complete(vertices));
    }
    let host = Graph::read("graph", options.text("graph"), options)?;
    if options.is_given("n") && host != Graph::complete(vertices) {
        return Err(Error::invalid("`graph` stands instead of `n`, so give only one of them"));
    }
    Ok(host)
}

fn list_graphs(_option: &str, value: &str) -> Result<Option<Vec<String>>> {
    let Some(file) = value.strip_prefix('@') else { return Ok(None) };
    Ok(GraphFile::named(file).list()?.map(|graphs| graphs.iter().map(Graph::code).collect()))
}

/// The parts of `k3/k4`. A slash within `@FILE` belongs to the path until that names a file.
fn split_targets(options: &Options) -> Vec<String> {
    let is_unfinished = |part: &str| {
        let is_file = |path| GraphFile::named(path).path.metadata().is_ok_and(|found| !found.is_dir());
        part.strip_prefix('@').is_some_and(|path| !(options.may_read_files() && is_file(path)))
    };
    let mut parts: Vec<String> = Vec::new();
    for piece in options.text("target").split('/') {
        match parts.last_mut() {
            Some(path) if is_unfinished(path) => *path = format!("{path}/{piece}"),
            _ => parts.push(piece.trim_start().into()),
        }
    }
    parts
}

/// The one spelling of these rules.
pub(super) fn full_name(rules: &Rules) -> String {
    let Rules { host, targets, .. } = rules;
    let board =
        if host.is_complete() { format!("n={}", host.vertices) } else { format!("graph={}", host.code()) };
    let is_shared = rules.goal == Goal::Maker || targets.iter().all(|target| *target == targets[0]);
    let listed = if is_shared { &targets[..1] } else { targets };
    let target = listed.iter().map(|target| target.name.as_str()).collect::<Vec<_>>().join("/");
    let paint = if rules.own_colours { "own" } else { "any" };
    let goal = rules.goal.name();
    // A full name has every option, so one that does not apply has its default.
    let target = if rules.goal.is_contest() { "k3" } else { &target };
    let full = if rules.full_loses { "loss" } else { "draw" };
    format!("ramsey:{board},colours={},target={target},paint={paint},goal={goal},full={full}", targets.len())
}
