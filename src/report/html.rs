//! The page. It is plain HTML with its style and plots inline.

use super::{Block, Cell, Plot, Report, Scale, Table, escaped};

/// Translates English.
type Say<'a> = &'a dyn Fn(&str) -> String;

/// `files` are the names and descriptions of data files beside the page. With none, it has no links.
pub(super) fn page(report: &Report, files: &[(&str, &str)]) -> String {
    page_in(report, files, "en", &str::to_owned)
}

pub(super) fn page_in(report: &Report, files: &[(&str, &str)], language: &str, say: Say) -> String {
    let mut body: String =
        report.blocks.iter().map(|part| block(part, !files.is_empty(), say) + "\n").collect();
    if !files.is_empty() {
        body += "<h2>Data files</h2>\n<ul>\n";
        for (name, description) in files {
            body += &format!("<li><a href=\"{name}\">{name}</a>: {}</li>\n", prose(description));
        }
        body += "</ul>\n";
    }
    format!(
        "<!doctype html>\n<html lang=\"{language}\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{style}</style>\n</head>\n<body>\n<main>\n<h1>{title}</h1>\n{body}\
         <footer>{credit}</footer>\n</main>\n</body>\n</html>\n",
        title = escaped(&say(&report.title)),
        language = escaped(language),
        style = include_str!("report.css"),
        credit = escaped(&say(concat!("Made by Retrograde ", env!("CARGO_PKG_VERSION")))),
    )
}

fn block(block: &Block, linked: bool, say: Say) -> String {
    match block {
        Block::Heading(heading) => format!("<h2>{}</h2>", escaped(&say(heading))),
        Block::Paragraph(text) => format!("<p>{}</p>", prose(&say(text))),
        Block::Preformatted(text) => format!("<pre>\n{}</pre>", escaped(text)),
        Block::Table(rows) => table(rows, say),
        Block::Plot(plot) => figure(&plot.translated(say), linked, say),
    }
}

fn prose(text: &str) -> String {
    let safe = escaped(text);
    if !safe.matches('`').count().is_multiple_of(2) {
        return safe;
    }
    let set = |(place, part): (usize, &str)| {
        if place.is_multiple_of(2) { part.to_owned() } else { format!("<code>{part}</code>") }
    };
    safe.split('`').enumerate().map(set).collect()
}

fn table(table: &Table, say: Say) -> String {
    let class = |column| if table.holds_figures(column) { " class=\"figure\"" } else { "" };
    let classes: Vec<&str> = (0..table.header.len()).map(class).collect();
    let row = |tag: &str, cells: &[String]| {
        let cell = |(text, class): (&String, &&str)| format!("<{tag}{class}>{}</{tag}>", escaped(&say(text)));
        format!("<tr>{}</tr>\n", cells.iter().zip(&classes).map(cell).collect::<String>())
    };
    let body: String = table
        .rows
        .iter()
        .map(|cells| row("td", &cells.iter().map(Cell::readable).collect::<Vec<_>>()))
        .collect();
    let head = row("th", &table.header);
    format!(
        "<div class=\"table\" tabindex=\"0\"><table>\n<thead>{head}</thead>\n<tbody>{body}</tbody></table></div>"
    )
}

fn figure(plot: &Plot, linked: bool, say: Say) -> String {
    let view = |&scale: &Scale| {
        let stem = plot.file_stem(scale);
        let axis = escaped(&say(match scale {
            Scale::Linear => "Linear scale",
            Scale::Logarithmic => "Logarithmic scale",
        }));
        let links = format!(" · <a href=\"{stem}.svg\">SVG</a> · <a href=\"{stem}.png\">PNG</a>");
        format!("<div>{}<small>{axis}{}</small></div>", plot.svg(scale), if linked { &links } else { "" })
    };
    format!(
        "<figure><div class=\"{}\">{}</div><figcaption>{}</figcaption></figure>",
        if plot.is_in_panels() { "views wide" } else { "views" },
        plot.scales().iter().map(view).collect::<String>(),
        prose(plot.caption_text())
    )
}
