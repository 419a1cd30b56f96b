//! Checks a document's text before the parser sees it. The parser recurses on brackets, and a few kilobytes of them
//! overflow the stack, which ends the process.

use canteen_domain::{Text, text};

use super::limits::{DOCUMENT_BYTES, NESTING};

const BLOCK_QUOTE: &[u8] = b"\"\"\"";

pub fn check(document: &str) -> Result<(), Text> {
    if document.len() > DOCUMENT_BYTES {
        return Err(text!("The document is longer than {DOCUMENT_BYTES} bytes.", "文档超过 {DOCUMENT_BYTES} 字节。"));
    }
    // The parser would back up and read what follows an unclosed quote as code, so it cannot be skipped as text.
    let unclosed = || text!("The document has a string that is never closed.", "文档中有未闭合的字符串。");
    let (mut rest, mut depth) = (document.as_bytes(), 0_usize);
    while let [byte, after @ ..] = rest {
        rest = match byte {
            b'"' if rest.starts_with(BLOCK_QUOTE) => {
                skip_string(&rest[3..], BLOCK_QUOTE, &[b"\\\"\"\""]).ok_or_else(unclosed)?
            }
            b'"' => skip_string(after, b"\"", &[b"\\\"", b"\\\\"]).ok_or_else(unclosed)?,
            b'#' => &after[after.iter().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(after.len())..],
            b'{' | b'[' | b'(' if depth == NESTING => {
                return Err(text!(
                    "The document nests more than {NESTING} levels deep.",
                    "文档嵌套超过 {NESTING} 层。"
                ));
            }
            b'{' | b'[' | b'(' => {
                depth += 1;
                after
            }
            b'}' | b']' | b')' => {
                depth = depth.saturating_sub(1);
                after
            }
            _ => after,
        };
    }
    Ok(())
}

/// What follows the closing quote.
fn skip_string<'t>(mut rest: &'t [u8], quote: &[u8], escapes: &[&[u8]]) -> Option<&'t [u8]> {
    while !rest.starts_with(quote) {
        let step = escapes.iter().find(|escape| rest.starts_with(escape)).map_or(1, |escape| escape.len());
        rest = rest.get(step..)?;
    }
    Some(&rest[quote.len()..])
}
