//! The bounds on input and on request rates. `docs/limits.md` lists them.

use canteen_entities::Money;
use canteen_platform::rate_limit::Rate;

pub const PAGE_SIZE: i32 = 100;

pub const NAME_CHARS: usize = 100;
pub const DESCRIPTION_CHARS: usize = 2000;
/// Notes, reasons and addresses.
pub const NOTE_CHARS: usize = 500;
pub const URL_CHARS: usize = 2000;
pub const KEY_CHARS: usize = 128;
pub const PASSWORD_CHARS: std::ops::RangeInclusive<usize> = 8..=256;

pub const LINES: usize = 100;
pub const QUANTITY: i32 = 9999;
pub const PRICE: Money = Money(1_000_000_000);
/// Far below 2^53, so that sums of totals stay exact in JavaScript.
pub const TOTAL: Money = Money(1_000_000_000_000);
/// Portions and places.
pub const COUNT: i32 = 1_000_000_000;
pub const NUTRIENT: f64 = 1_000_000.0;

pub const CATEGORIES: usize = 500;
pub const ITEMS: usize = 5000;
pub const SLOTS: usize = 1500;
pub const OPTION_GROUPS: usize = 20;
pub const OPTIONS: usize = 50;
/// Options chosen on one line.
pub const CHOICES: usize = 100;
pub const PARTS: usize = 20;
pub const PART_QUANTITY: i32 = 100;
/// The dishes to choose from in one part.
pub const PART_CHOICES: usize = 30;
/// Published at once.
pub const MENU_VERSIONS: usize = 100;
/// Copied to at once.
pub const BRANCHES: usize = 100;
/// Made or changed at once, over all those branches.
pub const COPIES: usize = 50_000;
pub const TABLES: usize = 1000;
/// At one table: diners, guests and seats.
pub const PARTY: i32 = 200;
pub const ORDERS_PER_VISIT: i32 = 500;
pub const ADDRESSES: usize = 20;
pub const RADIUS_METRES: i32 = 1_000_000;
/// Defined at one level.
pub const ROLES: usize = 100;
pub const PENDING_APPLICATIONS: usize = 1000;
pub const MEMBER_NUMBER_CHARS: usize = 64;
pub const MEMBER_GROUPS: usize = 100;
/// In one spreadsheet, and given codes at once.
pub const MEMBERS_AT_ONCE: usize = 20_000;
pub const ACTIVATION_DAYS: i32 = 90;
pub const SUBSIDY_DAYS_AHEAD: i32 = 31;
pub const PAY_CODE_SECONDS: i64 = 120;
/// Of one restaurant, with those that are no longer used.
pub const MERCHANTS: usize = 50;
pub const CREDENTIAL_BYTES: usize = 32 << 10;
/// How long a provider is asked to keep an attempt open, unless its order expires first.
pub const ATTEMPT_SECONDS: i64 = 3600;
pub const UPLOAD_BYTES: usize = 10 << 20;
pub const UNPACKED_BYTES: u64 = 100 << 20;
/// Of one file that are reported.
pub const FILE_FAULTS: usize = 100;
pub const DOWNLOAD_SECONDS: i64 = 300;
pub const PAYMENT_ATTEMPTS: usize = 100;
/// Of parts of one order. WeChat Pay takes 50 for a payment.
pub const REFUNDS: usize = 40;
/// By all of a party together, since each has a row for every order.
pub const SHARED_PAYMENT_ATTEMPTS: usize = 20;

/// How long a queued order may wait.
pub const TICKET_SECONDS: i64 = 60;
/// How many commands may wait for one writer before new orders are turned away.
pub const WRITE_QUEUE: usize = 10_000;

/// Holidays and make-up workdays of one branch.
pub const SPECIAL_DAYS: usize = 5000;
pub const CUTOFF_DAYS: i32 = 7;
/// Of one order, past which what can be repeated at will is refused.
pub const STEPS: usize = 1000;
pub const ORDERS_AT_ONCE: usize = 1000;
pub const PLAN_ENTRIES: usize = 500;
/// Of plans that are listed or copied at once.
pub const PLAN_DAYS: i32 = 31;
pub const INTAKE_DAYS: i32 = 366;
pub const GROUP_MEMBERS: i32 = 200;
/// How long a group may hold portions.
pub const GROUP_SECONDS: i64 = 24 * 3600;
pub const FAVOURITES: usize = 20;
/// Of one member that are not cancelled.
pub const MEAL_SUBSCRIPTIONS: usize = 20;
pub const REPORT_DAYS: i32 = 3660;
pub const EXPORTED_ORDERS: u64 = 1_000_000;
pub const PRINTERS: usize = 50;
/// That are waiting to be printed.
pub const REPRINTS: usize = 100;
pub const MESSAGE_FIELDS: usize = 10;
pub const DAYS_AHEAD: i32 = 366;
pub const PAYMENT_TIMEOUT_SECONDS: i32 = 7 * 24 * 3600;
pub const LEAD_MINUTES: i32 = 7 * 24 * 60;

pub const WRONG_PASSWORDS_PER_ACCOUNT_AND_ADDRESS: Rate = Rate { burst: 10, every_millis: 60_000 };
/// Looser, so that a stranger at one address cannot keep its owner out.
pub const WRONG_PASSWORDS_PER_ACCOUNT: Rate = Rate { burst: 100, every_millis: 6000 };
pub const RENEWALS_PER_SIGN_IN: Rate = Rate { burst: 20, every_millis: 1000 };
pub const WRONG_PASSWORDS_PER_ADDRESS: Rate = Rate { burst: 300, every_millis: 1000 };
/// A whole canteen may share one address.
pub const GUESTS_PER_ADDRESS: Rate = Rate { burst: 5000, every_millis: 100 };
/// Orders, payment attempts and cart changes.
pub const WRITES_PER_DINER: Rate = Rate { burst: 300, every_millis: 200 };
pub const APPLICATIONS_PER_ADDRESS: Rate = Rate { burst: 5, every_millis: 3_600_000 };
pub const FILES_PER_EMPLOYEE: Rate = Rate { burst: 500, every_millis: 2000 };
/// Each is watched at its provider for up to an hour.
pub const TOP_UPS_PER_DINER: Rate = Rate { burst: 20, every_millis: 180_000 };
pub const EXPORTS_PER_DINER: Rate = Rate { burst: 5, every_millis: 600_000 };
pub const WRONG_INVITES_PER_DINER: Rate = Rate { burst: 20, every_millis: 60_000 };
pub const WRONG_INVITES_PER_ADDRESS: Rate = Rate { burst: 300, every_millis: 2000 };
/// At this rate, a day of guessing has one chance in ten thousand.
pub const CODES_PER_TABLE: Rate = Rate { burst: 100, every_millis: 1000 };
