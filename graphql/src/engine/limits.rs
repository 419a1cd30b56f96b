//! The bounds on a GraphQL request. `docs/limits.md` lists them.

pub const DOCUMENT_BYTES: usize = 64 << 10;
/// Of `{`, `[` and `(` in the text.
pub const NESTING: usize = 32;
/// Of fields, with fragments expanded.
pub const DEPTH: usize = 20;
pub const FRAGMENTS: usize = 200;
pub const OPERATIONS: usize = 50;
/// Fields, fragments and directives in all the operations of a document, with fragments expanded.
pub const SELECTIONS: usize = 5000;
pub const ALIASES: usize = 100;
/// In memory, with fragments expanded and each use of a variable counted.
pub const ARGUMENT_BYTES: usize = 4 << 20;
pub const COST: usize = 200_000;
/// A root field is taken to cost a trip to the database.
pub const ROOT_FIELD_COST: usize = 1000;
/// A branch can have a thousand tables, and each code must be drawn.
pub const QR_CODE_COST: usize = 20_000;
/// How long a list is taken to be, unless it is a page or part of a menu.
pub const LIST_LENGTH: usize = 4;
/// How many sections a menu is taken to have, and how many entries a section.
pub const MENU_LIST_LENGTH: usize = 10;
