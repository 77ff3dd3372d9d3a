//! Statements: one to a line, each known by its first word.

use super::tree::{
    BoardLine, CounterLine, Definition, Line, Name, OptionLine, OptionValues, PieceLine, Statement, Verdict,
};
use super::{Parser, Token};
use crate::game::Text;
use crate::rules::VERSION;
use crate::rules::source::Checked;
use crate::text::{quoted, suggestion};

/// Each first word, with a line that shows its use.
const STATEMENTS: [(&str, &str); 21] = [
    ("rules", "rules 1"),
    ("extends", "extends \"breakthrough\""),
    ("title", "title \"Pawns\""),
    ("about", "about \"Race a pawn to the far row.\""),
    ("option", "option width = 8 in 2..10"),
    ("require", "require width > 2 \"the board is too narrow\""),
    ("board", "board grid(3, 3)"),
    ("path", "path clockwise: a1 a2 b2 b1 a1"),
    ("show", "show x % 2 = 0 as bar"),
    ("piece", "piece king as wedge \"K\""),
    ("neutral", "neutral piece wall as tile green"),
    ("counter", "counter hand = 3"),
    ("define", "define goal = row = 4"),
    ("start", "start me on row = 1"),
    ("move", "move forward: me . -> . me if hand = 0"),
    ("step", "step hop: forward: me you . -> . . me"),
    ("after", "after every (me on far) -> king"),
    ("win", "win line(3, me)"),
    ("lose", "lose count(me) < 3"),
    ("draw", "draw no move"),
    ("score", "score count(me) if no move"),
];

impl Parser {
    /// The statement that comes next, up to its end. The version line is checked, and gives none.
    pub(super) fn line(&mut self) -> Checked<Option<Line>> {
        let is_first = self.next == 0;
        let mut when = None;
        if self.take("when") {
            when = Some(self.expression()?);
            self.expect(":", "for example: when size = 4: board grid(4, 4)")?;
        }
        let (replaces, is_fallback) = (self.take("instead"), self.take("else"));
        let keyword =
            self.word("a statement", "each line begins with a word such as `board`, `move` or `win`")?;
        let Some((_, example)) = STATEMENTS.iter().find(|(word, _)| *word == keyword.text) else {
            let message = format!("no statement begins with {}", quoted(&keyword.text));
            return Err(keyword
                .span
                .fault(message, suggestion(&keyword.text, &STATEMENTS.map(|(word, _)| word))));
        };
        let mend = &format!("for example: {example}");
        let is_one_of = |words: &[&str]| words.contains(&keyword.text.as_str());
        if is_fallback && !is_one_of(&["move", "step"]) {
            return Err(keyword
                .span
                .fault("`else` goes before `move` or `step`", "for example: else move pass"));
        }
        if when.is_some() && is_one_of(&["rules", "extends", "title", "about", "option"]) {
            let message = format!("`{}` cannot depend on an option", keyword.text);
            return Err(keyword.span.fault(message, "take out the `when`"));
        }
        let statement = match keyword.text.as_str() {
            "rules" => self.version(is_first, &keyword).map(|()| None)?,
            _ => Some(self.statement(&keyword, is_fallback, mend)?),
        };
        let reason = is_one_of(&["win", "lose", "draw", "score"]).then(|| self.prose()).flatten();
        if *self.peek() != Token::End {
            let mend = match self.peek().is("(") && matches!(self.tokens[self.next - 1].0, Token::Word(_)) {
                true => "no space goes between a name and its bracket",
                false => mend,
            };
            return Err(self.unexpected("the end of the line", mend));
        }
        Ok(statement.map(|statement| Line { span: keyword.span, when, replaces, statement, reason }))
    }

    fn version(&mut self, is_first: bool, keyword: &Name) -> Checked<()> {
        let mend = &format!("begin the file with `rules {VERSION}`");
        match *self.peek() {
            _ if !is_first => return Err(keyword.span.fault("the version is not the first statement", mend)),
            Token::Number(VERSION) => self.next += 1,
            Token::Number(later) if later > VERSION => {
                let message = format!("these rules are of version {later}, which needs a newer Retrograde");
                return Err(self.span().fault(message, format!("this one reads version {VERSION}")));
            }
            _ => return Err(self.unexpected("the language's version", mend)),
        }
        Ok(())
    }

    fn statement(&mut self, keyword: &Name, is_fallback: bool, mend: &str) -> Checked<Statement> {
        let no_text = |parser: &Self| parser.unexpected("text in quotes", mend);
        Ok(match keyword.text.as_str() {
            "extends" => Statement::Extends(self.quoted_text().ok_or_else(|| no_text(self))?),
            "title" => Statement::Title(self.prose().ok_or_else(|| no_text(self))?),
            "about" => Statement::About(self.prose().ok_or_else(|| no_text(self))?),
            "option" => Statement::Option(self.option(mend)?),
            "require" => {
                Statement::Require(self.expression()?, self.quoted_text().ok_or_else(|| no_text(self))?.text)
            }
            "board" => Statement::Board(self.board(mend)?),
            "path" => {
                let name = self.new_name(mend)?;
                self.expect(":", mend)?;
                Statement::Path(name, self.tracks(mend)?)
            }
            "show" => {
                let cells = self.expression()?;
                self.expect("as", mend).and_then(|()| self.expect("bar", mend))?;
                Statement::ShowBars(cells)
            }
            "piece" => self.piece(false, mend)?,
            "counter" => self.counter(false, mend)?,
            "neutral" if self.take("piece") => self.piece(true, mend)?,
            "neutral" if self.take("counter") => {
                self.counter(true, "for example: neutral counter heap = 9")?
            }
            "neutral" => return Err(self.unexpected("`piece` or `counter`", mend)),
            "define" => Statement::Define(self.definition(mend)?),
            "start" => self.start(mend)?,
            "move" => Statement::Step { name: keyword.clone(), is_fallback, chain: self.chain()? },
            "step" => {
                let name = self.new_name(mend)?;
                self.expect(":", mend)?;
                Statement::Step { name, is_fallback, chain: self.chain()? }
            }
            "after" => Statement::After(self.chain()?),
            "win" => Statement::End(Verdict::Win, self.expression()?),
            "lose" => Statement::End(Verdict::Lose, self.expression()?),
            "draw" => Statement::End(Verdict::Draw, self.expression()?),
            _ => {
                let points = self.sum()?;
                self.expect("if", mend)?;
                Statement::Score { points, when: self.expression()? }
            }
        })
    }

