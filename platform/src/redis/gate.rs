//! A gate in front of a queue: it turns requests away once the queue holds plainly more than can be served. Its
//! counts last a moment and are then seeded afresh, so they never have to be kept in step with the database.

use std::sync::{Arc, LazyLock};

use redis::{AsyncCommands, Script};

use super::Redis;

const WINDOW_MILLIS: u64 = 2000;

// All demands are checked before any is taken, since a script that stops keeps its earlier writes.
static ADMIT: LazyLock<Script> = LazyLock::new(|| {
    Script::new(
        "local seen, counts = KEYS[1], KEYS[2]
        if redis.call('EXISTS', seen) == 1 then return -1 end
        local left = {}
        for i = 3, #ARGV, 3 do
          left[i] = tonumber(redis.call('HGET', counts, ARGV[i]) or ARGV[i + 2]) - tonumber(ARGV[i + 1])
          if left[i] < 0 then return i / 3 end
        end
        for i = 3, #ARGV, 3 do redis.call('HSET', counts, ARGV[i], string.format('%d', left[i])) end
        if redis.call('PTTL', counts) == -1 then redis.call('PEXPIRE', counts, ARGV[1]) end
        redis.call('SET', seen, 1, 'PX', ARGV[2])
        return 0",
    )
});

pub struct Demand {
    /// What is wanted.
    pub of: i64,
    pub amount: i64,
    /// How much to let through in one window, if this request opens it.
    pub allowance: i64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Admission {
    Admitted,
    /// The same request was admitted before, and takes nothing now.
    Repeat,
    /// The demand at this position cannot be met.
    TurnedAway(usize),
}

impl Redis {
    /// `group` is the hash tag. `request` is remembered for `remember_millis`. None if Redis did not answer.
    pub async fn admit(
        self: &Arc<Self>,
        group: i64,
        counts: &str,
        request: &str,
        remember_millis: i64,
        demands: &[Demand],
    ) -> Option<Admission> {
        let mut script = ADMIT.key(self.gate_key(group, "seen", request));
        script.key(self.gate_key(group, "counts", counts)).arg(WINDOW_MILLIS).arg(remember_millis);
        for demand in demands {
            script.arg(demand.of).arg(demand.amount).arg(demand.allowance);
        }
        let verdict: isize = self.run(async |mut redis| script.invoke_async(&mut redis).await).await?;
        Some(match verdict {
            0 => Admission::Admitted,
            ..0 => Admission::Repeat,
            position => Admission::TurnedAway(position.unsigned_abs() - 1),
        })
    }

    /// Forgets the counts, since something that they include will not be served after all.
    pub async fn reopen(self: &Arc<Self>, group: i64, counts: &str) {
        self.run(async |mut redis| redis.del::<_, ()>(self.gate_key(group, "counts", counts)).await).await;
    }

    fn gate_key(&self, group: i64, kind: &str, name: &str) -> String {
        self.key(format_args!("gate:{{{group}}}:{kind}:{name}"))
    }
}
