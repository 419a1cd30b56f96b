//! Relay connections.

use async_graphql::SimpleObject;

/// Where a page stands in its list.
#[derive(SimpleObject)]
pub struct PageInfo {
    /// Whether more follows.
    pub has_next_page: bool,
    /// Always false: lists are paged forwards only.
    pub has_previous_page: bool,
    /// The cursor of the page's first record.
    pub start_cursor: Option<String>,
    /// Pass it as `after` for the next page.
    pub end_cursor: Option<String>,
}

/// Declares the edge type and the fields of a connection. The connection is a struct with a method `page`, and each
/// of its nodes wraps a record that has the field by which the list is ordered.
macro_rules! connection {
    ($(#[$doc:meta])* $name:ident, $edge:ident, $node:ident by $order:ident { $($more:tt)* }) => {
        /// A record, and its place in the list.
        #[derive(async_graphql::SimpleObject)]
        pub struct $edge {
            /// Pass it as `after` for the records that follow.
            cursor: String,
            /// The record.
            node: $node,
        }

        $(#[$doc])*
        #[async_graphql::Object]
        impl $name {
            /// The page's records.
            async fn nodes(&self, ctx: &async_graphql::Context<'_>) -> canteen_domain::Result<$crate::schema::list::List<$node>> {
                Ok(self.page(ctx).await?.items.iter().cloned().map($node).collect())
            }

            /// The page's records, each with its cursor.
            async fn edges(&self, ctx: &async_graphql::Context<'_>) -> canteen_domain::Result<Vec<$edge>> {
                let nodes = self.page(ctx).await?.items.iter().cloned().map($node);
                Ok(nodes.map(|node| $edge { cursor: node.0.$order.to_string(), node }).collect())
            }

            /// Where the page stands.
            async fn page_info(
                &self,
                ctx: &async_graphql::Context<'_>,
            ) -> canteen_domain::Result<$crate::schema::connection::PageInfo> {
                let page = self.page(ctx).await?;
                Ok($crate::schema::connection::PageInfo {
                    has_next_page: page.has_next,
                    has_previous_page: false,
                    start_cursor: page.items.first().map(|record| record.$order.to_string()),
                    end_cursor: page.items.last().map(|record| record.$order.to_string()),
                })
            }

            $($more)*
        }
    };
}
pub(super) use connection;

/// Declares a connection over a page that has been read already. A `counted` one comes with its total.
macro_rules! paged {
    ($(#[$doc:meta])* $name:ident, $edge:ident, $node:ident($record:ty)) => {
        pub struct $name(pub canteen_domain::page::Page<$record>);

        impl $name {
            async fn page(&self, _: &async_graphql::Context<'_>) -> canteen_domain::Result<&canteen_domain::page::Page<$record>> {
                Ok(&self.0)
            }
        }

        $crate::schema::connection::connection! { $(#[$doc])* $name, $edge, $node by id {} }
    };
    ($(#[$doc:meta])* counted $name:ident, $edge:ident, $node:ident($record:ty) by $order:ident) => {
        pub struct $name(pub (canteen_domain::page::Page<$record>, usize));

        impl $name {
            async fn page(&self, _: &async_graphql::Context<'_>) -> canteen_domain::Result<&canteen_domain::page::Page<$record>> {
                Ok(&self.0.0)
            }
        }

        $crate::schema::connection::connection! {
            $(#[$doc])*
            $name, $edge, $node by $order {
                /// How many there are on all pages.
                async fn total_count(&self) -> usize {
                    self.0.1
                }
            }
        }
    };
}
pub(super) use paged;