    /// English, and perhaps Japanese after it.
    fn prose(&mut self) -> Option<Text> {
        Some(Text { en: self.quoted_text()?.text, ja: self.quoted_text().map(|japanese| japanese.text) })
    }

    fn option(&mut self, mend: &str) -> Checked<OptionLine> {
        let name = self.new_name(mend)?;
        let value = |parser: &mut Self| match *parser.peek() {
            Token::Number(number) => Ok((number.to_string(), parser.next += 1).0),
            _ => parser.new_name(mend).map(|name| name.text),
        };
        self.expect("=", mend)?;
        let (default_span, default) = (self.span(), value(self)?);
        self.expect("in", mend)?;
        let values = match (self.peek(), self.ahead(1), self.ahead(2)) {
            (&Token::Number(least), Token::Sign(".."), &Token::Number(most)) => {
                self.next += 3;
                OptionValues::Range(least as u32, most as u32)
            }
            _ => OptionValues::Choices(self.list(value)?),
        };
        let is_allowed = match &values {
            OptionValues::Range(least, most) => {
                default.parse().is_ok_and(|number| (*least..=*most).contains(&number))
            }
            OptionValues::Choices(choices) => choices.contains(&default),
        };
        if !is_allowed {
            let message = format!("{} is not among the values of `{}`", quoted(&default), name.text);
            return Err(default_span.fault(message, "change the default, or the values after `in`"));
        }
        Ok(OptionLine { name, default, values, help: self.prose().unwrap_or_default() })
    }

    fn board(&mut self, mend: &str) -> Checked<BoardLine> {
        const FORMS: [&str; 4] = ["grid", "hex", "edges", "graph"];
        let form = self.word("a kind of board", mend)?;
        if !FORMS.contains(&form.text.as_str()) {
            let message = format!("{} is not a kind of board", quoted(&form.text));
            return Err(form.span.fault(message, suggestion(&form.text, &FORMS)));
        }
        if form.text == "graph" {
            return Ok(BoardLine::Graph(self.tracks("for example: board graph a1 b1 c1, b1 b2")?));
        }
        self.expect("(", mend)?;
        let sizes = self.list(Self::sum)?;
        self.expect(")", mend)?;
        Ok(BoardLine::Regular {
            form,
            sizes,
            keep: self.take("where").then(|| self.expression()).transpose()?,
        })
    }

    /// Lines of cells, with commas between the lines.
    fn tracks(&mut self, mend: &str) -> Checked<Vec<Vec<Name>>> {
        self.list(|parser| {
            let mut cells = vec![parser.new_name(mend)?];
            while matches!(parser.peek(), Token::Word(_)) {
                cells.push(parser.new_name(mend)?);
            }
            match cells.iter().find(|cell| cell.text.contains('-')) {
                Some(cell) => Err(cell
                    .span
                    .fault("a cell's name has no hyphen", format!("put spaces between cells; {mend}"))),
                None => Ok(cells),
            }
        })
    }

    fn piece(&mut self, is_neutral: bool, mend: &str) -> Checked<Statement> {
        let (name, mut looks) = (self.new_name(mend)?, Vec::new());
        if self.take("as") {
            while looks.is_empty() || matches!(self.peek(), Token::Word(_)) {
                looks.push(self.word("a shape or a colour", mend)?);
            }
        }
        Ok(Statement::Piece(PieceLine { name, is_neutral, looks, label: self.prose() }))
    }

    fn counter(&mut self, is_neutral: bool, mend: &str) -> Checked<Statement> {
        let name = self.new_name(mend)?;
        self.expect("=", mend)?;
        let (start, range) = (self.sum()?, self.take("in").then(|| self.range()).transpose()?);
        Ok(Statement::Counter(CounterLine { name, is_neutral, start, range, label: self.prose() }))
    }

    fn definition(&mut self, mend: &str) -> Checked<Definition> {
        let (name, mut parameters) = (self.new_name(mend)?, Vec::new());
        if self.take("(") {
            parameters = self.list(|parser| parser.new_name("for example: define trio(p) = line(3, p)"))?;
            self.expect(")", mend)?;
        }
        self.expect("=", mend)?;
        Ok(Definition { name, parameters, body: self.alternatives()? })
    }

    fn start(&mut self, mend: &str) -> Checked<Statement> {
        if let Some(mut picture) = self.quoted_text() {
            while let Some(row) = self.quoted_text() {
                picture =
                    Name { text: format!("{}/{}", picture.text, row.text), span: picture.span.to(row.span) };
            }
            return Ok(Statement::StartAs(picture));
        }
        let piece = self.primary()?;
        self.expect("on", mend)?;
        Ok(Statement::StartOn { piece, cells: self.alternatives()? })
    }
}
