//! Background work that needs a person, and where events are published.

use async_graphql::{Context, ID, Object};
use canteen_domain::{Result, jobs, page::PageRequest};
use canteen_entities::{
    BranchId, JobId, Timestamp,
    job::{self, JobKind},
};

use super::{connection::paged, payload::payload};
use crate::context::{Resolving, grant, nullable};

pub struct Job(job::Model);

/// Work that the server does in the background. One that keeps failing is parked until staff retry it.
#[Object]
impl Job {
    /// Its id.
    async fn id(&self) -> JobId {
        self.0.id
    }

    /// What it does.
    async fn kind(&self) -> JobKind {
        self.0.kind
    }

    /// The payment, refund or branch that it is about.
    async fn subject_id(&self) -> ID {
        self.0.subject_id.into()
    }

    /// When it was asked for.
    async fn created_at(&self) -> Timestamp {
        self.0.created_at
    }

    /// When it is next tried; null while it is parked.
    async fn due_at(&self) -> Option<Timestamp> {
        self.0.due_at
    }

    /// How often it has been tried.
    async fn attempts(&self) -> i32 {
        self.0.attempts
    }

    /// What the provider last said; null if the fault was the server's, whose log has it.
    async fn last_error(&self) -> Option<&str> {
        self.0.last_error.as_deref()
    }
}

paged! {
    /// A page of jobs, oldest first.
    JobConnection, JobEdge, Job(job::Model)
}

payload! {
    /// A job, or why nothing changed.
    JobPayload(job::Model) {
        /// As it now stands.
        job: Job = Job,
    }
}

#[derive(Default)]
pub struct JobQuery;

#[Object]
impl JobQuery {
    /// Staff with MANAGE_BRANCHES: the jobs that kept failing, such as a refund that a provider will not take.
    async fn parked_jobs(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(default = 20, desc = "How many, up to 100.")] first: i32,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Option<Result<JobConnection>> {
        nullable(async {
            let (grant, request) = (grant(ctx, branch_id).await?, PageRequest::new(first, after.as_deref())?);
            Ok(Some(JobConnection(jobs::parked(ctx.app(), grant, request).await?)))
        })
        .await
    }

    /// The platform's staff: the RabbitMQ topic exchange to which order events go; null without RabbitMQ.
    async fn event_exchange(&self, ctx: &Context<'_>) -> Option<Result<String>> {
        nullable(async { Ok(ctx.app().event_exchange(ctx.staff()?.on_platform()?)) }).await
    }
}

#[derive(Default)]
pub struct JobMutation;

#[Object]
impl JobMutation {
    /// Staff with MANAGE_BRANCHES: gives a parked job all its attempts again, starting now.
    async fn job_retry(&self, ctx: &Context<'_>, #[graphql(desc = "The job.")] id: JobId) -> Result<JobPayload> {
        JobPayload::of(jobs::retry(ctx.app(), ctx.staff()?, id)).await
    }
}
