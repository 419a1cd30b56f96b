//! The daily trade bill: what WeChat Pay says was paid and refunded.

use std::time::Duration;

use reqwest::Method;
use ring::digest::{SHA1_FOR_LEGACY_USE_ONLY, digest};
use serde::Deserialize;
use url::Url;

use super::{
    API, WECHAT_PAY, WechatPay,
    calls::{Failure, complaint},
};
use crate::{numbers, payment::ProviderError};

const STANDBY_API: &str = "https://api2.mch.weixin.qq.com";
/// About 200,000 lines.
const BILL_BYTES: usize = 64 << 20;
const DOWNLOAD_PATIENCE: Duration = Duration::from_secs(60);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BillLine {
    /// `out_trade_no`, or `out_refund_no` for a refund.
    pub number: String,
    /// Of the payment or the refund, if the number has our form.
    pub id: Option<i64>,
    pub refund: bool,
    /// In fen: the order's total or the refund asked for, before coupons and fees.
    pub amount: i64,
}

#[derive(Deserialize)]
struct Ticket {
    hash_value: String,
    download_url: String,
}

impl WechatPay {
    /// `date` is a day in Beijing, as YYYY-MM-DD, and its bill is ready by 10:00 on the next.
    /// A refund is listed on the day it was accepted, unless it had failed by the time the bill was made.
    pub async fn bill(&self, date: &str) -> Result<Vec<BillLine>, ProviderError> {
        let ticket: Ticket = match self.get("/v3/bill/tradebill", &[("bill_date", date), ("bill_type", "ALL")]).await {
            Err(Failure::Refused(refusal, _)) if refusal.proves(&["NO_STATEMENT_EXIST"]) => return Ok(Vec::new()),
            ticket => ticket?,
        };
        let url = Url::parse(&ticket.download_url).ok().filter(|url| self.may_download(url));
        let url = url.ok_or_else(|| WECHAT_PAY.error("offered its bill at an address that is not its own"))?;
        let request = self.signed(Method::GET, url, String::new())?.timeout(DOWNLOAD_PATIENCE);
        let file = WECHAT_PAY.fetch(request, BILL_BYTES).await?;
        if !file.status.is_success() {
            return Err(complaint(&file)?.1);
        }
        // The file is not signed, but its hash was.
        if !hex::encode(digest(&SHA1_FOR_LEGACY_USE_ONLY, &file.body)).eq_ignore_ascii_case(&ticket.hash_value) {
            return Err(WECHAT_PAY.error("sent a bill that does not match its hash"));
        }
        // Only free text, which is not read, could be other than UTF-8.
        parse(&String::from_utf8_lossy(&file.body))
            .map_err(|line| WECHAT_PAY.error(&format!("sent a bill whose line {line} cannot be read")))
    }

    fn may_download(&self, url: &Url) -> bool {
        url.origin() == self.base.origin() || [API, STANDBY_API].contains(&url.origin().ascii_serialization().as_str())
    }
}

/// A header, rows whose every field starts with a backtick, and then the totals. An error is a line's number.
fn parse(text: &str) -> Result<Vec<BillLine>, usize> {
    let mut lines = text.trim_start_matches('\u{feff}').lines().zip(1usize..).filter(|(line, _)| !line.is_empty());
    let columns = lines.next().and_then(|(header, _)| Columns::find(header)).ok_or(1usize)?;
    let mut bill = Vec::new();
    for (line, number) in lines.take_while(|(line, _)| !line.starts_with("总交易单数")) {
        // A comma alone may be part of a description.
        let fields: Vec<_> = line.strip_prefix('`').ok_or(number)?.split(",`").map(str::trim).collect();
        if fields.len() != columns.count {
            return Err(number);
        }
        if fields[columns.refund_status] != "FAIL" {
            bill.push(columns.read(&fields).ok_or(number)?);
        }
    }
    Ok(bill)
}

struct Columns {
    count: usize,
    state: usize,
    order_number: usize,
    order_amount: usize,
    refund_number: usize,
    refund_amount: usize,
    refund_status: usize,
}

impl Columns {
    fn find(header: &str) -> Option<Self> {
        let names: Vec<_> = header.split(',').map(str::trim).collect();
        let column = |wanted: &str| names.iter().position(|name| *name == wanted);
        Some(Self {
            count: names.len(),
            state: column("交易状态")?,
            order_number: column("商户订单号")?,
            // The second names are those of the older layout, which has no amounts net of coupons.
            order_amount: column("订单金额").or_else(|| column("总金额"))?,
            refund_number: column("商户退款单号")?,
            refund_amount: column("申请退款金额").or_else(|| column("退款金额"))?,
            refund_status: column("退款状态")?,
        })
    }

    fn read(&self, fields: &[&str]) -> Option<BillLine> {
        let (refund, number, amount) = match fields[self.state] {
            "SUCCESS" => (false, fields[self.order_number], fields[self.order_amount]),
            // REVOKED is a till on the same account undoing a payment.
            "REFUND" | "REVOKED" => (true, fields[self.refund_number], fields[self.refund_amount]),
            _ => return None,
        };
        let id = if refund { numbers::refund_id(number) } else { numbers::payment_id(number) };
        Some(BillLine { number: number.to_owned(), id, refund, amount: yuan_to_fen(amount)? })
    }
}

fn yuan_to_fen(yuan: &str) -> Option<i64> {
    let (whole, fraction) = yuan.split_once('.').unwrap_or((yuan, ""));
    let fraction = fraction.trim_end_matches('0');
    let digits = format!("{whole}{fraction:0<2}");
    let exact = !whole.is_empty() && fraction.len() <= 2 && digits.bytes().all(|byte| byte.is_ascii_digit());
    digits.parse().ok().filter(|_| exact)
}
