//! Turns the rows of Markdown and LaTeX tables into plain ones.

/// LaTeX commands that only change how their argument looks. Any other is dropped with its own.
const STYLES: [&str; 12] = [
    "textbf",
    "textit",
    "texttt",
    "textrm",
    "text",
    "emph",
    "mathbf",
    "mathrm",
    "mathit",
    "mathcal",
    "underline",
    "num",
];
/// Commands that lay a table out, and stand for nothing in it.
const LAYOUT: [&str; 18] = [
    "begin",
    "end",
    "hline",
    "cline",
    "toprule",
    "midrule",
    "bottomrule",
    "cmidrule",
    "caption",
    "label",
    "centering",
    "small",
    "footnotesize",
    "bf",
    "bfseries",
    "rowcolor",
    "cellcolor",
    "noalign",
];

/// What stands for the cells that a printed table leaves out.
const ELLIPSES: [&str; 10] = [
    "...", "…", "⋮", "⋯", "⋱", "\\dots", "\\ldots", "\\cdots", "\\vdots", "\\ddots",
];

pub(super) fn is_ellipsis(cell: &str) -> bool {
    ELLIPSES.contains(&cell)
}

/// Whether a line is only dots, which stand for rows that are left out.
pub(super) fn is_row_of_dots(line: &str) -> bool {
    let cells = line.split([' ', '\t', ',', ';', '|']);
    let mut filled = cells.filter(|cell| !cell.is_empty()).peekable();
    filled.peek().is_some() && filled.all(is_ellipsis)
}

/// A Markdown row without its outer bars, and without the emphasis around its cells.
pub(super) fn plain_markdown(line: &str) -> String {
    let inner = line.trim().trim_start_matches('|');
    let inner = inner.strip_suffix('|').unwrap_or(inner);
    let mut cells = Vec::new();
    for cell in inner.split('|') {
        cells.push(cell.trim().trim_matches(['*', '`', '$']));
    }
    cells.join("|")
}

/// Whether a line opens or closes a block of code in Markdown.
pub(super) fn is_fence(line: &str) -> bool {
    line.trim_start().starts_with("```")
}

/// Whether a line shows that its file is LaTeX.
pub(super) fn starts_latex(line: &str) -> bool {
    line.contains("\\begin{") || (line.contains('&') && line.contains("\\\\"))
}

/// Gathers the rows of a `tabular`, which end at `\\` wherever the lines end.
#[derive(Default)]
pub(super) struct Tabular {
    /// The row so far, with tabs between its cells.
    row: String,
}

impl Tabular {
    /// The bytes of the row so far.
    pub(super) fn unfinished(&self) -> usize {
        self.row.len()
    }

    /// Takes a line, and gives the rows that end in it.
    pub(super) fn rows_in(&mut self, line: &str) -> Vec<String> {
        let mut rows = Vec::new();
        let mut rest = line;
        while let Some(character) = rest.chars().next() {
            rest = &rest[character.len_utf8()..];
            match character {
                '%' => break,
                '&' => self.row.push('\t'),
                '$' | '{' | '}' => {}
                '~' | '\t' => self.row.push(' '),
                '\\' => rest = self.take_command(rest, &mut rows),
                _ => self.row.push(character),
            }
        }
        self.row.push(' ');
        rows
    }

    /// Takes what follows a backslash, and gives the text after it.
    fn take_command<'a>(&mut self, text: &'a str, rows: &mut Vec<String>) -> &'a str {
        if let Some(rest) = text.strip_prefix('\\') {
            rows.extend(self.finish_row());
            return skip_arguments(rest, &['[']);
        }
        let rest = text.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
        let name = &text[..text.len() - rest.len()];
        if name.is_empty() {
            // An escaped character, or a thin space such as parts thousands.
            let mut characters = rest.chars();
            self.row
                .extend(characters.next().filter(|it| "_#%&".contains(*it)));
            return characters.as_str();
        }
        if name == "begin" || name == "end" {
            rows.extend(self.finish_row());
        }
        if LAYOUT.contains(&name) {
            return skip_arguments(rest, &['{', '[']);
        }
        if !STYLES.contains(&name) {
            // What is not understood stays, so that its cell is refused rather than misread.
            self.row.push('\\');
            self.row.push_str(name);
        }
        rest
    }

    /// Ends the row so far; `None` if it is empty.
    pub(super) fn finish_row(&mut self) -> Option<String> {
        let row = std::mem::take(&mut self.row);
        (!row.trim().is_empty()).then(|| row.trim_matches(' ').into())
    }
}

/// The text after any arguments that start with one of `openers`.
fn skip_arguments<'a>(mut text: &'a str, openers: &[char]) -> &'a str {
    while text.starts_with(openers) {
        let mut depth = 0;
        let end = text.find(|character| {
            match character {
                '{' | '[' => depth += 1,
                '}' | ']' => depth -= 1,
                _ => {}
            }
            depth == 0
        });
        text = end.map_or("", |end| &text[end + 1..]);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tabular_becomes_rows_wherever_its_lines_end() {
        let source = r"\begin{table}[h]\caption{The first {three} pairs}
            \begin{tabular}{c|cc}\hline
            $n$&$a_{n}$&\textbf{b\_n}\\ \hline % 9 & 9 & 9 \\
            1&1&2\\[2pt] 2&3&
            5\\
            1\,000&\dots&7
            \end{tabular}";
        let mut tabular = Tabular::default();
        let mut rows = Vec::new();
        for line in source.lines() {
            rows.extend(tabular.rows_in(line.trim()));
        }
        assert_eq!(
            rows,
            ["n\ta_n\tb_n", "1\t1\t2", "2\t3\t 5", "1000\t\\dots\t7"]
        );
    }

    #[test]
    fn markdown_loses_its_emphasis_but_not_a_power() {
        assert_eq!(plain_markdown("| **n** | $16$ | 10**6 | |"), "n|16|10**6|");
    }
}
