//! The analysis's answers in the protocol's types.

use gen_lsp_types as lsp;

use super::client::Client;
use super::positions::Positions;
use crate::core::editor::{Completions, Diagnostic, Doc, Edit, Hover, Kind, SignatureHelp, Span};
use crate::core::script::diagnostic::Severity;

pub fn diagnostic(found: &Diagnostic, positions: &Positions<'_>) -> lsp::Diagnostic {
    // On one line, since some editors show no more than that beside the code.
    let message = found.help.iter().fold(found.message.clone(), |message, help| format!("{message}; {help}"));
    lsp::Diagnostic {
        range: positions.range(found.span),
        severity: Some(match found.severity {
            Severity::Error => lsp::DiagnosticSeverity::Error,
            Severity::Warning => lsp::DiagnosticSeverity::Warning,
        }),
        code: None,
        code_description: None,
        source: Some("rhaid".to_owned()),
        message: lsp::Message::String(message),
        tags: None,
        related_information: None,
        data: None,
    }
}

pub fn edit(edit: &Edit, positions: &Positions<'_>) -> lsp::TextEdit {
    lsp::TextEdit { range: positions.range(edit.span), new_text: edit.text.clone() }
}

pub fn completions(
    found: Completions,
    positions: &Positions<'_>,
    client: &Client,
) -> Vec<lsp::CompletionItem> {
    let range = positions.range(found.span);
    let items = found.items.into_iter().enumerate().map(|(rank, item)| {
        let snippet = item.cursor.filter(|_| client.snippets);
        let escaped = |text: &str| text.replace('\\', "\\\\").replace('$', "\\$").replace('}', "\\}");
        let new_text = match (snippet, item.cursor) {
            (Some(at), _) => format!("{}$0{}", escaped(&item.insert[..at]), escaped(&item.insert[at..])),
            // The cursor can only end up at the end, so the bracket is left for the user to close.
            (None, Some(at)) if &item.insert[at..] == ")" => item.insert[..at].to_owned(),
            _ => item.insert,
        };
        lsp::CompletionItem {
            label: item.label,
            kind: Some(completion_kind(item.kind)),
            documentation: documentation(&item.doc, client.markdown_in_completion),
            detail: Some(item.doc.signature).filter(|signature| !signature.is_empty()),
            sort_text: Some(format!("{rank:05}")),
            insert_text_format: snippet.map(|_| lsp::InsertTextFormat::Snippet),
            text_edit: Some(lsp::CompletionItemTextEdit::TextEdit(lsp::TextEdit { range, new_text })),
            ..lsp::CompletionItem::default()
        }
    });
    items.collect()
}

fn completion_kind(kind: Kind) -> lsp::CompletionItemKind {
    match kind {
        Kind::Function => lsp::CompletionItemKind::Function,
        Kind::Method => lsp::CompletionItemKind::Method,
        Kind::Property => lsp::CompletionItemKind::Property,
        Kind::Field => lsp::CompletionItemKind::Field,
        Kind::Variable => lsp::CompletionItemKind::Variable,
        Kind::Constant => lsp::CompletionItemKind::Constant,
        Kind::Module => lsp::CompletionItemKind::Module,
        Kind::Keyword => lsp::CompletionItemKind::Keyword,
        Kind::Word => lsp::CompletionItemKind::EnumMember,
    }
}

pub fn symbol_kind(kind: Kind) -> lsp::SymbolKind {
    match kind {
        Kind::Function => lsp::SymbolKind::Function,
        Kind::Constant => lsp::SymbolKind::Constant,
        Kind::Module => lsp::SymbolKind::Module,
        _ => lsp::SymbolKind::Variable,
    }
}

pub fn hover(found: &Hover, positions: &Positions<'_>, client: &Client) -> lsp::Hover {
    let markdown = client.markdown_in_hover;
    let forms =
        found.docs.iter().map(|doc| paragraphs([code(&doc.signature, markdown), body(doc, markdown)]));
    let value = forms.collect::<Vec<_>>().join(if markdown { "\n\n---\n\n" } else { "\n\n" });
    lsp::Hover {
        contents: lsp::Contents::MarkupContent(markup(value, markdown)),
        range: Some(positions.range(found.span)),
    }
}

pub fn signature(help: SignatureHelp, client: &Client) -> lsp::SignatureHelp {
    let signatures = help.forms.into_iter().map(|form| {
        let label = |span: &Span| match client.parameter_offsets {
            true => lsp::ParameterInformationLabel::Tuple((span.start as u32, span.end as u32)),
            false => lsp::ParameterInformationLabel::String(form.doc.signature[span.range()].to_owned()),
        };
        let parameter = |span| lsp::ParameterInformation { label: label(span), documentation: None };
        lsp::SignatureInformation {
            parameters: Some(form.parameters.iter().map(parameter).collect()),
            documentation: documentation(&form.doc, client.markdown_in_signature),
            label: form.doc.signature,
            active_parameter: None,
        }
    });
    lsp::SignatureHelp {
        signatures: signatures.collect(),
        active_signature: Some(help.form as u32),
        active_parameter: Some(lsp::ActiveParameter::Int(help.parameter as u32)),
    }
}

fn documentation(doc: &Doc, markdown: bool) -> Option<lsp::Documentation> {
    let value = Some(body(doc, markdown)).filter(|body| !body.is_empty())?;
    Some(if markdown {
        lsp::Documentation::MarkupContent(markup(value, true))
    } else {
        lsp::Documentation::String(value)
    })
}

fn markup(value: String, markdown: bool) -> lsp::MarkupContent {
    lsp::MarkupContent {
        kind: if markdown { lsp::MarkupKind::Markdown } else { lsp::MarkupKind::PlainText },
        value,
    }
}

fn body(doc: &Doc, markdown: bool) -> String {
    paragraphs([if markdown { prose(&doc.doc) } else { doc.doc.clone() }, code(&doc.example, markdown)])
}

fn paragraphs(parts: [String; 2]) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
}

fn code(text: &str, markdown: bool) -> String {
    if text.is_empty() || !markdown {
        return text.to_owned();
    }
    let longest_run = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(3.max(longest_run + 1));
    format!("{fence}rhai\n{text}\n{fence}")
}

/// A comment's `code` stays code. Nothing else in it can become a link, an image or HTML.
fn prose(text: &str) -> String {
    let line = |line: &str| {
        let paired = line.matches('`').count().is_multiple_of(2) && !line.contains("``");
        let (mut escaped, mut in_code) = (String::new(), false);
        for character in line.chars() {
            if character == '`' && paired {
                in_code = !in_code;
            } else if !in_code && "\\`<[*#~&".contains(character) {
                escaped.push('\\');
            }
            escaped.push(character);
        }
        escaped
    };
    text.lines().map(line).collect::<Vec<_>>().join("\n")
}
